// What a visitor does. The game is kept paused and stepped by key, so no result depends on speed.
import { readFile } from "node:fs/promises";

export const text = (page, id) => page.locator(`#${id}`).textContent();
export const button = (page, name) => page.getByRole("button", { name, exact: true });

export async function press(page, ...keys) {
  for (const key of keys) await page.keyboard.press(key);
}

/** Leaves the welcome, and stops the yard at its start. */
export const begin = (page) => press(page, "Enter", "p", "r");

/** Plays for a time, with keys held. */
export async function play(page, seconds, ...held) {
  for (const key of held) await page.keyboard.down(key);
  await press(page, ...Array(seconds * 4).fill("n"));
  for (const key of held) await page.keyboard.up(key);
}

export async function chooseFile(page, contents) {
  const [chooser] = await Promise.all([
    page.waitForEvent("filechooser"),
    button(page, "Open").click(),
  ]);
  await chooser.setFiles({
    name: "own.json",
    mimeType: "application/json",
    buffer: Buffer.from(contents),
  });
}

/** Opens a scene, and stops it at its start. */
export async function openScene(page, scene) {
  await chooseFile(page, typeof scene === "string" ? scene : JSON.stringify(scene));
  await page.locator("body[data-mode=own]").waitFor();
  await press(page, "p", "r");
}

export async function exportScene(page) {
  const [download] = await Promise.all([
    page.waitForEvent("download"),
    button(page, "Export").press("Enter"),
  ]);
  const path = await download.path();
  return readFile(path, "utf8");
}

/** The place that `#position` gives for the player, or `#place` for the selected enemy. */
export async function placeIn(page, id) {
  return (await text(page, id)).match(/-?[\d.]+/g).map(Number);
}

/** The pixel that shows a place, in a level from (0, 0) to `size` that fits the canvas. */
export async function pixelOf(page, size, [x, y]) {
  const box = await page.locator("#canvas").boundingBox();
  const scale = Math.min((box.width - 36) / size[0], (box.height - 36) / size[1]);
  return [
    box.x + box.width / 2 + (x - size[0] / 2) * scale,
    box.y + box.height / 2 + (y - size[1] / 2) * scale,
  ];
}

export async function drag(page, size, from, to) {
  await page.mouse.move(...(await pixelOf(page, size, from)));
  await page.mouse.down();
  await page.mouse.move(...(await pixelOf(page, size, to)), { steps: 2 });
  await page.mouse.up();
}

/** Gives a function that sends a touch event, with the pixel of each finger that is down. */
export async function touchscreen(page) {
  const session = await page.context().newCDPSession(page);
  return (type, ...fingers) =>
    session.send("Input.dispatchTouchEvent", {
      type,
      touchPoints: fingers.map(([x, y], id) => ({ x, y, id })),
    });
}
