import { defineConfig } from "@playwright/test";
import { launchOptions } from "./setup/find-browser.mjs";

export default defineConfig({
  outputDir: "../test-results",
  globalSetup: "./setup/serve.ts",
  fullyParallel: true,
  workers: 2,
  timeout: 120_000,
  expect: { timeout: 20_000 },
  reporter: "list",
  use: { viewport: { width: 1440, height: 900 }, launchOptions: launchOptions() },
});
