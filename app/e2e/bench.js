// Measures the built site in Chromium, and prints one JSON figure a line.

import { execFileSync } from "node:child_process";
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { gzipSync } from "node:zlib";

import { chromium } from "@playwright/test";

import { DESKTOP, launchOptions } from "./support/browser.js";
import { SITE, serve } from "./support/server.js";

/** @typedef {import("@playwright/test").Page} Page */

const GAMES = ["quarto", "merels", "quoridor", "thirteen", "hearts"];
const FULL_BOARD = "TDRH+a4+SLQF+b1+TLQH+c3+SDRF+d2+TLRF+b4+SDQH+a2+TDQF+d4+SLRH+c2+SDQF+a1+TLRH+d3+SLQH";

const browser = await chromium.launch(launchOptions);
const site = await serve();

/** @type {(name: string, value: number) => void} */
const report = (name, value) => console.log(JSON.stringify({ name, value }));
/** @type {(values: number[], share: number) => number} */
const quantile = (values, share) => values.toSorted((a, b) => a - b)[Math.floor((values.length - 1) * share)];

/**
 * @param {string} address
 * @param {(page: Page) => Promise<void>} measure
 * @param {() => void} [first] runs in the page before the app does
 * @returns {Promise<void>}
 */
async function visit(address, measure, first = () => {}) {
  const page = await browser.newPage({ ...DESKTOP, serviceWorkers: "block" });
  await page.addInitScript(first);
  await page.goto(address);
  await page.locator("[data-state]").waitFor();
  await measure(page);
  await page.close();
}

/**
 * All that is fetched until a person has moved, and until a bot has, with the chart showing.
 * @returns {Promise<void>}
 */
async function size() {
  for (const [figure, seats] of [["page_gzip_kb", "human,human"], ["until_bot_moves_gzip_kb", "human,master"]]) {
    let bytes = 0;
    const counting = await serve(async (name) => {
      const file = await readFile(join(SITE, name));
      bytes += gzipSync(file, { level: 9 }).length;
      return file;
    });
    await visit(`${counting.url}#/quarto?seats=${seats}`, async (page) => {
      await page.locator("[data-move]").first().click();
      await page.locator(".tc-active").first().waitFor({ state: "attached" });
    });
    report(figure, bytes / 1_000);
    counting.close();
  }
}

/**
 * From a click until the page is changed and laid out, with the chart showing.
 * @param {string} game
 * @returns {Promise<void>}
 */
function clicks(game) {
  return visit(`${site.url}#/${game}?seats=human,human`, async (page) => {
    await page.locator(".tc-active").first().waitFor();
    const { times, late } = await page.evaluate(async () => {
      const moves = () => document.querySelector("[data-moves]")?.getAttribute("data-moves");
      const [times, late] = [/** @type {number[]} */ ([]), /** @type {number[]} */ ([])];
      for (let click = 0; click < 14; click++) {
        await new Promise((rested) => setTimeout(rested, 320));
        const [targets, before, start] = [document.querySelectorAll("[data-move]"), moves(), performance.now()];
        const frame = new Promise((next) => requestAnimationFrame(() => next(moves())));
        targets[(click * 7) % targets.length]?.dispatchEvent(new MouseEvent("click", { bubbles: true }));
        // The page's effects run as microtasks.
        for (let turn = 0; turn < 200; turn++) await undefined;
        document.body.getBoundingClientRect();
        times.push(performance.now() - start);
        late.push(Number(targets.length > 0 && (await frame) === before));
      }
      return { times, late };
    });
    report(`click_${game}_median_ms`, quantile(times, 0.5));
    report(`click_${game}_worst_ms`, quantile(times, 1));
    report(`click_${game}_not_in_next_frame`, late.reduce((sum, one) => sum + one));
  });
}

/** @returns {Promise<void>} */
function turning() {
  return visit(`${site.url}#/quarto?seats=human,human&moves=${FULL_BOARD}`, async (page) => {
    await page.locator(".tc-active").first().waitFor();
    const rate = await page.evaluate(async () => {
      const FRAMES = 240;
      /** @type {(type: string, clientX: number) => PointerEvent} */
      const pointer = (type, clientX) => new PointerEvent(type, { bubbles: true, isPrimary: true, clientX });
      const slab = /** @type {Element} */ (document.querySelector(".circle"));
      slab.dispatchEvent(pointer("pointerdown", 0));
      const start = await new Promise(requestAnimationFrame);
      let end = start;
      for (let frame = 1; frame <= FRAMES; frame++) {
        const before = slab.getBoundingClientRect().x;
        window.dispatchEvent(pointer("pointermove", 8 * frame));
        end = await new Promise(requestAnimationFrame);
        if (frame === 2 && slab.getBoundingClientRect().x === before) throw new Error("the board does not turn");
      }
      return (1_000 * FRAMES) / (end - start);
    });
    report("turning_frames_per_s", rate);
  });
}

/** @returns {Promise<void>} */
function memory() {
  return visit(`${site.url}#/quarto?seats=human,human`, async (page) => {
    const session = await page.context().newCDPSession(page);
    for (let game = 1; game <= 200; game++) {
      await page.evaluate(async (game) => {
        for (let targets, turn = game; (targets = document.querySelectorAll("[data-move]")).length > 0; turn += 5) {
          targets[turn % targets.length].dispatchEvent(new MouseEvent("click", { bubbles: true }));
          for (let tick = 0; tick < 2_000; tick++) await undefined;
        }
      }, game);
      await page.locator(".ui-offers button").dispatchEvent("click");
      await page.locator("[data-moves='0']").waitFor();
      if (game !== 20 && game !== 200) continue;
      await page.locator(".tc-active").first().waitFor();
      await session.send("HeapProfiler.collectGarbage");
      const wasm = await page.evaluate(async () => {
        const assets = document.querySelector("meta[name=turnchart-assets]")?.getAttribute("content");
        return (await (await import(new URL(`${assets}app.js`, location.href).href)).default()).memory.buffer.byteLength;
      });
      report(`memory_after_${game}_games_wasm_kb`, wasm / 1_000);
      report(`memory_after_${game}_games_script_kb`, (await session.send("Runtime.getHeapUsage")).usedSize / 1_000);
      report(`memory_after_${game}_games_dom_nodes`, (await session.send("Memory.getDOMCounters")).nodes);
    }
  });
}

