import { readFileSync } from "node:fs";

import { QUARTO_WIN, expect, test, turnchart } from "./app.js";

const GAMES = {
  quarto: "seats=owl,panda&lines=squares",
  merels: "seats=master,random",
  quoridor: "seats=bot0,bot2",
  thirteen: "seats=greedy,random,greedy,random&bombs=on",
};
for (const [game, query] of Object.entries(GAMES)) {
  test(`a game of ${game} is saved as a script that passes replay, and opens again`, async ({ app, page }, info) => {
    await app.hurry();
    await app.open(`#/${game}?${query}&seed=5`);
    await expect(app.table).toHaveAttribute("data-state", /^End/, { timeout: 90_000 });
    const moves = await app.table.getAttribute("data-moves");
    await app.button("Share").click();
    const [download] = await Promise.all([page.waitForEvent("download"), app.button("Save as script").click()]);
    const file = info.outputPath(download.suggestedFilename());
    await download.saveAs(file);
    expect(readFileSync(file, "utf8")).toContain("outcome:");
    expect(turnchart(["replay", file])).toContain("1 passed, 0 failed");

    await app.open("#/quarto?seats=human,human");
    await app.button("Open").click();
    const buffer = Buffer.from(`\ufeff${readFileSync(file, "utf8").replaceAll("\n", "\r\n")}`, "utf16le");
    await page.getByLabel("Or choose a file").setInputFiles({ name: "game.ron", mimeType: "text/plain", buffer });
    await app.expectMoves(moves);
  });
}

async function paste(app, text) {
  await app.press(app.button("Open"));
  await app.page.getByLabel("Paste a move list").fill(text);
  await app.press(app.button("Open this game"));
}

test("a move list is pasted as people write it @both", async ({ app }) => {
  await app.open("#/merels?seats=human,human");
  await paste(app, '[Event "Club night"]\n1. A7 b6; 2) d7 {solid} d6\n3. g7×B6 *');
  await app.expectMoves(6);
});

test("a file of many games offers each, and a bad one costs only itself @both", async ({ app, page }) => {
  await app.open("#/merels?seats=human,human");
  await paste(app, '[Event "One"]\n1. d2 f4\n[Event "Two"]\n1. d6 d6\n[Event "Three"]\n1. d6 b4 2. a1');
  await expect(page.locator(".ui-found li")).toHaveText([/One 2 moves/, /Two .*taken/, /Three 3 moves/]);
  await app.press(app.button(/^Three/));
  await expect.poll(() => app.tokens()).toEqual(["d6", "b4", "a1"]);
});

test("a game is saved as a move list, which opens as the same game from any other", async ({ app, page }) => {
  await app.open("#/quarto?seats=human,human&seed=7&lines=quadri&moves=TDRH+a1+SLQF");
  await app.button("Share").click();
  const [download] = await Promise.all([page.waitForEvent("download"), app.button("Save as move list").click()]);
  const list = readFileSync(await download.path(), "utf8");
  expect(turnchart(["import", "quarto", "-"], list)).toContain('"lines": "quadri"');
  await app.open("#/quarto?seats=human,human&lines=squares");
  await paste(app, list);
  await expect(page).toHaveURL(/seed=7&lines=quadri&moves=TDRH\+a1\+SLQF/);
});

test("a Quoridor list from the other side is converted, and says so", async ({ app, page }) => {
  await app.open("#/quoridor?seats=human,human");
  await paste(app, "1. e8 e2 2. e7 e3");
  await app.expectMoves(4);
  await expect(page.locator(".ui-banner")).toContainText(/rank/i);
});

test("a list with an illegal move names it, and leaves the game as it was", async ({ app, page }) => {
  await app.open("#/quarto?seats=human,human&moves=SLQF");
  await paste(app, "TDRH a1\nTDRF a1");
  await expect(page.getByRole("dialog").getByRole("alert")).toContainText(/:2:.*a1.*taken/s);
  await app.expectMoves(1);
});

test("a shared link holds the whole game", async ({ app, page }) => {
  await app.open("#/quarto?seats=human,human&seed=7&lines=quadri");
  await app.type(QUARTO_WIN.slice(0, 2).join(" "));
  await app.button("Share").click();
  await expect(page.getByLabel("Link to this game")).toHaveValue(`${app.url}#/quarto?seats=human,human&seed=7&lines=quadri&moves=TDRH+a1`);
});

test("sharing an unfinished card game warns of the deal first", async ({ app, page }) => {
  await app.open("#/thirteen?seats=human,human,human,human&seed=7");
  await app.button("Share").click();
  await expect(page.getByRole("dialog")).toContainText("give away the deal");
  await expect(page.getByLabel("Link to this game")).toHaveCount(0);
  await app.button("Show the link").click();
  await expect(page.getByLabel("Link to this game")).toHaveValue(/seed=7/);
});

test("a script with an illegal move opens as far as it is sound", async ({ app, page }) => {
  await app.open("#/quarto?seats=human,human");
  await paste(app, 'Replay(format: 1, game: "quarto", steps: [Play("TDRH a1 TDRF a1")])');
  await app.expectMoves(3);
  await expect(page.locator(".ui-banner")).toContainText("taken");
});

test("an error in a list of cards shows no hand", async ({ app, page }) => {
  await app.open("#/thirteen?seats=human,human,human,human&seed=7");
  await paste(app, "2H");
  await expect(page.getByRole("dialog").getByRole("alert")).toHaveText(/^pasted text:1: move 1: `2H` is refused: [^\n]*$/);
});
