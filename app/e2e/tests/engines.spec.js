import { expect, test } from "@playwright/test";

import { firefox, webkit } from "../support/engines.js";
import { serve } from "../support/server.js";

for (const start of [firefox, webkit]) {
  test(`in ${start.name}, a bot answers a move, a reload resumes, and the studio draws`, async () => {
    test.skip(process.platform !== "linux", "the drivers are those of Linux");
    const site = await serve();
    const engine = await start();
    const moves = () => engine.read("document.querySelector('[data-moves]')?.dataset.moves");
    const has = (selector) => expect.poll(() => engine.read(`!!document.querySelector('${selector}')`), { timeout: 40_000 }).toBe(true);
    try {
      await engine.open(`${site.url}#/merels?seats=human,casual&seed=1`);
      await has('[data-move="d2"]');
      await engine.click('[data-move="d2"]');
      await expect.poll(moves).toBe("2");
      await engine.reload();
      await expect.poll(moves).toBe("2");
      await has(".tc-active");
      expect(await engine.read("getComputedStyle(document.body).backgroundColor")).toMatch(/^rgb\(/);

      await engine.open(`${site.url}#/studio`);
      await has('rect[data-path="Playing.Check"]');
    } finally {
      await engine.close().finally(site.close);
    }
  });
}
