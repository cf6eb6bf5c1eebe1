import { refusals } from "../src/export/testing/acceptance";
import { corpusPath, expect, samplePath, test } from "./setup/app";
import { ctxscope, reportOf } from "./setup/command";

const SAMPLE = samplePath("billing-migration.json");

test("report gives a log's recorded run", () => {
  const { format, transcript, calls } = reportOf(corpusPath("claude-code/two-auto-compactions.jsonl"));
  expect(format).toBe("claude-code");
  expect(transcript).toMatchObject({ modelCalls: 133, recordedCompactions: 2 });
  expect(calls.filter(({ steps }) => steps.length > 0).map(({ call }) => call)).toEqual([51, 128]);
  expect(calls.at(-1)).toMatchObject({ call: 134, reported: null });
});

test("the command line and the gauge agree", async ({ app }) => {
  await app.openUnderPressure();
  await app.call.press("End");
  const { path } = await app.download(app.button("Save policy"));
  const { calls } = reportOf(SAMPLE, "--policy", path);
  await expect(app.gauge).toHaveAttribute("aria-valuenow", String(calls.at(-1).tokens));
});

test("export writes a valid request, and its repairs to standard error", () => {
  const { stdout, stderr, status } = ctxscope(
    "export",
    SAMPLE,
    "--to",
    "anthropic",
    "--policy",
    "oldest-first",
    "--budget",
    "4000",
    "--call",
    "20",
  );
  expect(status).toBe(0);
  expect(refusals("anthropic", JSON.parse(stdout))).toEqual([]);
  expect(stdout).not.toContain("never drop the legacy_invoices table");
  expect(stderr).toMatch(/^(repair: .*\n)+$/);
});

for (const [args, cause] of [
  [["report"], "Name a transcript file"],
  [["report", "missing.json"], "no such file"],
  [["report", "package.json"], "ctxscope: "],
  [["report", SAMPLE, "--policy", "nope"], "neither a file nor a preset"],
  [["report", SAMPLE, "--budget", "8.000"], "--budget takes a whole number"],
  [["report", SAMPLE, "--conversation", "2"], "from 1 to 1"],
  [["report", SAMPLE, "--frobnicate"], "Unknown option"],
  [["export", SAMPLE, "--to", "fax"], "--to takes one of"],
  [["export", SAMPLE, "--to", "markdown", "--call", "99"], "from 1 to 27"],
]) {
  test(`bad input exits with 2: ${cause}`, () => {
    const { stdout, stderr, status } = ctxscope(...args);
    expect({ stdout, status }).toEqual({ stdout: "", status: 2 });
    expect(stderr).toContain(cause);
    expect(stderr).not.toMatch(/\n\s+at |unexpected error/);
  });
}
