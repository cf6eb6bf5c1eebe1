import type { RunAtCall, ShownView, ViewRow } from "../../store/scene";
import type { Choices } from "../../store/work";
import { sumOf } from "../../transcript/lists";
import { brief } from "../../transcript/numbers";
import { kindText } from "../../transcript/row";
import type { Shade } from "../common/shades";
import { messageTilesOf } from "./message-tiles";

export interface Tile {
  key: string | number;
  /** Its message, or the largest of them. Missing on the fixed part. */
  source?: ViewRow;
  members?: ViewRow[];
  label: string;
  figure: string;
  area: number;
  /** Its tokens as first written, and in this view. Both are zero where the tile only holds a place. */
  size: number;
  sent: number;
  /** Missing where the tile only holds a place. */
  shade?: Shade;
  group: string;
}

const GROUPS: Record<Choices["grouping"], (row: ViewRow) => string> = {
  order: () => "",
  kind: ({ row }) => kindText(row.kind),
  tool: ({ row }) => row.tool ?? "conversation",
};

/** What some tiles come to. It leads with what is in view, since only that counts towards the gauge. */
export function totalText(tiles: Tile[], sizing: Choices["sizing"]): string {
  const [size, sent] = [sumOf(tiles, ({ size }) => size), sumOf(tiles, ({ sent }) => sent)];
  return sizing === "record" && sent !== size ? `${brief(sent)} in view of ${brief(size)}` : brief(sent);
}

/** The tiles of the group that is zoomed into. At a call without that group they are all shown, with no `zoom`. */
export function zoomedInto(all: Tile[], zoom: string | undefined): { tiles: Tile[]; zoom?: string } {
  // A stored view may name a kind as the code does.
  const tiles = all.filter(({ group }) => zoom !== undefined && group === kindText(zoom));
  return tiles.some(({ shade }) => shade) ? { tiles, zoom } : { tiles: all };
}

/** The "record" sizing uses each original's size and leaves out inserts, so that tiles stay put while stepping. */
export function tilesOf(
  scene: RunAtCall,
  view: ShownView,
  sizing: Choices["sizing"],
  grouping: Choices["grouping"],
): Tile[] {
  const isRecord = sizing === "record";
  const fixed = (label: string, tokens: number, area: number): Tile => ({
    ...{ key: label, label, area, size: tokens, sent: tokens },
    ...{ figure: brief(tokens), shade: "fixed", group: "fixed part" },
  });
  const areaOf = ({ size, sent }: ViewRow) => (isRecord ? size : sent);
  const rows = isRecord
    ? view.rows.filter(({ number }) => number).sort((a, b) => a.item - b.item)
    : view.rows.filter(({ sent }) => sent > 0);
  const groupOf = GROUPS[grouping];
  const messages: Tile[] = messageTilesOf(rows, areaOf, groupOf);
  for (const { item, size } of isRecord ? scene.upcoming : []) {
    const next = messages.findIndex(({ key }) => Number(key) > item);
    const group = grouping === "tool" ? "conversation" : kindText(scene.file.outline.rows[item]?.kind ?? "summary");
    const place = { key: item, label: "", figure: "", area: size, size: 0, sent: 0, group };
    messages.splice(next < 0 ? messages.length : next, 0, place);
  }
  const { kind, policy } = scene.run;
  return [
    fixed(
      kind === "recorded" || policy?.earlierHistory ? "sent, not logged" : "extra tokens",
      view.unlogged,
      isRecord ? Math.max(scene.mostUnlogged, view.unlogged) : view.unlogged,
    ),
    fixed(scene.file.outline.toolCount > 0 ? "tool definitions" : "request formatting", view.fixed, view.fixed),
    ...messages,
  ].filter(({ area }) => area > 0);
}
