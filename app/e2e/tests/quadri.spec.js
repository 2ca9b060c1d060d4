import { expect, test } from "./app.js";

const PEOPLE = "#/quadri?seats=human,human";

test("the home page has one card for Quadri, and its bot plays to the end @both", async ({ app, page }) => {
  await app.hurry();
  await app.open("#/");
  await app.press(page.getByRole("link", { name: /^Quadri ./ }));
  await expect(page).toHaveURL(/#\/quadri/);
  await expect(page).toHaveTitle(/Quadri/);
  while (!(await app.isOver())) await app.press(page.locator("[data-move]").first());
  await expect(app.status).toContainText(/wins|Draw/);
});

test("a square across two layers wins, and what it shares is named @both", async ({ app, page }) => {
  await app.open(`${PEOPLE}&board=4x4x2`);
  await expect(page.locator("[data-move]")).toHaveCount(32);
  await app.click(..."TDRHM b2/1 SLQHM c2/1 TLRHM b2/2 SDQHM c2/2".split(" "));
  await expect(app.status).toContainText("Player 2 wins");
  await expect(app.button(/in the winning four/)).toHaveCount(4);
  await expect(page.getByRole("img", { name: "A square on b2/1, c2/1, c2/2 and b2/2: all hollow and marked" })).toBeAttached();
  await expect(page.locator(".verdict").first()).toContainText("A square, all");
});

test("on four layers a first tap shows the tile, and a second places it @phone", async ({ app, page }) => {
  await app.open(`${PEOPLE}&board=4x4x4`);
  await app.click("TDRHMB", "c3/4");
  await expect(page.locator(".ghost")).toHaveCount(1);
  await expect(page.locator(".aligned")).toHaveCount(4);
  await app.expectMoves(1);
  await app.click("c3/4");
  await expect(app.button("c3/4, yellow red round hollow marked bordered")).toBeVisible();
});

test("the stack turns, lies flat, and takes a tile that is dragged", async ({ app, page }) => {
  await app.open(`${PEOPLE}&board=4x4x4&moves=TDRHMB`);
  const corner = () => app.target("a1/1").boundingBox();
  const [start, above] = [await corner(), await app.target("a1/2").boundingBox()];
  expect([Math.round(above.x), above.y < start.y]).toEqual([Math.round(start.x), true]);
  await app.drag(app.target("b2/3"), app.target("d2/3"));
  await app.expectMoves(1);
  const dragged = await corner();
  expect(dragged.x).not.toBe(start.x);
  await page.keyboard.press("Shift+ArrowLeft");
  await expect.poll(corner).not.toEqual(dragged);
  await app.button("Flat view").click();
  await expect.poll(async () => (await app.target("a1/2").boundingBox()).y - (await corner()).y).toBe(0);
  await app.drag(app.button(/^Player 1’s piece to play: yellow/), app.target("d4/4"));
  expect(await app.tokens()).toEqual(["TDRHMB", "d4/4"]);
});

test("the board and the share are chosen for a new game, and the master answers", async ({ app, page }) => {
  await app.hurry();
  await app.open("#/quadri?seats=human,master");
  await app.button("New game").click();
  await page.getByRole("dialog").getByLabel("Board", { exact: true }).selectOption("2x2x2");
  await page.getByLabel("A four must share").selectOption("2");
  await app.button("Start").click();
  await expect(page).toHaveURL(/board=2x2x2.*share=2/);
  while (!(await app.isOver())) await app.press(page.locator("[data-move]").first());
  await app.expectState("End.Drawn");
});
