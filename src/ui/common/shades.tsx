import type { ViewRow } from "../../store/scene";
import { isDigest } from "../../transcript/run";
import type { Fate } from "../../transcript/view";

/** What decides a colour: a fate, a summary that is in view, or the part of a request that is no message. */
export type Shade = Fate | "summary" | "fixed";

export const shadeOf = ({ fate, row }: Pick<ViewRow, "fate" | "row">): Shade =>
  fate === "kept" && isDigest(row.kind) ? "summary" : fate;

export const colourOf = (shade: Shade): string => `--${shade}`;

const CAUSE_SHADES: Record<string, Shade> = {
  compact: "compacted",
  clearing: "compacted",
  summarize: "summary",
  "task-state": "summary",
  compaction: "summary",
  clip: "clipped",
  "over budget": "clipped",
};

/** The colour of the fate that a step hands out. */
export const shadeOfCause = ({ cause, edit }: { cause: string; edit?: { kind: string } }): Shade =>
  CAUSE_SHADES[edit?.kind ?? cause] ?? "dropped";

export const ShadeLabel = ({ shade, children = shade }: { shade: Shade; children?: string }) => (
  <span className="fate">
    <span className="swatch" data-shade={shade} />
    {children}
  </span>
);
