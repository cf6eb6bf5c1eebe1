import { spawn } from "node:child_process";
import { once } from "node:events";
import { fileURLToPath } from "node:url";

export const BIN = fileURLToPath(new URL("../../dist/cli/ctxscope.js", import.meta.url));

/** Starts the built command on a free port. */
export async function serve(args = [], bin = BIN) {
  const server = spawn(process.execPath, [bin, ...args, "--port", "0", "--no-open"], {
    stdio: ["ignore", "pipe", "inherit"],
  });
  const [output] = await once(server.stdout, "data");
  return { url: String(output).trim(), stop: () => void server.kill() };
}

export default async function serveForAllTests() {
  const { url, stop } = await serve();
  process.env.CTXSCOPE_URL = url;
  return stop;
}
