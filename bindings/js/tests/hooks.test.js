// Gatherers, occluders and classifiers, and letting go of every sort of hook.
import assert from "node:assert/strict";
import { test } from "node:test";
import { setImmediate } from "node:timers/promises";
import { setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";
import { loadLurk } from "../dist/index.js";
import { lurk, makeWatch, makeWorld, refuses, xyz } from "./common.js";

const eager = { range: 10, loseRange: 12, interval: 0 };
const sensed = (world, guard) =>
  world.getPercepts(guard).flatMap(({ target, current }) => (current ? [target] : []));

test("a sensor sees only what the gatherer offers, until that is taken away", (t) => {
  const { world, guard, thief, sensor } = makeWatch(t, [5, 0], eager);
  const other = world.addActor({ team: 2, position: [5, 1] });
  const batches = [];
  world.setGatherer((batch) => {
    batches.push({ ...batch });
    world.addCandidate(0, other);
  });
  world.step(1);
  assert.deepEqual(batches, [
    {
      count: 1,
      sensors: [sensor],
      observers: [guard],
      observerUsers: [7],
      eyes: [xyz(0, 0)],
      reaches: [12],
    },
  ]);
  assert.deepEqual(sensed(world, guard), [other]);
  assert.throws(() => world.addCandidate(0, thief), { status: "busy" });
  world.setGatherer(null);
  world.step(1);
  assert.deepEqual(sensed(world, guard).sort(), [thief, other].sort());
});

test("an occluder blocks the lines that it marks, in one batch", (t) => {
  const { world, guard, thief } = makeWatch(t, [5, 0], eager);
  const near = world.addActor({ team: 2, position: [2, 1] });
  const lines = [];
  const curtain = world.addOccluder(({ eyes, points, targets, targetUsers, blocked }) => {
    lines.push(new Map(targets.map((target, i) => [target, [points[i], targetUsers[i]]])));
    for (const [i, point] of points.entries()) blocked[i] = eyes[i].x < 3 !== point.x < 3;
  });
  world.step(1);
  assert.deepEqual(lines, [
    new Map([
      [thief, [xyz(5, 0), 2 ** 53 - 1]],
      [near, [xyz(2, 1), 0]],
    ]),
  ]);
  assert.deepEqual(sensed(world, guard), [near]);
  assert.equal(world.why(guard, thief).verdict, "blocked_by_hook");
  world.removeHook(curtain);
  world.step(1);
  assert.equal(sensed(world, guard).length, 2);
  assert.throws(() => world.removeHook(curtain), { status: "id" });
});

test("an occluder that has no physics blocks everything, and check warns", (t) => {
  const { world, guard } = makeWatch(t, [5, 0], eager);
  world.addOccluder(() => false);
  world.step(1);
  assert.deepEqual(sensed(world, guard), []);
  assert.ok(world.check().some(({ type }) => type === "no_physics"));
});

test("an occluder that fails in any way blocks everything", (t) => {
  const failures = [
    [() => assert.fail("no physics"), /no physics/],
    [() => Promise.resolve(true), /cannot be async/],
    [({ eyes }) => eyes.map(() => true), /answers in batch.blocked/],
    [({ blocked }) => blocked.fill("no"), /blocked\[0\] must be true or false/],
    [({ blocked }) => blocked.push(false), /blocked must be of length 1/],
    [(batch) => Object.assign(batch, { blocked: [true] }), /blocked/],
    [(_, world) => world.dispose(), /A hook cannot dispose/],
    [(_, world) => world.addOccluder(() => true), /inside a hook/],
  ];
  for (const [occlude, message] of failures) {
    const { world, guard, thief } = makeWatch(t, [5, 0], eager);
    const hook = world.addOccluder((batch) => occlude(batch, world));
    assert.throws(() => world.step(1), message);
    assert.deepEqual(sensed(world, guard), []);
    world.removeHook(hook);
    world.step(1);
    assert.deepEqual(sensed(world, guard), [thief]);
  }
});

test("classifiers run by their order, and one that fails changes nothing", (t) => {
  const { world, guard, thief } = makeWatch(t, [5, 0], eager);
  const given = [];
  const make = (attitude) => (batch) => {
    given.push(batch.attitudes[0]);
    batch.attitudes[batch.targets.indexOf(thief)] = attitude;
  };
  world.addClassifier(make("friendly"), { order: 1 });
  world.addClassifier(make("neutral"), { order: -1 });
  world.addClassifier(make("fiendly"), { order: 2 });
  refuses(() => world.step(1), /"fiendly".*"friendly"/);
  assert.deepEqual(given, ["hostile", "neutral", "friendly"]);
  assert.equal(world.findPercept(guard, thief).attitude, "friendly");
  refuses(() => world.addClassifier("neutral"), /must be a function/);
});

test("a kept batch has what was read in time, and refuses the rest", (t) => {
  const { world, thief } = makeWatch(t, [5, 0], eager);
  let kept;
  world.addOccluder((batch) => {
    kept = batch;
    return batch.targets.length > 0;
  });
  world.step(1);
  assert.deepEqual([kept.count, kept.targets], [1, [thief]]);
  refuses(() => kept.points, /hook has returned/, "disposed");
});

test("each stage's hook can remove the observer or the target", (t) => {
  for (const install of ["setGatherer", "addOccluder", "addClassifier"])
    for (const who of ["guard", "thief"]) {
      const watch = makeWatch(t, [5, 0], eager);
      const { world, guard } = watch;
      const observers = [];
      world[install]((batch) => {
        if (!world.exists(watch[who])) return;
        world.removeActor(watch[who]);
        observers.push(...batch.observers);
      });
      world.step(1);
      world.step(1);
      assert.deepEqual(observers, [guard]);
      if (who === "thief") assert.deepEqual(sensed(world, guard), []);
    }
});

test("a batch is read and answered after memory grows inside its hook", async () => {
  const fresh = await loadLurk();
  const world = fresh.createWorld();
  const guard = world.addActor({ team: 1 });
  world.addSensor(guard, eager);
  const [left] = [1, -1].map((y) => world.addActor({ team: 2, position: [5, y] }));
  world.addOccluder((batch) => {
    const { blocked } = batch;
    const size = fresh.memorySize;
    while (fresh.memorySize === size) world.addActor({ position: [-100, 0] });
    for (const [i, { y }] of batch.points.entries()) blocked[i] = y < 0;
  });
  world.step(1);
  assert.deepEqual(sensed(world, guard), [left]);
});

test("a hook is let go of once nothing can call it", async (t) => {
  setFlagsFromString("--expose-gc");
  const collect = runInNewContext("gc");
  const watched = new Map();
  const watch = (name) => {
    const hook = () => true;
    watched.set(name, new WeakRef(hook));
    return hook;
  };
  const held = async () => {
    await setImmediate();
    collect();
    return [...watched].filter(([, hook]) => hook.deref()).map(([name]) => name);
  };

  const [world, lone] = [makeWorld(t), lurk.createChart()];
  const base = world.addKind("base");
  const chart = world.getChart(base);
  chart.addState("a", { update: watch("swapped") });
  chart.swapState("a", { update: watch("inherited") });
  assert.throws(() => chart.addState("a", { update: watch("refused") }));
  world.addKind("copy", base);
  chart.addFact("f", watch("removed with its kind"));
  world.removeKind(base);
  world.setGatherer(watch("replaced"));
  world.setGatherer(watch("gatherer"));
  world.removeHook(world.addOccluder(watch("removed")));
  world.addClassifier(watch("classifier"));
  lone.setRoot({ enter: watch("root") });
  assert.deepEqual(await held(), ["inherited", "gatherer", "classifier", "root"]);
  world.dispose();
  lone.dispose();
  assert.deepEqual(await held(), []);
});
