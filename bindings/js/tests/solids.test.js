// Solids, and the lines and rays that they block.
import assert from "node:assert/strict";
import test from "node:test";
import { lurk, makeWorld, near, refuses, xyz } from "./common.js";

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
