import { PICTURE_FONT, type Picture, type Swatch } from "../../export/picture";
import { colourOf, type Shade } from "../common/shades";
import { CELL, MARKS, paletteFor } from "../treemap/paint";

export function canvasOf(width: number, height: number): CanvasRenderingContext2D {
  const context = Object.assign(document.createElement("canvas"), { width, height }).getContext("2d");
  if (!context) throw new Error("This browser cannot draw the picture.");
  return context;
}

/** The page's present theme, in the plain colour notation that slide programs read. */
export function pictureStyle(shades: readonly Shade[]): Pick<Picture, "swatches" | "colours" | "widthOf"> {
  const context = canvasOf(1, 1);
  const style = getComputedStyle(document.documentElement);
  const read = (property: string) => {
    context.fillStyle = style.getPropertyValue(property);
    return String(context.fillStyle);
  };
  const [, channels, alpha] = /^rgba\((.+), (.+)\)$/.exec(read("--pattern")) ?? [];
  const colour = channels ? `rgb(${channels})` : read("--pattern");
  const { ink } = paletteFor(context);
  const swatchOf = (shade: Shade): Swatch => {
    const marks = MARKS[shade];
    return {
      colour: read(colourOf(shade)),
      ink: ink(shade),
      marks: marks && { path: marks.path, cell: CELL, colour, opacity: marks.opacity * Number(alpha ?? 1) },
    };
  };
  return {
    swatches: Object.fromEntries(shades.map((shade) => [shade, swatchOf(shade)])),
    colours: {
      ...{ page: read("--page"), well: read("--well"), line: read("--line") },
      ...{ text: read("--text"), muted: read("--muted"), alert: read("--alert") },
    },
    widthOf(text, size, isBold) {
      context.font = `${isBold ? "bold " : ""}${size}px ${PICTURE_FONT}`;
      return context.measureText(text).width;
    },
  };
}
