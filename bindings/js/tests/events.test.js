// How long a step's events can be read.
import assert from "node:assert/strict";
import test from "node:test";
import { makeWatch, refuses, typesOf } from "./common.js";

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
