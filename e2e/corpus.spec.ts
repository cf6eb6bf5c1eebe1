import { readFileSync } from "node:fs";
import { corpusPath, expect, test } from "./setup/app";

// In two halves, one for each worker.
for (const half of [0, 1]) {
  test(`every corpus file opens in the browser, part ${half + 1}`, async ({ app, page }) => {
    test.setTimeout(400_000);
    const files = JSON.parse(readFileSync(corpusPath("manifest.json"), "utf8")).filter(
      (_, index) => index % 2 === half,
    );
    for (const { file } of files) {
      await app.open(corpusPath(file));
      expect(await app.tokens(), file).toBeGreaterThan(0);
      await expect(page.getByRole("alert"), file).toBeHidden();
    }
  });
}

test("a file with several conversations gets a picker", async ({ app, page }) => {
  await app.open(corpusPath("tau-bench/gpt-4o-airline-200-runs.json"));
  const first = await app.tokens();
  await page.getByLabel("Conversation").selectOption({ index: 52 });
  await expect(app.call).toHaveAttribute("aria-valuemax", "31");
  expect(await app.tokens()).not.toBe(first);
});
