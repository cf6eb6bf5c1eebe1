import "./policy.css";
import { readText } from "../../import/decode";
import { parsePolicy, policyText } from "../../policy/policy";
import { setPolicy, useChoices } from "../../store/choices";
import { notify, notifyAs } from "../../store/notice";
import { download } from "../common/download";
import { FileButton } from "../common/FileButton";
import { Section } from "../common/Section";
import { SummariesPanel } from "../summaries/SummariesPanel";
import { CapacityFields, MeterFields } from "./CapacityFields";
import { Ladder } from "./Ladder";
import { PinsEditor } from "./PinsEditor";
import { PresetPicker } from "./PresetPicker";
import { Threshold } from "./Threshold";

async function loadPolicy(file: File) {
  try {
    setPolicy(parsePolicy(await readText(file)));
    notify(undefined);
  } catch (error) {
    notifyAs(`Could not load ${file.name}`)(error);
  }
}

export function PolicyPanel() {
  const policy = useChoices((choices) => choices.policy);
  const fileActions = (
    <>
      <button
        type="button"
        className="note link"
        aria-label="Save policy"
        onClick={() => download("policy.json", policyText(policy), "application/json")}
      >
        Save
      </button>
      <FileButton className="note link" onPick={loadPolicy}>
        Load<span className="hidden"> policy</span>
      </FileButton>
    </>
  );
  return (
    <>
      <Section title="Policy" aside={fileActions}>
        <PresetPicker policy={policy} />
        <div className="policy-sliders">
          <CapacityFields policy={policy} />
          <Threshold policy={policy} field="trigger" label="Trigger at" />
          <Threshold policy={policy} field="target" label="Shrink to" />
        </div>
        <MeterFields policy={policy} />
      </Section>
      <Ladder ladder={policy.ladder} />
      <PinsEditor pins={policy.pins} />
      <SummariesPanel />
    </>
  );
}
