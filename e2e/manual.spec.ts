import { spawnSync } from "node:child_process";
import { copyFileSync, existsSync, mkdirSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { expect, test } from "@playwright/test";
import { samplePath } from "./setup/app";
import { BIN, isolatedEnv } from "./setup/serve";

const ROOT = fileURLToPath(new URL("..", import.meta.url));
const PAGES = ["README.md", ...readdirSync(join(ROOT, "docs")).map((name) => `docs/${name}`)]
  .filter((name) => name.endsWith(".md"))
  .map((name) => join(ROOT, name));

const read = (path) => readFileSync(path, "utf8");

/** As GitHub makes them. */
const anchorsIn = (path) =>
  [...read(path).matchAll(/^#+ (.*)/gm)].map(([, title]) =>
    title
      .toLowerCase()
      .replace(/[^\w -]/g, "")
      .replaceAll(" ", "-"),
  );

test("every link in the manual leads somewhere", () => {
  const broken = PAGES.flatMap((page) =>
    [...read(page).matchAll(/\]\((?!https?:)([^)#]*)(?:#([^)]*))?\)/g)]
      .filter(([, file, anchor]) => {
        const target = file ? join(dirname(page), file) : page;
        return !existsSync(target) || (anchor && !anchorsIn(target).includes(anchor));
      })
      .map(([link]) => `${page}: ${link}`),
  );
  expect(broken).toEqual([]);
});

// biome-ignore lint/correctness/noEmptyPattern: Playwright reads a test's needs from this pattern
test("the guides' commands work as they are printed", ({}, info) => {
  const home = info.outputPath();
  for (const folder of ["logs", ".claude/projects/billing"]) {
    mkdirSync(join(home, folder), { recursive: true });
    copyFileSync(samplePath("claude-code-billing.jsonl"), join(home, folder, "session.jsonl"));
  }
  const lines = ["find-and-fix.md", "tune.md"].flatMap((guide) =>
    [...read(join(ROOT, "docs", guide)).matchAll(/^```sh\n(.*?)\n```/gms)].map(([, line]) => line),
  );
  const printed = lines.map((line) => {
    const command = line.replace(/^ctxscope/, `"${process.execPath}" "${BIN}"`);
    const { status, stdout, stderr } = spawnSync(command, {
      cwd: home,
      shell: true,
      env: isolatedEnv(home),
      encoding: "utf8",
    });
    expect(status, `${line}\n${stderr}`).toBe(0);
    return stdout;
  });
  expect(printed[0]).toMatch(/never drop the legacy_invoices table.*gone since call 23/s);
  expect(printed.at(-1)).toContain("Passed");
});
