import { engine, expect, pauseBetweenPresses, test } from "./app.js";

const ALL_PLACED = "d2+d6+b4+f4+b2+f2+f6+b6+a7+g4+e4+d5+d7+c4+a1+a4+c3+d1";

test("Merels is played to its end, through mills and removals @both", async ({ app }) => {
  await app.open("#/merels?seats=human,human");
  await app.click(..."a7 b6 d7 d6 a1 f6".split(" "));
  await app.expectState("Playing.Placing.Remove.HumanTurn");
  await expect(app.button(/in the closed mill/)).toHaveCount(3);
  await app.click("xa1", "g7");
  while (!(await app.isOver())) {
    await app.click("xf6");
    await pauseBetweenPresses(app.page);
    if (!(await app.isOver())) await app.click("f6", "xg7");
    await pauseBetweenPresses(app.page);
    if (!(await app.isOver())) await app.click("g7");
  }
  await app.expectState("End.TooFewMen");
});

test("a man is lifted and slid, and each refusal has its own reason @both", async ({ app, page }) => {
  await app.open(`#/merels?seats=human,human&moves=${ALL_PLACED}`);
  await app.press(app.button(/^b4, white/));
  await expect(app.status).toContainText("that man cannot move");
  await app.press(app.button(/^c3, white/));
  await expect(page.locator("[data-move]")).toHaveCount(1);
  await app.press(app.button("g1, empty"));
  await expect(app.status).toContainText("not a neighbour");
  await app.click("c3-d3");
  await app.expectMoves(19);
});

test("a man and a pawn are dragged", async ({ app }) => {
  await app.open(`#/merels?seats=human,human&moves=${ALL_PLACED}`);
  await app.drag(app.button(/^c3, white/), app.button("d3, empty"));
  await app.expectMoves(19);
  await app.open("#/quoridor?seats=human,human");
  await app.drag(app.button(/^e1, Player 1/), app.target("e2"));
  await app.expectMoves(1);
});

test("a fence is dragged from its stack to a groove, and moves no pawn", async ({ app, page }) => {
  await app.open("#/quoridor?seats=human,human");
  const stack = page.locator(".stack").first();
  await app.drag(stack, app.target("c5h"));
  await app.expectMoves(1);
  await app.drag(stack, app.target("f5h"));
  await app.drag(page.locator(".stack").last(), app.target("e8"));
  expect(await app.tokens()).toEqual(["c5h", expect.stringMatching(/[hv]$/)]);
});

test("a click that slips a little still plays", async ({ app, page }) => {
  const slip = async (target) => {
    const { x, y, width, height } = await target.boundingBox();
    await page.mouse.move(x + width / 2 - 5, y + height / 2);
    await page.mouse.down();
    await page.mouse.move(x + width / 2 + 5, y + height / 2);
    await page.mouse.up();
  };
  for (const [game, tokens] of [["quarto", ["TDRH", "c3"]], ["merels", ["c3"]], ["quoridor", ["e2"]]]) {
    await app.open(`#/${game}?seats=human,human`);
    for (const token of tokens) await slip(app.target(token));
    await app.expectMoves(tokens.length);
  }
  await app.open(`#/merels?seats=human,human&moves=${ALL_PLACED}`);
  await slip(app.button(/^c3, white/));
  await slip(app.target("c3-d3"));
  await app.expectMoves(19);
});

test("a drop on the wrong place plays no other move", async ({ app }) => {
  await app.open("#/quoridor?seats=human,human");
  await app.drag(app.button(/^e1, Player 1/), app.target("e3h"));
  await app.expectMoves(0);
  await app.open("#/quarto?seats=human,human");
  await app.drag(app.target("TDRH"), app.target("TDRF"));
  await app.button(/^Player 1’s piece/).click();
  await app.click("SLQF");
  expect(await app.tokens()).toEqual(["SLQF"]);
});

