import fc from "fast-check";
import { expect, it } from "vitest";
import { findSensitive, redact } from "./redaction";

// Put together here, so that no scanner takes this file for a leak.
const RANDOM = "Zq8Lw3Xk9Vb2Nm7Rt5Yp1Hd4Fg6Js0Ac";
const PRIVATE = "RSA PRIVATE KEY";

const CASES = [
  [`use sk-ant-api03-${RANDOM}.`, "use [secret]."],
  [`first\nghp_${RANDOM}`, "first\n[secret]"],
  [`AKIA${"Q7".repeat(8)} AIza${RANDOM}`, "[secret] [secret]"],
  [`eyJ${RANDOM}.eyJ${RANDOM}.${RANDOM}`, "[secret]"],
  [
    `-----BEGIN ${PRIVATE}-----\n${RANDOM}\n${RANDOM}==\n-----END ${PRIVATE}-----`,
    `-----BEGIN ${PRIVATE}-----[secret]-----END ${PRIVATE}-----`,
  ],
  [`Authorization: Bearer ${RANDOM}`, "Authorization: Bearer [secret]"],
  ['{"password": "correct horse battery"}', '{"password": "[secret]"}'],
  ["DB_PASSWORD=swordfish\nPORT=80", "DB_PASSWORD=[secret]\nPORT=80"],
  ["api_key: 9f8e7d6c5b4a", "api_key: [secret]"],
  ["postgres://app:p@ss1@db.internal.net/main", "postgres://app:[secret]@db.internal.net/main"],
  ["write to\nnora.b+x@mail.example.org.", "write to\n[email]."],
  ["/Users/nora/app and file:///home/n.b", "/Users/[user]/app and file:///home/[user]"],
  ["C:\\Users\\Nora Berg\\AppData", "C:\\Users\\[user]\\AppData"],
  ["projects/-Users-nora-app/ C--Users-nora-app", "projects/-Users-[user]-app/ C--Users-[user]-app"],
];

it.each(CASES)("redacts %j, plain and inside JSON", (text, redacted) => {
  expect(redact(text)).toBe(redacted);
  expect(JSON.parse(redact(JSON.stringify(text)))).toBe(redacted);
  expect(JSON.parse(JSON.parse(redact(JSON.stringify(JSON.stringify(text)))))).toBe(redacted);
});

it.each([
  "const token = await getToken(user2);",
  "password: string; max_tokens: 4096; api_key = os.environ['KEY']",
  "export API_KEY=$API_KEY",
  "git@github.com:org/repo.git react@19.3.1 logo@2x.png",
  "src/pages/home/index.ts https://example.com/home/about /Users/Shared",
  "task-management-and-scheduling-service",
])("leaves %j alone", (text) => expect(findSensitive(text)).toEqual([]));

it("keeps JSON valid", () => {
  const piece = fc.constantFrom(...CASES.map(([text]) => text), "\\", '"', "\n", "token:", "password=", "é", "\u0001");
  const text = fc.array(piece, { maxLength: 5 }).map((pieces) => pieces.join(""));
  fc.assert(
    fc.property(fc.array(text, { maxLength: 3 }), (texts) => {
      expect(JSON.parse(redact(JSON.stringify(texts)))).toHaveLength(texts.length);
    }),
    { seed: 1, numRuns: 500 },
  );
});
