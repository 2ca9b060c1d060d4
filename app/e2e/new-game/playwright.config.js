import { defineConfig } from "@playwright/test";

import { DESKTOP, launchOptions } from "../support/browser.js";

export default defineConfig({
  reporter: "list",
  forbidOnly: true,
  // A test waits for the compiler.
  timeout: 1_800_000,
  expect: { timeout: 60_000 },
  use: { ...DESKTOP, launchOptions, actionTimeout: 20_000 },
});
