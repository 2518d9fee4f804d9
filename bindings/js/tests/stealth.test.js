// Awareness, light, news, evidence, searches, turns and views.
import assert from "node:assert/strict";
import test from "node:test";
import { makeWatch, makeWorld, near, runUntil, xyz } from "./common.js";

test("awareness rises in the time that was forecast", (t) => {
  const { world, guard, thief } = makeWatch(t, [8, 0]);
  world.setAwareness(guard, { riseTime: 2, farShare: 1, suspicion: 0.5 });
  assert.equal(world.hasAwareness(guard), true);
  near(world.forecastSight(thief, [8, 0])[0].seconds, 2);
  assert.deepEqual(world.forecastSight(thief, [-8, 0]), []);
  assert.equal(runUntil(world, "awareness").level, "suspicious");
  near(world.getAwareness(guard).value, 0.5, 0.02);
  assert.equal(runUntil(world, "awareness").level, "detected");
  near(world.getTime(), 2, 0.04);
  world.setAlertness(guard, "drowsy");
  assert.equal(world.getAlertness(guard), "drowsy");
});

test("a lamp lights what darkness hid, and smoke dims it", (t) => {
  const { world, guard, thief } = makeWatch(t, [8, 0]);
  const verdict = () => world.why(guard, thief).verdict;
  world.setAmbient(0);
  assert.equal(verdict(), "too_dark");
  const lamp = world.addLamp({ position: [8, 2], range: 4, brightness: 1 });
  near(world.getLight(thief), 1 - (2 / 4) ** 2);
  assert.equal(verdict(), "seen");
  world.setLamp(lamp, { position: [8, 1] });
  near(world.measureLight([8, 0]), 1 - (1 / 4) ** 2);
  world.setLight(thief, 0.5);
  assert.equal(world.getLight(thief), 0.5);
  world.setLight(thief, "world");
  near(world.getLight(thief), 15 / 16);

  const smoke = world.addSmoke({ a: [4, 0], b: [4, 0], radius: 1, depth: 8 });
  near(world.measureClarity([0, 0], [8, 0]), 1 - 2 / 8);
  world.setSmoke(smoke, { depth: 2 });
  assert.equal(verdict(), "obscured");
  assert.deepEqual([world.getLamps(), world.getSmokes()], [[lamp], [smoke]]);
  world.removeSmoke(smoke);
  world.removeLamp(lamp);
  assert.equal(verdict(), "too_dark");
});

test("a shout tells an ally where the caller saw the target", (t) => {
  const { world, guard, thief } = makeWatch(t, [8, 0]);
  const ally = world.addActor({ team: 1, position: [-3, 0] });
  world.setHearing(ally);
  world.step(0.1);
  world.makeCall({ caller: guard, target: thief, radius: 5 });
  const { actor, teller, tellerUser, at } = runUntil(world, "told");
  assert.deepEqual([actor, teller, tellerUser, at], [ally, guard, 7, xyz(8, 0)]);
  assert.equal(world.findPercept(ally, thief).sense, "news");
});

test("a vigilant guard finds a trace that was not dismissed", (t) => {
  const { world, guard } = makeWatch(t, [-8, 0]);
  world.setVigilance(guard, { finds: ["traces"], interval: 0 });
  world.dismissEvidence(guard, world.addEvidence({ position: [2, 0] }));
  world.removeEvidence(world.addEvidence({ position: [3, 0] }));
  const blood = world.addEvidence({ position: [5, 1] });
  assert.equal(runUntil(world, "found").target, blood);
  const { clue, position } = world.getFinding(guard);
  assert.deepEqual([clue, position], ["trace", xyz(5, 1)]);
});

test("a search spreads no faster than its target, and its likelihoods add up to 1", (t) => {
  const { world, guard, thief } = makeWatch(t, [-8, 0]);
  world.bakeNavmesh({ min: [-20, -20], max: [20, 20], radius: 0.5 });
  world.joinSearch(guard, { target: thief, position: [-8, 0], speed: 2 }, { cellSize: 1 });
  for (let i = 0; i < 20; i++) world.step(0.1);
  const cells = world.getSearchCells(guard);
  assert.ok(cells.length > 16);
  near(
    cells.reduce((sum, cell) => sum + cell.likelihood, 0),
    1,
    1e-3,
  );
  for (const { x, y } of [world.claimSearchPlace(guard), ...cells.map((cell) => cell.position)]) {
    assert.ok(Math.hypot(x + 8, y) <= 2 * 2 + 2);
  }
  assert.equal(world.getSearch(guard).searcherCount, 1);
  world.leaveSearch(guard);
  assert.equal(world.claimSearchPlace(guard), undefined);
});

test("a turn that ends goes to the first in line", (t) => {
  const world = makeWorld(t);
  const [a, b, target] = [1, 1, 2].map((team) => world.addActor({ team }));
  assert.deepEqual([world.takeTurn(a, target, 1), world.takeTurn(b, target, 1)], [true, false]);
  assert.deepEqual(world.countTurns(target), { holding: 1, waiting: 1 });
  world.endTurn(a);
  assert.deepEqual(world.getTurn(b), { target, targetUser: 0, held: true });
});

test("a view watches what is before it, and exposes what is behind it", (t) => {
  const world = makeWorld(t);
  const angel = world.addActor({ position: [5, 0] });
  const view = world.addView({ position: [0, 0], forward: [1, 0], fov: 90 });
  assert.deepEqual(world.getWatch(angel).sightlines, ["left_edge", "middle", "right_edge"]);
  assert.equal(world.wouldBeWatched(angel, [-5, 0], 0.5), false);
  assert.equal(world.wouldBeExposed(angel, [-5, 0], 0.5), true);
  const navmesh = world.bakeNavmesh({ min: [-9, -9], max: [9, 9] });
  const { x, y } = world.findUnwatchedPoint(navmesh, [0, 0], 3, 6, 1);
  assert.ok(x < Math.abs(y) && Math.hypot(x, y) >= 3 && Math.hypot(x, y) <= 6);
  world.setView(view, { forward: [-1, 0] });
  assert.equal(world.isWatched(angel), false);
  assert.equal(world.getExposure(angel).view, view);
  world.removeView(view);
  assert.deepEqual(world.getViews(), []);
});
