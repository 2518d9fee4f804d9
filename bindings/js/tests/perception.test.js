import assert from "node:assert/strict";
import test from "node:test";
import { lurk, makeWatch, makeWorld, near, refuses, typesOf, xyz } from "./common.js";

test("a box blocks lines until it is switched off, moved or removed", (t) => {
  const world = makeWorld(t);
  const crate = world.addSolid({ shape: "box", a: [4, -1], b: { x: 5, y: 1 }, user: 9 });
  const hit = world.castRay([0, 0], [8, 0]);
  assert.equal(hit.solid, crate);
  assert.equal(hit.actor, undefined);
  near(hit, { solidUser: 9, point: xyz(4, 0), normal: xyz(-1, 0), fraction: 0.5, distance: 4 });
  const lines = [0, 3].map((y) => ({ from: [0, y], to: [8, y] }));
  assert.deepEqual(world.testLines(lines), [false, true]);
  assert.equal(world.castRays(lines)[1], undefined);

  world.enableSolid(crate, false);
  assert.equal(world.testLine([0, 0], [8, 0]), true);
  world.enableSolid(crate, true);
  world.moveSolid(crate, [0, 0], lurk.rotation(90));
  world.moveSolid(crate, [10, 0]);
  near(world.getSolid(crate), { min: xyz(9, 4), max: xyz(11, 5) });
  world.setSolidBlocking(crate, 1 << 31, ["sound"]);
  assert.equal(world.getSolid(crate).layers, 2 ** 31);
  assert.equal(world.testLine([10, 0], [10, 9]), true);
  assert.equal(world.testLine([10, 0], [10, 9], { blocks: ["sound"] }), false);
  world.removeSolid(crate);
  assert.deepEqual(world.getSolids(), []);
  refuses(() => world.getSolid(crate), /solid/, "id");
});

test("shapes that are made of arrays stand where their numbers say", (t) => {
  const flat = makeWorld(t);
  flat.addSolid({ shape: "tiles", columns: 3, rows: 1, tiles: [0, 0, 1] });
  near(flat.castRay([0, 0.5], [9, 0.5]).distance, 2);
  flat.addSolid({ shape: "polyline", points: new Float32Array([1, 0, 0, 1, 1, 0]) });
  near(flat.castRay([0, 0.5], [9, 0.5]).distance, 1);

  const world = makeWorld(t, { space: "3d" });
  world.addSolid({ shape: "height_field", columns: 2, rows: 2, heights: [0, 2, 0, 2] });
  near(world.castRay([0.5, 9, 0.25], [0.5, -9, 0.25]).point.y, 1);
  const points = [xyz(0, 5, 0), xyz(4, 5, 0), xyz(0, 5, 4)];
  const roof = world.addSolid({ shape: "mesh", points, indices: new Uint16Array([0, 1, 2]) });
  near(world.castRay([0.5, 9, 0.25], [0.5, -9, 0.25]).point.y, 5);
  assert.deepEqual(world.getSolidSurface(roof), [{ corners: points }]);
});

test("a target is noticed, lost behind a crate, remembered and forgotten", (t) => {
  const { world, guard, thief, sensor } = makeWatch(t, [8, 6], { memory: 2 });
  world.addSolid({ shape: "box", a: [4, -1], b: [5, 1], name: "крейт 📦" });
  const who = { actor: guard, actorUser: 7, target: thief, targetUser: 2 ** 53 - 1 };
  assert.deepEqual(
    [...world.step(1)],
    [{ type: "noticed", ...who, at: xyz(8, 6), amount: 0, sense: "sight", attitude: "hostile" }],
  );
  near(world.getReport(sensor, thief).distance, 10);
  assert.equal(world.findNearest(guard).target, thief);

  world.setPose(thief, [8, 0]);
  assert.deepEqual(typesOf(world.step(1)), ["lost"]);
  assert.equal(world.why(guard, thief).verdict, "blocked");
  assert.match(world.why(sensor, thief).text, /blocked by крейт 📦/);
  assert.deepEqual(world.findPercept(guard, thief).position, xyz(8, 6));
  assert.equal(world.findNearest(guard), undefined);
  assert.deepEqual(world.findPrey(guard).position, xyz(8, 0));
  assert.deepEqual(typesOf(world.step(1)), ["forgotten"]);
  assert.deepEqual(world.getPercepts(guard), []);
  assert.equal(world.getTime(), 3);
});

test("setters keep the options that they are not given, and undefined clears an id", (t) => {
  const { world, guard, thief, sensor } = makeWatch(t, [8, 0], { range: 5, blockingLayers: 6 });
  const before = world.getSensor(sensor);
  world.setSensor(sensor, { fov: 60, target: thief, range: undefined });
  assert.deepEqual(world.getSensor(sensor), { ...before, fov: 60, target: thief });
  near(world.getOutline(sensor)[1].x, 5 * Math.cos(Math.PI / 6));
  world.setSensor(sensor, { target: undefined, blockingLayers: "world" });
  assert.deepEqual(world.getSensor(sensor), { ...before, fov: 60, blockingLayers: "world" });

  world.setActor(guard, { sightPoints: [[1, 2]] });
  const actor = world.getActor(guard);
  world.setActor(guard, { speed: 9 });
  assert.deepEqual(world.getActor(guard), { ...actor, speed: 9, sightPoints: [xyz(1, 2)] });
  world.setActor(guard, actor);
  assert.deepEqual(world.getActor(guard), { ...actor, name: "guard" });
});

test("defaults follow the world's scale", (t) => {
  const world = makeWorld(t, { unitsPerMetre: 32 });
  const range = lurk.getFields("sight").find(({ name }) => name === "range");
  assert.equal(world.getSensor(world.addSensor(world.addActor())).range, 32 * range.initial[0]);
});

