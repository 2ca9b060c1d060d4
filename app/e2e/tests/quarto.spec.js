import { QUARTO_WIN, expect, test } from "./app.js";

const PEOPLE = "#/quarto?seats=human,human";

test("two people play Quarto to a win, and the line is shown @both", async ({ app, page }) => {
  await app.open(PEOPLE);
  await expect(app.status).toContainText("Choose the piece that your opponent must place.");
  await expect(page.locator("[data-move]")).toHaveCount(16);
  await app.click("TDRH");
  await app.expectState("Playing.Place.HumanTurn");
  await expect(app.button("Player 1’s piece to play: tall dark round hollow")).toBeVisible();
  await app.click(...QUARTO_WIN.slice(1));
  await app.expectState("End.Won");
  await expect(app.status).toContainText("Player 2 wins");
  await expect(app.button(/in the winning line/)).toHaveCount(4);
});

for (const seats of ["human,owl", "owl,human"]) {
  test(`a person plays a whole game against Wise Owl as ${seats} @both`, async ({ app, page }) => {
    await app.hurry();
    await app.open(`#/quarto?seats=${seats}&seed=3`);
    while (!(await app.isOver())) await app.press(page.locator("[data-move]").first());
    await expect(app.status).toContainText(/wins|Draw/);
  });
}

test("two bots play to the end", async ({ app }) => {
  test.slow();
  await app.hurry();
  await app.open("#/quarto?seats=panda,owl&seed=1");
  // Each move is waited for by itself, so a busy machine only makes the game longer.
  for (let played = 0; !(await app.table.getAttribute("data-state")).startsWith("End"); played += 1) {
    await expect.poll(async () => Number(await app.table.getAttribute("data-moves"))).toBeGreaterThan(played);
  }
  await expect(app.status).toContainText(/wins|Draw/);
});

test("a refused move gives its reason and changes nothing @both", async ({ app, page }) => {
  await app.open(`${PEOPLE}&moves=TDRH+a1+SLQF`);
  await app.type("a1");
  await expect(app.status.getByRole("alert")).toContainText("that square is taken");
  await app.type("b2 <b>zz");
  await expect(app.status.getByRole("alert")).toContainText("<b>zz: it is not a move");
  await app.press(app.button(/^TDRF/));
  await expect(app.status.getByRole("alert")).toContainText("not the time");
  await app.expectMoves(3);
  await expect(page.locator(".ui-status b b")).toHaveCount(0);
});

test("the board turns by dragging and by keys, and its trays turn with it", async ({ app, page }) => {
  await app.open(`${PEOPLE}&moves=TDQH+a1+SLQF`);
  const [square, tray] = [app.target("d4"), app.button(/piece to play: short/)];
  const seen = async () => [(await square.boundingBox()).x, await tray.innerHTML()];
  const [x, piece] = await seen();
  await app.drag(app.target("b2"), app.target("d2"));
  await app.expectMoves(3);
  const [draggedX, draggedPiece] = await seen();
  expect([draggedX === x, draggedPiece === piece]).toEqual([false, false]);
  await page.keyboard.press("Shift+ArrowLeft");
  await expect.poll(async () => (await seen())[0]).not.toBe(draggedX);
  await app.button("Flat view").click();
  await page.reload();
  await expect(app.button("Flat view")).toHaveAttribute("aria-pressed", "true");
  expect((await app.target("d4").boundingBox()).x).toBe((await app.target("d1").boundingBox()).x);
});

test("a piece is dragged to the opponent's tray, and from there to the board", async ({ app }) => {
  await app.open(PEOPLE);
  await app.drag(app.target("SLRF"), app.button(/^Player 1’s piece/));
  await app.drag(app.button(/^Player 1’s piece to play: short/), app.target("c3"));
  await expect(app.button("c3, short light round full")).toBeVisible();
});

test("winning lines of one's own are picked on a board", async ({ app, page }) => {
  await app.open(PEOPLE);
  await app.button("New game").click();
  await page.getByLabel("Winning lines").selectOption({ label: "Your own…" });
  await app.button("Remove all").click();
  await app.button("Start").click();
  await expect(page.getByRole("dialog")).toContainText("The game cannot start");
  for (const square of ["a1", "b3", "c2", "d4"]) await page.getByRole("dialog").getByRole("button", { name: square, exact: true }).click();
  await app.button("Start").click();
  await expect(page).toHaveURL(/lines=a1c2b3d4|lines=a1b3c2d4/);
  await app.type("TDRH a1 TDRF b3 TDQH c2 TDQF d4");
  await expect(page.getByRole("img", { name: "All four: tall and dark" })).toBeAttached();
  await expect(page.locator(".ui-stage .winning")).toHaveCount(0);
});

test("the editor says what became of a line, and Quadri's lines keep their look", async ({ app, page }) => {
  await app.open(`${PEOPLE}&lines=quadri`);
  await app.button("New game").click();
  await page.getByLabel("Winning lines").selectOption({ label: "Your own…" });
  const dialog = page.getByRole("dialog");
  for (const square of ["d1", "b1", "c1", "a1"]) await dialog.getByRole("button", { name: square, exact: true }).click();
  await expect(dialog.getByRole("status")).toHaveText("Already in: a1, b1, c1, d1. Lines that win: 24.");
  await app.button("Remove the line a1, b1, c1, d1").click();
  await expect(dialog.getByRole("status")).toHaveText("Removed: a1, b1, c1, d1. Lines that win: 23.");
  await app.button("Start").click();
  await expect(page).toHaveURL(/lines=a2b2/);
  await expect(app.target("TDRH")).toHaveAccessibleName(/yellow red/);
});

test("with Quadri's lines it has Quadri's look, and a square's corners win @both", async ({ app, page }) => {
  await app.open(`${PEOPLE}&lines=quadri`);
  await expect(page).toHaveTitle(/Quadri/);
  await app.click(..."TDRH a1 TDRF c1 TDQH a3 TDQF c3".split(" "));
  await expect(app.button("a1, yellow red circle hollow, in the winning line")).toBeVisible();
});

test("Quadri's tiles are announced in its own words", async ({ app, page }) => {
  await app.open("#/quarto?lines=quadri&moves=TDRH");
  await expect(page.locator("[aria-live]")).toContainText("yellow red circle hollow");
  await app.button("Rules").click();
  await expect(page.getByRole("dialog")).toContainText("yellow or white");
  await expect(page.getByRole("dialog")).not.toContainText("tall");
});

test("lines of one's own are drawn on the board, and named in the rules", async ({ app, page }) => {
  await app.open("#/quarto?lines=a1a4d1d4,b1b2b3b4");
  await expect(page.locator(".picked")).toHaveCount(1);
  await expect(page.locator(".tag")).toHaveText(["1", "1", "1", "1"]);
  await app.press(app.button("Rules"));
  await expect(page.getByRole("dialog")).toContainText("a1a4d1d4,b1b2b3b4");
});

test("after a game, the move that lost it is shown", async ({ app, page }) => {
  await app.open(`${PEOPLE}&moves=TDRH+a1+TDRF+b1+SLQF+c3+SLQH+d4+SLRF+a4+TDQH+c1+TDQF+d1`);
  await expect(app.status).toContainText(/Move \d+ lost the game/);
  const number = Number((await app.status.textContent()).match(/Move (\d+)/)[1]);
  await app.button("Show the losing move").click();
  await app.expectMoves(number - 1);
  await expect(page.locator(".target.hint[data-move]")).toHaveCount(1);
  await expect(app.status).toContainText(/To (draw|win), the master (places|hands over the (tall|short))/);
});
