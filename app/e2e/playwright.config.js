import { defineConfig } from "@playwright/test";

import { DESKTOP, PHONE, launchOptions } from "./support/browser.js";

export default defineConfig({
  testDir: "tests",
  reporter: "list",
  fullyParallel: true,
  forbidOnly: true,
  workers: 2,
  timeout: 120_000,
  expect: { timeout: 20_000 },
  use: { launchOptions, serviceWorkers: "block", actionTimeout: 20_000 },
  projects: [
    { name: "desktop", use: DESKTOP, grepInvert: /@phone/ },
    { name: "phone", use: PHONE, grep: /@phone|@both/ },
  ],
});
