import { at } from "../transcript/lists";
import type { WorkingView } from "./working-view";

export interface BacklogRules {
  /** The message, if any, that becomes takeable once this one has arrived. Asked once for each. */
  entryAt(arrived: number): number | undefined;
  /** Lowest first, then oldest. A rank may rise later, but never fall. */
  rankOf?(message: number): number;
}

/** The messages that one rung may yet take, in its order, so that it need not search the view at every call. */
export class Backlog {
  private readonly waiting: { message: number; rank: number }[] = [];
  private readonly entered = new Set<number>();
  private readonly settled = new Set<number>();
  private next = 0;

  constructor(
    private readonly view: WorkingView,
    private readonly rules: BacklogRules,
  ) {}

  /** Those still in the view before an index. */
  *before(end: number): Generator<number> {
    const { view, waiting } = this;
    this.catchUp();
    for (let index = 0; index < waiting.length; ) {
      const { message, rank } = at(waiting, index);
      const isOpen = view.holds(message) && !this.settled.has(message);
      if (isOpen && rank === this.rankOf(message)) {
        if (message < end) yield message;
        else if (!this.rules.rankOf) return;
        index++;
      } else {
        waiting.splice(index, 1);
        if (isOpen) this.enqueue(message);
      }
    }
  }

  /** For a message that the rung can do no more with. */
  settle(message: number): void {
    this.settled.add(message);
  }

  private rankOf(message: number): number {
    return this.rules.rankOf?.(message) ?? 0;
  }

  private catchUp(): void {
    for (; this.next < this.view.arrivedEnd; this.next++) {
      const message = this.rules.entryAt(this.next);
      if (message === undefined || !this.view.holds(message) || this.entered.has(message)) continue;
      this.entered.add(message);
      this.enqueue(message);
    }
  }

  private enqueue(message: number): void {
    const rank = this.rankOf(message);
    let low = 0;
    let high = this.waiting.length;
    while (low < high) {
      const middle = (low + high) >> 1;
      const other = at(this.waiting, middle);
      if ((other.rank - rank || other.message - message) < 0) low = middle + 1;
      else high = middle;
    }
    this.waiting.splice(low, 0, { message, rank });
  }
}
