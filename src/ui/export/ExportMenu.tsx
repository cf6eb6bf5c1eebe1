import { ChevronDown } from "lucide-react";
import { type ReactNode, useState } from "react";
import { TARGETS, type TargetId } from "../../export/targets";
import { Menu } from "../common/Menu";
import { PolicyExport } from "./PolicyExport";
import { ViewExport } from "./ViewExport";

export function ExportMenu() {
  const [dialog, setDialog] = useState<ReactNode>();
  const close = () => setDialog(undefined);
  const items = [
    ...Object.entries(TARGETS).map(([id, { name }]) => ({
      name,
      run: () => setDialog(<ViewExport target={id as TargetId} onClose={close} />),
    })),
    { name: "Policy and configuration", run: () => setDialog(<PolicyExport onClose={close} />) },
  ];
  return (
    <>
      <Menu items={items}>
        <button type="button" className="button">
          Export <ChevronDown />
        </button>
      </Menu>
      {dialog}
    </>
  );
}
