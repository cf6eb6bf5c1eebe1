import { at, memoizeWeakly } from "../../transcript/lists";
import { isFromCompaction, isHumanMessage, isReply, type Message } from "../../transcript/message";
import { isPlanCall } from "../../transcript/plan";
import type { Structure } from "../../transcript/structure";
import { oneLine, spokenText } from "../../transcript/text";
import { type Action, actionOf } from "./action";
import { conclusionsOf } from "./conclusions";
import { type Entry, WORTH } from "./entries";
import { outcomeOf } from "./outcome";
import { planStepsOf } from "./plan-steps";

const LONGEST_GOAL = 240;
const SUBJECTS_PER_TOOL = 3;

/** A call with what came of it. */
interface Deed extends Action {
  message: number;
  failed: boolean;
  outcome: string;
}

const cite = (message: number) => `(message ${message + 1})`;

const goalIn = memoizeWeakly(({ parts }: Message) => oneLine(spokenText(parts), LONGEST_GOAL));

/** Each fact as last worded, and the later events that the wording took in. */
const worded = new WeakMap<Deed, { passed?: number; changed?: number; entry: Entry }>();

export interface LedgerState {
  /** The first message that has not been read. */
  followed: number;
  task?: number;
  request?: number;
  plan?: number;
  passedAt: Map<string, number>;
  changedAt: Map<string, number>;
  done: Map<string, { count: number; labels: string[]; message: number }>;
  /** By subject. */
  facts: Map<string, Deed>;
  /** By attempt. */
  failures: Map<string, Deed>;
  /** By sentence. Each cites the message that first stated it. */
  conclusions: Map<string, Entry>;
}

export const emptyLedger = (): LedgerState => ({
  ...{ followed: 0, passedAt: new Map(), changedAt: new Map(), done: new Map() },
  ...{ facts: new Map(), failures: new Map(), conclusions: new Map() },
});

/** What the task state knows so far. Each message is read once. */
export class Ledger {
  constructor(
    private readonly messages: readonly Message[],
    private readonly structure: Structure,
    private readonly state: LedgerState,
  ) {}

  /** Reads ahead of what it replaces, so that the state never contradicts a newer plan or pass in the view. */
  followTo(end: number): void {
    for (; this.state.followed < end; this.state.followed++) {
      const index = this.state.followed;
      const message = at(this.messages, index);
      if (isFromCompaction(message)) continue;
      if (isHumanMessage(message)) {
        if (this.state.task === undefined) this.state.task = index;
        else this.state.request = index;
      }
      if (planStepsOf(message).length > 0) this.state.plan = index;
      const deed = this.deedAt(index);
      if (deed && !deed.failed) this.state.passedAt.set(deed.attempt, index);
    }
  }

  /** Takes in a message that leaves the view. One that a pin held comes later than its turn. */
  absorb(index: number): void {
    const message = at(this.messages, index);
    for (const sentence of isReply(message) ? conclusionsOf(message) : []) {
      if (this.state.conclusions.has(sentence)) continue;
      const text = `${sentence} ${cite(index)}`;
      this.state.conclusions.set(sentence, { heading: "Conclusions", text, message: index, worth: WORTH.conclusion });
    }
    const deed = this.deedAt(index);
    if (!deed) return;
    const keepNewest = (deeds: Map<string, Deed>, key: string) => {
      if ((deeds.get(key)?.message ?? -1) < index) deeds.set(key, deed);
    };
    keepNewest(this.state.facts, deed.subject);
    if (deed.failed) keepNewest(this.state.failures, deed.attempt);
    else this.countDone(deed);
  }

  entries(): Entry[] {
    const issues = [...this.state.failures.values()].filter((failure) => this.laterPass(failure) === undefined);
    return [
      ...this.goalEntries(),
      ...this.stepEntries(issues),
      ...Array.from(this.state.facts.values(), (deed) => this.factEntry(deed)),
      ...issues.map(({ tool, label, outcome, message, isLookUp }): Entry => {
        const text = `${tool} ${label} failed: ${outcome} ${cite(message)}`;
        return { heading: "Open issues", text, message, worth: isLookUp ? WORTH.run : WORTH.issue };
      }),
      ...this.state.conclusions.values(),
    ];
  }

