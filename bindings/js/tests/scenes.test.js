// Scenes that are loaded from text.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { lurk, near, refuses, typesOf, xyz } from "./common.js";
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
  assert.deepEqual(
    [scene.getActors(), scene.getSolids(), scene.getKinds(), scene.getProps()].map(names),
    [["thief", "Bo"], ["crate"], ["brute"], []],
  );
  assert.deepEqual(
    [scene.countTicks(), scene.countTicks(1), scene.findActor("Bo")],
    [43, 10, undefined],
  );
  scene.step();
  assert.deepEqual(scene.getNotes(), ["She sets off."]);
  assert.ok(play(scene, 3).includes("spawned"));
  assert.equal(scene.world.getKind(scene.findActor("Bo")), scene.getKinds()[0].id);
  assert.equal(scene.getInfo().tick, 4);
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
  refuses(() => lurk.loadScene(file, { nmae: "x" }), /"nmae"/);
  assert.throws(() => lurk.loadScene({ version: 1, level: "keep.tmx" }), /keep\.tmx/);
});

test("a save rewinds the scene, and an edit since then is listed or refused", (t) => {
  const scene = makeScene(t);
  play(scene, 5);
  const save = scene.save();
  const run = () => [play(scene, 40), scene.getInfo().tick, scene.getHash()];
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
  scene.world.getChart(scene.getKinds()[0].id).swapState("idle", counting);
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
  scene.world.getChart(scene.getKinds()[0].id).swapState("idle", { update: () => attempt?.() });
  play(scene, 5);
  for (attempt of [
    () => scene.step(),
    () => scene.save(),
    () => scene.restore(save),
    () => scene.dispose(),
  ])
    refuses(() => scene.step(), /from a hook/, "busy");
  assert.equal(scene.getInfo().tick, 9);
});

test("a scene's world is stepped and disposed only with it", (t) => {
  const lines = [];
  const scene = makeScene(t, file, { log: (line) => lines.push(line) });
  const { world } = scene;
  refuses(() => world.step(1), /step the scene/);
  refuses(() => world.dispose(), /dispose the scene/);
  assert.throws(() => world.addKind("brute"));
  assert.deepEqual(lines, ['there is already a kind "brute"']);
  const chart = world.getChart(scene.getKinds()[0].id);
  scene.dispose();
  for (const use of [
    () => scene.step(),
    () => scene.getActors(),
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

test("a scene may be a file's bytes, and what is no JSON is not taken for an empty scene", () => {
  const text = '\ufeff{"actors": [{"name": "Wächter", "at": [0, 0]}]} // Hi\r\n';
  const utf8 = new TextEncoder().encode(text);
  for (const source of [text, utf8, utf8.buffer, Buffer.from(text)]) {
    const scene = lurk.loadScene(source);
    assert.equal(scene.getActors()[0].name, "Wächter");
    scene.dispose();
  }
  refuses(() => lurk.loadScene(Promise.resolve(text)), /not an instance of Promise/);
  refuses(() => lurk.loadScene(new Response(text)), /not an instance of Response/);
  refuses(() => lurk.loadScene({ kinds: new Map([["guard", {}]]) }), /"kinds".*Map/);
  refuses(() => lurk.loadScene({ seed: 1n }), /"seed".*not 1n/);
  const actors = [{ at: [0, 0], sight: { target: Number.NaN } }];
  refuses(() => lurk.loadScene({ actors }), /"target".*not NaN/);
});

test("a scene's world is not restored behind its back", (t) => {
  const { world } = makeScene(t);
  refuses(() => world.restoreSnapshot(world.saveSnapshot()), /so restore the scene/);
});

test("a 3D scene says how to do without a bake, and walks on the game's navmesh", (t) => {
  const level = {
    space: "3d",
    solids: [
      {
        box: [
          [-9, -1, -9],
          [9, 0, 9],
        ],
      },
      {
        box: [
          [-1, 0, -9],
          [1, 3, 2],
        ],
      },
    ],
    actors: [{ name: "Ada", at: [-4, 0, 0] }],
    script: [{ time: 0, actor: "Ada", go_to: [4, 0, 0] }],
  };
  const [baked, scene] = [makeScene(t, level), makeScene(t, { ...level, bake: false })];
  refuses(() => baked.step(), /"bake": false.*addNavmesh/, "unsupported");

  // A horseshoe round the end of the wall.
  const corners = [
    [-6, -2],
    [-2, -2],
    [-2, 3],
    [-6, 6],
    [2, 3],
    [6, 6],
    [2, -2],
    [6, -2],
  ];
  scene.world.addNavmesh({
    vertices: corners.map(([x, z]) => [x, 0, z]),
    indices: [0, 1, 2, 3, 3, 2, 4, 5, 5, 4, 6, 7],
    cornerCounts: [4, 4, 4],
  });
  while (scene.getInfo().tick < scene.countTicks()) scene.step();
  near(scene.world.getActor(scene.findActor("Ada")).position, xyz(4, 0, 0), 0.01);
});

test("a scene's check leaves out what its script makes good", (t) => {
  const scene = makeScene(t, {
    actors: [{ name: "Bo", kind: "guard", team: 1, at: [0, 0] }],
    script: [{ time: 1, spawn: { name: "thief", team: 2, at: [5, 0] } }],
  });
  assert.ok(scene.world.check().some(({ type }) => type === "nothing_perceivable"));
  assert.deepEqual(scene.check(), []);
});
