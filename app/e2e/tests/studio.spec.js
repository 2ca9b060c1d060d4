import { readFileSync } from "node:fs";

import { AxeBuilder } from "@axe-core/playwright";

import { QUARTO_WIN, expect, test, turnchart } from "./app.js";
import { DOOR, LAMP, box, chip, drop, edit, enter, text } from "./studio.js";

const SCXML = '<scxml xmlns="http://www.w3.org/2005/07/scxml" version="1.0" initial="red"><state id="red"><transition event="go" target="green"/></state><final id="green"/></scxml>';

test.beforeEach(enter);

test("the diagram follows the text, and an error is marked at its line over the last good one @both", async ({ page }) => {
  await text(page).fill(LAMP);
  await expect(box(page, "Off", ".tc-active")).toBeVisible();
  await edit(page, 'target: "Off"', 'target: "Of"');
  await expect(page.locator(".studio-problems")).toContainText(/error at 3:.*Of.*Off/);
  await expect(page.locator("pre > div").nth(2)).toHaveClass("error");
  await expect(box(page, "On")).toBeVisible();
  expect(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth)).toBe(true);
});

test("XState JSON is pasted, SCXML is opened, and RON is dropped", async ({ app, page }) => {
  await text(page).fill(DOOR);
  await expect(box(page, "shut")).toBeVisible();
  await app.button("Open").click();
  await page.locator("input[type=file]").setInputFiles({ name: "light.scxml", mimeType: "text/xml", buffer: Buffer.from(`\ufeff${SCXML}`, "utf16le") });
  await expect(box(page, "green")).toBeVisible();
  await drop(page, "lamp.ron", LAMP);
  await expect(box(page, "Off")).toBeVisible();
  await app.button("Open").click();
  await app.button(/^door, 1 line/).click();
  await expect(text(page)).toHaveValue(DOOR);
});

test("a chart is simulated: events, guards, time, invocations and the way back @both", async ({ app, page }) => {
  const isIn = (path) => expect(box(page, path, ".tc-active")).toBeAttached();
  await page.getByLabel("in_pool").uncheck();
  await app.press(app.button("Select"));
  await expect(page.locator(".tc-refused")).toContainText("in_pool");
  await page.getByLabel("in_pool").check();
  await page.getByLabel("bot_to_act").check();
  await app.press(app.button("Select"));
  await isIn("Playing.Place.AiTurn.Pausing");
  await app.press(app.button("Wait 500 ms in Pausing"));
  await app.press(app.button("Fail bot"));
  await isIn("Playing.Place.AiTurn.Failed");
  await app.press(app.button("Step back"));
  await isIn("Playing.Place.AiTurn.Thinking");
  await page.getByLabel("line_made").check();
  await chip(page, "square_free").dispatchEvent("click");
  await isIn("End.Won");
});

test("every format is downloaded, as the command writes it", async ({ app, page }) => {
  await app.button("Download").click();
  const download = async (name) => {
    const [file] = await Promise.all([page.waitForEvent("download"), app.button(name).click()]);
    return readFileSync(await file.path());
  };
  for (const [name, format] of Object.entries({ SVG: "svg", RON: "ron", "XState JSON": "xstate", SCXML: "scxml", Mermaid: "mermaid", DOT: "dot" })) {
    expect((await download(name)).toString()).toBe(turnchart(["export", "quarto", "--to", format]));
  }
  const png = await download("PNG");
  expect([png.subarray(1, 4).toString(), png.readUInt32BE(16) > 800, png.length > 20_000]).toEqual(["PNG", true, true]);
});

test("the draft survives a reload, and a link carries a chart without destroying it", async ({ app, page }) => {
  await text(page).fill(LAMP);
  await app.button("Share").click();
  const link = await page.getByLabel("Link to this chart").inputValue();
  await page.keyboard.press("Escape");
  await text(page).fill(DOOR);
  await page.reload();
  await expect(text(page)).toHaveValue(DOOR);
  await page.goto(link);
  await expect(text(page)).toHaveValue(LAMP);
  await app.button("Open").click();
  await expect(app.button(/^door/)).toBeVisible();
  await page.goto(link.slice(0, -20));
  await expect(page.getByRole("alert").first()).toContainText("cut short");
});