  /** Forgets what has been shed, so that the work for one state does not grow with the record. */
  keepOnly(entries: readonly Entry[]): void {
    const cited = new Set(entries.map(({ message }) => message));
    for (const known of [this.state.facts, this.state.failures, this.state.conclusions]) {
      for (const [key, { message }] of known) if (!cited.has(message)) known.delete(key);
    }
  }

  private deedAt(message: number): Deed | undefined {
    const call = this.structure.answered[message];
    if (!call || isPlanCall(call)) return undefined;
    const action = actionOf(call);
    const { isError, reportsFailure, fault, gist } = outcomeOf(at(this.messages, message));
    const failed = isError || (action.isCommand && reportsFailure);
    return { ...action, message, failed, outcome: failed ? fault : gist };
  }

  private laterPass({ attempt, message }: Deed): number | undefined {
    const passed = this.state.passedAt.get(attempt) ?? -1;
    return passed > message ? passed : undefined;
  }

  private countDone({ tool, subject, label, details, message, isChange }: Deed): void {
    if (isChange) this.state.changedAt.set(subject, Math.max(message, this.state.changedAt.get(subject) ?? 0));
    const { count = 0, labels = [] } = this.state.done.get(tool) ?? {};
    const latest = [...labels.filter((other) => other !== label + details), label + details].slice(-SUBJECTS_PER_TOOL);
    this.state.done.set(tool, { count: count + 1, labels: latest, message });
  }

  private goalEntries(): Entry[] {
    const quote = (lead: string, message: number | undefined, worth: number): Entry[] => {
      if (message === undefined) return [];
      const words = goalIn(at(this.messages, message));
      return words ? [{ heading: "Goal", text: `${lead}${words} ${cite(message)}`, message, worth }] : [];
    };
    return [...quote("", this.state.task, WORTH.goal), ...quote("Latest request: ", this.state.request, WORTH.pending)];
  }

  private stepEntries(issues: readonly Deed[]): Entry[] {
    const completed = (text: string, message: number): Entry => {
      return { heading: "Completed steps", text, message, worth: WORTH.completed };
    };
    const pending = (text: string, message: number, worth: number): Entry => {
      return { heading: "Pending steps", text, message, worth };
    };
    const deeds = Array.from(this.state.done, ([tool, { count, labels, message }]) =>
      completed(`${tool}${count > labels.length ? ` ×${count}, latest` : ""}: ${labels.join(", ")}`, message),
    );
    const { plan } = this.state;
    if (plan === undefined) {
      const retries = issues
        .filter(({ isLookUp }) => !isLookUp)
        .map(({ tool, label, message }) => pending(`Resolve ${tool} ${label}`, message, WORTH.lookUp));
      return [...deeds, ...retries];
    }
    const steps = planStepsOf(at(this.messages, plan));
    const ticked = steps.filter(({ isDone }) => isDone).map(({ text }) => completed(text, plan));
    const open = steps.filter(({ isDone }) => !isDone);
    return [
      ...(ticked.length > 0 ? ticked : deeds),
      ...open.map(({ text }, place) => pending(text, plan, place === 0 ? WORTH.nextStep : WORTH.pending)),
    ];
  }

  private factEntry(deed: Deed): Entry {
    const passed = deed.failed ? this.laterPass(deed) : undefined;
    const changed = this.state.changedAt.get(deed.subject);
    const last = worded.get(deed);
    if (last && last.passed === passed && last.changed === changed) return last.entry;
    const entry = wordFact(deed, passed, changed);
    worded.set(deed, { passed, changed, entry });
    return entry;
  }
}

function wordFact(deed: Deed, passed: number | undefined, changed: number | undefined): Entry {
  const { tool, subject, label, details, message } = deed;
  const failure = passed === undefined ? "failed" : `failed, then passed at message ${passed + 1}`;
  // A change's receipt tends to repeat its whole path.
  const outcome = deed.isChange
    ? deed.outcome.replace(subject, () => subject.split("/").at(-1) ?? subject)
    : deed.outcome;
  const history = changed !== undefined && changed < message ? `; changed at message ${changed + 1}` : "";
  const text = `${label}: ${tool}${details} → ${deed.failed ? failure : outcome} ${cite(message)}${history}`;
  const worthUnchanged = deed.isCommand ? WORTH.run : WORTH.lookUp;
  return { heading: "Key facts", text, message, worth: changed === undefined ? worthUnchanged : WORTH.change };
}
