import { App, expect, test } from "./app.js";
import { DOOR, LAMP, box, drop, edit, enter, text } from "./studio.js";

const drafts = (page) => page.locator(".studio-drafts b");

test.beforeEach(enter);

test("a draft that is pasted over is among the earlier ones, by its name and its states", async ({ app, page }) => {
  await text(page).fill(LAMP);
  await text(page).fill(DOOR);
  await page.reload();
  await app.button("Open").click();
  await app.button(/^Lamp, 3 lines .* Off, On$/).click();
  await expect(text(page)).toHaveValue(LAMP);
});

test("many lines that are entered at once are one step of undo", async ({ app, page }) => {
  await text(page).fill(DOOR);
  await text(page).fill(LAMP);
  await app.button("Undo edit").click();
  await expect(text(page)).toHaveValue(DOOR);
});

test("a saved game that is dropped on the editor leaves the draft alone", async ({ page }) => {
  await text(page).fill(LAMP);
  await drop(page, "won.ron", '// A win\nReplay(format: 1, game: "quarto", steps: [])');
  await expect(page.getByRole("alert").first()).toContainText("won.ron is a saved game");
  await expect(text(page)).toHaveValue(LAMP);
});

test("two tabs that edit one draft keep one each, however long they type", async ({ app, page, context }) => {
  await text(page).fill(DOOR);
  await text(page).fill(LAMP);
  const other = new App(await context.newPage(), app.url);
  await other.open("#/studio");
  await expect(text(other.page)).toHaveValue(LAMP);
  for (const own of [page, other.page]) await text(own).press("Control+End");
  for (let turn = 0; turn < 22; turn++) {
    await page.keyboard.type(" ");
    await other.page.keyboard.type("\n");
  }
  for (const own of [page, other.page]) await own.reload();
  await expect(text(page)).toHaveValue(LAMP + " ".repeat(22));
  await expect(text(other.page)).toHaveValue(LAMP + "\n".repeat(22));
  await app.button("Open").click();
  await expect(drafts(page)).toHaveText([/^Lamp/, /^door/]);
});

test("the repair of a damaged link outlasts a reload", async ({ app, page }) => {
  await text(page).fill(LAMP);
  await app.button("Share").click();
  await page.goto((await page.getByLabel("Link to this chart").inputValue()).slice(0, -8));
  await expect(page.getByRole("alert").first()).toContainText("cut short");
  await text(page).fill(LAMP.replace("Lamp", "Mended"));
  await page.reload();
  await expect(text(page)).toHaveValue(/Mended/);
});

test("the first release's drafts open, and one that is deleted can be had back", async ({ app, page }) => {
  await page.evaluate(([lamp, door]) => {
    localStorage.setItem("turnchart.studio.draft", lamp);
    localStorage.setItem("turnchart.studio.earlier", JSON.stringify([door, "Chart("]));
  }, [LAMP, DOOR]);
  await page.reload();
  await expect(text(page)).toHaveValue(LAMP);
  await app.button("Open").click();
  await app.button(/^Delete door/).click();
  await app.button(/^Delete A draft with errors/).click();
  await app.button("Keep it").first().click();
  await page.reload();
  await app.button("Open").click();
  await expect(drafts(page)).toHaveText([/^door/]);
});

test("with storage full, it says so, and a draft that was left is still under Open", async ({ app, page }) => {
  await page.evaluate(() => (Storage.prototype.setItem = () => { throw new DOMException("full", "QuotaExceededError"); }));
  await text(page).fill(LAMP);
  await edit(page, LAMP, DOOR);
  await expect(page.getByRole("alert").first()).toContainText("not being saved");
  await app.button("Open").click();
  await app.button(/^Lamp/).click();
  await expect(box(page, "Off")).toBeVisible();
});

test("a double tap that closes a dialog does not reach what lies beneath @both", async ({ app, page }) => {
  await app.press(app.button("Open"));
  const { x, y } = await app.button("Merels").boundingBox();
  await page.evaluate(() => document.querySelector(".studio").addEventListener("click", () => (window.clicks = (window.clicks ?? 0) + 1), true));
  await (app.isTouch ? Promise.all([1, 2].map(() => page.touchscreen.tap(x + 9, y + 9))) : page.mouse.dblclick(x + 9, y + 9));
  await expect(text(page)).toHaveValue(/"Merels"/);
  expect(await page.evaluate(() => window.clicks)).toBe(1);
});
