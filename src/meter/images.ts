import { imageMeta } from "image-meta";
import type { ImagePart } from "../transcript/message";
import type { ModelProfile } from "./models";

interface Pixels {
  width: number;
  height: number;
}

/** For an image that is only linked, or whose header cannot be read. */
const ASSUMED_SIZE: Pixels = { width: 1024, height: 1024 };

// A JPEG's size can come after a thumbnail and colour profile.
const HEADER_DIGITS = 256 * 1024;

function pixelsOf(url: string): Pixels {
  const start = url.indexOf(",") + 1;
  try {
    const header = Uint8Array.from(atob(url.slice(start, start + HEADER_DIGITS)), (byte) => byte.charCodeAt(0));
    const { width, height } = imageMeta(header);
    return width > 0 && height > 0 ? { width, height } : ASSUMED_SIZE;
  } catch {
    return ASSUMED_SIZE;
  }
}

function shrunk({ width, height }: Pixels, side: (a: number, b: number) => number, most: number): Pixels {
  const factor = Math.min(1, most / side(width, height));
  return { width: width * factor, height: height * factor };
}

const squares = ({ width, height }: Pixels, side: number) => Math.ceil(width / side) * Math.ceil(height / side);

function claudeTokens(pixels: Pixels, version: number): number {
  if (version >= 4.7) return Math.min(4784, squares(shrunk(pixels, Math.max, 2576), 28));
  const { width, height } = shrunk(pixels, Math.max, 1568);
  return Math.min(1568, (width * height) / 750);
}

function geminiTokens(pixels: Pixels, version: number): number {
  return version >= 3 ? 1120 : 258 * squares(pixels, 768);
}

function tileRates({ name, version }: ModelProfile): [base: number, perTile: number] {
  if (name.includes("4o-mini")) return [2833, 5667];
  if (/(^|\/)o\d/.test(name)) return [75, 150];
  return version >= 5 ? [70, 140] : [85, 170];
}

function patchMultiplier({ name, version, family }: ModelProfile): number | undefined {
  if (family !== "openai" || name.includes("4o-mini")) return undefined;
  if (name.includes("o4-mini")) return 1.72;
  if (name.includes("nano")) return 2.46;
  if (name.includes("mini")) return 1.62;
  return version >= 5.2 ? 1 : undefined;
}

function openaiTokens(pixels: Pixels, detail: string | undefined, profile: ModelProfile): number {
  const multiplier = patchMultiplier(profile);
  if (multiplier) return multiplier * Math.min(profile.version >= 5.4 ? 2500 : 1536, squares(pixels, 32));
  const [base, perTile] = tileRates(profile);
  if (detail === "low") return base;
  return base + perTile * squares(shrunk(shrunk(pixels, Math.max, 2048), Math.min, 768), 512);
}

/** An estimate in the model's own tokens, from the pixel size. */
export function imageTokens({ url, detail }: ImagePart, profile: ModelProfile): number {
  const pixels = pixelsOf(url);
  if (profile.family === "claude") return claudeTokens(pixels, profile.version);
  if (profile.family === "gemini") return geminiTokens(pixels, profile.version);
  return openaiTokens(pixels, detail, profile);
}
