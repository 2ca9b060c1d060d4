import { App, QUARTO_WIN, expect, test } from "./app.js";

const PEOPLE = "#/quarto?seats=human,human";
const KEY = "turnchart.game.quarto.1";
const FORMAT_1 = "turnchart 1 1798156800000 2 3 #/quarto?seats=human,human&seed=7&lines=quadri&moves=TDRH+a1+SLQF";

const shelf = (page) => page.evaluate(() => Object.entries(localStorage).filter(([key]) => key.startsWith("turnchart.game.")).map(([, save]) => save));
const shelvedMoves = async (page) => (await shelf(page)).map((save) => save.split("moves=")[1]).sort();

async function withSave(app, save) {
  await app.open("#/");
  await app.page.evaluate(([key, save]) => localStorage.setItem(key, save), [KEY, save]);
  await app.open("#/quarto");
}

test("a reload resumes, with what was undone @both", async ({ app, page }) => {
  await app.open(PEOPLE);
  await app.click("TDRH", "a1", "SLQF");
  await app.press(app.button("Undo"));
  await page.reload();
  await app.expectMoves(2);
  await app.press(app.button("Redo"));
  await app.expectMoves(3);
});

test("a slow reload resumes with what was played meanwhile", async ({ app, page }) => {
  await app.open(PEOPLE);
  await app.click("TDRH", "a1", "SLQF");
  await expect(page).toHaveURL(/SLQF/);
  await page.route(app.url, (route) => setTimeout(() => route.continue(), 1000));
  const loaded = page.waitForEvent("load");
  await app.button("Undo").evaluate((undo) => {
    location.reload();
    setTimeout(() => undo.click(), 300);
  });
  await loaded;
  await app.expectMoves(2);
  await expect(app.button("Redo")).toBeEnabled();
});

test("a reload resumes while a bot thinks, and keeps a secret deal", async ({ app, page }) => {
  await app.prefer({ pace: "0", thinking: "3000" });
  await app.open("#/quoridor?seats=human,mcts");
  await app.click("e2");
  await app.expectState(/Thinking/);
  await page.reload();
  await app.expectMoves(2);
  await app.open("#/thirteen?seats=human,mcts,mcts,mcts");
  const hand = () => page.getByRole("button", { name: / of / }).evaluateAll((all) => all.map((own) => own.ariaLabel).join());
  const before = await hand();
  await page.reload();
  await expect.poll(hand).toBe(before);
});

test("a save of format 1 opens whole", async ({ app, page }) => {
  await withSave(app, FORMAT_1);
  await app.expectMoves(2);
  expect(await app.tokens()).toEqual(["TDRH", "a1", "SLQF"]);
  await expect(page).toHaveTitle(/Quadri/);
  await expect(page.locator(".ui-banner")).toHaveCount(0);
});

test("two tabs that play one game differently keep both", async ({ app, context, page }) => {
  await app.open(PEOPLE);
  await app.click("TDRH");
  const other = new App(await context.newPage(), app.url, false);
  await other.open("#/quarto");
  await other.click("d4");
  await app.click("a1");
  await expect.poll(() => shelvedMoves(page)).toEqual(["TDRH+a1", "TDRH+d4"]);
  await Promise.all([page.reload(), other.page.reload()]);
  await expect.poll(() => app.tokens()).toEqual(["TDRH", "a1"]);
  await expect.poll(() => other.tokens()).toEqual(["TDRH", "d4"]);
});

test("opening a link keeps the game in progress, and back and forward work @both", async ({ app, page }) => {
  await app.open(PEOPLE);
  await app.click("SLQF", "b2");
  await app.open(`${PEOPLE}&moves=TDRH`);
  await app.click("a1", "TDRF");
  await page.goBack();
  await expect.poll(() => app.tokens()).toEqual(["SLQF", "b2"]);
  await page.goForward();
  await app.expectMoves(3);
  await app.open("#/");
  await app.press(app.button(/^Quarto.*move 3/));
  await expect.poll(() => app.tokens()).toEqual(["SLQF", "b2"]);
});

test("playing on from the middle of a finished game keeps the finished one", async ({ app, page }) => {
  await app.open(PEOPLE);
  await app.type(QUARTO_WIN.join(" "));
  await app.button("Undo").click();
  await app.click("d4");
  await expect.poll(async () => (await shelf(page)).length).toBe(2);
  await app.open("#/");
  page.on("dialog", (dialog) => dialog.accept());
  await app.button(/^Delete/).first().click();
  await expect.poll(() => shelvedMoves(page)).toEqual([QUARTO_WIN.join("+")]);
});

