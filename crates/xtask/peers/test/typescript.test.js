// `export --to typescript`: tsc accepts each module, and XState runs it to the recorded trace.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { fileURLToPath, pathToFileURL } from "node:url";
import ts from "typescript";
import { createActor } from "xstate";
import { Clock, leaves } from "../xstate.js";

const root = fileURLToPath(new URL("../../../..", import.meta.url));
// In there, a module finds XState.
const scratch = mkdtempSync(fileURLToPath(new URL("../node_modules/.exports-", import.meta.url)));
after(() => rmSync(scratch, { recursive: true }));

let count = 0;
function exported(file) {
  const module = join(scratch, `${++count}.mts`);
  execFileSync(process.env.TURNCHART, ["export", file, "--to", "typescript", "-o", module], { stdio: "pipe" });
  return module;
}

const cases = ["crates/chart/tests/cases/charts-full.jsonl", "crates/import/tests/cases/actors.jsonl"]
  .flatMap((file) => readFileSync(join(root, file), "utf8").trim().split("\n").slice(0, 20))
  .map((line) => {
    const { name, machine, source, steps } = JSON.parse(line);
    const file = join(scratch, name + (source ? ".js" : ".json"));
    writeFileSync(file, source ?? JSON.stringify(machine));
    return { name, module: exported(file), steps };
  });

test("tsc accepts every export, in strict mode", () => {
  const written = ["charts", "crates/chart/tests/charts"].flatMap((folder) =>
    readdirSync(join(root, folder))
      .filter((name) => name.endsWith(".ron"))
      .map((name) => join(root, folder, name)),
  );
  written.push(...["signals", "kitchen", "meter"].map((name) => join(root, `crates/macros/tests/charts/${name}.ron`)));
  const modules = [...written.map(exported), ...cases.map(({ module }) => module)];
  const options = { strict: true, noEmit: true, skipLibCheck: true, noUnusedLocals: true, types: [] };
  const program = ts.createProgram(modules, { ...options, module: ts.ModuleKind.NodeNext });
  const show = ({ file, start, messageText }) =>
    `${file?.text.slice(start, start + 80)}: ${ts.flattenDiagnosticMessageText(messageText, "\n")}`;
  assert.deepEqual(ts.getPreEmitDiagnostics(program).map(show), []);
});

const children = (actor, above = "") =>
  Object.entries(actor.getSnapshot().children)
    .filter(([, child]) => child.getSnapshot().status === "active")
    .flatMap(([id, child]) => [[above + id, leaves(child.getSnapshot().value)], ...children(child, `${above}${id}/`)]);

test("XState gives each recorded trace on the exported module", async () => {
  for (const { name, module, steps } of cases) {
    // The module has no types to strip.
    writeFileSync(`${module}.mjs`, readFileSync(module));
    const { machine } = await import(pathToFileURL(`${module}.mjs`));
    let [passing, ran, actor] = [[], []];
    const guards = Object.keys(machine.implementations.guards).map((guard) => [guard, () => passing.includes(guard)]);
    const inspect = ({ type, action }) => type === "@xstate.action" && !action.type.startsWith("xstate.") && ran.push(action.type);
    const clock = new Clock();
    for (const step of steps) {
      [passing, ran] = [step.guards ?? [], []];
      if (step.start) actor = createActor(machine.provide({ guards: Object.fromEntries(guards) }), { clock, inspect }).start();
      else if (step.send === undefined) clock.advance(step.wait);
      else if (actor.getSnapshot().status === "active") actor.send({ type: step.send });
      const answer = [leaves(actor.getSnapshot().value).sort(), ran, Object.fromEntries(children(actor))];
      assert.deepEqual(answer, [step.active, step.actions, step.children ?? {}], name);
    }
  }
});
