import type { ExportItems } from "../export/export-items";

export const fileItems: ExportItems = () => [];
