import { AxeBuilder } from "@axe-core/playwright";

import { expect, test } from "./app.js";
import { DOOR, LAMP, box, chip, edit, enter, text } from "./studio.js";

const NIM = `Chart(
    format: 1,
    id: "Nim",
    events: { "Take": "Count" },
    guards: { "enough": "Count", "none_left": "" },
    actions: { "take": "Count" },
    states: [
        State(
            id: "Choosing",
            include: "turn.ron",
            on: [(event: "Take", guard: "enough", actions: ["take"], target: "Check")],
        ),
        State(
            id: "Check",
            always: [(guard: "none_left", target: "Won"), (target: "Choosing")],
        ),
        State(id: "Won", kind: Final),
    ],
)
`;

const field = (page, label) => page.locator(".studio-form").getByLabel(label, { exact: true });
const heading = (page) => page.locator(".studio-form h2");
const ready = (page) => page.locator(".studio-canvas[data-ready]").waitFor();

async function set(page, label, value) {
  await field(page, label).fill(value);
  await field(page, label).press("Enter");
}

/** A point near the top of a shape, or in the empty corner of the diagram. */
async function point(page, shape) {
  await ready(page);
  await page.locator(".studio-canvas").scrollIntoViewIfNeeded();
  const { x, y, width } = await (shape ?? page.locator(".studio-canvas")).boundingBox();
  return shape ? { x: x + width * 0.6, y: y + 5 } : { x: x + 6, y: y + 6 };
}

async function choose({ page, isTouch }, shape) {
  const { x, y } = await point(page, shape);
  await (isTouch ? page.touchscreen.tap(x, y) : page.mouse.click(x, y));
}

async function drag({ page, isTouch }, from, to) {
  const [start, end] = [await point(page, from), await point(page, to)];
  if (isTouch) {
    const session = await page.context().newCDPSession(page);
    const touch = (type, ...touchPoints) => session.send("Input.dispatchTouchEvent", { type, touchPoints });
    await touch("touchStart", start);
    await touch("touchMove", end);
    // A finger that does not rest is a fling, and the next tap only stops that.
    await page.waitForTimeout(200);
    await touch("touchMove", { ...end, x: end.x + 1 });
    return touch("touchEnd");
  }
  await page.mouse.move(start.x, start.y);
  await page.mouse.down();
  await page.mouse.move(end.x, end.y, { steps: 3 });
  await page.mouse.up();
}

test.beforeEach(enter);

test("a game's chart is drawn from nothing, and undone to nothing @both", async ({ app, page }) => {
  await app.press(app.button("New"));
  await box(page, "Start").waitFor();
  const blank = await text(page).inputValue();
  await set(page, "The chart’s name", "Nim");
  await choose(app, box(page, "Start"));
  await set(page, "Name", "Choosing");
  await drag(app, box(page, "Choosing"));
  await expect(field(page, "Name")).toHaveValue("State1");
  await set(page, "Name", "Check");
  await drag(app, box(page, "Check"));
  await expect(field(page, "Name")).toHaveValue("State1");
  await set(page, "Name", "Won");
  await field(page, "Kind").selectOption("Final");
  await choose(app, chip(page, "Event1"));
  await set(page, "Event", "Take");
  await set(page, "It carries", "Count");
  await set(page, "Guard", "enough");
  await set(page, "Actions", "take");
  await choose(app, chip(page, "Event2"));
  await field(page, "When").selectOption("Always");
  await set(page, "Guard", "none_left");
  await drag(app, box(page, "Check"), box(page, "Choosing"));
  await expect(field(page, "Event")).toBeFocused();
  await field(page, "When").selectOption("Always");
  await choose(app, box(page, "Choosing"));
  await field(page, "Who moves here").selectOption("One player");
  await expect(text(page)).toHaveValue(NIM);
  await expect(page.locator(".studio-problems")).toHaveText("No problems.");
  expect(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth)).toBe(true);
  while (await app.button("Undo edit").isEnabled()) await app.press(app.button("Undo edit"));
  await expect(text(page)).toHaveValue(blank);
});

test("the keyboard alone chooses, adds, names and deletes", async ({ app, page }) => {
  await app.button("New").click();
  await box(page, "Start").waitFor();
  await page.locator(".studio-canvas").focus();
  const name = async (key, label, words) => {
    await page.keyboard.press(key);
    await expect(field(page, label)).toBeFocused();
    await page.keyboard.type(`${words}\n`);
    await page.keyboard.press("Escape");
  };
  await name("s", "Name", "End");
  await page.keyboard.press("ArrowUp");
  await name("t", "Event", "Go");
  await expect(text(page)).toHaveValue(/id: "Start", on: \[\(event: "Go", target: "End"\)\]/);
  await page.keyboard.press("ArrowDown");
  await page.keyboard.press("Delete");
  await expect(text(page)).not.toHaveValue(/Go|End/);
  await page.keyboard.press("Control+z");
  await expect(chip(page, "Go")).toBeVisible();
});

