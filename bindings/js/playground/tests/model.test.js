import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { transform } from "esbuild";

/** These modules import only types, so each can be loaded by itself. */
async function load(name) {
  const source = readFileSync(new URL(`../src/model/${name}.ts`, import.meta.url), "utf8");
  const { code } = await transform(source, { loader: "ts" });
  return import(`data:text/javascript,${encodeURIComponent(code)}`);
}

const { Timeline } = await load("timeline");
const { eraseSolid, moveActor, tune } = await load("edits");

test("the timeline keeps the latest moments that fit its budget", () => {
  const timeline = new Timeline(350);
  const record = (tick) => timeline.record({ tick, bytes: new Uint8Array(100) });
  const ticks = () => timeline.moments.map(({ tick }) => tick);
  for (const tick of [0, 10, 20, 30, 40]) record(tick);
  assert.deepEqual(ticks(), [20, 30, 40]);
  for (const tick of [25, 26]) record(tick);
  assert.deepEqual(ticks(), [20, 25, 26]);
});

test("moving one of a wave moves the entry that spawns it", () => {
  const script = [
    { spawn: { kind: "grunt", count: 2, at: [0, 0] } },
    { spawn: { kind: "grunt", unwatched: {} } },
  ];
  moveActor({ script }, "grunt.3", { x: 1, y: 2 });
  assert.deepEqual(script, [
    { spawn: { kind: "grunt", count: 2, at: [0, 0] } },
    { spawn: { kind: "grunt", at: [1, 2] } },
  ]);
});

test("erasing in a grid takes one tile", () => {
  const solids = [{ tiles: ["###", "###"], cell_width: 2, cell_depth: 3 }];
  eraseSolid({ solids }, 0, { x: 5, y: 2 });
  assert.deepEqual(solids[0].tiles, ["##.", "###"]);
});

test("a setting goes to the kind, unless the actor's own would hide it", () => {
  const plan = { actors: [{ name: "Ada", kind: "guard", sight: { fov: 50 } }] };
  tune(plan, "Ada", { section: "sight", key: "range" }, 5);
  tune(plan, "Ada", { section: "sight", key: "fov" }, 60);
  assert.deepEqual(plan.kinds, { guard: { sight: { range: 5 } } });
  assert.deepEqual(plan.actors[0].sight, { fov: 60 });
});
