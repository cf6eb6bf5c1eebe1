import type { ReactNode } from "react";
import type { MenuItem } from "../common/Menu";

/** Entries of the Export menu. One may show a dialog, and ends it by showing nothing. */
export type ExportItems = (show: (dialog?: ReactNode) => void) => MenuItem[];