test("an edit on the diagram and typing share one undo, and a refused edit changes nothing", async ({ app, page }) => {
  const quarto = await text(page).inputValue();
  await app.button("Edit").click();
  await choose(app, box(page, "End"));
  await field(page, "Name").fill("Over");
  await choose(app, box(page, "End.Won"));
  await expect(heading(page)).toHaveText("Won");
  await field(page, "Inside").selectOption("Over.Drawn");
  await expect(page.locator(".studio-form .ui-alert")).toContainText("cannot hold states");
  await expect(field(page, "Inside").locator(":checked")).toHaveText("Over");
  await text(page).press("Control+End");
  await page.keyboard.type("// note");
  await expect(text(page)).toHaveValue(`${quarto.replaceAll("End", "Over")}// note`);
  await page.keyboard.press("Control+z");
  await expect(text(page)).toHaveValue(/\/\/$/);
  for (let step = 0; step < 3; step++) await page.keyboard.press("Control+z");
  await expect(text(page)).toHaveValue(quarto);
});

test("a state is dragged into another with Shift, and an arrow to another target", async ({ app, page }) => {
  await app.button("Edit").click();
  await drag(app, chip(page, "board_full"), box(page, "End.Won"));
  await expect(text(page)).toHaveValue(/"board_full", target: "#Quarto.End.Won"/);
  await page.keyboard.down("Shift");
  await drag(app, box(page, "End.Won"), box(page, "Playing"));
  await expect(box(page, "Playing.Won")).toBeVisible();
  await expect(text(page)).toHaveValue(/"board_full", target: "#Quarto.Playing.Won"/);
});

test("choosing in the diagram shows the line, and the caret chooses in the diagram", async ({ app, page }) => {
  await app.button("Edit").click();
  await choose(app, chip(page, "board_full"));
  const line = page.locator("pre > div", { hasText: 'guard: "board_full"' });
  await expect(page.locator(".studio-code mark")).toBeInViewport();
  expect((await page.locator(".studio-code mark").boundingBox()).y).toBe((await line.boundingBox()).y);
  await page.locator("pre span", { hasText: "Put the piece" }).click({ force: true });
  await expect(box(page, "Playing.Place", ".tc-chosen")).toBeVisible();
});

test("a state that is being looked at stays where it is through an edit", async ({ app, page }) => {
  await text(page).fill(LAMP);
  await app.button("Edit").click();
  await box(page, "On").waitFor();
  await app.button("Zoom out").click();
  const places = () => Promise.all(["Off", "On"].map((path) => box(page, path).boundingBox()));
  const before = await places();
  await edit(page, 'id: "Lamp",', 'id: "Lamp", description: "One\\ntwo\\nthree",');
  await expect(page.locator(".tc-chart")).toContainText("three");
  (await places()).forEach(({ y }, index) => expect(Math.abs(y - before[index].y)).toBeLessThan(2));
});

test("a name is completed as it is typed", async ({ page }) => {
  await text(page).evaluate((area) => {
    const at = area.value.indexOf('"Check")') + 1;
    area.focus();
    area.setSelectionRange(at, at + 5);
  });
  await page.keyboard.type("Dra");
  await expect(page.getByRole("option")).toHaveText(["#Quarto.End.Drawn"]);
  await page.keyboard.press("Enter");
  await expect(text(page)).toHaveValue(/\["put_piece"\], target: "#Quarto.End.Drawn"\)/);
});

test("another format is converted first, and its own text is kept", async ({ app, page }) => {
  await text(page).fill(DOOR);
  await app.button("Edit").click();
  await app.button("Convert to RON").click();
  await expect(field(page, "The chart’s name")).toHaveValue("door");
  await app.button("Open").click();
  await app.button(/^door, 1 line/).click();
  await expect(text(page)).toHaveValue(DOOR);
});

test("axe finds nothing in the forms", async ({ app, page }) => {
  await app.button("Edit").click();
  for (const shape of [box(page, "End.Won"), chip(page, "square_free")]) {
    await choose(app, shape);
    const { violations } = await new AxeBuilder({ page }).options({ resultTypes: ["violations"] }).analyze();
    expect(violations.map(({ id, nodes }) => `${id}: ${nodes[0].html} ${nodes[0].failureSummary}`)).toEqual([]);
  }
});
