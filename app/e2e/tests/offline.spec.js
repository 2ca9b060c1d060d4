import { readFile, readdir } from "node:fs/promises";
import { join } from "node:path";

import { SITE, serve } from "../support/server.js";
import { App, expect, test } from "./app.js";

test.use({ serviceWorkers: "allow" });

const isControlled = (page) => page.waitForFunction(() => navigator.serviceWorker.controller);

test("the app is installable", async ({ app, context, page }) => {
  await app.open("#/");
  await isControlled(page);
  const session = await context.newCDPSession(page);
  const { installabilityErrors } = await session.send("Page.getInstallabilityErrors");
  // Every test runs in a private window.
  expect(installabilityErrors.filter(({ errorId }) => errorId !== "in-incognito")).toEqual([]);
  expect((await session.send("Page.getAppManifest")).errors).toEqual([]);
});

test("after one visit, a game against a bot is played with the server gone @both", async ({ page, hasTouch, faults }) => {
  const site = await serve();
  const app = new App(page, site.url, hasTouch);
  await app.open("#/");
  await isControlled(page);
  site.close();
  await app.open("#/merels?seats=human,random");
  await page.reload();
  await app.click("d2");
  await app.expectMoves(2);
  await expect(page.locator(".tc-active").first()).toBeAttached();
  expect(faults).toEqual([]);
});

test("another page in the site's folder, and its api, are left to the browser", async ({ page }) => {
  const site = await serve(async (name) => (/^(other|api)/.test(name) ? name : readFile(join(SITE, name))));
  await new App(page, site.url, false).open("#/");
  await isControlled(page);
  for (const [name, isOurs] of [["other.html", false], ["api/tables", false], ["index.html", true], ["?from=a", true]]) {
    expect((await page.goto(site.url + name)).fromServiceWorker(), name).toBe(isOurs);
  }
  site.close();
});

test("a new version is taken up at the next load, with the game in progress", async ({ page, faults }) => {
  const [built] = await readdir(join(SITE, "assets"));
  let version = built;
  const site = await serve(async (name) => {
    const file = await readFile(join(SITE, name.replace(`assets/${version}`, `assets/${built}`)));
    return name.startsWith("assets/") || name.endsWith(".png") ? file : file.toString().replaceAll(built, version);
  });
  const app = new App(page, site.url, false);
  await app.open("#/merels?seats=human,human");
  await isControlled(page);
  await app.click("d2", "d6");
  version = "next";
  await page.reload();
  await expect(page.locator("meta[name=turnchart-assets]")).toHaveAttribute("content", "assets/next/");
  await app.expectMoves(2);
  await expect.poll(() => page.evaluate(async () => (await caches.keys()).join())).toContain("assets/next/");
  site.close();
  expect(faults).toEqual([]);
});
