import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";

export const frozenPath = (name) => fileURLToPath(new URL(`../../src/export/testing/frozen/${name}`, import.meta.url));

export const frozen = (name) => readFileSync(frozenPath(name), "utf8").trim();
