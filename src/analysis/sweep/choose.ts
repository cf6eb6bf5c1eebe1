import type { Score } from "../score";
import type { Point } from "./points";

/** Money, or tokens where the model has no price. */
export const expenseOf = ({ money, inputTokens }: Score): number => money ?? inputTokens;

export const shareOf = ({ neededFacts: { needed, inView } }: Score): number => (needed > 0 ? inView / needed : 1);

const cheapestFirst = (points: readonly Point[]) =>
  points.toSorted((a, b) => expenseOf(a.score) - expenseOf(b.score) || shareOf(b.score) - shareOf(a.score));

export const fitsBudget = ({ score }: Point): boolean => score.overBudget === 0;

export const keepsPhrases = ({ survivals }: Point): boolean =>
  survivals.every((survival) => survival === "verbatim" || survival === "summary");

/** Of the points that fit the budget, those that no other beats on both cost and score. Cheapest first. */
export function paretoFront(points: readonly Point[]): Point[] {
  let best = -1;
  return cheapestFirst(points.filter(fitsBudget)).filter(({ score }) => {
    const isBetter = shareOf(score) > best;
    best = Math.max(best, shareOf(score));
    return isBetter;
  });
}

/** The cheapest point that never exceeds the budget, keeps every phrase and reaches the floor. */
export const recommended = (points: readonly Point[], floor: number): Point | undefined =>
  cheapestFirst(points).find((point) => fitsBudget(point) && keepsPhrases(point) && shareOf(point.score) >= floor);
