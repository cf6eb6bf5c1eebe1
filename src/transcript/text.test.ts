import { expect, test } from "vitest";
import { shortArgument } from "./text";

test.each([
  [{ cmd: "cd /srv/app && npm test" }, "npm test"],
  [{ cmd: 'cd "/srv/my app" && ls' }, "ls"],
  [{ cmd: "cd /srv/app" }, "cd /srv/app"],
  [{ path: "/srv/app/source/billing/invoice.ts" }, "…/billing/invoice.ts"],
])("a short argument keeps what tells %j from other calls", (args, short) => {
  expect(shortArgument({ type: "tool-call", id: "1", name: "run", args: JSON.stringify(args) }, 20)).toBe(short);
});
