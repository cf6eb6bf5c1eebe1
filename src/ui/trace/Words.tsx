import type { MarkedWords } from "../../analysis/trace/overlap";

/** Highlights the words that two texts share and, if asked, strikes out the rest. */
export const Words = ({ words, strikesLost }: { words: MarkedWords; strikesLost?: boolean }) =>
  words.map(({ text, isShared }, index) => {
    const Mark = isShared ? "mark" : strikesLost && isShared === false ? "del" : "span";
    // biome-ignore lint/suspicious/noArrayIndexKey: words never move
    return <Mark key={index}>{text}</Mark>;
  });
