import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import {
  begin,
  button,
  chooseFile,
  drag,
  exportScene,
  openScene,
  pixelOf,
  placeIn,
  play,
  press,
  text,
  touchscreen,
} from "./actions.js";
import { DESKTOP, openSite, PHONE, required } from "./site.js";

const site = await openSite();
after(() => site.close());

const visit = (name, device, visitor) => test(name, () => site.visit(device, visitor));

function assertNear(actual, expected, slack = 0.11) {
  const gap = Math.hypot(...actual.map((value, i) => value - expected[i]));
  assert.ok(gap <= slack, `${actual} is not near ${expected}`);
}

function lurk(command, scene, ...options) {
  const folder = mkdtempSync(join(tmpdir(), "lurk-"));
  try {
    writeFileSync(join(folder, "scene.json"), scene);
    return execFileSync(
      required("LURK_PROGRAM"),
      [command, join(folder, "scene.json"), ...options],
      { encoding: "utf8" },
    );
  } finally {
    rmSync(folder, { recursive: true });
  }
}

// A slow guard faces the player, who is 4 m from being behind the crate.
const SIZE = [16, 12];
const room = ({ guard = "Ada", crate = "crate", ...rest } = {}) => ({
  bounds: [[0, 0], SIZE],
  solids: [
    {
      name: crate,
      box: [
        [7, 6],
        [9, 9],
      ],
    },
  ],
  kinds: { watchman: { kind: "guard", team: 1, speed: 0.2, sight: { range: 12, fov: 120 } } },
  actors: [
    { name: guard, kind: "watchman", at: [4, 5], facing: [1, 0] },
    { name: "player", team: 2, at: [10, 4], speed: 4, radius: 0.4 },
  ],
  ...rest,
});

visit("hiding behind a crate loses the guard, and rewinding undoes it", DESKTOP, async (page) => {
  await begin(page);
  await openScene(page, room());
  await play(page, 2.5);
  assert.equal(await text(page, "state"), "chase");
  assert.match(await text(page, "why"), /^Ada sees player/);

  await play(page, 1, "s");
  await play(page, 1);
  assertNear(await placeIn(page, "position"), [10, 8]);
  assert.match(await text(page, "why"), /^Ada does not see player: blocked by crate/);
  assert.match(await text(page, "history"), /chase → search/);

  await page.getByLabel("Timeline").focus();
  await press(page, ...Array(8).fill("ArrowLeft"));
  assert.equal(await text(page, "clock"), "2.50 s");
  assertNear(await placeIn(page, "position"), [10, 4]);
  assert.equal(await text(page, "state"), "chase");
  assert.doesNotMatch(await text(page, "history"), /search/);
  await press(page, "End");
  assert.equal(await text(page, "clock"), "4.50 s");

  await press(page, ",", ",");
  await play(page, 0.5, "w");
  assert.equal(await text(page, "clock"), "3.00 s");
  assertNear(await placeIn(page, "position"), [10, 2]);
  await press(page, "End");
  assert.equal(await text(page, "clock"), "3.00 s", "the old future is gone");
  await press(page, "p");
  await page.waitForFunction(
    () => Number.parseFloat(document.querySelector("#clock").textContent) > 3,
  );
  assertNear(await placeIn(page, "position"), [10, 2]);
});

visit("edits by mouse are played, exported, and run by the program", DESKTOP, async (page) => {
  await begin(page);
  await openScene(page, room());
  await drag(page, SIZE, [4, 5], [3, 4]);
  assertNear(await placeIn(page, "place"), [3, 4]);
  await button(page, "Wall").click();
  await drag(page, SIZE, [6, 1], [6, 5]);
  await button(page, "Erase").click();
  await page.mouse.click(...(await pixelOf(page, SIZE, [8, 8])));
  assert.match(await text(page, "why"), /blocked by wall 1/);
  const slider = page.getByRole("slider", { name: "fov", exact: true });
  await slider.click();
  const fov = Number(await slider.inputValue());
  assert.notEqual(fov, 120);

  const exported = await exportScene(page);
  const { solids, kinds, actors } = JSON.parse(exported);
  assert.deepEqual(
    solids.map(({ name }) => name),
    ["wall 1"],
  );
  assertNear(solids[0].capsule.flat(), [6, 1, 6, 5]);
  assertNear(actors[0].at, [3, 4]);
  assert.deepEqual(kinds.watchman.sight, { range: 12, fov });
  assert.match(lurk("run", JSON.stringify(room())), /noticed/);
  assert.doesNotMatch(lurk("run", exported), /noticed/);
});