test("a move taken back is replaced, but playing on from further back keeps the longer game", async ({ app, page }) => {
  await app.open(PEOPLE);
  await app.click("TDRH", "a1", "TDRF");
  await app.button("Undo").click();
  await app.click("SLQF");
  await expect.poll(() => shelvedMoves(page)).toEqual(["TDRH+a1+SLQF"]);
  await app.button("First move").click();
  await expect(app.status).toContainText("Move 0 of 3");
  await app.click("SLQH");
  await expect.poll(() => shelvedMoves(page)).toEqual(["SLQH", "TDRH+a1+SLQF"]);
});

test("a damaged link opens as far as it is sound, says where it broke, and is kept @both", async ({ app, page }) => {
  const link = `${PEOPLE}&lines=round&seed=x&moves=TDRH+a1+SLQF+a1+TDRF`;
  await app.open(link);
  await app.expectMoves(3);
  await expect(page.locator(".ui-banner")).toContainText(/seed `x`.*`round`.*move 4 of 5.*taken/);
  await expect(page).toHaveURL(app.url + link);
  await app.click("b2");
  await page.goBack();
  await expect(page).toHaveURL(app.url + link);
});

const DAMAGED = {
  "an illegal move": [FORMAT_1.replace("SLQF", "TDRH"), 2, /move 3 of 3/],
  "its end cut off": [FORMAT_1.replace("+SLQF", ""), 2, /after move 2 of 3/],
  "a newer format": [FORMAT_1.replace("turnchart 1", "turnchart 2"), undefined, /newer version/],
  "nothing to read": ["{]", undefined, /cannot be read/],
};
for (const [fault, [save, moves, said]] of Object.entries(DAMAGED)) {
  test(`a save with ${fault} says so, and its original is kept`, async ({ app, page }) => {
    await withSave(app, save);
    await expect(page.locator(".ui-banner")).toContainText(said);
    if (moves) await app.expectMoves(moves);
    await page.locator("[data-move]").first().click();
    await expect.poll(async () => (await shelf(page)).length).toBe(2);
    expect(await shelf(page)).toContain(save);
  });
}

const STORAGE = {
  full: () => (Storage.prototype.setItem = () => { throw new DOMException("full", "QuotaExceededError"); }),
  blocked: () => ["localStorage", "sessionStorage"].forEach((name) => Object.defineProperty(window, name, { get() { throw new DOMException("blocked", "SecurityError"); } })),
};
for (const [fault, script] of Object.entries(STORAGE)) {
  test(`with storage ${fault}, play goes on and says that it is not being saved @both`, async ({ app, page }) => {
    await page.addInitScript(script);
    await app.open(PEOPLE);
    await app.click("TDRH", "a1");
    await expect(page.locator(".ui-banner")).toContainText("not being saved");
    await expect(page).toHaveURL(/moves=TDRH\+a1/);
    await page.reload();
    await app.expectMoves(2);
  });

  test(`with storage ${fault}, a setting lasts as long as the page`, async ({ app, page }) => {
    await page.addInitScript(script);
    await app.open(PEOPLE);
    await app.press(app.button("Chart"));
    await page.getByRole("link", { name: "Merels" }).click();
    await app.expectState(/Placing/);
    await expect(app.button("Chart")).toHaveAttribute("aria-pressed", "false");
  });
}

test("all saved games go into one file, and from that into another browser, once", async ({ app, browser, page }) => {
  await withSave(app, FORMAT_1);
  await app.open("#/merels?seats=human,human");
  await app.click("d2");
  await app.button("Settings").click();
  const [download] = await Promise.all([page.waitForEvent("download"), app.button("Export all saved games").click()]);

  const other = new App(await (await browser.newContext()).newPage(), app.url, false);
  await other.open("#/");
  await other.button("Settings").click();
  for (const said of ["Added 2 games.", "Added 0 games. Here already: 2."]) {
    await other.page.getByLabel("Import saved games").setInputFiles(await download.path());
    await expect(other.page.getByText(said)).toBeVisible();
  }
  expect(await shelvedMoves(other.page)).toEqual(["TDRH+a1+SLQF", "d2"]);
  await expect(other.page.locator(".ui-saves li")).toHaveCount(2);
  await other.page.context().close();
});
