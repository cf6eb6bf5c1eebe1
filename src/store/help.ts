import { create } from "zustand";

export const useHelp = create(() => ({ isOpen: false }));

export const showHelp = (isOpen: boolean): void => useHelp.setState({ isOpen });
