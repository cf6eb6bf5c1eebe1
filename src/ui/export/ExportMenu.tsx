import { ChevronDown } from "lucide-react";
import { type ReactNode, useRef, useState } from "react";
import { TARGETS, type TargetId } from "../../export/targets";
import { Menu } from "../common/Menu";
import { keepItems } from "../keep/keep-items";
import { shareItems } from "../share/share-items";
import type { ExportItems } from "./export-items";
import { fileItems } from "./file-items";
import { PolicyExport } from "./PolicyExport";
import { ViewExport } from "./ViewExport";

const agentItems: ExportItems = (show) => [
  ...Object.entries(TARGETS).map(([id, { name }]) => ({
    name,
    run: () => show(<ViewExport target={id as TargetId} onClose={() => show()} />),
  })),
  { name: "Policy and configuration", run: () => show(<PolicyExport onClose={() => show()} />) },
];

const GROUPS: Record<string, ExportItems[]> = {
  "For a teammate": [shareItems, fileItems],
  "For your agent": [agentItems],
  "For later": [keepItems],
};

export function ExportMenu() {
  const [dialog, setDialog] = useState<ReactNode>();
  const button = useRef<HTMLButtonElement>(null);
  const show = (next?: ReactNode) => {
    setDialog(next);
    // The browser would return the focus to the menu item, which is gone.
    if (!next) button.current?.focus();
  };
  const items = Object.entries(GROUPS).flatMap(([heading, group]) =>
    group.flatMap((itemsOf) => itemsOf(show)).map((item, index) => (index === 0 ? { ...item, heading } : item)),
  );
  return (
    <>
      <Menu items={items}>
        <button ref={button} type="button" className="button">
          Export <ChevronDown />
        </button>
      </Menu>
      {dialog}
    </>
  );
}
