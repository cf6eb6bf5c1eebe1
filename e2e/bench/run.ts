// `npm run bench`: every ratio compares two figures of this one run. Arguments pick measures by name.
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { cpus, tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { gzipSync } from "node:zlib";
import { build } from "vite";
import { importTranscript } from "../../src/import/import-transcript";
import { median, memoize, sumOf } from "../../src/transcript/lists";
import { partText } from "../../src/transcript/text";
import { following, inBrowser, interactions } from "./browser";
import { measured, measuredWith, realSessions, writeSessions } from "./sessions";
import { writer } from "./text";
import { seededLog } from "./transcripts";

const CORPUS = process.env.CTXSCOPE_CORPUS;
const FRAME = 1000 / 60;
const WORST_PRESETS_SHOWN = 3;
const folder = mkdtempSync(join(tmpdir(), "ctxscope-bench-"));

function saved(name, text) {
  writeFileSync(join(folder, name), text);
  return join(folder, name);
}

// Bundled as the product is: tsx names every closure as it is made, which would be measured too.
const here = (path) => fileURLToPath(new URL(path, import.meta.url));
const BUNDLES = here("../../node_modules/.cache/ctxscope-bench");
const input = [
  "count.ts",
  "open.ts",
  "grow.ts",
  "replay.ts",
  "scaling.ts",
  "first-rows.ts",
  "parse-lines.ts",
  "tune.ts",
  "../../src/cli/sessions/reader-thread.ts",
].map(here);
const entryFileNames = ({ name }) => (name === "reader-thread" ? "[name].js" : "[name].mjs");
await build({
  ...{ configFile: false, publicDir: false, logLevel: "warn" },
  build: {
    ssr: true,
    outDir: BUNDLES,
    rolldownOptions: { input, output: { entryFileNames, chunkFileNames: "[name]-[hash].mjs" } },
  },
});

const printedBy = (script, ...args) =>
  String(execFileSync(process.execPath, ["--expose-gc", join(BUNDLES, `${script}.mjs`), ...args], { maxBuffer: 1e8 }));

const inNode = (script, ...args) => JSON.parse(printedBy(script, ...args));

const logOf = memoize((megabytes) => saved(`${megabytes}.jsonl`, seededLog(megabytes)));
const opened = memoize((megabytes) => inBrowser(logOf(megabytes)));
/** The middle one of three fresh processes. */
function count(counter, texts) {
  const path = saved("texts.json", JSON.stringify(texts));
  return [1, 2, 3].map(() => inNode("count", counter, path)).sort((a, b) => a.milliseconds - b.milliseconds)[1];
}

const textsIn = (path) =>
  importTranscript(readFileSync(path, "utf8")).conversations[0].messages.flatMap(({ parts }) => parts.map(partText));

const ms = (milliseconds) => `${Math.round(milliseconds).toLocaleString("en-US")} ms`;
const mb = (bytes) => `${(bytes / 1e6).toFixed(1)} MB`;

function row(measure, figures, value, bound, target, unit = "×") {
  const isMet = bound === "≤" ? value <= target : value >= target;
  const [shown, wanted] = [value, target].map((number) => Number(number.toPrecision(3)) + unit);
  console.log(`| ${measure} | ${figures} | ${shown} | ${bound} ${wanted} | ${isMet ? "met" : "**missed**"} |`);
}

const MEASURES = {
  counting() {
    const files = CORPUS
      ? JSON.parse(readFileSync(join(CORPUS, "manifest.json"), "utf8")).map(({ file }) => join(CORPUS, file))
      : [logOf(10)];
    const texts = files.flatMap(textsIn);
    const ours = count("ctxscope", texts);
    const what = `${mb(sumOf(texts, (text) => Buffer.byteLength(text)))} of ${CORPUS ? "corpus" : "seeded"} text`;
    for (const [peer, target] of Object.entries({ "js-tiktoken": 6, "gpt-tokenizer": 1 })) {
      const { milliseconds, counts } = count(peer, texts);
      const differing = counts.filter((tokens, index) => tokens !== ours.counts[index]).length;
      const figures = `${ms(ours.milliseconds)} against ${ms(milliseconds)}; ${differing} counts differ`;
      row(`Counting ${what}, cold, against ${peer}`, figures, milliseconds / ours.milliseconds, "≥", target);
    }
  },
  repeats() {
    const prose = count("ctxscope", [writer(1).text("prose", 1e6)]).counting;
    const times = ["=", "a", " ", "\n", "7", "好"].map((one) => [one, count("ctxscope", [one.repeat(1e6)]).counting]);
    const [[slowest, time]] = times.sort((a, b) => b[1] - a[1]);
    const figures = `${ms(time)} for ${JSON.stringify(slowest)}, the slowest of six, against ${ms(prose)}`;
    row("A million repeated characters against prose", figures, time / prose, "≤", 20);
  },
  async opening() {
    const texts = saved("texts.json", JSON.stringify(textsIn(logOf(10))));
    // The two take turns, so that a busy moment of the machine slows both.
    const pair = async (open) => [(await open).firstView, inNode("count", "js-tiktoken", texts).milliseconds];
    const pairs = [await pair(opened(10)), await pair(inBrowser(logOf(10))), await pair(inBrowser(logOf(10)))];
    const [firstView, milliseconds] = [0, 1].map((side) => median(pairs.map((each) => each[side])));
    const figures = `${ms(firstView)} against ${ms(milliseconds)}`;
    row("10 MB to first view, against js-tiktoken's count", figures, firstView / milliseconds, "≤", 1 / 3);
  },
  replay() {
    const { window, ladder, prepare, trim } = inNode("replay", logOf(20));
    for (const [preset, time] of Object.entries({ "oldest-first": window, "cheapest-first": ladder })) {
      const measure = `Replay of 10,000 messages under \`${preset}\`, against one \`trimMessages\``;
      row(measure, `${ms(time)} against ${ms(trim)}`, time / trim, "≤", 0.1);
    }
    const figures = `${ms(prepare.next)} against ${ms(trim)}; the first took ${ms(prepare.first)}`;
    row("One `prepare` on 10,000 messages, against one `trimMessages`", figures, prepare.next / trim, "≤", 0.05);
  },
  async input() {
    const { scrub, slider, chart } = await inBrowser(logOf(20), interactions);
    for (const [what, { median, slow }, frames] of [
      ["Scrub to repaint", scrub, 2],
      ["Slider to gauge, treemap and table", slider, 6],
      ["Slider to the timeline's chart", chart, 6],
    ]) {
      row(
        `${what}, 10,000 messages, 95th percentile`,
        `${ms(slow)}; median ${ms(median)}`,
        slow / FRAME,
        "≤",
        frames,
        " frames",
      );
    }
  },
  async tasks() {
    const { longestTask } = await opened(100);
    const figures = longestTask > 0 ? "up to 2 s after the first view" : "no task reached 50 ms";
    row("Longest main-thread task while loading 100 MB", figures, longestTask || 50, "≤", 100, " ms");
  },
  async growth() {
    const inProcess = memoize((megabytes) => inNode("open", logOf(megabytes)));
    for (const size of [1, 10]) {
      const grows = (what, small, large, format) =>
        row(`${size} to ${size * 10} MB: ${what}`, `${format(small)} to ${format(large)}`, large / small, "≤", 12);
      grows("time to first view", (await opened(size)).firstView, (await opened(size * 10)).firstView, ms);
      grows("time to open in Node", inProcess(size).milliseconds, inProcess(size * 10).milliseconds, ms);
      grows("peak memory in Node", inProcess(size).peakBytes, inProcess(size * 10).peakBytes, mb);
    }
  },
  scaling() {
    const rows = printedBy("scaling", logOf(4), logOf(40))
      .trim()
      .split("\n")
      .map((line) => JSON.parse(line));
    const growth = ({ short, long }) => long / short;
    const presets = rows.filter(({ isPreset }) => isPreset).sort((a, b) => growth(b) - growth(a));
    for (const each of [...presets, ...rows.filter(({ isPreset }) => !isPreset)]) {
      const { name, isPreset, short, long, written } = each;
      if (presets.indexOf(each) >= WORST_PRESETS_SHOWN && growth(each) <= 12) continue;
      const measure = `Replay of 2,000 to 20,000 messages: ${isPreset ? `\`${name}\`` : name}`;
      const work = written[1] > 0 ? `; writes ${written[0]} to ${written[1]} messages of its own` : "";
      row(measure, `${ms(short)} to ${ms(long)}${work}`, growth(each), "≤", 12);
    }
  },
  async script() {
    const { firstScripts } = await opened(1);
    const kilobytes = sumOf(firstScripts, (script) => gzipSync(script).length) / 1000;
    row("Script for the first screen, gzipped", `${firstScripts.length} loaded`, kilobytes, "≤", 250, " KB");
  },
  sessions() {
    const [few, many] = [join(folder, "few"), join(folder, "many")];
    const [fewBytes, bytes] = [writeSessions(few, 100), writeSessions(many, 500)];
    const command = (home, ...args) => measured(join(folder, home), here("../../dist/cli/ctxscope.js"), ...args);
    const what = `500 sessions, ${mb(bytes)}`;

    const rows = JSON.parse(measured(join(folder, "page"), join(BUNDLES, "first-rows.mjs"), many).stdout);
    const stages = `processor time ${ms(rows.first.processor)}; all listed at ${ms(rows.listed.milliseconds)}, ten titled at ${ms(rows.screenful.milliseconds)}; longest pause ${ms(rows.longestPause)}`;
    row(`${what}: first row with its title`, stages, rows.first.milliseconds, "≤", 1000, " ms");

    const parsing = measured(folder, join(BUNDLES, "parse-lines.mjs"), many);
    const against = (name, { milliseconds, processor }, target) => {
      const figures = `${ms(milliseconds)} against ${ms(parsing.milliseconds)}; processor time ${ms(processor)} against ${ms(parsing.processor)}`;
      row(`${what}: ${name}, against parsing its lines`, figures, milliseconds / parsing.milliseconds, "≤", target);
    };
    const listing = command("list", "list", many);
    against("`list` with no cache", listing, 2);
    const find = () => command("find", "find", "don't commit the tests yet", many);
    const first = find();
    against(`a repeated \`find\` (the first took ${ms(first.milliseconds)})`, find(), 0.1);

    const [small, large] = [command("few-list", "list", few).peakBytes, listing.peakBytes];
    row(
      `${mb(fewBytes)} to ${mb(bytes)} of sessions: peak memory of \`list\``,
      `${mb(small)} to ${mb(large)}`,
      large / small,
      "≤",
      1.25,
    );
  },
  tuning() {
    const real = realSessions();
    const paths = real.length > 0 ? real : [1, 1.5, 2, 2.5, 3, 3.5].map(logOf);
    const { opening, tuning, result } = inNode("tune", ...paths);
    const what = `Tuning on ${paths.length} ${real.length > 0 ? "real" : "seeded"} sessions at 100k`;
    const times = `${result.tried} policies in ${ms(tuning)} against ${ms(opening)}`;
    row(`${what}, against opening them`, times, tuning / opening, "≤", 25);
    const [best, usual] = [result.recommended ?? result.closest, result.current].map(({ heldOut }) => heldOut.totals);
    for (const [name, field, target] of [
      ["typed messages lost", "lostWords", 0],
      ["cost", "cost", 1],
      ["missed facts", "missedFacts", 1],
    ]) {
      const figures = [best, usual].map((totals) => Number(totals[field].toFixed(2))).join(" against ");
      const measure = `${what}: ${name} on the ${best.logs} held out, against the default`;
      row(measure, figures, best[field] / (usual[field] || 1), "≤", target);
    }
  },
  hook() {
    const event = JSON.stringify({ transcript_path: logOf(10), source: "compact" });
    const middle = (...args) =>
      [1, 2, 3]
        .map(() => measuredWith(event, folder, here("../../dist/cli/ctxscope.js"), ...args))
        .sort((a, b) => a.milliseconds - b.milliseconds)[1];
    const [hook, report] = [middle("hook", "claude-code"), middle("report", logOf(10))];
    if (!hook.stdout) throw new Error("The hook printed nothing.");
    const figures = `${ms(hook.milliseconds)} against ${ms(report.milliseconds)}; processor time ${ms(hook.processor)} against ${ms(report.processor)}`;
    row("The hook on 10 MB, against `report`", figures, hook.milliseconds / report.milliseconds, "≤", 0.5);
  },
  async following() {
    const { opening, round } = inNode("grow", logOf(50));
    const figures = `${ms(round)} against ${ms(opening)} of processor time`;
    row("One more round on 50 MB, against opening it", figures, round / opening, "≤", 0.05);
    const time = await following(join(folder, "running.jsonl"), readFileSync(logOf(50), "utf8"));
    row("One more round on 50 MB, from the disk to the screen", "median of 7", time, "≤", 1000, " ms");
  },
};

console.log(`${cpus().length} × ${cpus()[0].model}, Node ${process.version}\n`);
console.log("| Measure | Figures | Result | Target | |\n| --- | --- | --- | --- | --- |");
try {
  for (const name of process.argv.length > 2 ? process.argv.slice(2) : Object.keys(MEASURES)) await MEASURES[name]();
} finally {
  rmSync(folder, { recursive: true });
}
