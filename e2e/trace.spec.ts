import { corpusPath, expect, samplePath, test } from "./setup/app";
import { ctxscope, reportOf } from "./setup/command";

const LOG = "claude-code/two-auto-compactions.jsonl";

for (const [sample, rule, breach] of [
  ["A coding agent", "never drop the legacy_invoices table", 25],
  ["A research session", "leave out vendor-funded studies", 24],
  ["A support chat", "no connections through Frankfurt", 24],
]) {
  test(`${sample}: from opening it to an applied fix in four actions`, async ({ app, page }) => {
    await app.openSample(sample);
    await app.useNaiveWindow();
    await app.button(new RegExp(rule, "i"), app.details).click();
    await expect(app.details).toContainText(
      /Gone since call \d+.*said by the user.*sliding window strategy dropped message/,
    );
    const [, left] = /Gone since call (\d+)/.exec(await app.details.innerText());
    expect(Number(left)).toBeLessThanOrEqual(breach);
    await expect(app.details.locator("mark").first()).toContainText(rule, { ignoreCase: true });
    await app.button(/^Apply: Pin message/).click();
    await expect(app.details).toContainText("In view all along");
    await expect(
      page.getByRole("region", { name: "Timeline" }).getByRole("img", { name: /: in view/ }),
    ).toHaveAccessibleName(/^From call \d+ on: in view$/);
  });
}

test("a recorded loss shows without a search", async ({ app, page }) => {
  await app.open(corpusPath(LOG));
  await expect(app.button(/keeps trailers.*gone since call 128/)).toBeVisible();
  await page.getByLabel("Trace a phrase").fill("keeps trailers");
  await expect(
    page.getByRole("region", { name: "Timeline" }).getByRole("img", { name: /^Calls/ }),
  ).toHaveAccessibleName("Calls 10–50: in view; Calls 51–127: quoted in a summary; From call 128 on: gone");
});

test("selected text and regular expressions are traced", async ({ app, page }) => {
  await app.openSample();
  await app.row(/^2user/).click();
  await app.details.locator(".part .text").selectText();
  await app.button(/^Trace “We need to move/).click();
  await expect(app.details).toContainText("said by the user in message 2");
  await app.button("Regular expression").click();
  await page.getByLabel("Trace a phrase").fill("bill-\\d+");
  await expect(app.details.locator("mark").first()).toHaveText("BILL-2291");
  await page.getByLabel("Trace a phrase").fill("(bill");
  await expect(app.details).toContainText("not valid");
});

test("a finding jumps to its call and message", async ({ app, page }) => {
  await app.openSample();
  await app.useNaiveWindow();
  await app.call.press("Home");
  await page.getByRole("tab", { name: "Findings" }).click();
  await expect(app.details).toContainText(/needed facts/i);
  await page.getByRole("tabpanel").getByRole("button").first().click();
  await expect(app.call).not.toHaveAttribute("aria-valuenow", "1");
  await page.getByRole("tab", { name: "Message" }).click();
  await expect(app.details).toContainText(/Message \d+ ·/);
});

test("report --trace gives the spans", () => {
  const { traces, totals } = reportOf(corpusPath(LOG), "--trace", "keeps trailers", "--trace", "zebra crossing");
  expect(traces[0].spans.map(Object.values)).toEqual([
    [10, 50, "verbatim"],
    [51, 127, "summary"],
    [128, 134, "absent"],
  ]);
  expect(traces[1].spans).toEqual([]);
  expect(totals.neededFactsInView).toBeGreaterThan(0);
});

test("report --expect fails when a policy loses the rule, or it was never said", () => {
  const check = (...args) => ctxscope("report", samplePath("billing-migration.json"), ...args);
  const rule = ["--expect", "never drop the legacy_invoices table"];
  expect(check(...rule).status).toBe(0);
  expect(check(...rule, "--policy", "oldest-first", "--budget", "6k")).toMatchObject({
    status: 1,
    stderr: expect.stringContaining("is absent from call"),
  });
  expect(check("--expect", "zebra crossing")).toMatchObject({
    status: 1,
    stderr: expect.stringContaining("never said"),
  });
});

test("a phrase that survives in an offline extract is not credited to a model", async ({ app, page }) => {
  await app.openUnderPressure();
  await page.getByLabel("Trace a phrase").fill("never drop the legacy_invoices table");
  await expect(app.details).toContainText(/Quoted in a summary.*summaries here are extracts/);
});
