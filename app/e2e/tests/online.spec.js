import { test as base } from "@playwright/test";

import { Line, host } from "../support/host.js";
import { App, QUARTO_WIN, expect, test as onStaticSite } from "./app.js";

/** `person()` gives a browser of its own, on a line of its own. */
const test = base.extend({
  server: [
    // eslint-disable-next-line no-empty-pattern
    async ({}, use) => {
      const server = await host();
      await use(server);
      await server.close();
    },
    { scope: "worker" },
  ],
  person: async ({ browser, server, hasTouch }, use) => {
    const [people, crashes] = [[], []];
    await use(async () => {
      const [context, line] = [await browser.newContext(), new Line(server.port)];
      context.on("weberror", (error) => crashes.push(String(error.error())));
      people.push(Object.assign(new App(await context.newPage(), await line.open(), hasTouch), { context, line }));
      return people.at(-1);
    });
    for (const { context, line } of people) await context.close().then(() => line.cut(), line.server.close());
    expect(crashes).toEqual([]);
  },
});

async function openTable(app, game, choose = async () => {}) {
  await app.open(`#/${game}?seats=human,human`);
  await app.press(app.button("Play a friend"));
  await app.page.getByLabel("Your name").fill("Maker");
  await choose(app.page);
  await app.press(app.button("Get the link"));
  await expect(app.page.getByRole("img", { name: /QR code/ })).toBeVisible();
  return (await app.page.getByLabel("Link to this table").inputValue()).replace(app.url, "");
}

async function join(app, table, name = "Friend") {
  await app.open(table);
  await app.page.getByLabel("Your name").fill(name);
  await app.press(app.button("Join the game"));
  await expect(app.page.locator(".ui-invitation")).toHaveCount(0);
}

async function pair(person, game, choose) {
  const [maker, friend] = [await person(), await person()];
  const table = await openTable(maker, game, choose);
  await join(friend, table);
  return [maker, friend, table];
}

onStaticSite("a site with no host offers no online play", async ({ app, page }) => {
  await app.open("#/merels");
  await expect(app.button("Rules")).toBeVisible();
  await expect(app.button("Play a friend")).toHaveCount(0);
  await page.goto(`${app.url}#/table/abc`);
  await expect(page.getByRole("alert")).toHaveText("This site has no online play.");
});

test("two people play a whole game, though one loses the line with a move on its way @both", async ({ person }) => {
  const [maker, friend] = await pair(person, "quarto");
  await expect(friend.page).toHaveTitle(/^Your turn/);
  await expect(friend.button("Hint")).toHaveCount(0);
  await friend.click("TDRH");
  await maker.expectMoves(1);

  // The move reaches the host, and its answer never comes back.
  maker.line.isDeaf = true;
  await maker.click("a1");
  await maker.expectMoves(2);
  await friend.expectMoves(2);
  maker.line.cut();
  await expect(maker.page.getByText("The connection is lost")).toBeVisible();
  await expect(friend.page.getByRole("img", { name: "away" })).toBeVisible();
  maker.line.mend();
  await maker.click("TDRF");

  // This one is made with no line at all.
  await friend.expectMoves(3);
  friend.line.cut();
  await friend.click("b1");
  await friend.expectMoves(4);
  friend.line.mend();
  await friend.click("TDQH");
  await maker.click("c1", "TDQF");
  await friend.click("d1");
  await expect(friend.status).toContainText("You win");
  await expect(maker.status).toContainText("Friend wins");
  expect([await maker.tokens(), await friend.tokens()]).toEqual([QUARTO_WIN, QUARTO_WIN]);

  await maker.press(maker.button("Rematch"));
  await friend.press(friend.button("Accept"));
  await expect(maker.status).toContainText("Your turn");
  await friend.expectMoves(0);
  await friend.page.goBack();
  await friend.press(friend.button("Review"));
  await expect(friend.page).toHaveURL(/#\/quarto\?.*moves=TDRH\+a1.*\+d1$/);
});

test("a takeback, a step back, the chat and a draw, with an onlooker", async ({ person }) => {
  const [maker, friend, table] = await pair(person, "merels");
  const onlooker = await person();
  await onlooker.open(table);
  await maker.click("a1");
  await friend.click("a4");
  await onlooker.expectMoves(2);
  await expect(onlooker.page.locator("[data-move]")).toHaveCount(0);
  await onlooker.button("Previous move").click();
  await onlooker.expectMoves(1);
  await onlooker.button("Back to the game").click();
  await maker.type("a4");
  await expect(maker.status).toContainText("taken");
  await expect(maker.page.locator(".tc-refused")).toContainText("point_free");
  await friend.button("Take back").click();
  await maker.button("Accept").click();
  await onlooker.expectMoves(1);

  await friend.page.getByLabel("Chat message").fill("<b>oops</b>");
  await friend.page.keyboard.press("Enter");
  await maker.page.reload();
  await expect(maker.page.locator(".ui-chat li")).toHaveText(["Friend <b>oops</b>"]);
  await maker.button("Mute").click();
  await expect(maker.page.locator(".ui-chat li")).toHaveCount(0);

  await friend.button("Offer a draw").click();
  await maker.button("Accept").click();
  await expect(onlooker.status).toContainText("A draw was agreed.");
});

test("the lobby lists a table, the home page says whose turn it is, and another device goes on", async ({ person }) => {
  const [maker, friend, phone] = [await person(), await person(), await person()];
  const table = await openTable(maker, "quoridor", (page) => page.getByLabel("Show it in the lobby").check());
  await friend.open("#/");
  await expect(friend.page.locator(`a[href="${table}"]`)).toContainText("1 open seat");
  await join(friend, table);
  await maker.button("Settings").click();
  await maker.button("Go on from another device").click();
  await phone.page.goto((await maker.page.getByLabel("Link for your other device").inputValue()).replace(maker.url, phone.url));
  await phone.button("Play on here").click();
  await expect(phone.page).toHaveTitle(/^\(1\) Your turn/);
  await phone.page.locator(`a[href="${table}"]`).click();
  await phone.click("e2");
  await friend.expectMoves(1);
});

test("a flag falls on the host's clock", async ({ person }) => {
  const choose = async (page) => {
    await page.getByLabel("Clock", { exact: true }).selectOption("…");
    await page.getByLabel("Clock: your own").fill("2s");
  };
  const [maker, friend] = await pair(person, "merels", choose);
  await maker.click("a1");
  await friend.click("a4");
  await expect(friend.status).toContainText("Maker ran out of time.");
});

test("a bot takes the seat of a friend who does not come", async ({ person }) => {
  const maker = await person();
  await openTable(maker, "merels");
  await maker.button("Give a seat to a bot").click();
  await maker.type("d2");
  await maker.expectMoves(2);
});
