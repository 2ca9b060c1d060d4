// The app as the tests drive it. Every test also fails on a console error or a request to another host.

import { execFileSync } from "node:child_process";
import { resolve } from "node:path";

import { test as base, expect } from "@playwright/test";

import { serve } from "../support/server.js";

export { expect };

export const QUARTO_WIN = "TDRH a1 TDRF b1 TDQH c1 TDQF d1".split(" ");

export function turnchart(args, input) {
  return execFileSync(resolve(process.env.TURNCHART ?? "../../target/debug/turnchart"), args, { input, encoding: "utf8" });
}

/** The last answer of the engine to these lines. */
export function engine(...lines) {
  return JSON.parse(turnchart(["engine"], lines.join("\n") + "\n").trim().split("\n").at(-1));
}

/** Waits until the next press cannot be the second half of a double press. */
export function pauseBetweenPresses(page) {
  return page.waitForTimeout(500);
}

export class App {
  constructor(page, url, isTouch) {
    Object.assign(this, { page, url, isTouch });
    this.table = page.locator("[data-state]");
    this.status = page.locator(".ui-status");
    this.field = page.getByLabel("Type a move");
  }

  async open(fragment) {
    await this.page.goto(this.url + fragment);
    await this.page.locator("[data-state], .ui-home, #ui-annex > *").first().waitFor();
  }

  /** Sets what the player would have chosen under Settings. */
  prefer(settings) {
    return this.page.addInitScript((settings) => {
      for (const [name, value] of Object.entries(settings)) localStorage.setItem(`turnchart.setting.${name}`, value);
    }, settings);
  }

  hurry() {
    return this.prefer({ pace: "0", thinking: "100" });
  }

  press(locator) {
    return this.isTouch ? locator.tap() : locator.click();
  }

  button(name) {
    return this.page.getByRole("button", { name, exact: typeof name === "string" });
  }

  target(token) {
    return this.page.locator(`[data-move="${token}"]`);
  }

  async click(...tokens) {
    for (const token of tokens) await this.press(this.target(token));
  }

  async type(text) {
    await this.field.fill(text);
    await this.field.press("Enter");
  }

  async drag(from, to) {
    const middle = async (locator) => {
      const { x, y, width, height } = await locator.boundingBox();
      return [x + width / 2, y + height / 2];
    };
    await this.page.mouse.move(...(await middle(from)));
    await this.page.mouse.down();
    await this.page.mouse.move(...(await middle(to)), { steps: 5 });
    await this.page.mouse.up();
  }

  expectMoves(count) {
    return expect(this.table).toHaveAttribute("data-moves", String(count));
  }

  expectState(pattern) {
    return expect(this.table).toHaveAttribute("data-state", pattern);
  }

  tokens() {
    return this.page.locator("[data-ply]").allTextContents();
  }

  /** Waits for a person's turn, and tells whether the game is over instead. */
  async isOver() {
    await this.expectState(/HumanTurn|^End/);
    return (await this.table.getAttribute("data-state")).startsWith("End");
  }
}

export const test = base.extend({
  site: [
    // eslint-disable-next-line no-empty-pattern
    async ({}, use) => {
      const site = await serve();
      await use(site);
      site.close();
    },
    { scope: "worker" },
  ],
  faults: async ({ context }, use) => {
    const faults = [];
    context.on("weberror", (error) => faults.push(String(error.error())));
    context.on("console", (message) => message.type() === "error" && faults.push(message.text()));
    context.on("request", (request) => /^(http:\/\/127\.0\.0\.1:|blob:|data:)/.test(request.url()) || faults.push(request.url()));
    await use(faults);
    expect(faults).toEqual([]);
  },
  // eslint-disable-next-line no-unused-vars
  app: ({ page, site, hasTouch, faults }, use) => use(new App(page, site.url, hasTouch)),
});
