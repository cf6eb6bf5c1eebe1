import { create } from "zustand";

export interface Notice {
  title: string;
  text: string;
}

/** A notice says what went wrong; a remark, what is worth knowing. */
export const useNotice = create<{ notice?: Notice; remark?: Notice }>(() => ({}));

export const clearNotices = (): void => useNotice.setState({}, true);

export const remarkOn = (remark: Notice | undefined): void => useNotice.setState({ remark });

export const notify = (notice: Notice | undefined): void => useNotice.setState({ notice });

/** For `catch`: shows what went wrong under a title. */
export const notifyAs = (title: string) => (error: unknown) => notify({ title, text: (error as Error).message });
