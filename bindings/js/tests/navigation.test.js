// Navmeshes, paths and orders.
import assert from "node:assert/strict";
import test from "node:test";
import { makeWorld, near, refuses, runUntil, xyz } from "./common.js";

/** A room 10 by 10, with a wall from the middle of its south side to (5, 8). */
function makeRoom(t, radius) {
  const world = makeWorld(t);
  world.addSolid({ shape: "segment", a: [5, -1], b: [5, 8] });
  return { world, navmesh: world.bakeNavmesh({ min: [0, 0], max: [10, 10], radius }) };
}

const square = (x) => [xyz(x, 0), xyz(x + 2, 0), xyz(x + 2, 2), xyz(x, 2)];

test("a path goes round the end of a wall, also on a navmesh that was saved", (t) => {
  const { world, navmesh } = makeRoom(t, 0);
  const path = world.findPath(navmesh, [2, 4], [8, 4]);
  assert.equal(path.outcome, "complete");
  near(path.length, 10, 1e-3);
  assert.deepEqual([path.points[0], path.points.at(-1)], [xyz(2, 4), xyz(8, 4)]);
  const walk = world.canWalk(navmesh, [2, 4], [8, 4]);
  assert.equal(walk.clear, false);
  near(walk.end, xyz(5, 4), 1e-3);
  near(world.findWalkable(navmesh, [12, 3]), xyz(10, 3), 1e-3);
  const point = world.findRandomPoint(navmesh, [2, 4], 1, 5);
  assert.ok(Math.hypot(point.x - 2, point.y - 4) <= 1);
  assert.equal(world.findRandomPoint(navmesh, [50, 50], 1, 5), undefined);

  const other = makeWorld(t);
  const loaded = other.loadNavmesh(world.saveNavmesh(navmesh).buffer);
  near(other.findPath(loaded, [2, 4], [8, 4]).length, 10, 1e-3);
});

test("the game's triangles and polygons make a navmesh, and a link joins its islands", (t) => {
  const world = makeWorld(t);
  const halves = world.addNavmesh({ vertices: square(0), indices: [0, 1, 2, 0, 2, 3] });
  near(world.getNavmesh(halves).area, 4);
  world.removeNavmesh(halves);

  const navmesh = world.addNavmesh({
    vertices: [...square(0), ...square(6)],
    indices: [0, 1, 2, 3, 4, 5, 6, 7],
    cornerCounts: [4, 4],
    costs: [1, 1],
    radius: 0.5,
  });
  near(world.getNavmesh(navmesh), { area: 8, islandCount: 2 });
  assert.equal(world.findPath(navmesh, [1, 1], [7, 1]).outcome, "partial");
  const link = world.addLink({ from: [1.5, 1], to: [6.5, 1], waits: true });
  const path = world.findPath(navmesh, [1, 1], [7, 1]);
  assert.deepEqual(path.links, [undefined, undefined, link, undefined]);

  const actor = world.addActor({ position: [1, 1], radius: 0.25 });
  world.goTo(actor, [7, 1]);
  assert.equal(runUntil(world, "link").target, link);
  assert.equal(world.getIntent(actor).progress, "at_link");
  world.finishLink(actor);
  near(runUntil(world, "arrived").at, xyz(7, 1));
});

test("an actor walks round the wall, unless its barrier shuts the way", (t) => {
  const { world } = makeRoom(t, 0.25);
  const actor = world.addActor({ position: [2, 4], radius: 0.25, speed: 2 });
  const barrier = world.addBarrier(actor, [5, 7], [5, 11]);
  assert.equal(world.findPath(actor, [2, 4], [8, 4]).outcome, "partial");
  world.removeBarrier(barrier);
  world.goTo(actor, [8, 4]);
  world.step(0);
  assert.equal(world.isGoing(actor), true);
  assert.ok(world.getPath(actor).points.some(({ y }) => y >= 8.25));
  runUntil(world, "arrived");
  near(world.getActor(actor).position, xyz(8, 4));
  assert.ok(world.getTime() >= 10 / 2);
});

test("when the game moves an actor, its intents come in bulk and its pose stays", (t) => {
  const world = makeWorld(t);
  const actor = world.addActor({ speed: 5 });
  world.setMovement(actor, { hostMoves: true });
  world.setMovement(actor, { turnRate: 0 });
  world.setPace(actor, 2);
  world.goTo(actor, [30, 40]);
  world.step(0.1);
  const velocities = new Float32Array(2);
  world.getIntents({ actors: [actor], velocities });
  near(velocities, [6, 8]);
  assert.deepEqual(world.getActor(actor).position, xyz(0, 0));
  world.stop(actor);
  assert.equal(world.getIntent(actor).progress, "idle");
});

test("a shove carries an actor, and a look turns it", (t) => {
  const world = makeWorld(t);
  const actor = world.addActor();
  world.shove(actor, [0, 2], 1);
  world.step(1);
  world.lookAt(actor, [0, 9]);
  world.step(10);
  near(world.getActor(actor), { position: xyz(0, 2), facing: xyz(0, 1) });
});

test("a patrol point takes a wait and keeps its place", (t) => {
  const world = makeWorld(t);
  const actor = world.addActor();
  world.setPatrol(actor, square(0));
  world.setPatrolPoint(actor, 1, { wait: 3 });
  assert.deepEqual(world.getPatrol(actor), square(0));
  assert.deepEqual(world.getPatrolPoint(actor, 1), {
    position: xyz(2, 0),
    look: xyz(0, 0),
    wait: 3,
  });
  refuses(() => world.getPatrolPoint(actor, 4), /4/);
});
