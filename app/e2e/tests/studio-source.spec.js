import { expect, test } from "./app.js";
import { LAMP, box, edit, enter, text } from "./studio.js";

const SOURCE = `import { createMachine, sendParent, setup } from "xstate";
enum Step { Busy = "busy" }
const cook = createMachine({ id: "cook", initial: "stirring", states: {
  stirring: { on: { TASTE: { target: "ready", actions: sendParent({ type: "SERVE" }) } } },
  ready: {},
} });
export const kitchen = setup({ actors: { cook } }).createMachine({ id: "kitchen", initial: Step.Busy, states: {
  [Step.Busy]: { invoke: { id: "anna", src: "cook" }, on: { SERVE: "served" } },
  served: { type: "final" },
} });`;

test.beforeEach(enter);

test("source code is drawn, its reader is fetched only then, and its errors are at their lines", async ({ context, page }) => {
  const fetched = [];
  context.on("request", (request) => request.url().includes("/reader") && fetched.push(request.url()));
  await text(page).fill(LAMP);
  await expect(box(page, "Off")).toBeVisible();
  expect(fetched).toEqual([]);
  expect(await page.evaluate(async () => (await fetch("offline.js")).text())).not.toContain("/reader");
  await text(page).fill(SOURCE);
  await expect(box(page, "busy", ".tc-active")).toBeVisible();
  expect(fetched).not.toEqual([]);
  await edit(page, 'SERVE: "served"', "SERVE: next()");
  await expect(page.locator(".studio-problems")).toContainText(/error at 8:.*made by a call/);
});

test("a child is stepped into, and what it sends reaches its parent", async ({ app, page }) => {
  await text(page).fill(SOURCE);
  await app.press(app.button("Step into anna"));
  await expect(box(page, "stirring", ".tc-active")).toBeVisible();
  await app.press(app.button("TASTE"));
  await expect(box(page, "served", ".tc-active")).toBeVisible();
  await expect(page.locator(".studio-log")).toContainText("anna: TASTE");
});
