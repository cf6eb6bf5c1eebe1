import { ChevronDown } from "lucide-react";
import { useState } from "react";
import { TARGETS, type TargetId } from "../../export/targets";
import { Menu } from "../common/Menu";
import { ViewExport } from "./ViewExport";

export function ExportMenu() {
  const [target, setTarget] = useState<TargetId>();
  const items = Object.entries(TARGETS).map(([id, { name }]) => ({ name, run: () => setTarget(id as TargetId) }));
  return (
    <>
      <Menu items={items}>
        <button type="button" className="button">
          Export <ChevronDown />
        </button>
      </Menu>
      {target && <ViewExport target={target} onClose={() => setTarget(undefined)} />}
    </>
  );
}
