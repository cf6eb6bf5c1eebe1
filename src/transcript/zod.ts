import { z } from "zod";

// Or zod tries `eval` as its first schema is made, which the page's content security policy reports.
z.config({ jitless: true });

export { z };

/** The first few faults, each after its path. `root` names the whole value. */
export const faultsText = ({ issues }: z.ZodError, most: number, root = ""): string =>
  issues
    .slice(0, most)
    .map(({ path, message }) => `${z.core.toDotPath(path) || root}: ${message}`)
    .join("; ");
