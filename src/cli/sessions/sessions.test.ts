import { mkdir, mkdtemp, readdir, readFile, realpath, rm, stat, symlink, utimes, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { dirname, join, relative } from "node:path";
import { gzipSync } from "node:zlib";
import { afterEach, beforeEach, describe, expect, it, vi } from "vitest";
import { claudeLog, RULE } from "../../engine/sessions/testing/logs";
import { rollout } from "../../import/testing/rollouts";
import { print } from "../output";
import { sessionsAt } from ".";
import { find, list } from "./commands";

vi.mock("../output", async (original) => ({ ...(await original()), print: vi.fn(), printNote: vi.fn() }));

let home: string;
const at = (path) => join(home, path);

beforeEach(async () => {
  home = await realpath(await mkdtemp(join(tmpdir(), "ctxscope-")));
  for (const name of Object.keys(process.env)) vi.stubEnv(name, undefined);
  for (const name of ["HOME", "USERPROFILE"]) vi.stubEnv(name, home);
  vi.stubEnv("XDG_CACHE_HOME", at("cache"));
});
afterEach(async () => {
  vi.unstubAllEnvs();
  await rm(home, { recursive: true });
});

async function write(path, text: string | Buffer = claudeLog()) {
  await mkdir(dirname(at(path)), { recursive: true });
  await writeFile(at(path), text);
}
const rowsAt = (...paths) => sessionsAt(paths.map(at)).listAll("overview");
const pathsAt = async (...paths) => (await rowsAt(...paths)).map(({ path }) => relative(home, path)).sort();

describe("finding sessions", () => {
  it("looks in each agent's folder, and at nothing else there", async () => {
    const logs = [
      ".claude/projects/p/s.jsonl",
      ".claude/projects/p/s/subagents/agent-1.jsonl",
      ".cline/data/sessions/s/s.messages.json",
      ".codex/archived_sessions/rollout-a.jsonl.zst",
      ".codex/sessions/2026/01/02/rollout-b.jsonl",
      ".copilot/session-state/s/events.jsonl",
      ".gemini/tmp/p/chats/session-1.jsonl",
      ".openclaw/agents/main/sessions/s.jsonl",
      ".pi/agent/sessions/--p--/s.jsonl",
      ".qwen/projects/p/chats/s.jsonl",
    ];
    const others = [".claude/history.jsonl", ".claude/projects/p/s/subagents/agent-1.meta.json", ".codex/auth.json"];
    others.push(".gemini/tmp/p/logs.json", ".local/share/opencode/opencode.db", ".cline/data/secrets.json");
    for (const path of [...logs, ...others]) await write(path);
    expect(await pathsAt()).toEqual(logs);
  });

  it.each([
    ["CLAUDE_CONFIG_DIR", ".claude", "projects/p/s.jsonl"],
    ["CODEX_HOME", ".codex", "sessions/2026/01/02/rollout-b.jsonl"],
    ["GEMINI_CLI_HOME", ".", ".gemini/tmp/p/chats/session-1.json"],
    ["PI_CODING_AGENT_DIR", ".pi/agent", "sessions/--p--/s.jsonl"],
    ["PI_CODING_AGENT_SESSION_DIR", ".pi/agent/sessions", "s.jsonl"],
    ["COPILOT_HOME", ".copilot", "session-state/s/events.jsonl"],
    ["CLINE_DIR", ".cline", "data/tasks/1/api_conversation_history.json"],
  ])("follows %s", async (variable, usual, log) => {
    await write(join(usual, log));
    await write(join("moved", log));
    vi.stubEnv(variable, "~/moved");
    expect(await pathsAt()).toEqual([join("moved", log)]);
  });

  it("takes any file that is named, and the logs in a folder, each once", async () => {
    for (const path of ["chat.txt", "f/a.jsonl", "f/notes.txt", "f/node_modules/x/package.json"]) await write(path);
    await write("f/deep/b.jsonl.gz", gzipSync(claudeLog()));
    expect(await pathsAt("chat.txt", "f", "f/a.jsonl")).toEqual(["chat.txt", "f/a.jsonl", "f/deep/b.jsonl.gz"]);
    expect((await rowsAt("f")).map(({ title }) => title)).toEqual([RULE, RULE]);
  });

  it("follows no link out of a folder, even one that is made after the list", async () => {
    for (const path of ["f/sub/a.jsonl", "f/b.jsonl", "outside/a.jsonl"]) await write(path);
    await symlink(at("outside"), at("f/linked"));
    await symlink(at("outside/a.jsonl"), at("f/linked.jsonl"));
    expect(await pathsAt("f")).toEqual(["f/b.jsonl", "f/sub/a.jsonl"]);

    const shelf = sessionsAt([at("f")]);
    const rows = await shelf.listAll("overview");
    const located = () => Promise.all(rows.map(({ id }) => shelf.pathOf(id)));
    expect(await located()).toEqual(rows.map(({ path }) => path));
    expect(await shelf.pathOf(at("f/b.jsonl"))).toBeUndefined();
    for (const [path, target] of Object.entries({ "f/sub": "outside", "f/b.jsonl": "outside/a.jsonl" })) {
      await rm(at(path), { recursive: true });
      await symlink(at(target), at(path));
    }
    expect(await located()).toEqual([undefined, undefined]);
    expect((await shelf.findInAll(RULE)).hits).toEqual([]);
  });

  it("sees files come, change and go", async () => {
    for (const path of ["f/a.jsonl", "f/b.jsonl"]) await write(path);
    const shelf = sessionsAt([at("f")]);
    await shelf.listAll("overview");
    await rm(at("f/a.jsonl"));
    await write("f/b.jsonl", claudeLog({ isCompacted: true }));
    await write("f/c.jsonl");
    const calls = async () =>
      (await shelf.listAll("overview")).map((row) => `${relative(home, row.path)} ${row.modelCalls}`).sort();
    await expect.poll(calls, { timeout: 30_000 }).toEqual(["f/b.jsonl 2", "f/c.jsonl 1"]);
  });
});

describe("the cache", () => {
  const folder = () => at("cache/ctxscope/sessions");
  const titleAt = async (path) => (await rowsAt(path))[0]?.title;
  async function editEntry(edit) {
    const file = join(folder(), String((await readdir(folder()))[0]));
    await writeFile(file, edit(await readFile(file, "utf8")));
  }

  it("is used, unless it is damaged or from another ctxscope", async () => {
    await write("a.jsonl");
    await titleAt("a.jsonl");
    await editEntry((text) => text.replace(RULE, "Cached"));
    expect(await titleAt("a.jsonl")).toBe("Cached");
    await editEntry((text) => text.replace('"program":"', '"program":"older '));
    expect(await titleAt("a.jsonl")).toBe(RULE);
    await editEntry((text) => text.slice(0, -20));
    expect(await titleAt("a.jsonl")).toBe(RULE);
  });

  it("sees a change that keeps the file's size and time", async () => {
    for (const prompt of ["Use tabs.", "Use tags."]) {
      await write("a.jsonl", claudeLog({ prompt }));
      await utimes(at("a.jsonl"), 1000, 1000);
      expect(await titleAt("a.jsonl")).toBe(prompt);
    }
  });

  it("sees a companion come, change and go", async () => {
    const [fork, parent] = ["sessions/2026/01/02/rollout-f.jsonl", "archived_sessions/rollout-r.jsonl"];
    await write(fork, rollout("f", ["two"], ["r", 2]));
    expect(await titleAt(fork)).toBe("two");
    for (const first of ["one", "uno"]) {
      await write(parent, rollout("r", [first]));
      expect(await titleAt(fork)).toBe(first);
    }
    await rm(at(parent));
    expect(await titleAt(fork)).toBe("two");
  });

  it("is its owner's alone, and is gone once forgotten", async () => {
    await write("f/a.jsonl");
    const shelf = sessionsAt([at("f")]);
    await shelf.findInAll(RULE);
    const paths = [folder(), ...(await readdir(folder())).map((name) => join(folder(), name))];
    expect(await Promise.all(paths.map(async (path) => (await stat(path)).mode & 0o777))).toEqual([0o700, 0o600]);
    expect(await readdir(at("f"))).toEqual(["a.jsonl"]);
    await shelf.forget();
    expect(await readdir(at("cache/ctxscope"))).toEqual([]);
    expect(await shelf.listAll("overview")).toMatchObject([{ title: RULE }]);
  });

  it("is done without where it cannot be written", async () => {
    await write("cache", "a file");
    await write("a.jsonl");
    expect((await sessionsAt([at("a.jsonl")]).findInAll(RULE)).hits).toHaveLength(1);
  });
});

describe("list and find", () => {
  async function printed(command, ...args) {
    expect(await command(args)).toBe(0);
    return vi.mocked(print).mock.lastCall?.[0] ?? "";
  }
  beforeEach(async () => {
    await write("f/a.jsonl", claudeLog({ isCompacted: true }));
    await write("f/b\n.json", "{");
    await utimes(at("f/b\n.json"), 1000, 1000);
  });

  it("lists sessions, newest first", async () => {
    expect(JSON.parse(await printed(list, at("f"), "--json")).sessions).toMatchObject([
      {
        path: at("f/a.jsonl"),
        format: "claude-code",
        project: "/home/dev/shop",
        title: RULE,
        modelCalls: 2,
        compactions: 1,
      },
      { format: null, updated: "1970-01-01T00:16:40.000Z", problem: expect.stringContaining("JSON") },
    ]);
    const lines = (await printed(list, at("f"), "--lost")).split("\n");
    expect(lines[1]).toMatch(/Claude Code +shop +2 +25% +1 +1 +Never drop/);
    expect(lines[4]).toBe(`  ${at("f/b\\n.json")}`);
  });

  it("finds a statement, numbered from 1", async () => {
    const { matches } = JSON.parse(await printed(find, "drop invoices", at("f"), "--json"));
    expect(matches).toMatchObject([{ path: at("f/a.jsonl"), message: 1, text: RULE, verdict: "gone" }]);
    expect(await printed(find, "drop invoices", at("f"))).toContain("Message 1: gone since call 2");
    expect(await printed(find, "kubernetes", at("f"))).toBe("Nothing that you typed in 1 session comes close.");
  });

  it("names the cause where there is nothing to work on", async () => {
    await expect(list([])).rejects.toThrow("No log was found");
    await expect(list([at("typo")])).rejects.toThrow("there is no such file");
    await expect(list([at("f/b\n.json")])).rejects.toThrow("No log could be read");
    await expect(find([" "])).rejects.toThrow("Give the words");
    await expect(find(["drop", "invoices"])).rejects.toThrow("put them all in quotes");
  });
});
