import { expect, test } from "./setup/app";

const ALL_WRITTEN = /A model wrote ([1-9]) of \1 summar/;

test.beforeEach(async ({ app }) => {
  await app.openUnderPressure();
  await app.button("Use my API key…").click();
});

for (const id of ["openai", "anthropic", "gemini", "compatible"]) {
  test(`${id}: every failure is explained and none becomes a summary`, async ({ app, provider }) => {
    await app.useProvider(provider, id);
    await app.dialog.getByText("Prompt and limits").click();
    const failures = [
      ["unauthorized", "The key was refused"],
      ["rate-limited", "Rate limit reached"],
      ["no-cors", "Could not reach"],
      ["empty", "The reply was empty"],
      ["cut-off", "The reply was cut off"],
      ["hang", "Timed out"],
    ];
    for (const [answer, message] of failures) {
      provider.always(answer);
      if (answer === "hang") await app.type("Time-out", 1);
      await app.button("Summarize all").click();
      await expect(app.dialog.getByRole("alert")).toContainText(message);
      await expect(app.dialog.getByRole("alert")).not.toContainText(provider.key);
      await expect(app.dialog).toContainText("A model wrote 0 of");
    }
    await app.type("Time-out", 60);
    provider.always("ok");
    provider.script("rate-limited");
    await app.button("Summarize all").click();
    await expect(app.dialog).toContainText(ALL_WRITTEN);
    expect(provider.requests.filter(({ url }) => url.includes(provider.key))).toEqual([]);
  });
}

test("summaries are bought once, up to a call, and come back with their policy", async ({ app, page, provider }) => {
  await app.useProvider(provider);
  await app.button(/^Summarize up to call/).click();
  await expect(app.dialog).toContainText(/A model wrote 1 of [2-9]/);
  await app.button("Close").click();
  const panel = page.getByRole("region", { name: "Summaries" });
  await app.type("Context limit", 5000);
  await expect(panel).toContainText("A model wrote 0 of");
  await app.button("Return to the policy they were bought for").click();
  await expect(panel).toContainText("A model wrote 1 of");
  expect(provider.requests).toHaveLength(1);
});

test("a purchase can be cancelled", async ({ app, provider }) => {
  await app.useProvider(provider);
  provider.always("hang");
  await app.button("Summarize all").click();
  await expect.poll(() => provider.requests.length).toBe(1);
  await app.button("Cancel").click();
  await expect(app.button("Summarize all")).toBeEnabled();
  await expect(app.dialog.getByRole("alert")).toBeHidden();
});

test("the key is stored only on request, and belongs to one endpoint", async ({ app, page, provider }) => {
  const stored = () => page.evaluate(() => JSON.stringify([localStorage, sessionStorage, location.href]));
  await app.useProvider(provider);
  expect(await stored()).not.toContain(provider.key);
  await app.dialog.getByLabel("Remember on this device").check();
  expect(await stored()).toContain(provider.key);
  await app.dialog.getByLabel("Remember on this device").uncheck();
  expect(await stored()).not.toContain(provider.key);
  await app.dialog.getByLabel("Provider").selectOption("gemini");
  await expect(app.dialog.getByLabel("API key")).toHaveValue("");
});
