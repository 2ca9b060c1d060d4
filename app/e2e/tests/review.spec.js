import { QUARTO_WIN, expect, test } from "./app.js";

test("a review marks the move that lost, and trying again from there keeps both games @both", async ({ app, page }) => {
  await app.open(`#/quarto?seats=human,human&moves=${QUARTO_WIN.join("+")}`);
  await app.press(app.button("Review the game"));
  const review = page.getByRole("region", { name: "Review" });
  await expect(review.getByRole("status")).toContainText("as the master saw them");
  await expect(app.button("Try again from here")).toBeDisabled();
  await app.press(review.getByRole("button", { name: /7\. TDQF/ }));
  await app.expectMoves(6);
  await app.press(app.button("Try again from here"));
  await expect(review).toHaveCount(0);
  await app.type("SLQF");
  await app.expectMoves(7);
  await app.open("#/");
  await expect(page.locator(".ui-saves li")).toHaveCount(2);
});

test("a game with secrets is reviewed from one seat", async ({ app, page }) => {
  await app.hurry();
  await app.open("#/thirteen?seats=greedy,random&seed=5");
  await app.button("Review the game").click({ timeout: 60_000 });
  const review = page.getByRole("region", { name: "Review" });
  await expect(review.getByRole("status")).toContainText("as the master saw them", { timeout: 60_000 });
  expect((await review.locator("polyline").getAttribute("points")).trim().split(" ").length).toBeGreaterThan(3);
});
