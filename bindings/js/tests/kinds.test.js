// Kinds, their settings, and brains that run the user's states.
import assert from "node:assert/strict";
import { test } from "node:test";
import { loadLurk } from "../dist/index.js";
import { lurk, makeWorld, near, refuses, runUntil, xyz } from "./common.js";

/** One actor whose kind has these states. */
function makeBrain(world, states) {
  const kind = world.addKind("own");
  const chart = world.getChart(kind);
  for (const [name, state] of Object.entries(states)) chart.addState(name, state);
  const actor = world.spawn({ kind, user: 7 });
  return { world, kind, chart, actor, brain: world.getBrain(actor) };
}

const counting = { data: { n: 0 }, update: ({ data }) => data.n++ };

test("a stock enemy chases what it sees, and its brain says why", (t) => {
  const world = makeWorld(t);
  const kind = world.addStockKind("hound", "patroller");
  const hound = world.spawn({ kind });
  const thief = world.addActor({ team: 2, position: [5, 0] });
  const { from, to, reason } = runUntil(world, "state");
  assert.equal(to, "chase");
  assert.equal(world.getState(hound), "chase");
  assert.deepEqual(world.getBrain(hound).getHistory(), [
    { from, to, reason, time: world.getTime() },
  ]);
  assert.deepEqual(
    [world.getFocus(hound).target, world.getFocus(hound).position],
    [thief, xyz(5, 0)],
  );
  assert.deepEqual(
    [world.getKind(hound), world.findKind("hound"), world.getKindName(kind)],
    [kind, kind, "hound"],
  );
  for (const none of [
    world.getState(thief),
    world.getBrain(thief),
    world.getKind(thief),
    world.findKind("cat"),
  ])
    assert.equal(none, undefined);
});

test("settings are laid over the kind's, and a copy goes its own way", (t) => {
  const world = makeWorld(t, { unitsPerMetre: 32 });
  const base = world.addKind("base");
  assert.equal(world.hasSettings(base, "sight"), false);
  const { initial } = lurk.getFields("sight").find(({ name }) => name === "range");
  assert.equal(world.getSettings(base, "sight").range, 32 * initial[0]);
  world.setSettings(base, "sight", { fov: 30 });
  world.setSettings(base, "actor", { sightPoints: [[0, 1]] });
  const copy = world.addKind("copy", base);
  world.setSettings(copy, "sight", { range: 64 });
  world.setSettings(copy, "actor", { speed: 9 });
  world.removeSettings(base, "sight");
  const actor = world.addActor();
  world.getChart(copy).addState("idle");
  world.setBrain(actor, copy);
  assert.deepEqual(world.getSensors(actor), []);
  const spawned = world.spawn({ kind: copy });
  near(world.getSensor(world.getSensors(spawned)[0]), { range: 64, fov: 30 });
  assert.deepEqual(world.getActor(spawned).sightPoints, [xyz(0, 1)]);
  assert.equal(world.hasSettings(base, "sight"), false);
});

