// Lets `npm start` and `npm test` work on a fresh clone: installs the locked packages when any is missing or outdated.
import { execSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";

const readJson = (path) => JSON.parse(readFileSync(path, "utf8"));

const isInstalled = ([path, locked]) =>
  existsSync(`${path}/package.json`) && readJson(`${path}/package.json`).version === locked.version;

const required = Object.entries(readJson("package-lock.json").packages).filter(
  ([path, locked]) => path !== "" && !locked.optional,
);

// A global install from git passes its own settings down to here.
const INSTALL = "npm ci --include=dev --ignore-scripts --global=false --prefix .";

if (!required.every(isInstalled)) execSync(INSTALL, { stdio: "inherit" });
