// What the tests of the World share.
import assert from "node:assert/strict";
import { LurkError, loadLurk } from "../dist/index.js";

export const lurk = await loadLurk();

/** A world that is disposed when the test `t` ends. */
export function makeWorld(t, options) {
  const world = lurk.createWorld(options);
  t.after(() => world.dispose());
  return world;
}

/** A guard at the origin who faces +x, and a thief at `position`. */
export function makeWatch(t, position, sight) {
  const world = makeWorld(t);
  const guard = world.addActor({ team: 1, name: "guard", user: 7 });
  const thief = world.addActor({ team: 2, name: "thief", user: 2 ** 53 - 1, position });
  return { world, guard, thief, sensor: world.addSensor(guard, sight) };
}

export const xyz = (x, y, z = 0) => ({ x, y, z });
export const typesOf = (events) => [...events].map((event) => event.type);

/** Compares numbers, or each member of two objects. */
export function near(actual, expected, tolerance = 1e-4) {
  if (typeof expected === "number") {
    assert.ok(Math.abs(actual - expected) <= tolerance, `${actual} is not near ${expected}`);
  } else {
    for (const key of Object.keys(expected)) near(actual[key], expected[key], tolerance);
  }
}

export function refuses(call, message, status = "argument") {
  assert.throws(call, (error) => {
    assert.ok(error instanceof LurkError, error.stack);
    assert.match(error.message, message);
    assert.equal(error.status, status);
    return true;
  });
}

/** Steps until an event of this type comes, and gives it. */
export function runUntil(world, type, seconds = 30) {
  for (let tick = 0; tick < seconds * 60; tick++) {
    for (const event of world.step(1 / 60)) if (event.type === type) return event;
  }
  assert.fail(`no ${type} event in ${seconds} s`);
}
