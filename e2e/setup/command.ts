import { spawnSync } from "node:child_process";
import { BIN } from "./serve";

// Playwright sets this, and beside NO_COLOR it makes Node print a warning.
const env = { ...process.env, FORCE_COLOR: undefined };

export const ctxscope = (...args) =>
  spawnSync(process.execPath, [BIN, ...args], { env, encoding: "utf8", maxBuffer: 2 ** 28 });

export const reportOf = (...args) => JSON.parse(ctxscope("report", ...args, "--json").stdout);
