// What the studio's tests share.

export const text = (page) => page.getByLabel("The chart’s text");
export const box = (page, path, mark = "") => page.locator(`.tc-state${mark} > rect[data-path="${path}"]`);
export const chip = (page, words) => page.locator(".tc-transition", { hasText: words }).locator(".tc-chip");
export const edit = async (page, from, to) => text(page).fill((await text(page).inputValue()).replace(from, to));

export const LAMP = 'Chart(format: 1, id: "Lamp", events: { "Flip": "" }, states: [\n State(id: "Off", on: [(event: "Flip", target: "On")]),\n State(id: "On", on: [(event: "Flip", target: "Off")])])';
export const DOOR = '{"id": "door", "initial": "shut", "states": {"shut": {"on": {"PUSH": "open"}}, "open": {}}}';

export async function enter({ app, page }) {
  await app.open("#/studio");
  await box(page, "Playing.Check").waitFor();
}

export async function drop(page, name, contents) {
  const dataTransfer = await page.evaluateHandle(([name, contents]) => {
    const data = new DataTransfer();
    data.items.add(new File([contents], name));
    return data;
  }, [name, contents]);
  await text(page).dispatchEvent("drop", { dataTransfer });
}