test("Quoridor is played to its end against a bot @both", async ({ app, page }) => {
  await app.hurry();
  await app.open("#/quoridor?seats=human,bot0");
  await expect(page.locator("[data-move]")).toHaveCount(131);
  for (let turn = 0; !(await app.isOver()); turn++) await app.click(turn % 2 ? "e1" : "d1");
  await expect(app.status).toContainText("Player 2 wins");
});

test("a fence is previewed under the mouse, and placed by a click", async ({ app, page }) => {
  await app.open("#/quoridor?seats=human,human");
  await app.target("e3h").hover();
  await expect(page.locator(".fence.preview")).toBeVisible();
  await app.click("e3h");
  await expect(page.getByRole("img", { name: "Player 1 has 9 fences left" })).toBeAttached();
  await app.button(/^e3v/).click();
  await expect(app.status).toContainText("would cross another");
});

test("a fence is shown by one tap and placed by a second @phone", async ({ app, page }) => {
  await app.open("#/quoridor?seats=human,human");
  await app.click("c6v", "e3h");
  await expect(page.locator(".fence.preview")).toBeVisible();
  await app.expectMoves(0);
  await page.locator(".fence.preview").tap();
  expect(await app.tokens()).toEqual(["e3h"]);
});

const SUITS = { S: "spades", C: "clubs", D: "diamonds", H: "hearts" };
const RANKS = { T: "10", J: "jack", Q: "queen", K: "king", A: "ace" };
const cardName = ([rank, suit]) => `${RANKS[rank] ?? rank} of ${SUITS[suit]}`;
const hand = (page) => page.getByRole("button", { name: / of / }).evaluateAll((all) => all.map((own) => own.ariaLabel));
const dealt = (seed, seat) => JSON.stringify(engine(`new thirteen seed=${seed}`, `view ${seat}`).view.hand).match(/[2-9TJQKA][SCDH]/g);

test("Thirteen is played to its end by selecting cards @both", async ({ app, page }) => {
  await app.hurry();
  await app.open("#/thirteen?seats=human,greedy,greedy,greedy&seed=7");
  while (!(await app.isOver())) {
    const { legal } = engine("new thirteen seed=7", ...(await app.tokens()).map((token) => `play ${token}`));
    const token = legal.find((own) => own !== "pass") ?? "pass";
    if (token !== "pass") for (const card of token.split(",")) await app.press(app.button(cardName(card)));
    await app.click(token);
  }
  await expect(page.locator(".ui-headline")).toContainText("wins");
});

test("a seed deals the same cards as on the command line", async ({ app, page }) => {
  await app.open("#/thirteen?seats=greedy,greedy,human,greedy&seed=18446744073709551615");
  expect(await hand(page)).toEqual(dealt("18446744073709551615", 2).map(cardName));
});

test("people who share a device see only their own cards, after taking it @both", async ({ app, page }) => {
  await app.open("#/thirteen?seats=human,human,human,human&seed=7");
  const { seat } = engine("new thirteen seed=7");
  expect(await hand(page)).toEqual([]);
  await app.press(app.button(`I am Player ${seat + 1}`));
  await expect.poll(() => hand(page)).toEqual(dealt(7, seat).map(cardName));
  await app.type(`3S ${dealt(7, (seat + 1) % 4)[0]} zz`);
  await expect(app.status.getByRole("alert")).toHaveText(/^Not played. First hand the device to Player \d.$/);
  await app.type("3S");
  await expect(app.button(`I am Player ${((seat + 1) % 4) + 1}`)).toBeVisible();
  expect(await hand(page)).toEqual([]);
  await app.open("#/");
  await expect(page.locator(".ui-save .card")).toHaveCount(1);
});

test("a step back under the cover shows no hand", async ({ app, page }) => {
  await app.open("#/thirteen?seats=human,human,human,human&seed=3");
  await app.press(app.button("I am Player 1"));
  await app.type("3S");
  await expect(app.button("I am Player 2")).toBeVisible();
  await app.press(app.button("Previous move"));
  await expect(app.button("I am Player 1")).toBeVisible();
  await expect(page.locator(".held .card")).toHaveCount(0);
});

