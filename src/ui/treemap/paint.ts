import { memoize } from "../../transcript/lists";
import { headOf } from "../../transcript/text";
import { colourOf, type Shade } from "../common/shades";
import type { Box, Layout } from "./layout";

const FONT = '11.5px "Inter Variable", system-ui, sans-serif';
export const CELL = 8;

/** Each shade's marks within one cell, so that no fate is told by colour alone. */
export const MARKS: Partial<Record<Shade, { path: string; opacity: number }>> = {
  dropped: { path: "M-1 -1L9 9M-1 7L1 9M7 -1L9 1", opacity: 1 },
  summarized: { path: "M3 4h2", opacity: 1 },
  compacted: { path: "M0 4h8", opacity: 0.35 },
  clipped: { path: "M4 0v8", opacity: 0.45 },
};

export interface Palette {
  fill(shade: Shade): CanvasPattern | string;
  ink(shade: Shade): string;
}

/** Reads the page's colours, so it is made anew for each theme. */
export function paletteFor(context: CanvasRenderingContext2D): Palette {
  const style = getComputedStyle(document.documentElement);
  const fill = memoize((shade: Shade) => {
    const colour = style.getPropertyValue(colourOf(shade));
    const marks = MARKS[shade];
    const cell = new OffscreenCanvas(CELL, CELL).getContext("2d");
    if (!marks || !cell) return colour;
    cell.fillStyle = colour;
    cell.fillRect(0, 0, CELL, CELL);
    Object.assign(cell, {
      strokeStyle: style.getPropertyValue("--pattern"),
      lineWidth: 1.6,
      globalAlpha: marks.opacity,
    });
    cell.stroke(new Path2D(marks.path));
    return context.createPattern(cell.canvas, "repeat") ?? colour;
  });
  const onGone = style.getPropertyValue("--on-gone");
  const inks: Partial<Record<Shade, string>> = { dropped: onGone, summarized: onGone, compacted: "#221a08" };
  return { fill, ink: (shade) => inks[shade] ?? "#fff" };
}

/** What a tile has room for. */
export const roomIn = ({ width, height }: Box) => ({
  label: width >= 44 && height >= 20,
  figure: width >= 44 && height >= 34,
  flag: width >= 10 && height >= 10,
});

function write(context: CanvasRenderingContext2D, text: string, x: number, y: number, room: number): void {
  const { width } = context.measureText(text);
  const length = Math.floor((text.length * (room - 10)) / width);
  if (width <= room) context.fillText(text, x, y);
  else if (length >= 3) context.fillText(`${headOf(text, length)}…`, x, y, room);
}

/** Leaves a hairline between tiles, unless they are so small that it would swallow them. */
export function inset({ x, y, width, height }: Box): Box {
  const gap = Math.min(width, height) > 4 ? 1 : 0;
  const [left, top] = [Math.round(x), Math.round(y)];
  return { x: left, y: top, width: Math.round(x + width) - left - gap, height: Math.round(y + height) - top - gap };
}

export function paint(context: CanvasRenderingContext2D, tiles: Layout["tiles"], palette: Palette): void {
  let current: Shade | undefined;
  for (const box of tiles) {
    const { shade } = box.tile;
    const { x, y, width, height } = inset(box);
    if (!shade || width <= 0 || height <= 0) continue;
    if (shade !== current) context.fillStyle = palette.fill(shade);
    current = shade;
    context.fillRect(x, y, width, height);
    const room = roomIn({ x, y, width, height });
    const isFlagged = shade === "pinned" && room.flag;
    if (!room.label && !isFlagged) continue;
    current = undefined;
    context.fillStyle = palette.ink(shade);
    if (isFlagged) context.fill(new Path2D(`M${x + width - 2} ${y + height - 8}v6h-6z`));
    if (!room.label) continue;
    context.font = `600 ${FONT}`;
    write(context, box.tile.label, x + 5, y + 14, width - 9);
    context.font = FONT;
    if (room.figure) write(context, box.tile.figure, x + 5, y + 28, width - 9);
  }
}
