// Firefox and WebKit as the system has them. Playwright drives only its own builds of those.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:net";

import { expect } from "@playwright/test";
import puppeteer from "puppeteer-core";
import { Builder } from "selenium-webdriver";

/**
 * @typedef {object} Engine
 * @property {(url: string) => Promise<unknown>} open
 * @property {() => Promise<unknown>} reload
 * @property {(selector: string) => Promise<unknown>} click with the pointer, as a person does
 * @property {(expression: string) => Promise<unknown>} read
 * @property {() => Promise<unknown>} close
 */

/** @returns {Promise<Engine>} */
export async function firefox() {
  const browser = await puppeteer.launch({ browser: "firefox", executablePath: process.env.FIREFOX });
  const page = await browser.newPage();
  await page.setViewport({ width: 1366, height: 768 });
  return {
    open: (url) => page.goto(url),
    reload: () => page.reload(),
    click: (selector) => page.click(selector),
    read: (expression) => page.evaluate(expression),
    close: () => browser.close(),
  };
}

/** @returns {Promise<number>} */
async function freePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = /** @type {import("node:net").AddressInfo} */ (server.address());
  await once(server.close(), "close");
  return port;
}

/** @returns {Promise<Engine>} */
export async function webkit() {
  const port = await freePort();
  const url = `http://127.0.0.1:${port}`;
  // It has no headless mode. In a group of its own, it is stopped together with its screen.
  const service = spawn("xvfb-run", ["-a", "-s", "-screen 0 1366x900x24", "WebKitWebDriver", `--port=${port}`], { detached: true, stdio: "ignore" });
  const stop = () => service.pid && process.kill(-service.pid);
  try {
    await expect(() => fetch(`${url}/status`)).toPass({ timeout: 20_000 });
    const driver = await new Builder().usingServer(url).withCapabilities({ browserName: "MiniBrowser" }).build();
    return {
      open: (url) => driver.get(url),
      reload: () => driver.navigate().refresh(),
      click: async (selector) => {
        // This driver finds no middle in an element of an SVG.
        const { x, y, width, height } = await driver.executeScript("return document.querySelector(arguments[0]).getBoundingClientRect().toJSON()", selector);
        await driver.actions().move({ x: Math.round(x + width / 2), y: Math.round(y + height / 2) }).click().perform();
      },
      read: (expression) => driver.executeScript(`return ${expression}`),
      close: () => driver.quit().finally(stop),
    };
  } catch (error) {
    stop();
    throw error;
  }
}
