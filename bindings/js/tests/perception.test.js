// Senses, percepts and attitudes.
import assert from "node:assert/strict";
import test from "node:test";
import { makeWatch, near, typesOf, xyz } from "./common.js";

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

test("check warns of an eye inside a solid", (t) => {
  const { world, sensor } = makeWatch(t, [8, 0]);
  assert.deepEqual(world.check(), []);
  world.addSolid({ shape: "circle", radius: 1 });
  assert.deepEqual(
    world.check().map(({ type, subject }) => [type, subject]),
    [["eye_in_solid", sensor]],
  );
});
