import type { Box, Layout } from "./layout";

type Tiles = Layout["tiles"];

const between = (from: Box, to: Box, progress: number): Box => {
  const mix = (side: keyof Box) => from[side] + (to[side] - from[side]) * progress;
  return { x: mix("x"), y: mix("y"), width: mix("width"), height: mix("height") };
};

const centreOf = ({ x, y, width, height }: Box): Box => ({ x: x + width / 2, y: y + height / 2, width: 0, height: 0 });

/** The old tiles and the new, each on its way. One that only a side has shrinks or grows in place. */
export function tween(from: Tiles, to: Tiles): (progress: number) => { old: Tiles; next: Tiles } {
  const byKey = (tiles: Tiles) => new Map(tiles.map((box) => [box.tile.key, box]));
  const [origins, ends] = [byKey(from), byKey(to)];
  return (progress) => ({
    old: from.map((box) => ({ ...box, ...between(box, ends.get(box.tile.key) ?? centreOf(box), progress) })),
    next: to.map((box) => ({ ...box, ...between(origins.get(box.tile.key) ?? centreOf(box), box, progress) })),
  });
}
