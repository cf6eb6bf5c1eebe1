import type { ViewRow } from "../../store/scene";
import { sumOf } from "../../transcript/lists";
import { shadeOf } from "../common/shades";

/** With more messages than this, most would get less than a pixel or two. */
const MOST_SINGLE = 2000;
const SMALLEST_SHARE = 1 / 1200;

/** Each row alone or, in a very long view, with the small neighbours of its group that share its colour. */
export function bundlesOf(
  rows: ViewRow[],
  areaOf: (row: ViewRow) => number,
  groupOf: (row: ViewRow) => string,
): ViewRow[][] {
  if (rows.length <= MOST_SINGLE) return rows.map((row) => [row]);
  // A power of two, so that bundles stay as they are while the view grows a little.
  const smallest = 2 ** Math.round(Math.log2(sumOf(rows, areaOf) * SMALLEST_SHARE));
  const bundles: ViewRow[][] = [];
  const open = new Map<string, { rows: ViewRow[]; shade: string; area: number }>();
  for (const row of rows) {
    const area = areaOf(row);
    const group = groupOf(row);
    const shade = shadeOf(row);
    const last = open.get(group);
    if (last?.shade === shade && last.area < smallest && area < smallest) {
      last.rows.push(row);
      last.area += area;
    } else {
      const bundle = { rows: [row], shade, area };
      open.set(group, bundle);
      bundles.push(bundle.rows);
    }
  }
  return bundles;
}
