// Poses, settings and health.
import assert from "node:assert/strict";
import test from "node:test";
import { lurk, makeWatch, makeWorld, near, refuses, typesOf, xyz } from "./common.js";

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
