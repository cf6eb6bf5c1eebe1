// Aims a little short, so that the first cut nearly always fits.
const MARGIN = 0.97;

/**
 * Shrinks something until it takes at most `most` tokens. `shrink` gets the share of the original to keep.
 * Returns the smallest form where even that is too large.
 */
export function shrinkToFit<T>(
  size: number,
  most: number,
  shrink: (share: number) => T,
  sizeOf: (candidate: T) => number,
): T {
  const smallest = shrink(0);
  const least = sizeOf(smallest);
  if (least >= most) return smallest;
  let share = 1;
  for (let current = size, attempt = 0; attempt < 12; attempt++) {
    share *= (MARGIN * (most - least)) / Math.max(current - least, most - least);
    const candidate = shrink(share);
    current = sizeOf(candidate);
    if (current <= most) return candidate;
  }
  return smallest;
}
