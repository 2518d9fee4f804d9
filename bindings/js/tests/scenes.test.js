// Scenes that are loaded from text.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { lurk, refuses, typesOf, xyz } from "./common.js";
import { scenePaths } from "./native.js";

const file = {
  version: 1,
  rate: 10,
  seconds: 4.35,
  solids: [
    {
      name: "crate",
      box: [
        [4, 4],
        [5, 5],
      ],
    },
  ],
  kinds: { brute: { kind: "melee" } },
  actors: [{ name: "thief", team: 2, at: [-20, 0] }],
  script: [
    { time: 0, actor: "thief", go_to: [-20, 9], note: "She sets off." },
    { time: 0.2, spawn: { name: "Bo", kind: "brute", at: [0, 0] } },
  ],
};

function makeScene(t, source = file, options = {}) {
  const scene = lurk.loadScene(source, options);
  t.after(() => scene.dispose());
  return scene;
}

function play(scene, ticks) {
  return Array.from({ length: ticks }, () => typesOf(scene.step())).flat();
}

test("a scene lists what it holds, and plays its script", (t) => {
  const scene = makeScene(t);
  const names = (list) => list.map(({ name }) => name);
  assert.deepEqual([scene.actors, scene.solids, scene.kinds, scene.props].map(names), [
    ["thief", "Bo"],
    ["crate"],
    ["brute"],
    [],
  ]);
  assert.deepEqual(
    [scene.countTicks(), scene.countTicks(1), scene.findActor("Bo")],
    [43, 10, undefined],
  );
  scene.step();
  assert.deepEqual(scene.notes, ["She sets off."]);
  assert.ok(play(scene, 3).includes("spawned"));
  assert.equal(scene.world.getKind(scene.findActor("Bo")), scene.kinds[0].id);
  assert.equal(scene.info.tick, 4);
  assert.ok(scene.world.getActor(scene.findActor("thief")).position.y > 0);
  refuses(() => scene.findActor("theif"), /thief/, "id");
});

test("an actor that is taken over ignores the script", (t) => {
  const scene = makeScene(t);
  const thief = scene.findActor("thief");
  scene.takeOverActor(thief);
  play(scene, 10);
  assert.deepEqual(scene.world.getActor(thief).position, xyz(-20, 0));
});

test("a bad scene is refused with its name, place and cause", () => {
  refuses(() => lurk.loadScene('{\n"version": 1,,}', { name: "yard.json" }), /^yard\.json:2/);
  refuses(() => lurk.loadScene({ ...file, secnods: 1 }), /secnods.*seconds/);
  refuses(() => lurk.loadScene(new Uint8Array(4)), /JSON text or an object/);
  refuses(() => lurk.loadScene(file, { nmae: "x" }), /"nmae"/);
  assert.throws(() => lurk.loadScene({ version: 1, level: "keep.tmx" }), /keep\.tmx|other file/);
});

test("a save rewinds the scene, and an edit since then is listed or refused", (t) => {
  const scene = makeScene(t);
  play(scene, 5);
  const save = scene.save();
  const run = () => [play(scene, 40), scene.info.tick, scene.getHash()];
  const first = run();
  assert.deepEqual(scene.restore(save, { strict: true }), []);
  assert.deepEqual(run(), first);
  assert.throws(() => scene.restore(save.subarray(1)), { status: "argument" });
  assert.equal(scene.getHash(), first[2]);

  const edited = makeScene(t, { ...file, kinds: { brute: { kind: "melee", speed: 9 } } });
  assert.throws(() => edited.restore(save, { strict: true }), { status: "argument" });
  assert.match(edited.restore(save).join(), /brute/);
});

test("a scene's kind can take the user's states, whose data its saves hold", (t) => {
  const scene = makeScene(t);
  const counting = { data: { n: 0 }, update: ({ data }) => data.n++ };
  scene.world.getChart(scene.kinds[0].id).swapState("idle", counting);
  const count = () => scene.world.getBrain(scene.findActor("Bo")).getData(counting).n;
  play(scene, 5);
  const [save, before] = [scene.save(), count()];
  play(scene, 5);
  assert.equal(count(), before + 5);
  scene.restore(save, { strict: true });
  assert.ok(before > 0 && count() === before);
});

test("a hook cannot step, save, restore or dispose its scene", (t) => {
  const scene = makeScene(t);
  const save = scene.save();
  let attempt;
  scene.world.getChart(scene.kinds[0].id).swapState("idle", { update: () => attempt?.() });
  play(scene, 5);
  for (attempt of [
    () => scene.step(),
    () => scene.save(),
    () => scene.restore(save),
    () => scene.dispose(),
  ])
    refuses(() => scene.step(), /from a hook/, "busy");
  assert.equal(scene.info.tick, 9);
});

test("a scene's world is stepped and disposed only with it", (t) => {
  const lines = [];
  const scene = makeScene(t, file, { log: (line) => lines.push(line) });
  const { world } = scene;
  refuses(() => world.step(1), /step the scene/);
  refuses(() => world.dispose(), /dispose the scene/);
  assert.throws(() => world.addKind("brute"));
  assert.deepEqual(lines, ['there is already a kind "brute"']);
  const chart = world.getChart(scene.kinds[0].id);
  scene.dispose();
  for (const use of [
    () => scene.step(),
    () => scene.actors,
    () => world.getTime(),
    () => chart.getStates(),
  ])
    refuses(use, /disposed/, "disposed");
});

test("scenes give their memory back", () => {
  const texts = scenePaths.map((path) => readFileSync(path, "utf8"));
  const cycle = () => {
    for (const text of texts) {
      const scene = lurk.loadScene(text);
      scene.step();
      scene.restore(scene.save());
      scene.dispose();
    }
    return lurk.memorySize;
  };
  cycle();
  const size = cycle();
  for (let round = 0; round < 20; round++) assert.equal(cycle(), size);
});
