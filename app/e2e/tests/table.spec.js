import { QUARTO_WIN, expect, pauseBetweenPresses, test } from "./app.js";

const WON = `#/quarto?seats=human,human&moves=${QUARTO_WIN.join("+")}`;

test("the home page is one click from a game against a bot @both", async ({ app, page }) => {
  await app.open("#/");
  await expect(page.locator(".ui-card:has(svg)")).toHaveCount(8);
  await app.press(page.getByRole("link", { name: /^Quarto.*Wise Owl/ }));
  await app.expectState("Playing.Place.HumanTurn");
});

test("an unknown page says so, and shows the games", async ({ app, page }) => {
  await app.open("#/chess");
  await expect(page.getByRole("alert")).toContainText("no page “chess”");
});

test("undo goes back to the person's last decision, and redo returns", async ({ app }) => {
  await app.hurry();
  await app.open("#/quarto?seats=human,owl&seed=1&moves=TDRH+a1");
  await app.click("SLQF");
  await app.expectMoves(5);
  await app.button("Undo").click();
  await app.expectMoves(2);
  await app.button("Redo").click();
  await app.expectMoves(5);
});

test("buttons, arrow keys and the list step through a finished game, and it is played on", async ({ app, page }) => {
  await app.open(WON);
  await page.keyboard.press("ArrowLeft");
  await app.expectState("Playing.Place.HumanTurn");
  await page.keyboard.press("Home");
  await app.expectMoves(0);
  await app.button("Next move").click();
  await app.expectMoves(1);
  await page.locator("[data-ply='3']").click();
  await app.click("c4");
  expect(await app.tokens()).toEqual(["TDRH", "a1", "TDRF", "c4"]);
  await page.keyboard.press("ArrowLeft");
  await app.expectMoves(3);
});

test("the board is in sight beside the steps, and a refusal beside the field @phone", async ({ app, page }) => {
  await app.open("#/quoridor?moves=e3h");
  await app.button("Previous move").evaluate((button) => button.scrollIntoView({ block: "end" }));
  await expect(page.locator(".ui-stage")).toBeInViewport({ ratio: 1 });
  await app.type("e3v");
  await expect(page.getByText("would cross another").first()).toBeInViewport();
});

test("no bot moves while the game is rewound, until it is played on", async ({ app, page }) => {
  await app.hurry();
  await app.open("#/quarto?seats=human,owl&seed=1&moves=TDRH+a1+SLQF+b2+TLRF");
  await page.locator("[data-ply='3']").click();
  await page.waitForTimeout(500);
  await app.expectMoves(3);
  await app.button("Play on").click();
  await app.expectMoves(5);
});

test("a player resigns, and the rematch swaps the seats @both", async ({ app, page }) => {
  await app.open("#/merels?seats=human,random&moves=d2+d6");
  await app.press(app.button("Resign"));
  await app.expectMoves(2);
  await app.press(app.button("Yes, resign"));
  await expect(app.status).toContainText("Player 2 wins");
  await app.press(app.button("Rematch"));
  await expect(page).toHaveURL(/seats=random,human/);
});

test("a player who is not to act resigns by typing, in any letter case", async ({ app }) => {
  await app.open("#/merels?seats=human,human");
  await app.type("RESIGN:1");
  await expect(app.status).toContainText("Player 1 wins");
});

test("the set-up chooses seats and options, also for a game in play @both", async ({ app, page }) => {
  await app.hurry();
  await app.open("#/merels?seats=human,human&moves=d2");
  await app.press(app.button("New game"));
  await page.getByRole("combobox", { name: "Player 2" }).selectOption("beginner");
  await app.press(app.button("Play on with these players"));
  await app.expectMoves(2);
  await app.press(app.button("New game"));
  await page.getByLabel("Draws").selectOption("off");
  // On a phone Start lies where New game did.
  await pauseBetweenPresses(page);
  await app.press(app.button("Start"));
  await expect(page).toHaveURL(/seats=human,beginner&seed=\d+&draws=off$/);
});

test("a hint marks a winning move, and the judgement says that it wins", async ({ app, page }) => {
  await app.open(WON.replace("+d1", ""));
  await app.button("Hint").click();
  await expect(page.locator(".target.hint[data-move]")).toHaveAttribute("data-move", "d1");
  await app.button("Judge").click();
  await expect(app.status).toContainText("With best play, Player 2 wins.");
});

test("undo stops a thinking bot, the page stays live, and no late answer lands", async ({ app, page }) => {
  await app.prefer({ pace: "0", thinking: "3000" });
  await app.open("#/quoridor?seats=human,mcts");
  await app.click("e2");
  await app.expectState(/Thinking/);
  await app.button("Undo").click();
  await app.expectState("Playing.Turn.HumanTurn");
  await app.click("d1");
  await app.expectState(/Thinking/);
  await app.open("#/quoridor?seats=human,human&moves=d1");
  await page.waitForTimeout(4_000);
  await app.expectMoves(1);
});

const WORKERS = {
  crashes: ["throw new Error('boom')", /crashed/],
  "plays an illegal move": [`postMessage('{"Ok":{"choice":"e5","iterations":0}}'); setTimeout(() => { throw new Error('spent'); })`, /too far/],
};
for (const [fault, [script, said]] of Object.entries(WORKERS)) {
  test(`a worker that ${fault} is reported, and the bot is retried`, async ({ app, context, page }) => {
    await app.prefer({ pace: "0", chart: "hidden" });
    const body = `onmessage = () => { ${script} }; postMessage('ready');`;
    await context.route("**/worker_loader.js", (route) => route.fulfill({ contentType: "text/javascript", body }));
    await app.open("#/quoridor?seats=bot0,human");
    await app.expectState(/Failed/);
    await expect(app.status).toContainText(said);
    await app.expectMoves(0);
    await context.unrouteAll();
    await expect.poll(() => page.workers().length).toBe(0);
    await app.button("Judge").click();
    await app.button("Retry").click();
    await app.expectMoves(1);
  });
}

test("a clock outlives a reload, and its flag ends the game @both", async ({ app, page }) => {
  await app.open("#/merels?seats=human,human&clock=1+2&moves=d2+d6");
  await app.click("b4");
  await page.reload();
  await expect(page.getByRole("timer").first()).not.toHaveText("1:00");
  await app.open("#/merels?seats=human,human&clock=1s&moves=d2+d6");
  await expect(app.status).toContainText("Player 1 ran out of time.");
  await expect(page).toHaveURL(/moves=d2\+d6\+@flag:0/);
});

test("a double click on the man to remove does not take the opponent's turn", async ({ app }) => {
  await app.open("#/merels?seats=human,human&moves=a1+b2+d1+b4+g1");
  await app.target("xb2").dblclick();
  await app.page.waitForTimeout(200);
  await app.expectMoves(6);
});

test("a game against a bot fetches no code to read or draw charts", async ({ app, page }) => {
  const fetched = [];
  page.context().on("request", (request) => fetched.push(request.url()));
  await app.open("#/merels?seats=random,human");
  await app.expectMoves(1);
  await expect(page.locator(".tc-active").first()).toBeAttached();
  expect(fetched.filter((url) => url.endsWith(".wasm")).map((url) => url.split("/").at(-1)).sort()).toEqual(["app_bg.wasm", "worker_bg.wasm"]);
});
