import type { Pricing } from "../../analysis/cost/cost";
import type { Finding } from "../../analysis/findings/finding";
import { stepTitle } from "../../analysis/step-words";
import type { Clean } from "../../export/redaction/clean";
import { reportMarkdown } from "../../export/report";
import { type Policy, policyText } from "../../policy/policy";
import type { ShownScene } from "../../store/scene";
import { cleanPhrase, subjectCleaner } from "./originals";
import { isLimitAssumed, ladderText, policyName, rulesText } from "./scene-words";

const cleanPhrases = (scene: ShownScene, phrases: string[], clean: Clean) =>
  Promise.all(phrases.map((phrase) => cleanPhrase(scene, phrase, clean)));

async function cleanFinding(scene: ShownScene, finding: Finding, clean: Clean): Promise<Finding> {
  if (finding.kind === "lost then needed") {
    const [phrase = "", ...others] = await cleanPhrases(scene, [finding.phrase, ...finding.others], clean);
    return { ...finding, phrase, others };
  }
  const [tool, ...subject] = finding.label.split(" ");
  const cleanSubject = await subjectCleaner(scene, [finding.message], clean);
  return { ...finding, label: `${tool} ${cleanSubject(subject.join(" "))}`.trim() };
}

async function describePolicy(scene: ShownScene, original: Policy, clean: Clean) {
  const pins = { ...original.pins, phrases: await cleanPhrases(scene, original.pins.phrases, clean) };
  const text = policyText({ ...original, pins });
  const policy: Policy = JSON.parse(text, (_, value) => (typeof value === "string" ? clean(value) : value));
  return { name: policyName(original), rules: rulesText(policy), ladder: ladderText(policy), json: policyText(policy) };
}

export async function composeReport(scene: ShownScene, pricing: Pricing, clean: Clean): Promise<string> {
  const { file, spec, run, query, trace } = scene;
  const [score, { findings }] = await Promise.all([file.engine.score(spec, pricing), file.engine.findings(spec)]);
  return reportMarkdown(
    {
      file: file.source.name,
      harness: file.outline.formatName,
      model: file.outline.model,
      calls: run.tokens.length,
      budget: run.budget,
      isLimitAssumed: isLimitAssumed(scene),
      estimated: run.estimated,
      policy: run.policy && (await describePolicy(scene, run.policy, clean)),
      score,
      events: run.events.map((event) => ({ ...event, title: stepTitle({ ...event, id: event.step }) })),
      findings: await Promise.all(findings.map((finding) => cleanFinding(scene, finding, clean))),
      trace: trace && { query: { ...query, text: await cleanPhrase(scene, query.text, clean) }, answer: trace },
    },
    clean,
  );
}