test("noises, contacts and the game's own senses give percepts", (t) => {
  const { world, guard, thief } = makeWatch(t, [-8, 0]);
  const senses = () => [...world.step(0.1)].filter((e) => e.type === "noticed").map((e) => e.sense);
  const noise = { maker: thief, position: [-3, 4], radius: 10 };
  world.setHearing(guard);
  near(world.forecastNoise(noise)[0], { distance: 5, loudness: 0.5 });
  world.makeNoise(noise);
  assert.deepEqual(senses(), ["hearing"]);
  world.setHearing(guard, null);
  assert.deepEqual(world.forecastNoise(noise), []);

  world.setTouch(guard);
  world.makeContact(guard, thief, [0, 1]);
  assert.deepEqual(senses(), ["touch"]);
  world.submitStimulus({ observer: guard, target: thief, sense: 20 });
  assert.deepEqual(senses(), [20]);
});

test("attitudes go one way, and a cap on percepts counts what it drops", (t) => {
  const { world, guard } = makeWatch(t, [8, 0]);
  world.setAttitude(1, 2, "neutral");
  assert.deepEqual([world.getAttitude(1, 2), world.getAttitude(2, 1)], ["neutral", "hostile"]);
  world.setActor(guard, { maxPercepts: 40 });
  for (let i = 0; i < 49; i++) world.addActor({ position: [2 + i / 10, 0] });
  world.step(0.1);
  assert.equal(world.getPercepts(guard).length, 40);
  assert.equal(world.countDroppedPercepts(guard), 10);
});

test("blows take health, healing gives it back, and the last blow kills", (t) => {
  const { world, guard, thief } = makeWatch(t, [-8, 0]);
  world.setHealth(guard, { health: 10 });
  world.dealDamage({ victim: guard, attacker: thief, amount: 4 });
  const blow = [...world.step(0.1)].find(({ type }) => type === "damaged");
  near(blow, { amount: 4, at: { x: -8, y: 0, z: 0 } });
  world.heal(guard, 1);
  assert.equal(world.getVitals(guard).health, 7);
  world.dealDamage({ victim: guard, amount: 7 });
  assert.ok(typesOf(world.step(0.1)).includes("died"));
  assert.equal(world.getVitals(guard).dead, true);
});

test("check warns of an eye inside a solid", (t) => {
  const { world, sensor } = makeWatch(t, [8, 0]);
  assert.deepEqual(world.check(), []);
  world.addSolid({ shape: "circle", radius: 1 });
  assert.deepEqual(
    world.check().map(({ type, subject }) => [type, subject]),
    [["eye_in_solid", sensor]],
  );
});

test("events that were read can be kept, and those that were not are refused later", (t) => {
  const { world, guard, thief } = makeWatch(t, [8, 0]);
  const first = world.step(0.1);
  refuses(() => world.step(-1), /-1/);
  assert.deepEqual(typesOf(first), ["noticed"]);
  world.setPose(thief, [-8, 0]);
  const second = world.step(0.1);
  world.emitEvent({ actor: guard, type: 200 });
  assert.deepEqual(typesOf(world.step(0.1)), [200]);
  assert.deepEqual(typesOf(first), ["noticed"]);
  assert.equal(second.length, 1);
  refuses(() => [...second], /not read before the next step/);
});

test("a hook that reads the last step's events late is refused too", (t) => {
  const { world } = makeWatch(t, [8, 0]);
  const events = world.step(0.1);
  world.addOccluder(() => void [...events]);
  refuses(() => world.step(0.1), /not read before the next step/);
});

test("poses go in and come out in bulk, with two or three numbers a vector", (t) => {
  const world = makeWorld(t);
  const count = 10_000;
  const actors = Float64Array.from({ length: count }, () => world.addActor());
  const positions = Float32Array.from({ length: 2 * count }, (_, i) => i);
  const velocities = Float64Array.from({ length: 3 * count }, (_, i) => (i % 3 === 2 ? 0 : -i - 1));
  world.setPoses({ actors, positions, velocities });
  near(world.getActor(actors[9999]), { position: xyz(19998, 19999), facing: xyz(1, 0) });

  const out = { positions: new Float32Array(2 * count), velocities: new Float64Array(3 * count) };
  world.getPoses({ actors, ...out });
  assert.deepEqual(out, { positions, velocities });

  world.removeActor(actors[9999]);
  const zeros = new Float32Array(2 * count);
  refuses(() => world.setPoses({ actors, positions: zeros }), /actor/, "id");
  refuses(() => world.getPoses({ actors, positions: zeros }), /actors\[9999\]/, "id");
  assert.deepEqual(world.getActor(actors[1]).position, xyz(2, 3));
  assert.ok(zeros.every((value) => value === 0));
});

test("actors can be listed, and their poses and senses read back", (t) => {
  const { world, guard, thief } = makeWatch(t, [8, 0]);
  assert.deepEqual(world.getActors(), [guard, thief]);
  world.setPose(thief, [3, 4], [0, 1]);
  assert.deepEqual(world.getPose(thief), { position: xyz(3, 4), facing: xyz(0, 1) });
  assert.equal(world.getActorSettings(guard, "hearing"), undefined);
  world.setHearing(guard, { sensitivity: 2 });
  world.setHearing(guard, { memory: 7 });
  const { sensitivity, memory } = world.getActorSettings(guard, "hearing");
  assert.deepEqual([sensitivity, memory], [2, 7]);
  world.setHearing(guard, null);
  assert.equal(world.getActorSettings(guard, "hearing"), undefined);
  refuses(() => world.getActorSettings(guard, "hearng"), /Did you mean "hearing"/);
});
