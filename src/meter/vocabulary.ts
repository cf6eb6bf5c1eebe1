const BASE64_DIGITS = new Uint8Array(128);
[..."ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/"].forEach((digit, value) => {
  BASE64_DIGITS[digit.charCodeAt(0)] = value;
});

const SPACE = 32;
const PADDING = 61;
const SLOT_MASK = (1 << 19) - 1;

export const NO_RANK = -1;

/** The rank of the token spelled by `bytes[start..end)`, or `NO_RANK`. */
export type RankOf = (bytes: Uint8Array, start: number, end: number) => number;

function slotOf(bytes: Uint8Array, start: number, end: number): number {
  let hash = 0x811c9dc5;
  for (let index = start; index < end; index++) hash = Math.imul(hash ^ (bytes[index] as number), 0x01000193);
  return (hash ^ (hash >>> 15)) & SLOT_MASK;
}

/** js-tiktoken packs a vocabulary as "! 0 " and then each token in base64, in rank order. */
function unpack(packed: string): { spellings: Uint8Array; starts: number[] } {
  const spellings = new Uint8Array(packed.length);
  const starts = [0];
  let length = 0;
  let bits = 0;
  let bitCount = 0;
  for (let index = "! 0 ".length; index < packed.length; index++) {
    const code = packed.charCodeAt(index);
    if (code === SPACE) {
      starts.push(length);
      bitCount = 0;
    } else if (code !== PADDING) {
      bits = (bits << 6) | (BASE64_DIGITS[code] as number);
      bitCount += 6;
      if (bitCount >= 8) {
        bitCount -= 8;
        spellings[length++] = bits >> bitCount;
      }
    }
  }
  starts.push(length);
  return { spellings, starts };
}

/** A hash table in flat arrays: a Map of 200,000 strings takes several times as long to fill. */
export function indexVocabulary(packed: string): RankOf {
  const { spellings, starts } = unpack(packed.trimEnd());
  const slots = new Int32Array(SLOT_MASK + 1).fill(NO_RANK);
  for (let rank = 0; rank < starts.length - 1; rank++) {
    let slot = slotOf(spellings, starts[rank] as number, starts[rank + 1] as number);
    while (slots[slot] !== NO_RANK) slot = (slot + 1) & SLOT_MASK;
    slots[slot] = rank;
  }

  return (bytes, start, end) => {
    const length = end - start;
    for (let slot = slotOf(bytes, start, end); ; slot = (slot + 1) & SLOT_MASK) {
      const rank = slots[slot] as number;
      if (rank === NO_RANK) return NO_RANK;
      const from = starts[rank] as number;
      if ((starts[rank + 1] as number) - from !== length) continue;
      let same = 0;
      while (same < length && spellings[from + same] === bytes[start + same]) same++;
      if (same === length) return rank;
    }
  };
}
