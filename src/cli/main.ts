#!/usr/bin/env node
import { InputError } from "../transcript/input-error";
import { runCommand } from "./commands";

// A reader such as `head` may close the pipe early, which is no fault.
process.stdout.on("error", (error: NodeJS.ErrnoException) => {
  if (error.code !== "EPIPE") throw error;
});

try {
  process.exitCode = await runCommand(process.argv.slice(2));
} catch (error) {
  const cause = error instanceof InputError ? error.message : `unexpected error: ${(error as Error).message}`;
  console.error(`ctxscope: ${cause}`);
  process.exitCode = 2;
}
