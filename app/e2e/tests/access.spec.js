import { AxeBuilder } from "@axe-core/playwright";

import { expect, pauseBetweenPresses, test } from "./app.js";

const GAMES = [
  "#/quarto?seats=human,human&moves=TDRH+a1+SLQF",
  "#/merels?seats=human,human&moves=d2+d6",
  "#/quoridor?seats=human,human&moves=e2+e3h",
  "#/thirteen?seats=human,human,human,human&seed=7&moves=3S",
  "#/quadri?seats=human,human&board=4x4x2&moves=TDRHM+a1/2+SLQFP",
];

async function expectNoViolation(page) {
  const { violations } = await new AxeBuilder({ page }).options({ resultTypes: ["violations"] }).analyze();
  expect(violations.map(({ id, nodes }) => `${id}: ${nodes[0].html} ${nodes[0].failureSummary}`)).toEqual([]);
}

for (const theme of ["wood", "future", "contrast"]) {
  for (const colorScheme of ["light", "dark"]) {
    const isDefault = theme === "wood" && colorScheme === "light";
    test(`axe finds nothing in the ${colorScheme} ${theme} theme${isDefault ? " @both" : ""}`, async ({ app, page }) => {
      test.slow();
      await page.emulateMedia({ colorScheme, reducedMotion: "reduce" });
      await app.open("#/");
      await app.button("Settings").click();
      await page.getByLabel("Theme").selectOption(theme === "wood" ? "" : theme);
      await expectNoViolation(page);
      await app.button("Close").click();
      for (const game of GAMES) {
        await app.open(game);
        await app.type("resign");
        await page.locator(".tc-active").first().waitFor();
        await expectNoViolation(page);
      }
      await app.open("#/");
      await expectNoViolation(page);
    });
  }
}

test("axe finds nothing in any dialog, and every game's rules are illustrated @both", async ({ app, page }) => {
  for (const [index, game] of GAMES.entries()) {
    await app.open(game);
    for (const name of index === 0 ? ["New game", "Share", "Open", "Rules"] : ["Rules"]) {
      await app.press(app.button(name));
      await expect(page.getByRole("dialog")).toBeVisible();
      if (name === "Rules") expect(await page.locator("dialog .ui-board svg").count()).toBeGreaterThan(2);
      if (index === 0) await expectNoViolation(page);
      await page.keyboard.press("Escape");
      await expect(page.getByRole("dialog")).toHaveCount(0);
    }
  }
});

const focused = (page) => page.evaluate(() => document.activeElement.getAttribute("aria-label") ?? "");

async function tabToBoard(page) {
  while (!(await page.evaluate(() => document.activeElement.matches(".target")))) await page.keyboard.press("Tab");
}

async function keys(page, line) {
  for (const key of line.split(" ")) {
    if (key === "Enter") await pauseBetweenPresses(page);
    await page.keyboard.press(key);
    await page.evaluate(() => new Promise((next) => setTimeout(next, 20)));
  }
}

test("Quarto is played by keyboard, and each move is announced", async ({ app, page }) => {
  await app.open("#/quarto?seats=human,human");
  await tabToBoard(page);
  const piece = (await focused(page)).split(", ")[1];
  await keys(page, "Enter");
  await expect(page.locator("[aria-live]")).toContainText(`Player 2 hands over the ${piece}`);
  await expect.poll(() => focused(page)).toMatch(/^[a-d]1, empty/);
  await keys(page, "ArrowUp Space");
  await expect(page.locator("[aria-live]")).toContainText(/Player 1 places the piece on [a-d]2/);
  await keys(page, "Shift+Tab");
  expect(await page.evaluate(() => document.activeElement.closest(".ui-board"))).toBeNull();
});

test("Merels, Quoridor and Thirteen are played by keyboard, with the focus in sight", async ({ app, page }) => {
  await app.open("#/merels?seats=human,human");
  await tabToBoard(page);
  await keys(page, "ArrowRight ArrowDown Enter");
  expect(await app.tokens()).toEqual(["d6"]);
  await expect(page.locator(".target:focus > :first-child")).toHaveCSS("stroke-width", "4px");

  await app.open("#/quoridor?seats=human,human");
  await tabToBoard(page);
  await expect(page.locator(".fence.preview")).toBeVisible();
  await keys(page, "Enter");
  await app.expectMoves(1);

  await app.open("#/thirteen?seats=human,human,human,human&seed=7");
  await app.button(/^I am/).focus();
  await keys(page, "Enter");
  await expect.poll(() => focused(page)).toBe("3 of spades");
  await keys(page, "Enter ArrowDown");
  while ((await focused(page)) !== "Play the selected cards") await keys(page, "ArrowRight");
  await keys(page, "Enter");
  expect(await app.tokens()).toEqual(["3S"]);
});

test("a move animates, unless reduced motion is asked for", async ({ app, page }) => {
  await app.open("#/merels?seats=human,human");
  await app.click("d2");
  await expect(page.locator(".arrive")).toHaveCSS("animation-name", "arrive");
  await page.emulateMedia({ reducedMotion: "reduce" });
  await expect(page.locator(".arrive")).toHaveCSS("animation-name", "none");
});
