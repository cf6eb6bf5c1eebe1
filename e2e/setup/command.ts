import { spawnSync } from "node:child_process";
import { BIN } from "./serve";

export const ctxscope = (...args) =>
  spawnSync(process.execPath, [BIN, ...args], { encoding: "utf8", maxBuffer: 2 ** 28 });

export const reportOf = (...args) => JSON.parse(ctxscope("report", ...args, "--json").stdout);
