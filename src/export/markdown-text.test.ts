import { expect, test } from "vitest";
import { prose } from "./markdown-text";

test("ordinary sentences stay as they are", () => {
  const sentence = "Carrying its 1,200 tokens (calls 2–5) took 3.4k, 12.5% of the agent's “all”.";
  expect(prose(sentence)).toBe(sentence);
});

test.each([
  ["<img src=x>", "`<img` `src=x>`"],
  ["![a](//b.c)", "`![a](//b.c`)"],
  ["ask @octocat, see #12 or GH-12.", "ask `@octocat`, see `#12` or `GH-12`."],
  ["“www.example.com”", "“`www.example.com`”"],
  ["a\n\n# b | ```", "a `#` b `|` ```` ``` ````"],
])("%j stays text", (text, written) => expect(prose(text)).toBe(written));