visit("the keyboard alone edits the yard", DESKTOP, async (page) => {
  await begin(page);
  await press(page, "2", "]", "Enter", "Shift+ArrowUp", "ArrowRight", "Enter");
  assert.equal(await page.getByLabel("Enemy").inputValue(), "Bram");
  assertNear(await placeIn(page, "place"), [27, 7]);
  await press(page, "3", "Shift+ArrowLeft", "Enter", "Shift+ArrowDown", "Enter");
  await press(page, "5", "Shift+ArrowRight", "Enter");
  await page.getByRole("slider", { name: "range", exact: true }).press("ArrowLeft");
  assert.match(await text(page, "why"), /^watchman 1 .* out of range: [\d.]+ > 7$/);

  const exported = await exportScene(page);
  const { solids, kinds, actors } = JSON.parse(exported);
  assert.deepEqual(actors[1].at, [27, 7]);
  assert.deepEqual(solids.at(-1).capsule, [
    [25, 7],
    [25, 9],
  ]);
  assert.deepEqual(actors.at(-1), { name: "watchman 1", kind: "watchman", at: [27, 9], team: 1 });
  assert.equal(kinds.watchman.sight.range, 7);
  assert.match(lurk("run", exported, "--seconds", "2"), /The end, after 120 ticks/);
  assert.match(lurk("info", exported), /watchman: from guard, 4 actors/);
});

visit("a round is won, rewound, lost and begun again", DESKTOP, async (page) => {
  await begin(page);
  const scene = room({
    solids: [
      { name: "prize", circle: [12, 4], radius: 0.4, trigger: true },
      {
        name: "exit",
        box: [
          [14, 3],
          [16, 5],
        ],
        trigger: true,
      },
    ],
    kinds: { watchman: { kind: "melee", team: 1, speed: 8, attack: { damage: 100, windup: 0.3 } } },
  });
  await openScene(page, scene);
  assert.equal(await text(page, "goal"), "Prizes 0 of 1");
  await play(page, 1, "d");
  assert.equal(await text(page, "outcome"), "You won");
  await button(page, "Rewind 5 seconds").click();
  assert.equal(await text(page, "goal"), "Prizes 0 of 1");
  await play(page, 3);
  assert.equal(await text(page, "outcome"), "They got you");
  await button(page, "Play again").click();
  assert.equal(await text(page, "clock"), "0.00 s");
  assert.ok(await page.locator("#ending").isHidden());
});

visit("the maze and the arena play", DESKTOP, async (page) => {
  await begin(page);
  await button(page, "Maze").click();
  await press(page, "p", "r");
  await play(page, 0.5);
  assert.match(await text(page, "why"), /^Sorrow is not watched/);
  await button(page, "Arena").click();
  await press(page, "p", "r");
  assert.match(await text(page, "goal"), /^Foes down 0 of 24/);
  await play(page, 8, "j", "Space");
  assert.match(await text(page, "goal"), /^Foes down [1-3] of 24/);
});

visit("names, notes and errors that hold HTML stay text", DESKTOP, async (page) => {
  const html = "<b id=parsed>Ada</b> // &amp;";
  await begin(page);
  await chooseFile(page, JSON.stringify({ [html]: 1 }));
  await page.locator("#problem").waitFor();
  assert.ok((await text(page, "problem-text")).includes(html));
  assert.match(await text(page, "problem-text"), /own\.json/);
  assert.equal(await page.getByLabel("Enemy").inputValue(), "Ada", "the yard is still there");

  const scene = room({
    guard: html,
    script: [{ time: 0, actor: html, state: "search", reason: html, note: html }],
  });
  await openScene(
    page,
    `// A comment, and a trailing comma.\n${JSON.stringify(scene).slice(0, -1)},}`,
  );
  await play(page, 0.25);
  for (const id of ["why", "history", "enemy", "caption"])
    assert.ok((await text(page, id)).includes(html), id);
  assert.equal(await page.locator("#parsed").count(), 0);
  assert.equal(JSON.parse(await exportScene(page)).actors[0].name, html);
});

