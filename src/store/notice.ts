import { create } from "zustand";

export interface Notice {
  title: string;
  text: string;
}

export const useNotice = create<{ notice?: Notice }>(() => ({}));

export const notify = (notice: Notice | undefined): void => useNotice.setState({ notice });

/** For `catch`: shows what went wrong under a title. */
export const notifyAs = (title: string) => (error: unknown) => notify({ title, text: (error as Error).message });
