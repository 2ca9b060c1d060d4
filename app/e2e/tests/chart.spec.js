import { expect, test } from "./app.js";

const box = (page, mark, path) => page.locator(`.tc-state.${mark} > rect[data-path="${path}"]`);

test("the diagram lights the active states, and traces the way through Check @both", async ({ app, page }) => {
  await app.open("#/quarto?seats=human,human&moves=TDRH");
  await expect(box(page, "tc-active", "Playing.Place.HumanTurn")).toBeAttached();
  await app.click("a1");
  await expect(box(page, "tc-active", "Playing.SelectPiece.HumanTurn")).toBeAttached();
  await expect(box(page, "tc-active", "Playing.Place")).toHaveCount(0);
  await expect(box(page, "tc-taken", "Playing.Check")).toBeAttached();
  await expect(page.locator(".tc-transition.tc-taken")).toHaveCount(2);
});

test("the guard that refused a move is marked", async ({ app, page }) => {
  await app.open("#/quarto?seats=human,human&moves=TDRH+a1+SLQF");
  await app.type("a1");
  await expect(page.locator(".tc-refused")).toContainText("square_free");
  await expect(page.locator(".ui-inspector")).toContainText("square_free ✗ that square is taken");
});

test("a line of the inspector shows the board and the chart at its moment", async ({ app, page }) => {
  await app.open("#/quarto?seats=human,human&moves=TDRH+a1+SLQF+b2");
  const inspector = page.locator(".ui-inspector");
  await inspector.getByRole("button", { name: /a1 · Place · put_piece/ }).click();
  await app.expectMoves(2);
  await inspector.getByRole("button", { name: /line_made/ }).click();
  await expect(box(page, "tc-active", "Playing.Check")).toBeAttached();
  await inspector.getByRole("button", { name: /square_free/ }).click();
  await app.expectMoves(1);
});

test("the diagram follows the active state, and pans, zooms and folds", async ({ app, page }) => {
  await app.open("#/merels?seats=human,human&moves=d2+d6+b4+f4+b2+f2+f6+b6+a7+g4+e4+d5+d7+c4+a1+a4+c3");
  await app.type("d1");
  const active = box(page, "tc-active", "Playing.Moving.Slide.HumanTurn");
  await expect(active).toBeInViewport({ ratio: 0.99 });
  await app.button("Show the whole chart").click();
  const before = await active.boundingBox();
  await app.button("Zoom in").click();
  await expect.poll(async () => (await active.boundingBox()).width).toBeGreaterThan(before.width);
  const zoomed = await active.boundingBox();
  await app.drag(page.locator(".ui-frame"), page.locator(".ui-path"));
  expect((await active.boundingBox()).y).toBeLessThan(zoomed.y);
  await app.button("Fold Placing").press("Enter");
  await expect(page.locator('rect[data-path="Playing.Placing.Place"]')).toHaveCount(0);
  await expect(app.button("Unfold Placing")).toBeFocused();
});

test("the chart panel can be hidden, and stays so", async ({ app, page }) => {
  await app.open("#/quoridor?seats=human,human");
  await app.button("Chart").click();
  await page.reload();
  await app.expectMoves(0);
  await expect(page.getByRole("region", { name: "Chart" })).toHaveCount(0);
});

test("the arrows walk the inspector down and all the way up again", async ({ app, page }) => {
  await app.open("#/quarto?seats=human,human&moves=TDRH+a1+SLQF");
  await page.locator(".ui-inspector [aria-current]").focus();
  for (let press = 0; press < 60; press++) await page.keyboard.press("ArrowUp");
  await app.expectMoves(0);
  for (let press = 0; press < 60; press++) await page.keyboard.press("ArrowDown");
  await app.expectMoves(3);
});