visit("touch walks, pinches and picks an enemy", PHONE, async (page) => {
  await button(page, "Start playing").tap();
  const scene = room();
  scene.actors.push({ name: "Bram", kind: "watchman", at: [6, 3] });
  await openScene(page, scene);
  const touch = await touchscreen(page);
  const { x, y, width } = await page.locator("#walk-stick").boundingBox();
  await touch("touchStart", [x + 0.85 * width, y + width / 2]);
  await play(page, 0.5);
  await touch("touchEnd");
  await play(page, 0.25);
  assertNear(await placeIn(page, "position"), [12, 4]);

  // Spreading two fingers to twice as far, round the middle, doubles every distance from it.
  const [midX, midY] = await pixelOf(page, SIZE, [8, 6]);
  await touch("touchStart", [midX - 40, midY], [midX + 40, midY]);
  await touch("touchMove", [midX - 80, midY], [midX + 80, midY]);
  await touch("touchEnd");
  const [bramX, bramY] = await pixelOf(page, SIZE, [6, 3]);
  await page.touchscreen.tap(2 * bramX - midX, 2 * bramY - midY);
  assert.match(await text(page, "caption"), /^Bram sees player/);
  assert.equal(
    await page.evaluate(() => document.documentElement.scrollWidth),
    PHONE.viewport.width,
  );
});

visit("the stress scene steps 10,000 guards", DESKTOP, async (page) => {
  await begin(page);
  await button(page, "10,000 guards").click();
  await page.getByText(/^10,000 guards, step \d\d/).waitFor({ timeout: 120_000 });
  await page.getByText(/^[1-9][\d,]* alert or searching/).waitFor();
  assert.ok(Number.parseFloat(await text(page, "step-time")) > 0);
  await button(page, "Yard").click();
  assert.equal(await text(page, "goal"), "Prizes 0 of 3");
});

visit("erasing a solid keeps the script true", DESKTOP, async (page) => {
  await begin(page);
  const post = (x, rest) => ({ circle: [x, 10], radius: 0.5, ...rest });
  const opens = (solid) => ({ time: 9, solid, enabled: false });
  const solids = [post(2, { name: "gate" }), post(5), post(8)];
  await openScene(page, room({ solids, script: [opens("gate"), opens("solids[1]")] }));
  await press(page, "4");
  await page.mouse.click(...(await pixelOf(page, SIZE, [2, 10])));
  const exported = JSON.parse(await exportScene(page));
  assert.deepEqual([exported.solids, exported.script], [solids.slice(1), [opens("solids[0]")]]);
});

visit("with no navmesh, the player still stops at walls", DESKTOP, async (page) => {
  await begin(page);
  await openScene(page, room({ bake: false }));
  await play(page, 1, "s");
  await play(page, 1, "a");
  assertNear(await placeIn(page, "position"), [9.4, 8]);
});

visit("a file in UTF-16 opens, and one in Latin-1 is refused", DESKTOP, async (page) => {
  await begin(page);
  const scene = JSON.stringify(room({ guard: "Wächter" }));
  await chooseFile(page, Buffer.from(scene, "latin1"));
  await page.getByText("own.json is not UTF-8 text").waitFor();
  await chooseFile(page, Buffer.from(`\ufeff${scene}`, "utf16le"));
  await page.locator("body[data-mode=own]").waitFor();
  assert.equal(await page.getByLabel("Enemy").inputValue(), "Wächter");
});

visit("after a click on Resume, the keys play the game", DESKTOP, async (page) => {
  await begin(page);
  await button(page, "Resume").click();
  await press(page, "Space");
  assert.equal(await text(page, "pause"), "Pause");
});
