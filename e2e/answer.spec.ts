import { corpusPath, expect, test } from "./setup/app";

const LOG = "claude-code/two-auto-compactions.jsonl";
const RULE = /never drop the legacy_invoices table/;

const answerIn = (page) => page.getByRole("region", { name: "What was lost" });
const cardOf = (page, text) => page.getByRole("listitem").filter({ hasText: text });

test("a sample opens on its lost instruction, and links to the reply that broke it", async ({ app, page }) => {
  await app.button(/A coding agent/).click();
  await expect(answerIn(page).getByRole("heading")).toHaveText(
    /Claude Code summarized this session twice.*gone after the second summary, at call 23/,
  );
  await expect(answerIn(page).getByRole("button").first()).toContainText(RULE);
  await app.button("See the reply that broke it").click();
  await expect(app.details).toContainText(/DROP TABLE.*legacy_invoices/i);
});

test("the list of instructions can be corrected, and that outlasts a reload", async ({ app, page }) => {
  await app.button(/A coding agent/).click();
  await app.button(/^See all \d+ instructions/).click();
  await app.button("Edit the wording", cardOf(page, RULE)).click();
  await page.getByLabel("The instruction").fill("Never remove legacy_invoices");
  await app.button("Save").click();
  await expect(answerIn(page)).toContainText("Never remove legacy_invoices");
  await expect(answerIn(page)).not.toContainText(RULE);

  await page.reload();
  await app.button("Not an instruction", cardOf(page, "Never remove legacy_invoices")).click();
  await expect(answerIn(page)).not.toContainText("Never remove");
  await page.getByText(/^Everything else that you typed/).click();
  await app.button("Add to the instructions", cardOf(page, RULE)).click();
  await expect(answerIn(page)).toContainText(RULE);
});

test("rough words and Enter lead to what was really typed", async ({ app, page }) => {
  await app.button(/A coding agent/).click();
  await app.call.press("Home");
  await page.getByLabel("Trace a phrase").fill("don't delete the old invoices table");
  await page.keyboard.press("Enter");
  await expect(page.getByLabel("Trace a phrase")).toHaveValue(RULE);
  await expect(app.details).toContainText(/Gone since call \d+/);
});

test("a model settles what is unsure, under its own name, and only once", async ({ app, page, provider }) => {
  await app.open(corpusPath(LOG));
  await expect(answerIn(page)).toContainText(/\d+ are unsure/);
  await app.button(/^See all \d+ instructions/).click();
  await page.getByText(/^A model can settle/).click();
  await page.getByText("Enter your OpenAI API key.").click();
  await page.getByLabel("Endpoint").fill(provider.baseUrl("openai"));
  await page.getByLabel("API key").fill(provider.key);
  const entries = Array.from({ length: 20 }, (_, index) => ({ statement: index + 1, verdict: "gone" }));
  provider.always({ text: JSON.stringify(entries) });
  expect(provider.requests).toEqual([]);
  await app.button(/^Settle with/).click();
  await expect(answerIn(page)).not.toContainText("unsure");
  const asked = provider.requests.length;

  await page.reload();
  await expect(app.details).toContainText("as a model judged");
  expect(provider.requests).toHaveLength(asked);
});
