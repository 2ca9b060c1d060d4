// Takes the pictures for the README and the manual from the built site.

import { chromium } from "@playwright/test";

import { launchOptions } from "./support/browser.js";
import { serve } from "./support/server.js";

const PICTURES = {
  quarto: "#/quarto?seats=human,owl&seed=7&moves=TDRH+a4+SLQF+b1+TLQH+c3+SDRF+d2+TLRF+b4+SDQH+a2+TDQF+d4",
  studio: "#/studio",
};

const [browser, site] = await Promise.all([chromium.launch(launchOptions), serve()]);
for (const [name, fragment] of Object.entries(PICTURES)) {
  const page = await browser.newPage({ viewport: { width: 1440, height: 820 }, reducedMotion: "reduce" });
  await page.goto(site.url + fragment);
  await page.locator(".tc-active").first().waitFor();
  await page.screenshot({ path: `../../docs/pictures/${name}.png` });
}
await browser.close();
site.close();
