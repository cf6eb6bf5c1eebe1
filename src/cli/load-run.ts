import { existsSync } from "node:fs";
import { readWorkspace, type Work } from "../export/workspace";
import { readText } from "../import/decode";
import { importTranscript } from "../import/import-transcript";
import { loadMeter, meterConversation } from "../meter/meter";
import { type Policy, parsePolicy } from "../policy/policy";
import { PRESETS, policyFrom } from "../policy/presets";
import { limitOf, usualCapacity } from "../run/capacity";
import { recorded } from "../run/recorded";
import { replay } from "../run/replay";
import { lookupIn } from "../summarize/cache";
import { defaultSettings } from "../summarize/settings";
import { InputError } from "../transcript/input-error";
import { at } from "../transcript/lists";
import { wholeNumber } from "./arguments";
import { readBlob } from "./files";

export const RUN_OPTIONS = {
  policy: { type: "string" },
  budget: { type: "string" },
  conversation: { type: "string" },
} as const;

async function policyNamed(name: string, limit: number): Promise<Policy> {
  const preset = PRESETS.find(({ id }) => id === name);
  if (preset) return policyFrom(preset, usualCapacity(limit));
  if (existsSync(name)) return parsePolicy(await readText(await readBlob(name)));
  throw new InputError(`"${name}" is neither a file nor a preset (${PRESETS.map(({ id }) => id).join(", ")}).`);
}

const paidSummariesOf = ({ summaries, summarizer }: Work) =>
  lookupIn(new Map(Object.entries(summaries)), { ...defaultSettings("openai"), ...summarizer });

/** The run that `report` and `export` work on. The file's warnings go to standard error. */
export async function loadRun(path: string | undefined, flags: Partial<Record<keyof typeof RUN_OPTIONS, string>>) {
  if (path === undefined) throw new InputError("Name a transcript file. See ctxscope --help.");
  const budget = wholeNumber("budget", flags.budget, 1);
  const text = await readText(await readBlob(path));
  const workspace = readWorkspace(text);
  const saved = workspace?.work.view;
  const transcript = importTranscript(workspace?.transcript ?? text);
  const count = transcript.conversations.length;
  const number =
    wholeNumber("conversation", flags.conversation, 1, count) ?? Math.min((saved?.conversation ?? 0) + 1, count);
  const conversation = at(transcript.conversations, number - 1);
  const logLimit = await limitOf(conversation);
  const savedPolicy = saved?.mode && saved.mode !== "recorded" ? saved.policy : undefined;
  const policy = flags.policy === undefined ? savedPolicy : await policyNamed(flags.policy, logLimit.limit);
  for (const warning of transcript.warnings) console.error(`warning: ${warning}`);

  const metered = meterConversation(conversation, await loadMeter(conversation.model));
  const capacity = budget === undefined ? undefined : { limit: budget, reserve: 0 };
  const run = policy
    ? replay(metered, { ...policy, ...capacity }, workspace && paidSummariesOf(workspace.work))
    : recorded(metered, capacity ?? { limit: logLimit.limit, reserve: 0 });
  return {
    transcript,
    metered,
    run,
    logLimit,
    limitAssumed: logLimit.source === "assumed" && run.limit === logLimit.limit,
  };
}

export type LoadedRun = Awaited<ReturnType<typeof loadRun>>;
