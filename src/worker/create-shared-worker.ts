import InlineWorker from "./shared-entry?worker&inline";

export const createWorker = (): Worker => new InlineWorker();
