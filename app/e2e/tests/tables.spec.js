// The boards for more or fewer seats than two.

import { expect, test } from "./app.js";

test("a hand of Hearts is passed and played to its score by tapping cards @both", async ({ app, page }) => {
  await app.hurry();
  await app.open("#/hearts?seats=human,careful,careful,careful&seed=7&until=hand");
  for (const card of ["queen of clubs", "jack of hearts", "queen of hearts"]) await app.press(app.button(card));
  await app.click("QC,JH,QH");
  await expect(app.button(/passed to you/)).toHaveCount(3);
  while (!(await app.isOver())) {
    const held = await page.locator(".hearts .held").count();
    await page.locator(".hearts .held [data-move]").last().click();
    await expect(page.locator(".hearts .held")).toHaveCount(held - 1);
  }
  await app.expectMoves(56);
  await expect(page.locator(".hearts .taker .card")).toHaveCount(1);
  await expect(page.locator(".hearts .beaten .card")).toHaveCount(3);
});

test("one person's pass is not left selected for the next", async ({ app, page }) => {
  await app.open("#/hearts?seats=human,human,careful,careful&seed=7");
  await expect(async () => {
    await app.button("I am Player 1").click({ timeout: 1000 });
    await expect(app.button("queen of clubs")).toBeVisible({ timeout: 1000 });
  }).toPass();
  for (const card of ["queen of clubs", "jack of hearts", "queen of hearts"]) await app.press(app.button(card));
  await app.click("QC,JH,QH");
  await expect(page.locator(".hearts .key text")).toHaveText("Pick 3");
});

test("a Quoridor seat with no move passes with a button", async ({ app }) => {
  await app.open("#/quoridor?seats=human,human,human,human&position=e1,f1,d5,g1/0,5,5,5/d1v,e1h,a8h,c8h,g8h/0");
  await app.click("pass");
  await app.expectMoves(1);
  await expect(app.button("Pass")).toBeHidden();
});

test("the focus stays with a Quoridor pawn that is moved by keyboard", async ({ app, page }) => {
  await app.hurry();
  await app.open("#/quoridor?seats=human,bot0,bot0,bot0");
  await app.target("e2").focus();
  await page.keyboard.press("Enter");
  await app.expectMoves(4);
  await expect(app.button(/^e2, Player 1/)).toBeFocused();
});

test("Thirteen seats two, and an undo clears the selection", async ({ app, page }) => {
  await app.hurry();
  await app.open("#/thirteen?seats=human,greedy&seed=7");
  await expect(page.locator(".thirteen .plate")).toHaveCount(2);
  await app.isOver();
  await app.type("pass");
  await app.isOver();
  await page.locator(".held [role=button].legal").first().click();
  await expect(page.locator(".held [aria-pressed=true]")).toHaveCount(1);
  await app.press(app.button("Undo"));
  await expect(page.locator(".held [aria-pressed=true]")).toHaveCount(0);
});
