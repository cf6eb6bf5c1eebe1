import type { Grouping, Sizing } from "../../store/choices";
import type { RunAtCall, ShownView, ViewRow } from "../../store/scene";
import { brief } from "../../transcript/numbers";
import { type Shade, shadeOf } from "../common/shades";

export interface Tile {
  key: string | number;
  /** Missing on the fixed part. */
  source?: ViewRow;
  label: string;
  figure: string;
  area: number;
  /** Missing where the tile only holds a place. */
  shade?: Shade;
  group: string;
}

/** A tile has room for a file's name, not for its path. */
export const labelOf = ({ row: { speaker, subject } }: Pick<ViewRow, "row">): string =>
  subject ? `${speaker} ${subject.replace(/^[^\s:]*[/\\](?=[^\s/\\]+$)/, "")}` : speaker;

function groupOf({ row }: ViewRow, grouping: Grouping): string {
  return grouping === "tool" ? (row.tool ?? "conversation") : row.kind;
}

/** Record sizes by the original and leaves out what rungs inserted, so that tiles stay put while stepping. */
export function tilesOf(scene: RunAtCall, view: ShownView, sizing: Sizing, grouping: Grouping): Tile[] {
  const isRecord = sizing === "record";
  const fixed = (label: string, tokens: number, area: number): Tile => ({
    ...{ key: label, label, area },
    ...{ figure: brief(tokens), shade: "fixed", group: "fixed part" },
  });
  const rows = isRecord ? view.rows.filter(({ number }) => number).sort((a, b) => a.item - b.item) : view.rows;
  const messages = rows.map((source): Tile => {
    const { item, size, sent } = source;
    const figure = sent > 0 && sent !== size ? `${brief(size)} → ${brief(sent)}` : brief(size);
    const area = isRecord ? size : sent;
    return {
      key: item,
      source,
      label: labelOf(source),
      figure,
      area,
      shade: shadeOf(source),
      group: groupOf(source, grouping),
    };
  });
  for (const { item, size } of isRecord ? scene.upcoming : []) {
    const next = messages.findIndex(({ key }) => Number(key) > item);
    const group = grouping === "tool" ? "conversation" : (scene.file.outline.rows[item]?.kind ?? "summary");
    messages.splice(next < 0 ? messages.length : next, 0, { key: item, label: "", figure: "", area: size, group });
  }
  const { fixed: tools, kind } = scene.run;
  return [
    fixed(
      kind === "recorded" ? "not in the log" : "overhead",
      view.unlogged,
      isRecord ? scene.mostUnlogged : view.unlogged,
    ),
    fixed(scene.file.outline.toolCount > 0 ? "tool definitions" : "request framing", tools, tools),
    ...messages,
  ].filter(({ area }) => area > 0);
}
