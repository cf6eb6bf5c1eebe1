import type { Pricing } from "../analysis/cost/cost";
import { CODING_AGENTS } from "../analysis/remedy/coding-agents";
import { remediesFor } from "../analysis/remedy/remedies";
import { worstFirst } from "../analysis/verdict/answer";
import { type Corrections, instructionsOf, isSameStatement } from "../analysis/verdict/said";
import type { Statement } from "../analysis/verdict/statements";
import { IN_SUMMARY, troubleOf } from "../analysis/verdict/verdicts";
import { maxOf } from "../transcript/lists";
import type { Runs } from "./runs";

export interface RemedyRequest {
  corrections: Corrections;
  pricing: Pricing;
  /** Offered first, even if it was never lost or is not listed as an instruction. */
  about?: Statement;
  /** Without these, the instructions that are worst off. */
  picked?: Statement[];
  fileText?: string;
}

export function remediesOf({ metered, recorded }: Runs, format: string, request: RemedyRequest) {
  const { corrections, pricing, about, picked, fileText } = request;
  const agent = CODING_AGENTS[format];
  if (!agent) return undefined;
  const { added = [] } = corrections;
  const isAbout = (statement: Statement) => about !== undefined && isSameStatement(statement, about);
  const withAbout = about ? [...added.filter((each) => !isAbout(each)), about] : added;
  const all = worstFirst(instructionsOf(metered, recorded, { ...corrections, added: withAbout }));
  const worst = maxOf(all, troubleOf);
  const candidates = [
    ...all.filter(isAbout),
    ...all.filter((each) => !isAbout(each) && troubleOf(each) >= Math.min(worst, IN_SUMMARY)),
  ];
  const chosen = candidates.filter((each) =>
    picked ? picked.some((one) => isSameStatement(one, each)) : troubleOf(each) === worst,
  );
  return { candidates, chosen, ...remediesFor(metered, recorded, agent, chosen, pricing, fileText) };
}
