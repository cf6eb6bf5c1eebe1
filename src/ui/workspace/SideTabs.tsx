import { Tabs } from "radix-ui";
import { type ComponentType, useCallback } from "react";
import { choose, type Tab, useChoices } from "../../store/choices";
import { tracePhrase } from "../../store/trace";
import { useAnswer } from "../common/use-answer";
import { useSceneField } from "../common/use-scene";
import { DetailPane } from "../detail/DetailPane";
import { FindingsPanel } from "../findings/FindingsPanel";
import { MemoryPanel } from "../memory/MemoryPanel";
import { TracePanel } from "../trace/TracePanel";

function Findings() {
  const { engine } = useSceneField("file");
  const spec = useSceneField("spec");
  const answer = useAnswer(useCallback(() => engine.findings(spec), [engine, spec]));
  return answer ? <FindingsPanel {...answer} onTrace={tracePhrase} /> : <p className="muted">Reading the run…</p>;
}

const TABS: Record<Tab, { name: string; Panel: ComponentType }> = {
  message: { name: "Message", Panel: DetailPane },
  trace: { name: "Trace", Panel: TracePanel },
  findings: { name: "Findings", Panel: Findings },
  memory: { name: "Memory", Panel: MemoryPanel },
};

export function SideTabs() {
  const tab = useChoices((choices) => choices.tab);
  return (
    <Tabs.Root className="tabs" value={tab} onValueChange={(tab) => choose({ tab: tab as Tab })}>
      <Tabs.List className="segmented" aria-label="Details">
        {Object.entries(TABS).map(([id, { name }]) => (
          <Tabs.Trigger key={id} value={id}>
            {name}
          </Tabs.Trigger>
        ))}
      </Tabs.List>
      {Object.entries(TABS).map(([id, { Panel }]) => (
        <Tabs.Content key={id} value={id} className="tab-panel">
          <Panel />
        </Tabs.Content>
      ))}
    </Tabs.Root>
  );
}
