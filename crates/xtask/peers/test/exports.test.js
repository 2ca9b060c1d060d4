// Other people's software reads what `turnchart export` writes. TURNCHART is the built command.

import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { fileURLToPath } from "node:url";
import { JSDOM } from "jsdom";
import { trace } from "../xstate.js";

assert.ok(process.env.TURNCHART, "set TURNCHART to the built command, or run `cargo xtask test`");

const root = fileURLToPath(new URL("../../../..", import.meta.url));
const scratch = mkdtempSync(join(tmpdir(), "turnchart-peers-"));
after(() => rmSync(scratch, { recursive: true }));

const filesIn = (folder, ending) =>
  readdirSync(join(root, folder))
    .filter((name) => name.endsWith(ending))
    .map((name) => join(root, folder, name));

const cases = filesIn("crates/chart/tests/cases", ".jsonl")
  .flatMap((file) => readFileSync(file, "utf8").trim().split("\n"))
  .map((line) => {
    const { name, machine, steps } = JSON.parse(line);
    const file = join(scratch, `${name}.json`);
    writeFileSync(file, JSON.stringify(machine));
    return { file, steps };
  });
const written = [...filesIn("charts", ".ron"), ...filesIn("crates/chart/tests/charts", ".ron")];
const hostile = join(root, "crates/chart/tests/charts/hostile.ron");
const all = [...written, ...cases.map(({ file }) => file)];

const turnchart = (args, input) =>
  execFileSync(process.env.TURNCHART, args, { input, encoding: "utf8", stdio: "pipe" });
const exported = (file, format) => turnchart(["export", file, "--to", format]);

/** Names and descriptions from hostile.ron, which a picture must show as they are. */
const TEXTS = [
  "<script>alert(1)</script>",
  "]]> <!-- &amp; -->",
  "**bold** _it_ `code`",
  "a --> b [a && b] / back\\slash\\",
  "%%{init: {}}%%",
  "direction LR",
  "1. {{x}} <<fork>>",
  "Привет мир",
];

test("XState gives each recorded trace on the export of its machine", () => {
  assert.equal(cases.length, 200);
  for (const { file, steps } of cases) {
    const expected = steps.map(({ active, actions, done }) => ({ active, actions, done }));
    assert.deepEqual(trace(exported(file, "xstate"), steps), expected, file);
  }
});

test("XState gives turnchart's trace on the export of each RON chart", () => {
  let seed = 1;
  const below = (bound) => (seed = (seed * 48271) % 2147483647) % bound;
  for (const file of written) {
    const json = exported(file, "xstate");
    const [events, guards] = [new Set(), new Set()];
    JSON.parse(json, (key, value) => {
      if (key === "on") Object.keys(value).forEach((event) => events.add(event));
      if (key === "guard" || key === "guards") {
        [value].flat().forEach((guard) => typeof guard === "string" && guards.add(guard));
      }
      return value;
    });
    const names = [...events].map((event) => event.replace("*", "any"));
    let compared = 0;
    for (let walk = 0; walk < 5; walk++) {
      const steps = Array.from({ length: 40 }, (_, index) => ({
        ...(index ? (below(5) ? { send: names[below(names.length)] } : { wait: 300 }) : { start: true }),
        guards: [...guards].filter(() => below(2)),
      }));
      // Guards that are switched at random can make a loop endless. The walk ends before that step.
      const input = steps.map((step) => JSON.stringify(step)).join("\n");
      const { stdout } = spawnSync(process.env.TURNCHART, ["simulate", file], { input, encoding: "utf8" });
      const ours = stdout.split("\n").filter(Boolean).map((line) => JSON.parse(line));
      assert.deepEqual(trace(json, steps.slice(0, ours.length)), ours, file);
      compared += ours.length;
    }
    assert.ok(compared >= 20, `only ${compared} steps of ${file} were compared`);
  }
});

test("Mermaid parses every export, and finds names as text", async () => {
  const { window } = new JSDOM("");
  Object.assign(globalThis, { window, document: window.document });
  const { default: mermaid } = await import("mermaid");
  await assert.rejects(mermaid.parse('stateDiagram-v2\nstate "a" as s1 {'));
  for (const file of all) {
    assert.equal((await mermaid.parse(exported(file, "mermaid"))).diagramType, "stateDiagram", file);
  }
  const { db } = await mermaid.mermaidAPI.getDiagramFromText(exported(hostile, "mermaid"));
  const { nodes, edges } = db.getData();
  // Between parsing and drawing, Mermaid keeps an entity code between these marks.
  const decode = (label) => String(label).replace(/ﬂ°°(\d+)¶ß/g, (_, code) => String.fromCodePoint(code));
  const labels = [...nodes, ...edges].map(({ label }) => decode(label)).join("\n");
  TEXTS.forEach((text) => assert.ok(labels.includes(text), `${text} is not in ${labels}`));
});

test("Graphviz draws every export, and shows names as text", () => {
  const draw = (file) => {
    const input = exported(file, "dot");
    const { status, stdout, stderr } = spawnSync("dot", ["-Tsvg"], { input, encoding: "utf8" });
    assert.equal(status, 0, `${file}: ${stderr}`);
    return stdout;
  };
  all.forEach(draw);
  const picture = new JSDOM(draw(hostile), { contentType: "image/svg+xml" }).window.document;
  assert.equal(picture.querySelector("script"), null);
  const shown = picture.documentElement.textContent;
  TEXTS.forEach((text) => assert.ok(shown.includes(text), `${text} is not in ${shown}`));
});
