import { tableCsv } from "../../export/csv";
import { useChoices } from "../../store/choices";
import { usePricing } from "../../store/pricing";
import type { ShownScene } from "../../store/scene";
import { holdsText } from "../share/holds-text";
import { composePicture } from "./compose-picture";
import { composeReport } from "./compose-report";
import type { ExportItems } from "./export-items";
import { FileExport, type FileKind } from "./FileExport";
import { cleanRows } from "./originals";
import { PictureOutput } from "./PictureOutput";
import { stepText } from "./scene-words";
import { TextOutput } from "./TextOutput";

const momentText = (scene: ShownScene) => `${scene.run.kind} call ${scene.moment.call}, ${stepText(scene)}`;

const KINDS: (FileKind & { needsText?: boolean })[] = [
  {
    name: "Picture (PNG, SVG)",
    about: (scene) => `The gauge and treemap at ${momentText(scene)}, sized for a slide.`,
    compose: (scene, clean) => composePicture(scene, useChoices.getState(), clean),
    output: (svg, stem, call) => <PictureOutput svg={svg} stem={`${stem}.call-${call}`} />,
  },
  {
    name: "Table (CSV)",
    about: (scene) => `Every message at ${momentText(scene)}, with the start of its text.`,
    compose: async (scene, clean) => tableCsv(await cleanRows(scene, clean), scene.run.estimated),
    output: (text, stem, call) => <TextOutput text={text} fileName={`${stem}.call-${call}.csv`} mediaType="text/csv" />,
  },
  {
    name: "Bug report",
    needsText: true,
    about: ({ run }) => `The policy, scores, findings and trace of this ${run.kind} run, as Markdown.`,
    compose: (scene, clean) => composeReport(scene, usePricing.getState().pricing, clean),
    output: (text, stem) => <TextOutput text={text} fileName={`${stem}.report.md`} mediaType="text/markdown" />,
  },
];

export const fileItems: ExportItems = (show) =>
  KINDS.filter(({ needsText }) => holdsText() || !needsText).map((kind) => ({
    name: kind.name,
    run: () => show(<FileExport kind={kind} onClose={() => show()} />),
  }));
