// What a world gives a record of: snapshots and pictures.
import assert from "node:assert/strict";
import test from "node:test";
import { lurk, makeWatch, makeWorld, refuses } from "./common.js";

test("a restored world goes on as it did, and the snapshot keeps its note", (t) => {
  const { world, thief } = makeWatch(t, [8, 0]);
  world.goTo(thief, [-8, 3]);
  const note = Uint8Array.of(1, 0, 255);
  const snapshot = world.saveSnapshot(note);
  const run = () => Array.from({ length: 50 }, () => [[...world.step(0.1)], world.getHash()]);
  const first = run();
  assert.match(world.getHash(), /^[0-9a-f]{16}$/);
  assert.notEqual(first[0][1], first[1][1]);
  assert.deepEqual(world.restoreSnapshot(snapshot, { strict: true }), []);
  assert.deepEqual(run(), first);
  assert.deepEqual(lurk.findSnapshotNote(snapshot), note);
});

test("another level is a mismatch, and damaged bytes change nothing", (t) => {
  const snapshot = makeWorld(t).saveSnapshot();
  const world = makeWorld(t);
  world.addSolid({ shape: "circle", radius: 1 });
  world.sealLevel();
  const hash = world.getHash();
  assert.throws(() => world.restoreSnapshot(snapshot, { strict: true }), /level/);
  refuses(() => world.restoreSnapshot(snapshot.subarray(0, -1)), /snapshot/);
  assert.equal(world.getHash(), hash);
  assert.deepEqual(
    world.restoreSnapshot(snapshot).map(({ type }) => type),
    ["level"],
  );
});

test("a picture has a mark for each solid and a label for a name", (t) => {
  const { world, thief } = makeWatch(t, [8, 0]);
  const walls = Array.from({ length: 600 }, (_, x) =>
    world.addSolid({ shape: "segment", a: [x, 5], b: [x, 6] }),
  );
  const marks = world.draw({ parts: ["solids"] });
  assert.equal(marks.length, 600);
  const { part, shape, points, detail } = marks.find(({ subject }) => subject === walls[599]);
  assert.deepEqual(
    [part, shape, points],
    ["solids", "line", Float32Array.of(599, 5, 0, 599, 6, 0)],
  );
  assert.deepEqual(detail, ["sight", "sound", "movement"]);
  const label = world.draw().find((mark) => mark.shape === "label" && mark.subject === thief);
  assert.deepEqual([label.text, label.detail], ["thief", undefined]);
});

test("a mark's detail has the type that its part calls for", (t) => {
  const { world, guard, thief } = makeWatch(t, [8, 0]);
  const details = (part, subject) =>
    world
      .draw({ parts: [part] })
      .filter((mark) => !subject || mark.subject === subject)
      .map(({ detail }) => detail);
  world.step(0.1);
  assert.deepEqual([details("cones"), details("rays")], [[true], ["seen"]]);
  assert.deepEqual([details("actors", guard)[0], details("actors", thief)[0]], [1, 2]);
  world.setPose(thief, [-8, 0]);
  world.step(0.1);
  assert.deepEqual([details("cones"), details("rays")], [[false], ["outside_cone"]]);
  assert.equal(details("percepts")[0], "sight");
});
