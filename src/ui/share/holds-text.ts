import { useFile } from "../../store/file";

/** False in a shape-only file, where whatever reads the text would report on filler. */
export const holdsText = ({ file } = useFile.getState()): boolean => file?.outline.shared?.privacy !== "shape";

export const useHoldsText = (): boolean => useFile(holdsText);