test("neither the home page nor a rematch repeats a fixed deal", async ({ app, page }) => {
  await app.open("#/");
  const card = page.locator(".ui-card", { hasText: "Thirteen" }).first();
  await expect(card).toHaveAttribute("href", "#/thirteen?seats=human,greedy,greedy,greedy");
  const hands = [..."SCDH"].map((suit) => [..."3456789TJQKA2"].map((rank) => rank + suit).join(",")).join("/");
  await app.open(`#/thirteen?seats=human,human,human,human&hands=${hands}&moves=3S,4S,5S,6S,7S,8S,9S,TS,JS,QS,KS,AS+pass+pass+pass+2S`);
  await app.press(app.button("Rematch"));
  await app.expectMoves(0);
  await app.press(app.button("Share"));
  await app.press(app.button("Show the link"));
  await expect(page.getByLabel("Link to this game")).toHaveValue(/seed=\d+$/);
});

test("two deals that look the same to a seat give it the same page and address", async ({ app, page }) => {
  const [own, ...others] = [0, 1, 2, 3].map((seat) => dealt(7, seat)).sort((one) => (one.includes("3S") ? -1 : 0));
  const seen = [];
  for (const hands of [[own, ...others], [own, ...others.toReversed()]]) {
    await app.open("#/");
    await app.open(`#/thirteen?seats=human,greedy,greedy,greedy&hands=${hands.join("/")}`);
    await page.locator(".tc-active").first().waitFor();
    await expect(page).toHaveURL(/#\/thirteen$/);
    seen.push(await page.locator("body").innerHTML());
  }
  expect(seen[0]).toContain("3 of spades");
  expect(seen[1]).toBe(seen[0]);
});

for (const game of ["quarto", "quadri", "merels", "quoridor", "thirteen", "hearts"]) {
  test(`${game} fits a phone, and its layout holds still between turns @phone`, async ({ app, page }) => {
    await app.hurry();
    await app.open(`#/${game}?seats=${["thirteen", "hearts"].includes(game) ? "random,random,random,random" : "random,random"}&seed=2`);
    const layouts = new Set();
    for (let sample = 0; sample < 8; sample++) {
      const boxes = await Promise.all([".ui-stage", ".ui-tools >> nth=1"].map((part) => page.locator(part).boundingBox()));
      layouts.add(JSON.stringify(boxes));
      await page.waitForTimeout(60);
    }
    await expect(app.table).not.toHaveAttribute("data-moves", "0");
    expect(layouts.size).toBe(1);
    await expect(app.button("Share")).toBeInViewport({ ratio: 0.75 });
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);
  });
}

test("sideways, the board has the whole height, and its tools are beside it @phone", async ({ app, page }) => {
  await page.setViewportSize({ width: 640, height: 360 });
  await app.open("#/merels?seats=human,human");
  expect((await page.locator(".ui-stage").boundingBox()).height).toBeGreaterThan(340);
  await expect(app.button("Share")).toBeInViewport({ ratio: 1 });
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(640);
});

test("a swipe on the board scrolls the page, but one from a pawn drags it @phone", async ({ app, page, context }) => {
  await app.open("#/quoridor?seats=human,human");
  const screen = await context.newCDPSession(page);
  const swipeUp = async (from, pixels) => {
    const { x, y, width, height } = await from.boundingBox();
    const at = (step) => [{ x: x + width / 2, y: y + height / 2 - (pixels * step) / 8 }];
    for (let step = 0; step <= 8; step++) await screen.send("Input.dispatchTouchEvent", { type: step ? "touchMove" : "touchStart", touchPoints: at(step) });
    await screen.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
  };
  const pawn = app.button(/^e1, Player 1/);
  await swipeUp(pawn, (await pawn.boundingBox()).y - (await app.target("e2").boundingBox()).y);
  await app.expectMoves(1);
  await swipeUp(app.button("c3"), 120);
  await expect.poll(() => page.evaluate(() => scrollY)).toBeGreaterThan(50);
  await app.expectMoves(1);
});
