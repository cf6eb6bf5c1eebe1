import { z } from "../../transcript/zod";
import { sizeSchema } from "../size";
import { rungFields, type Strategy, TAIL_UNITS, TAKE_ALL_SETTING, takeAllField } from "./strategy";

export const windowSchema = z.strictObject({
  strategy: z.literal("window"),
  ...rungFields,
  keep: sizeSchema.default({ unit: "messages", value: 10 }),
  takeAll: takeAllField,
});

export const slidingWindow: Strategy<z.infer<typeof windowSchema>> = {
  name: "Sliding window",
  does: "Drops the oldest messages, whole rounds at a time",
  costs: "no model call",
  loses: "everything in them, without a trace",
  settings: [{ key: "keep", label: "Keep last", type: "size", units: TAIL_UNITS, main: true }, TAKE_ALL_SETTING],
  run(rung, session, target) {
    let found = false;
    for (const group of session.freeGroupsBefore(session.droppableEnd(rung.keep))) {
      if (!rung.takeAll && session.excessOver(target) <= 0) break;
      found = true;
      session.drop(group);
    }
    return found ? "no gain" : "nothing to take";
  },
};
