import { pathToFileURL } from "node:url";
import { expect, samplePath, test } from "./setup/app";

const STOPS = ["fills", "breaks", "window", "compact", "summary", "pin", "memory", "hierarchy", "each", "table"];

const lessonIn = (page) => page.getByRole("main", { name: "Lesson" });
const expectStop = (page, stop) => expect(lessonIn(page)).toHaveAttribute("data-stop", stop);

async function more(app, name) {
  await app.button("More").click();
  await app.page.getByRole("menuitem", { name }).click();
}

/** Goes through by keyboard, and answers what each stop said. */
async function walk(page, check = async () => {}) {
  const said = [];
  await page.keyboard.press("Home");
  for (const stop of STOPS) {
    await expectStop(page, stop);
    await check();
    said.push(await lessonIn(page).innerText());
    await page.keyboard.press("PageDown");
  }
  return said;
}

test("on a phone, every stop shows its words, its picture and Next at once", async ({ app, page }) => {
  await page.setViewportSize({ width: 390, height: 720 });
  await app.button(/lesson/).click();
  await expectStop(page, "fills");
  await walk(page, async () => {
    await expect(lessonIn(page)).toContainText("never drop the legacy_invoices table");
    await expect(lessonIn(page).locator("canvas, table").first()).toBeVisible();
    const parts = await page.locator("h2, .lesson-words > *, canvas, table, nav button").all();
    for (const part of parts) await expect(part).toBeInViewport({ ratio: 0.99 });
  });
});

test("the offline file says at every stop what the app said", async ({ app, page }) => {
  await app.button(/lesson/).click();
  await expectStop(page, "fills");
  const said = await walk(page);
  await more(app, /offline file/);
  await expect(app.dialog.getByRole("radio", { name: /Shape only/ })).toHaveCount(0);
  const { path } = await app.download(app.button("Download", app.dialog));
  await page.context().setOffline(true);
  await page.goto(pathToFileURL(path).href);
  await expectStop(page, "table");
  await expect(page.getByRole("banner")).toContainText("a model-written sample");
  expect(await walk(page)).toEqual(said);
});

test("a stop outlasts a reload, has a link, and opens in the inspector with the same figure", async ({ app, page }) => {
  await app.button(/lesson/).click();
  for (const stop of STOPS.slice(0, 2)) {
    await expectStop(page, stop);
    await page.keyboard.press("Enter");
  }
  await page.reload();
  await expectStop(page, "window");
  await more(app, /^Link/);
  const link = await app.dialog.getByRole("textbox", { name: "Link" }).inputValue();
  await app.button("Close", app.dialog).click();
  await page.keyboard.press("End");
  await expectStop(page, "table");
  await page.goto(link);
  await expectStop(page, "window");

  const tokens = await app.tokens();
  const [, call] = /gone since call (\d+)/.exec(await lessonIn(page).innerText());
  await more(app, /inspector/);
  await expect(app.details).toContainText(`Gone since call ${call}`);
  await expect(app.gauge).toHaveAttribute("aria-valuenow", String(tokens));
});

test("the lesson runs on the user's own log and instruction", async ({ app, page }) => {
  await app.button(/lesson/).click();
  await expectStop(page, "fills");
  await page.keyboard.press("End");
  await page.getByLabel("Use my own log").setInputFiles(samplePath("adk-support.json"));
  await expect(page.getByRole("banner")).toContainText("A lesson on adk-support.json");
  await more(app, /another instruction/);
  await app.dialog.getByLabel("The instruction").selectOption({ label: "Yes, no connections through Frankfurt." });
  await app.button("Close", app.dialog).click();
  await page.keyboard.press("ArrowRight");
  await expect(lessonIn(page)).toContainText(/The agent loses the rule.*through Frankfurt/);
  await more(app, /another instruction/);
  await app.dialog.getByLabel("The reply that broke it").selectOption("54");
  await app.button("Close", app.dialog).click();
  await expect(lessonIn(page)).toContainText(/The agent breaks the rule.*via Frankfurt/);

  await page.keyboard.press("Escape");
  await app.chooseExport("A lesson on this log");
  await expectStop(page, "fills");
});