/**
 * Reading, laying out and painting a chart, with the way to the worker and back.
 * @returns {Promise<void>}
 */
function layout() {
  return visit(`${site.url}#/quarto?seats=human,human`, async (page) => {
    for (const game of GAMES) {
      const times = await page.evaluate(async (game) => {
        const assets = document.querySelector("meta[name=turnchart-assets]")?.getAttribute("content");
        const worker = new Worker(`${assets}tools_loader.js`, { type: "module" });
        const reply = () => new Promise((heard) => (worker.onmessage = ({ data }) => heard(data)));
        const times = [];
        await reply();
        for (let run = 0; run < 15; run++) {
          const start = performance.now();
          worker.postMessage(JSON.stringify({ Draw: { game, folded: [], frame: [4, 5] } }));
          if (!String(await reply()).includes("<svg")) throw new Error("nothing was drawn");
          times.push(performance.now() - start);
        }
        worker.terminate();
        return times;
      }, game);
      report(`browser_layout_${game}_ms`, quantile(times, 0.5));
    }
  });
}

/**
 * From Enter in the studio's form until the frame that shows the new name, in a chart of 200 states
 * in groups of ten, with three transitions each. The name's width changes, so states move.
 * @returns {Promise<void>}
 */
async function editing() {
  /** @type {(count: number, item: (index: number) => string) => string} */
  const list = (count, item) => Array.from({ length: count }, (_, index) => item(index)).join(",\n");
  /** @type {(group: number, leaf: number) => string} */
  const state = (group, leaf) => {
    const far = ((group * 9 + leaf) * 7919) % 180;
    const targets = [`S${(leaf + 1) % 9}`, `S${(leaf * 4) % 9}`, `#M.G${Math.floor(far / 9)}.S${far % 9}`];
    return `State(id: "S${leaf}", on: [\n${list(3, (own) => `(event: "${"ABC"[own]}", target: "${targets[own]}")`)}])`;
  };
  const groups = list(20, (group) => `State(id: "G${group}", states: [\n${list(9, (leaf) => state(group, leaf))}])`);
  const page = await browser.newPage({ ...DESKTOP, serviceWorkers: "block" });
  await page.goto(`${site.url}#/studio`);
  await page.getByLabel("The chart’s text").fill(`Chart(format: 1, id: "M", events: { "A": "", "B": "", "C": "" }, states: [\n${groups}])`);
  await page.getByRole("button", { name: "Edit", exact: true }).click();
  await page.locator("[data-ready] [data-path='G9.S4']").dispatchEvent("click");
  const times = await page.getByLabel("Name", { exact: true }).evaluate(async (/** @type {HTMLInputElement} */ field) => {
    const times = [];
    for (let run = 0; run < 15; run++) {
      await new Promise((rested) => setTimeout(rested, 500));
      field.value = run % 2 ? `S${run}x` : `A longer name ${run}`;
      field.dispatchEvent(new Event("input"));
      const start = performance.now();
      field.dispatchEvent(new KeyboardEvent("keydown", { key: "Enter" }));
      while (!document.querySelector(`[data-path='G9.${field.value}']`)) await new Promise(requestAnimationFrame);
      await new Promise((painted) => setTimeout(painted));
      times.push(performance.now() - start);
    }
    return times;
  });
  report("studio_edit_200_states_ms", quantile(times, 0.5));
  await page.close();
}

/** Keeps the iterations of each bot's answer in the page's `thoughts`, and lets bots think for 3 s. */
function overhear() {
  /** @type {number[]} */
  const thoughts = [];
  localStorage.setItem("turnchart.setting.thinking", "3000");
  class Overheard extends Worker {
    /** @param {ConstructorParameters<typeof Worker>} given */
    constructor(...given) {
      super(...given);
      this.addEventListener("message", ({ data }) => data.startsWith('{"Ok":{') && thoughts.push(JSON.parse(data).Ok.iterations));
    }
  }
  Object.assign(window, { thoughts, Worker: Overheard });
}

/**
 * The first move of `mcts`, in the worker and in the native command.
 * @param {string} game
 * @param {string} options
 * @returns {Promise<void>}
 */
function bots(game, options) {
  const measure = async (/** @type {Page} */ page) => {
    await page.locator("[data-moves='1']").waitFor();
    const browser = await page.evaluate(() => Reflect.get(window, "thoughts")[0]);
    const input = `new ${game} ${options}\nthink mcts ms=3000\n`;
    const answers = execFileSync(process.env.TURNCHART ?? "turnchart", ["engine"], { input, encoding: "utf8" });
    report(`browser_mcts_${game}_per_s`, browser / 3);
    report(`browser_mcts_${game}_over_native`, browser / JSON.parse(answers.split("\n")[1]).iterations);
  };
  return visit(`${site.url}#/${game}?seats=mcts,human&${options}`, measure, overhear);
}

await size();
for (const game of ["quarto", "merels", "quoridor"]) await clicks(game);
await turning();
await memory();
await layout();
await editing();
await bots("merels", "draws=off");
await bots("quoridor", "");
await browser.close();
site.close();
