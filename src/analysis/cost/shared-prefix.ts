import type { Metered } from "../../meter/record";
import { changesIn, type ItemChange, itemSlots, originalOf, slotOf } from "../../run/intervals";
import type { RecordedRun } from "../../run/recorded";
import type { SimulatedRun } from "../../run/replay";
import { inViewOrder } from "../../run/view-at";
import { at, sumOf } from "../../transcript/lists";
import type { Step } from "../../transcript/run";

/** A view that can tell the tokens ahead of any place without a pass over its items. */
class SummedView {
  /** A Fenwick tree of tokens by bucket. Each bucket holds the positions from one whole number up to the next. */
  private readonly sums: Float64Array;
  private readonly buckets: (ItemChange[] | undefined)[];

  constructor(messages: number) {
    this.sums = new Float64Array(messages + 3);
    this.buckets = new Array(messages + 3);
  }

  count(sent: ItemChange, sign: 1 | -1): void {
    const { sums, buckets } = this;
    const bucket = this.bucketOf(sent);
    const held = buckets[bucket];
    // Most buckets hold one item for a while, so each has a list only for that long.
    if (!held) buckets[bucket] = [sent];
    else if (sign > 0) held.push(sent);
    else if (held.length === 1) buckets[bucket] = undefined;
    else held.splice(held.indexOf(sent), 1);
    for (let node = bucket; node < sums.length; node += node & -node) sums[node] = at(sums, node) + sign * sent.tokens;
  }

  tokensAhead(place: ItemChange): number {
    const bucket = this.bucketOf(place);
    let tokens = 0;
    for (let node = bucket - 1; node > 0; node -= node & -node) tokens += at(this.sums, node);
    for (const other of this.buckets[bucket] ?? []) if (inViewOrder(other, place) < 0) tokens += other.tokens;
    return tokens;
  }

  /** The tree counts from one, and a summary that goes ahead of the first message has a negative position. */
  private bucketOf({ position }: ItemChange): number {
    return Math.max(1, Math.floor(position) + 2);
  }
}

/** What is not in the log may be earlier history or an encrypted summary, and neither outlasts a new summary. */
const mayRewriteUnlogged = ({ edit }: Step) => !edit || edit.kind === "compaction";

/** A request, as far as a prompt cache can tell. */
export interface Prompt {
  tokens: number;
  /** The tokens with which it and the previous call both begin. */
  shared: number;
  /** The tokens ahead of the conversation: tools, the system prompt, and the overhead that is not in the log. */
  system: number;
  /** Its content blocks, by which a provider measures how far back it looks. */
  blocks: number;
}

export function* promptsOf(metered: Metered, run: RecordedRun | SimulatedRun): Generator<Prompt> {
  const { messages } = metered.conversation;
  const changes = changesIn(metered, run);
  const opening = messages.findIndex(({ role }) => role !== "system");
  const systemPrompt = sumOf(run.sizes.slice(0, opening < 0 ? undefined : opening), (size) => size);
  const overhead =
    run.kind === "simulated" ? run.policy.overhead : at(run.calls, 0).unlogged - (run.calibration?.earlierHistory ?? 0);
  const blocksIn = ({ item, replacement }: ItemChange) => {
    const { role, parts } = originalOf(metered, run, item);
    return role === "tool" ? 1 : Math.max(1, (replacement ?? parts).length);
  };
  let blocks = 0;
  const view = new SummedView(run.sizes.length);
  const sent = itemSlots<ItemChange>(run);
  let next = 0;

  for (const [index, { steps, tokens, unlogged }] of run.calls.entries()) {
    // Only the net change counts: what arrives and leaves within one call was never sent.
    const latest = new Map<number, ItemChange>();
    for (let change = changes[next]; change?.call === index + 1; change = changes[++next]) {
      latest.set(slotOf(run, change.item), change);
    }
    let first: ItemChange | undefined;
    for (const [slot, change] of latest) {
      for (const form of [sent[slot], change]) {
        if (form?.tokens && (!first || inViewOrder(form, first) < 0)) first = form;
      }
    }
    // A request has the tool definitions first, then the overhead, then the history from before the log.
    let shared = first ? run.fixed + unlogged + view.tokensAhead(first) : tokens;
    const rewritten = steps.findLast((step) => step.unlogged !== undefined && mayRewriteUnlogged(step));
    const system = run.fixed + Math.min(overhead, rewritten?.unlogged ?? unlogged) + systemPrompt;
    if (rewritten) shared = Math.min(shared, run.kind === "simulated" ? run.fixed + overhead : system);

    for (const [slot, change] of latest) {
      if (sent[slot]) {
        view.count(sent[slot], -1);
        blocks -= blocksIn(sent[slot]);
      }
      sent[slot] = change.tokens > 0 ? change : undefined;
      if (change.tokens > 0) {
        view.count(change, 1);
        blocks += blocksIn(change);
      }
    }
    yield { tokens, shared: Math.min(shared, tokens, run.calls[index - 1]?.tokens ?? 0), system, blocks };
  }
}
