// The project in the folder PROJECT, as `turnchart new four-up` wrote it.

import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { readFile, writeFile } from "node:fs/promises";
import { get } from "node:http";
import { join } from "node:path";

import { expect, test } from "@playwright/test";

import { serve } from "../support/server.js";
import { App } from "../tests/app.js";

const { PROJECT = "", TURNCHART = "" } = process.env;

/**
 * Replaces text in one of the project's files.
 * @param {string} name
 * @param {string} from
 * @param {string} to
 * @returns {Promise<void>}
 */
async function edit(name, from, to) {
  const text = await readFile(join(PROJECT, name), "utf8");
  expect(text).toContain(from);
  await writeFile(join(PROJECT, name), text.replace(from, to));
}

/**
 * Plays the seat of the person, against the bot that a new player meets, to the end.
 * @param {App} app
 * @returns {Promise<void>}
 */
async function playOut(app) {
  await app.hurry();
  await app.open("#/four-up?seats=human,casual&seed=1");
  await expect(app.page.locator(".tc-active").first()).toBeVisible();
  await app.type("d");
  await app.expectMoves(2);
  await app.button("Undo").click();
  await app.expectMoves(0);
  while (!(await app.isOver())) await app.page.locator("[data-move]").first().click();
  expect((await app.tokens()).length).toBeGreaterThanOrEqual(7);
  await expect(app.status).toContainText(/wins|Draw/);
}

test("it is served, played, reloaded, built, and its mistakes are shown", { tag: "@serve" }, async ({ page }) => {
  // With --release it shares the app's build of Leptos.
  const server = spawn(TURNCHART, ["serve", "--release", "--no-host", "--port", "0"], { cwd: PROJECT, stdio: ["ignore", "pipe", "inherit"] });
  try {
    const url = String(await once(server.stdout, "data")).replace("Play at ", "").trim();
    const app = new App(page, url, false);
    const errors = page.getByRole("dialog", { name: "Build errors" });
    await page.goto(url);
    await app.table.or(errors).waitFor({ timeout: 0 });
    await page.goto("about:blank");
    await playOut(app);

    await page.locator(".ui-place", { hasText: "chart.ron" }).first().click();
    await expect(page.getByRole("dialog", { name: /^chart\.ron:\d+$/ }).locator("[aria-current]")).toContainText("target:");
    await page.keyboard.press("Escape");

    for (const path of ["/Cargo.toml", "/../Cargo.toml", "/src/rules.rs"]) {
      const [response] = await once(get(url, { path }), "response");
      expect(response.resume().statusCode).toBe(404);
    }

    const moves = (await app.tokens()).length;
    await Promise.all([page.waitForEvent("load", { timeout: 60_000 }), edit("Cargo.toml", '"Four Up"', '"Renamed"')]);
    await app.expectMoves(moves);

    execFileSync(TURNCHART, ["build", "--out", "public"], { cwd: PROJECT });
    const site = await serve((name) => readFile(join(PROJECT, "public", name)));
    await playOut(new App(await page.context().newPage(), site.url, false)).finally(site.close);

    await edit("src/board.rs", "Page::new(board)", 'Page::<i>::new("<b>")');
    await expect(errors).toContainText(/src\/board\.rs:\d+[^]*"<b>"/);
    await edit("chart.ron", 'target: "Check"', 'target: "Chek"');
    await expect(errors).toContainText(/chart\.ron:\d+[^]*did you mean `Check`/);
  } finally {
    server.kill();
  }
});

test("the site in SITE is played", { tag: "@static" }, async ({ page }) => {
  const site = await serve();
  await playOut(new App(page, site.url, false)).finally(site.close);
});