test("bad kinds and settings are refused with their cause", (t) => {
  const world = makeWorld(t);
  const kind = world.addStockKind("guard", "guard");
  refuses(() => world.addStockKind("x", "gaurd"), /gaurd/);
  refuses(() => world.addKind("guard"), /already a kind "guard"/);
  refuses(() => world.setSettings(kind, "site", {}), /"site".*sight/);
  refuses(() => world.setSettings(kind, "sight", { rnage: 1 }), /"rnage".*"range"/);
  refuses(() => world.setSettings(kind, "sight", { fov: 400 }), /fov/);
  refuses(() => world.getChart(world.addActor()), /not the id of a kind/, "id");
  refuses(() => world.getChart(kind).createMachine(), /kind's chart/);
  refuses(() => world.getChart(kind).dispose(), /removeKind/);
  const brain = world.getBrain(world.spawn({ kind }));
  refuses(() => brain.request("dance"), /no state "dance"/);
  refuses(() => world.removeKind(kind), /in use/, "busy");
});

test("every topic that C lets a kind hold can be read and written", (t) => {
  const world = makeWorld(t);
  const kind = world.addKind("any");
  const topics =
    "actor movement sight hearing touch health awareness vigilance search enemy attack angel";
  for (const topic of topics.split(" ")) {
    const settings = world.getSettings(kind, topic);
    world.setSettings(kind, topic, settings);
    assert.ok(world.hasSettings(kind, topic), topic);
    assert.deepEqual(world.getSettings(kind, topic), settings);
  }
});

test("stock states can be assembled, and swapped for each other or for your own", (t) => {
  const world = makeWorld(t);
  const kind = world.addStockKind("own", "enemy");
  const chart = world.getChart(kind);
  world.setSettings(kind, "sight", {});
  chart.addState("wait", counting);
  chart.addState("hunt", "idle");
  chart.swapState("wait", "idle");
  chart.swapState("hunt", "chase");
  chart.swapState("dead", { enter: ({ world, actor }) => world.emitEvent({ type: 130, actor }) });
  chart.addRule("wait", "hunt", "sees_hostile");
  const actor = world.spawn({ kind });
  world.step(1 / 60);
  assert.equal(world.getBrain(actor).getData(counting), undefined);
  world.addActor({ team: 2, position: [5, 0] });
  for (let tick = 0; tick < 30; tick++) world.step(1 / 60);
  assert.ok(world.getActor(actor).position.x > 0.3);
  world.getBrain(actor).request("dead");
  assert.equal(runUntil(world, 130).actor, actor);
  world.resetActor(actor);
  assert.equal(world.getState(actor), "wait");
});

test("a hook is told of its world, actor and kind, also in a copy whose base is gone", (t) => {
  const world = makeWorld(t);
  const seen = [];
  const note = ({ world, actor, kind, user, seconds, machine }) =>
    seen.push({ world, actor, kind, user, seconds, chart: machine.chart });
  const base = world.addKind("base");
  world.getChart(base).addState("a", { update: note });
  world.getChart(base).addFact("noted", note);
  const kind = world.addKind("copy", base);
  world.removeKind(base);
  const actor = world.spawn({ kind, user: 7 });
  world.step(0.25);
  assert.equal(world.getBrain(actor).getFact("noted"), 2);
  const expected = { world, actor, kind, user: 7, chart: world.getChart(kind) };
  for (const [key, value] of Object.entries(expected))
    assert.ok(seen[0][key] === value && seen[1][key] === value, key);
  assert.deepEqual([seen[0].seconds, seen[1].seconds], [0.25, 0]);
});

test("a suspended brain does not run", (t) => {
  const { world, actor, brain } = makeBrain(makeWorld(t), { counting });
  assert.deepEqual(brain.getData(counting), { n: 0 });
  for (const suspended of [false, true, true, false]) {
    world.suspendBrain(actor, suspended);
    world.step(1);
  }
  assert.deepEqual(brain.getData(counting), { n: 2 });
});

test("a rewind restores data of every sort, and the run repeats bit for bit", (t) => {
  const wander = {
    data: { sum: 0.1, best: Infinity, odd: false, aim: [0, 0], mark: undefined },
    update({ data, machine, world }) {
      data.sum += machine.random();
      data.best = Infinity;
      data.odd = !data.odd;
      data.aim = [data.sum, -1, 2];
      data.mark = world.addActor();
    },
  };
  const { world, brain } = makeBrain(makeWorld(t), { wander });
  const run = () => {
    for (let tick = 0; tick < 3; tick++) world.step(1);
    return [brain.getData(wander), world.getHash()];
  };
  const early = run();
  const snapshot = world.saveSnapshot();
  const late = run();
  for (const key of ["sum", "odd", "aim", "mark"]) assert.notDeepEqual(late[0][key], early[0][key]);
  assert.deepEqual(world.restoreSnapshot(snapshot, { strict: true }), []);
  assert.deepEqual([brain.getData(wander), world.getHash()], early);
  assert.deepEqual(run(), late);
});

test("a save loads after members are added, removed and reordered", (t) => {
  const before = {
    data: { gone: 1, heat: 0, lit: false },
    enter: ({ data }) => Object.assign(data, { gone: 2, heat: 3, lit: true }),
  };
  const old = makeBrain(makeWorld(t), { fuse: before });
  old.world.step(1);
  const fuse = { data: { lit: false, added: 5, heat: 0 } };
  const { world } = makeBrain(makeWorld(t), { fuse });
  const mismatches = world.restoreSnapshot(old.world.saveSnapshot());
  assert.deepEqual(
    mismatches.map(({ type }) => type),
    ["retuned"],
  );
  assert.deepEqual(world.getBrain(old.actor).getData(fuse), { lit: true, added: 5, heat: 3 });
});

test("a kept brain finds its actor's present one, or throws", (t) => {
  const { world, actor, brain } = makeBrain(makeWorld(t), { counting });
  const other = world.addStockKind("other", "melee");
  const snapshot = world.saveSnapshot();
  world.setBrain(actor, other);
  assert.ok(brain.state === "idle" && brain.chart === world.getChart(other));
  world.setBrain(actor, null);
  refuses(() => brain.state, /no longer has a brain/, "disposed");
  world.removeActor(actor);
  world.spawn({ kind: other });
  assert.ok(brain.disposed);
  refuses(() => brain.wake(), /has been removed/, "disposed");
  refuses(() => brain.chart, /has been removed/, "disposed");
  world.restoreSnapshot(snapshot);
  assert.deepEqual([brain.disposed, brain.state], [false, "counting"]);
  world.dispose();
  refuses(() => brain.getHistory(), /world has been disposed/, "disposed");
});

test("a chart that outlives its kind or world throws", (t) => {
  const world = makeWorld(t);
  const kinds = [world.addKind("a"), world.addKind("b")];
  const charts = kinds.map((kind) => world.getChart(kind));
  world.removeKind(kinds[0]);
  world.addKind("c");
  refuses(() => charts[0].addState("x", counting), /disposed/, "disposed");
  world.dispose();
  refuses(() => charts[1].getRules(), /disposed/, "disposed");
});

test("a hook can remove its own actor, and keeps its machine and data until it returns", (t) => {
  const log = [];
  let kept;
  const leaving = {
    data: { n: 0 },
    update(now) {
      kept = now;
      now.world.removeActor(now.actor);
      now.world.spawn({ kind: now.world.findKind("melee") });
      now.data.n = 4;
      log.push(now.machine.state);
    },
    exit: ({ data, machine, world, actor }) =>
      log.push(data.n, machine.getData(leaving), world.exists(actor)),
  };
  const { world } = makeBrain(makeWorld(t), { leaving });
  world.addStockKind("melee", "melee");
  world.step(1);
  assert.deepEqual(log, ["leaving", 4, { n: 4 }, false]);
  refuses(() => kept.machine.state, /has been removed/, "disposed");
  refuses(() => kept.data, /hook has returned/, "disposed");
});

test("a fact that frees its own brain leaves nothing dangling", (t) => {
  const world = makeWorld(t);
  const kind = world.addStockKind("own", "melee");
  world.getChart(kind).addFact("rogue", (now) => {
    world.removeActor(now.actor);
    refuses(() => now.machine.state, /removed/, "disposed");
    return 3;
  });
  assert.equal(world.getBrain(world.spawn({ kind })).getFact("rogue"), 3);
});

test("a hook cannot step, restore or dispose its world, which goes on", (t) => {
  let attempt;
  const { world, kind } = makeBrain(makeWorld(t), { a: { update: () => attempt?.() } });
  const snapshot = world.saveSnapshot();
  for (attempt of [
    () => world.step(1),
    () => world.restoreSnapshot(snapshot),
    () => world.dispose(),
    () => world.removeKind(kind),
    () => world.getChart(kind).swapState("a", {}),
  ])
    assert.throws(() => world.step(1), { status: "busy" });
  attempt = undefined;
  world.step(1);
  assert.equal(world.getTime(), 6);
});

test("the first exception of a step is rethrown, after every brain has run", (t) => {
  const failing = {
    data: { n: 0 },
    update({ data, user }) {
      if (++data.n === 1) throw new Error(`brain ${user}`);
    },
  };
  const { world, kind } = makeBrain(makeWorld(t), { failing });
  const second = world.getBrain(world.spawn({ kind, user: 8 }));
  assert.throws(() => world.step(1), /brain 7/);
  world.step(1);
  assert.deepEqual(second.getData(failing), { n: 2 });
});

test("a fact that throws, or gives no number, passes no test", (t) => {
  for (const read of [() => assert.fail("broken"), () => "broken"]) {
    const world = makeWorld(t);
    const kind = world.addStockKind("own", "melee");
    world.getChart(kind).addFact("safe", read);
    world.getChart(kind).addRule("any", "dead", "not safe");
    const actor = world.spawn({ kind });
    assert.throws(() => world.step(1), /broken/);
    assert.equal(world.getState(actor), "idle");
  }
});

test("disposing a world exits its states, and is done even if one throws", () => {
  const exit = ({ world, machine }) => {
    throw new Error(`${machine.state} at ${world.getTime()}`);
  };
  const { world } = makeBrain(lurk.createWorld(), { last: { exit } });
  world.step(2);
  assert.throws(() => world.dispose(), /last at 2/);
  assert.ok(world.disposed);
});

test("data and the machine survive memory growing inside a hook", async () => {
  const fresh = await loadLurk();
  const growing = {
    data: { before: 0, after: 0, aim: [0, 0] },
    update({ data, machine, world }) {
      data.before = 1;
      const size = fresh.memorySize;
      while (fresh.memorySize === size) world.spawn({ kind: world.findKind("melee") });
      data.after = data.before + machine.state.length;
      data.aim = [1, 2];
    },
  };
  const { world, brain } = makeBrain(fresh.createWorld(), { growing });
  world.addStockKind("melee", "melee");
  world.step(1);
  assert.deepEqual(brain.getData(growing), { before: 1, after: 8, aim: xyz(1, 2) });
});

test("a fact that is read outside a step cannot step, restore or dispose its world", (t) => {
  const world = makeWorld(t);
  const kind = world.addKind("own");
  let deed;
  world.getChart(kind).addState("idle");
  world.getChart(kind).addFact("rash", () => deed() ?? 0);
  const brain = world.getBrain(world.spawn({ kind }));
  const snapshot = world.saveSnapshot();
  for (deed of [() => world.step(1), () => world.restoreSnapshot(snapshot), () => world.dispose()])
    refuses(() => brain.getFact("rash"), /A hook cannot/, "busy");
  assert.equal(world.getTime(), 0);
});

test("a kind that was not found does not take a brain away", (t) => {
  const { world, actor } = makeBrain(makeWorld(t), { idle: {} });
  refuses(() => world.setBrain(actor, world.findKind("onw")), /or null, not undefined/);
  assert.equal(world.getState(actor), "idle");
});
