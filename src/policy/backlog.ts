import type { WorkingView } from "./working-view";

/** The messages that one rung may yet take, so that it need not search the whole view at every call. */
export class Backlog {
  private readonly waiting = new Set<number>();
  private next = 0;

  constructor(
    private readonly view: WorkingView,
    private readonly admits: (message: number) => boolean,
  ) {}

  /** Those still in the view before an index, oldest first. */
  *before(end: number): Generator<number> {
    const { view, waiting } = this;
    for (; this.next < view.arrivedEnd; this.next++) {
      if (view.holds(this.next) && this.admits(this.next)) waiting.add(this.next);
    }
    for (const message of waiting) {
      if (message >= end) return;
      if (view.holds(message)) yield message;
      else waiting.delete(message);
    }
  }

  /** For a message that the rung can do no more with. */
  settle(message: number): void {
    this.waiting.delete(message);
  }
}
