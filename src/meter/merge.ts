import { NO_RANK, type RankOf } from "./vocabulary";

// A candidate merge is one number, rank first, so that the heap yields the lowest rank and then the leftmost.
const POSITIONS = 2 ** 32;

function push(heap: number[], candidate: number): void {
  let index = heap.length;
  while (index > 0) {
    const parent = (index - 1) >> 1;
    if ((heap[parent] as number) <= candidate) break;
    heap[index] = heap[parent] as number;
    index = parent;
  }
  heap[index] = candidate;
}

function pop(heap: number[]): number {
  const first = heap[0] as number;
  const last = heap.pop() as number;
  if (heap.length === 0) return first;
  let index = 0;
  for (let child = 1; child < heap.length; child = 2 * index + 1) {
    if (child + 1 < heap.length && (heap[child + 1] as number) < (heap[child] as number)) child++;
    if (last <= (heap[child] as number)) break;
    heap[index] = heap[child] as number;
    index = child;
  }
  heap[index] = last;
  return first;
}

/** How many tokens byte-pair merging leaves of one piece. The heap keeps long unbroken runs from going quadratic. */
export function countMerged(bytes: Uint8Array, length: number, rankOf: RankOf): number {
  if (rankOf(bytes, 0, length) !== NO_RANK) return 1;

  const next: number[] = new Array(length);
  const previous: number[] = new Array(length);
  const pairRank: number[] = new Array(length);
  const heap: number[] = [];
  const offerPairAt = (start: number) => {
    const middle = next[start] as number;
    const rank = middle < length ? rankOf(bytes, start, next[middle] as number) : NO_RANK;
    pairRank[start] = rank;
    if (rank !== NO_RANK) push(heap, rank * POSITIONS + start);
  };
  for (let index = 0; index < length; index++) {
    next[index] = index + 1;
    previous[index] = index - 1;
  }
  for (let index = 0; index < length; index++) offerPairAt(index);

  let tokens = length;
  while (heap.length > 0) {
    const candidate = pop(heap);
    const rank = Math.floor(candidate / POSITIONS);
    const start = candidate - rank * POSITIONS;
    if (pairRank[start] !== rank) continue;
    const absorbed = next[start] as number;
    const end = next[absorbed] as number;
    pairRank[absorbed] = NO_RANK;
    next[start] = end;
    if (end < length) previous[end] = start;
    tokens--;
    offerPairAt(start);
    if (start > 0) offerPairAt(previous[start] as number);
  }
  return tokens;
}
