import { create } from "zustand";
import type { Policy } from "../policy/policy";
import { setPolicy, useChoices } from "./choices";
import { useFile } from "./file";

const MOST_REMEMBERED = 200;
const EMPTY = { past: [], future: [] };

export const usePolicyHistory = create<{ past: Policy[]; future: Policy[] }>(() => EMPTY);

/** One drag of a slider is one change, however many values it passes. */
let gesture: "none" | "begun" | "recorded" = "none";
let isTravelling = false;

export function beginGesture(): void {
  gesture = "begun";
}

for (const type of ["pointerup", "pointercancel"]) {
  addEventListener(type, () => {
    gesture = "none";
  });
}

useChoices.subscribe(({ policy }, before) => {
  if (policy === before.policy || isTravelling || gesture === "recorded") return;
  if (gesture === "begun") gesture = "recorded";
  usePolicyHistory.setState(({ past }) => ({ past: [...past, before.policy].slice(-MOST_REMEMBERED), future: [] }));
});

useFile.subscribe(({ file }, previous) => file?.outline !== previous.file?.outline && usePolicyHistory.setState(EMPTY));

function travel(from: "past" | "future", to: "past" | "future"): void {
  const history = usePolicyHistory.getState();
  const policy = history[from].at(-1);
  if (!policy) return;
  usePolicyHistory.setState({
    [from]: history[from].slice(0, -1),
    [to]: [...history[to], useChoices.getState().policy],
  });
  isTravelling = true;
  setPolicy(policy);
  isTravelling = false;
}

export const undo = (): void => travel("past", "future");
export const redo = (): void => travel("future", "past");