test("names that look like markup stay text, and an endless chart is reported", async ({ page }) => {
  const name = "<img src=x onerror=alert(1)>";
  await text(page).fill(JSON.stringify({ id: name, initial: name, states: { [name]: { description: "</style><script>alert(1)</script>", on: { [name]: name } } } }));
  await expect(page.locator(".tc-chart")).toContainText("onerror");
  await expect(page.locator(".studio img, .studio script")).toHaveCount(0);
  await text(page).fill('{"initial": "a", "states": {"a": {"always": "b"}, "b": {"always": "a"}}}');
  await expect(page.locator(".studio-simulator > .ui-alert")).toContainText(/a.*b/);
});

test("a shipped game follows the edited chart at once", async ({ app, page }) => {
  await app.button("Play").click();
  await app.click(...QUARTO_WIN);
  await app.expectState("End.Won");
  await edit(page, /\(guard: "line_made".*\n/, "");
  await app.expectState("Playing.SelectPiece.HumanTurn");
  await app.expectMoves(8);
  await app.button("New game").click();
  await page.getByRole("combobox", { name: "Player 1" }).selectOption("casual");
  await app.button("Play on with these players").click();
  await app.click("SLQF");
  await app.expectMoves(11);
  await expect(page.locator(".ui-chart .tc-chart")).not.toContainText("line_made");
});

test("a name that the game lacks is an error that lists those it has", async ({ app, page }) => {
  await app.button("Play").click();
  await edit(page, /board_full/g, "table_full");
  await expect(page.locator(".studio-play")).toContainText(/no guard `table_full`; it has .*board_full/);
});

test("leaving the studio and coming back keeps the draft, and leaves nothing behind", async ({ app, page }) => {
  await text(page).fill(LAMP);
  await page.getByRole("link", { name: "Merels" }).click();
  await app.expectMoves(0);
  await expect(text(page)).toHaveCount(0);
  await page.goBack();
  await expect(text(page)).toHaveValue(LAMP);
});

test("a guard's switch shows what it is set to, after another panel too", async ({ app, page }) => {
  await page.getByLabel("in_pool").uncheck();
  await page.getByLabel("line_made").check();
  await app.button("Play").click();
  await app.button("Simulate").click();
  await expect(page.getByLabel("in_pool")).not.toBeChecked();
  await expect(page.getByLabel("line_made")).toBeChecked();
  await app.button("Open").click();
  await app.button("Quarto").click();
  await expect(page.getByLabel("in_pool")).toBeChecked();
});

test("another chart starts afresh and in sight, but an edit keeps the steps", async ({ app, page }) => {
  await text(page).fill(LAMP);
  await app.button("Flip").click();
  await edit(page, '"On",', '"On", tags: ["lit"],');
  await expect(page.locator(".tc-active", { hasText: "#lit" })).toBeVisible();
  for (let step = 0; step < 5; step++) await app.button("Zoom in").click();
  await text(page).fill(LAMP.replace("Lamp", "Torch"));
  await expect(box(page, "Off", ".tc-active")).toBeInViewport({ ratio: 1 });
  await expect(box(page, "On")).toBeInViewport({ ratio: 1 });
});

test("a pan that starts on an event's label does not send it", async ({ app, page }) => {
  await app.button("Select").waitFor();
  const { x, y } = await chip(page, "in_pool").boundingBox();
  await page.mouse.move(x + 4, y + 4);
  await page.mouse.down();
  await page.mouse.move(x + 16, y + 4, { steps: 3 });
  await page.mouse.up();
  await expect(app.button("Step back")).toBeDisabled();
  await chip(page, "in_pool").click({ position: { x: 3, y: 3 } });
  await expect(app.button("Step back")).toBeEnabled();
});

test("a wildcard can be sent an event that it matches", async ({ app, page }) => {
  await text(page).fill('{"initial": "a", "states": {"a": {"on": {"move.*": "b", "*": "c"}}, "b": {"on": {"*": "c"}}, "c": {}}}');
  await app.button("move.(any other)").click();
  await expect(box(page, "b", ".tc-active")).toBeVisible();
  await app.button("(any other)").click();
  await expect(box(page, "c", ".tc-active")).toBeVisible();
});

test("a missing comma or bracket is named where it belongs", async ({ page }) => {
  await text(page).fill(LAMP.replace('"On")]),', '"On")])'));
  await expect(page.locator(".studio-problems")).toContainText(/error at 2:.*a comma is missing/);
  await text(page).fill(LAMP.replace('"On")]),', '"On")),'));
  await expect(page.locator(".studio-problems")).toContainText(/error at 2:23: this `\[` is not closed/);
});

test("a PNG of a chart past the canvas's limit is drawn smaller, and says so", async ({ app, page }) => {
  const description = "line\n".repeat(3_000);
  await text(page).fill(JSON.stringify({ initial: "a", states: { a: { description } } }));
  await box(page, "a").waitFor();
  await app.button("Download").click();
  const [file] = await Promise.all([page.waitForEvent("download"), app.button("PNG").click()]);
  const png = readFileSync(await file.path());
  expect([png.readUInt32BE(20) <= 8_192, png.length > 2_000]).toEqual([true, true]);
  await expect(page.getByRole("dialog")).toContainText("The SVG has all its detail");
});

test("moves that were stepped back over outlast an edit", async ({ app, page }) => {
  await app.button("Play").click();
  await app.click("TDRH", "a1", "SLQF");
  await app.button("Undo").click();
  await edit(page, "Put the piece", "Set the piece");
  await expect(page.locator(".ui-chart .tc-chart")).toContainText("Set the piece");
  await app.expectMoves(2);
  await app.button("Redo").click();
  await app.expectMoves(3);
});

test("in Play, the link holds the edited chart and the game on it", async ({ app, page, browser }) => {
  await app.button("Play").click();
  await edit(page, /\(guard: "line_made".*\n/, "");
  await expect(page.locator(".ui-chart .tc-chart")).not.toContainText("line_made");
  await app.click(...QUARTO_WIN, "SLQF");
  await app.button("Share").first().click();
  const link = await page.getByLabel(/^Link to this/).inputValue();
  const friend = await browser.newPage({ serviceWorkers: "block" });
  await friend.goto(link);
  await expect(friend.locator("[data-moves]")).toHaveAttribute("data-moves", "9");
  await friend.close();
});

test("a game that cannot go on says so, until the chart is mended", async ({ app, page }) => {
  await app.button("Play").click();
  await edit(page, '(target: "SelectPiece"),', "/* on */");
  await expect(page.locator(".ui-chart .tc-chart")).not.toContainText("3. always");
  await app.click("TDRH", "a1");
  await expect(page.locator(".studio-play")).toContainText(/cannot go on.*Playing › Check/);
  await edit(page, "/* on */", '(target: "SelectPiece"),');
  await expect(page.locator(".studio-play")).not.toContainText("cannot go on");
});

test("a guard that is taken from a move is told of, since the candidates may hide its loss", async ({ app, page }) => {
  await app.button("Play").click();
  await edit(page, 'guard: "square_free", ', "");
  await expect(page.locator(".studio-play")).toContainText("Place no longer asks square_free");
});

test("axe finds nothing in the studio in any theme", async ({ app, page }) => {
  test.slow();
  await edit(page, '"Check")', '"Chek")');
  await expect(page.locator("pre > .error")).toBeAttached();
  for (const theme of ["", "future", "contrast"]) {
    await app.button("Settings").click();
    await page.getByLabel("Theme").selectOption(theme);
    await page.keyboard.press("Escape");
    for (const colorScheme of ["light", "dark"]) {
      await page.emulateMedia({ colorScheme });
      const { violations } = await new AxeBuilder({ page }).options({ resultTypes: ["violations"] }).analyze();
      expect(violations.map(({ id, nodes }) => `${id}: ${nodes[0].html} ${nodes[0].failureSummary}`)).toEqual([]);
    }
  }
});
