import type { Metered } from "../meter/meter";
import { originalOf } from "../run/view-at";
import { at, memoizeWeakly } from "../transcript/lists";
import type { Part } from "../transcript/message";
import { type Item, isDigest, type Run, type Step } from "../transcript/run";
import type { Fate } from "../transcript/view";

/** The calls that sent an item in one form: from one call up to, and not including, another. */
export interface Stay {
  item: Item;
  parts: Part[];
  tokens: number;
  /** False for a reference or clipped text. */
  isOriginal: boolean;
  isSummary: boolean;
  from: number;
  /** Equal to `from` where a step took it before any call could send it. One past the last call where it never left. */
  until: number;
  /** The step of call `until` that ended it. */
  end?: { step: Step; fate: Fate };
}

function collectStays(metered: Metered, run: Run): Stay[] {
  const stays: Stay[] = [];
  const open = new Map<Item, Stay>();
  const begin = (item: Item, from: number, replacement?: Pick<Stay, "parts" | "tokens">) => {
    const original = originalOf(metered, run, item);
    const isInsert = "kind" in original;
    const stay: Stay = {
      item,
      parts: replacement?.parts ?? original.parts,
      tokens: replacement?.tokens ?? (isInsert ? original.tokens : at(run.sizes, item)),
      isOriginal: !replacement,
      isSummary: isInsert ? isDigest(original.kind) : original.origin === "summary",
      from,
      until: run.calls.length + 1,
    };
    stays.push(stay);
    open.set(item, stay);
  };
  const finish = (item: Item, until: number, end?: Stay["end"]) => {
    const stay = open.get(item);
    if (stay) Object.assign(stay, { until, end });
    open.delete(item);
  };

  let next = 0;
  run.calls.forEach(({ steps }, index) => {
    const call = index + 1;
    for (; next < at(metered.structure.callEnds, index); next++) if (!run.withheld.has(next)) begin(next, call);
    for (const step of steps) {
      for (const { item, fate } of step.removals) finish(item, call, { step, fate });
      for (const replacement of step.replacements) {
        finish(replacement.item, call, { step, fate: replacement.fate });
        begin(replacement.item, call, replacement);
      }
      for (const { item } of step.insertions) {
        finish(item, call);
        begin(item, call);
      }
    }
  });
  return stays;
}

const staysByRun = memoizeWeakly((metered: Metered) => memoizeWeakly((run: Run) => collectStays(metered, run)));

/** A whole run as intervals, in the order they began. Analyses read these and never rebuild each view. */
export const staysOf = (metered: Metered, run: Run): Stay[] => staysByRun(metered)(run);

export const isSentAt = ({ from, until }: Stay, call: number): boolean => from <= call && call < until;
