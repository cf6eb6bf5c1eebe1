import type { Metered } from "../../meter/meter";
import type { RecordedRun } from "../../run/recorded";
import { at } from "../../transcript/lists";
import type { Run } from "../../transcript/run";
import { harnessInsertsOf } from "../../transcript/structure";

/** The same calls at the same scale, each sending the whole history as if the window had no limit. */
export function unmanaged({ conversation, structure }: Metered, run: Run): RecordedRun {
  const withheld = harnessInsertsOf(conversation.messages);
  const { unlogged } = at(run.calls, 0);
  const floor = run.fixed + unlogged;
  let tokens = floor;
  let next = 0;
  const calls = structure.callEnds.map((end) => {
    for (; next < end; next++) if (!withheld.has(next)) tokens += at(run.sizes, next);
    return { measured: tokens, tokens, unlogged, floor, steps: [] };
  });
  return { ...run, kind: "recorded", withheld, inserts: [], pins: [], calls };
}
