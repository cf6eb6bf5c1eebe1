import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { chromium } from "@playwright/test";

const COMMANDS = ["chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome"];
const INSTALLED = [
  "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
  "/Applications/Chromium.app/Contents/MacOS/Chromium",
  join(process.env.PROGRAMFILES ?? "", "Google/Chrome/Application/chrome.exe"),
];

/** The setting, else Chromium or Chrome on this machine, else Playwright's own download. */
export function findBrowser() {
  const folders = (process.env.PATH ?? "").split(delimiter);
  const onPath = COMMANDS.flatMap((command) => folders.map((folder) => join(folder, command)));
  return process.env.CTXSCOPE_BROWSER || [...onPath, ...INSTALLED, chromium.executablePath()].find(existsSync);
}

export const launchOptions = () => ({
  executablePath: findBrowser(),
  args: ["--disable-background-networking", "--disable-component-update"],
});
