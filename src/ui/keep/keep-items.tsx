import type { ExportItems } from "../export/export-items";

export const keepItems: ExportItems = () => [];
