// Charts and machines with no world.
import assert from "node:assert/strict";
import { test } from "node:test";
import { lurk, refuses } from "./common.js";

function chartOf(states) {
  const chart = lurk.createChart();
  for (const [name, state] of Object.entries(states)) chart.addState(name, state);
  return chart;
}

test("rules move a machine, and its history says when and why", () => {
  const chart = chartOf({ shut: {}, open: {} });
  chart.addFact("visitor");
  chart.addRule("shut", "open", "visitor", { reason: "someone came" });
  chart.addRule("open", "shut", "not visitor and time >= 2");
  const door = chart.createMachine();
  for (let second = 1; second <= 5; second++) {
    door.setFact("visitor", second === 2);
    door.step(1);
  }
  assert.deepEqual(door.getHistory(), [
    { from: "open", to: "shut", time: 4, reason: "not visitor and time >= 2" },
    { from: "shut", to: "open", time: 2, reason: "someone came" },
  ]);
  assert.deepEqual([door.state, door.time, door.transitionCount], ["shut", 1, 2]);
  assert.equal(door.chart, chart);
});

test("a chart lists what it holds, with rules in the order that they are tested", () => {
  const chart = chartOf({ a: {}, b: {}, c: {} });
  chart.addFact("x");
  chart.addRule("a", "b", "x");
  chart.addRule(["a", "b"], "c", "x > 1", { priority: 5, reason: "big" });
  assert.deepEqual(chart.getStates(), ["a", "b", "c"]);
  assert.deepEqual(chart.getFacts(), ["time", "done", "x"]);
  assert.deepEqual(chart.getRules(), [
    { from: "a, b", to: "c", when: "x > 1", priority: 5, reason: "big" },
    { from: "a", to: "b", when: "x", priority: 0, reason: undefined },
  ]);
  chart.removeRules("a", "b");
  chart.setStart("b");
  assert.equal(chart.getRules().length, 1);
  assert.equal(chart.createMachine().state, "b");
});

test("hooks get the moment, and their state as `this`", () => {
  const log = [];
  const machines = new Set();
  function note({ machine, world, actor, seconds, time }) {
    machines.add(machine);
    log.push([this.label, machine.state, world, actor, seconds, time]);
  }
  class Noting {
    label = "A";
    enter = note;
    update = note;
    exit = note;
  }
  const chart = chartOf({ a: new Noting() });
  const machine = chart.createMachine();
  machine.step(0.5);
  machine.dispose();
  assert.deepEqual(log, [
    ["A", "a", undefined, undefined, 0, 0],
    ["A", "a", undefined, undefined, 0.5, 0.5],
    ["A", "a", undefined, undefined, 0, 0.5],
  ]);
  assert.ok(machines.size === 1 && machines.has(machine));
});

test("each machine has its own data, which starts afresh on entering", () => {
  const start = { count: 10, lit: true, aim: { x: 1, y: 2, z: 0 }, target: undefined };
  const counting = {
    data: { ...start, aim: [1, 2] },
    update({ data }) {
      data.count += 0.1;
      data.lit = !data.lit;
      data.aim = [data.aim.x + 1, 0, 3];
      data.target = 2 ** 52 + 1;
    },
  };
  const chart = chartOf({ counting, resting: {} });
  const [one, other] = [chart.createMachine(), chart.createMachine()];
  one.step(1);
  const changed = { count: 10.1, lit: false, aim: { x: 2, y: 0, z: 3 }, target: 2 ** 52 + 1 };
  assert.deepEqual([one.getData(counting), other.getData(counting)], [changed, start]);
  one.request("resting");
  assert.equal(one.getData(counting), undefined);
  one.request("counting");
  assert.deepEqual(one.getData(counting), start);
});

test("the root's data outlasts states", () => {
  const root = { data: { visits: 0 } };
  const room = { enter: (now) => now.getRootData(root).visits++ };
  const chart = chartOf({ hall: room, cellar: room });
  chart.setRoot(root);
  const machine = chart.createMachine();
  machine.request("cellar");
  assert.deepEqual(machine.getData(root), { visits: 2 });
  const rootless = chartOf({ hall: room });
  refuses(() => rootless.createMachine(), /not this chart's root/);
});

test("data refuses what a snapshot could not bring back", () => {
  let checked = false;
  const enter = ({ data }) => {
    refuses(() => Object.assign(data, { heat: "1" }), /data\.heat/);
    refuses(() => Object.assign(data, { heat: Number.NaN }), /data\.heat/);
    refuses(() => Object.assign(data, { lit: 1 }), /data\.lit/);
    refuses(() => Object.assign(data, { aim: [1, Number.NaN] }), /data\.aim/);
    refuses(() => Object.assign(data, { target: -1 }), /data\.target/);
    refuses(() => Object.assign(data, { haet: 1 }), /haet.*heat/);
    assert.throws(() => Object.assign(data.aim, { x: 1 }), TypeError);
    assert.deepEqual(
      { ...data },
      { heat: 0, lit: false, aim: { x: 0, y: 0, z: 0 }, target: undefined },
    );
    checked = true;
  };
  const data = { heat: 0, lit: false, aim: [0, 0], target: undefined };
  chartOf({ a: { data, enter } }).createMachine();
  assert.ok(checked);
});

test("a bad state, fact or rule is refused with its cause, and changes nothing", () => {
  const chart = chartOf({ a: {} });
  refuses(() => chart.addState("a"), /already a state "a"/);
  refuses(() => chart.addState("b", { enter: 1 }), /enter must be a function/);
  refuses(() => chart.addState("b", { data: { name: "x" } }), /data\.name/);
  refuses(() => chart.addState("b", { data: { ["x".repeat(32)]: 0 } }), /30 bytes/);
  refuses(() => chart.addState("b", "chace"), /"chace".*chase/);
  refuses(() => chart.addFact("f", 3), /function/);
  refuses(() => chart.addRule("a", "z", "done"), /no state "z"/);
  refuses(() => chart.addRule("a", "a", "done", { priorty: 1 }), /priorty/);
  refuses(() => chart.addRule("a", "a", "done", { priority: 0.5 }), /priority/);
  assert.deepEqual([chart.getStates(), chart.getFacts().length, chart.getRules()], [["a"], 2, []]);
  chart.createMachine();
  assert.throws(() => chart.addState("b"), { status: "busy" });
});

test("a fact can be a function, which is asked in every step unless it is not polled", () => {
  for (const polled of [true, false]) {
    let hot = false;
    const chart = chartOf({ cold: {}, warm: {} });
    chart.addFact("hot", () => hot, { polled });
    chart.addFact("age", ({ time }) => time * 2);
    chart.addRule("cold", "warm", "hot");
    const machine = chart.createMachine();
    machine.step(1);
    assert.equal(machine.getFact("age"), 2);
    hot = true;
    machine.step(1);
    assert.equal(machine.state, polled ? "warm" : "cold");
    machine.wake();
    machine.step(1);
    assert.equal(machine.state, "warm");
  }
});

test("a timer wakes a sleeper, and suspending stops its clock", () => {
  const waiting = {
    enter: ({ machine }) => machine.startTimer(0, 2),
    update: ({ machine }) => (machine.getTimer(0) > 0 ? machine.sleep() : machine.finish("rang")),
  };
  const chart = chartOf({ waiting, over: { terminal: true } });
  chart.addRule("waiting", "over", "done");
  const machine = chart.createMachine();
  machine.step(0);
  machine.step(1);
  assert.ok(machine.asleep);
  machine.suspend();
  machine.step(5);
  assert.ok(machine.suspended && Math.abs(machine.getTimer(0) - 1) < 1e-6);
  machine.suspend(false);
  machine.step(1);
  machine.request("waiting");
  assert.deepEqual(machine.getHistory(), [
    { from: "waiting", to: "over", time: 7, reason: "rang" },
  ]);
});

test("random numbers follow from the seed", () => {
  const chart = chartOf({ a: {} });
  const [a, b, c] = [1, 1, 2].map((seed) => chart.createMachine({ seed }).random());
  assert.ok(a === b && a !== c && a >= 0 && a < 1);
});

test("a hook's exception comes out of the call that ran it, and the machine goes on", () => {
  const error = new RangeError("mine");
  const fail = () => {
    throw error;
  };
  const chart = chartOf({ a: { update: fail, exit: fail }, b: {} });
  chart.addFact("broken", fail);
  const machine = chart.createMachine();
  for (const call of [
    () => machine.step(1),
    () => machine.getFact("broken"),
    () => machine.request("b"),
  ])
    assert.throws(call, (thrown) => thrown === error);
  machine.step(1);
  assert.deepEqual([machine.state, machine.time], ["b", 1]);
});

test("a machine whose first hook throws is not left behind", () => {
  let exits = 0;
  const chart = chartOf({ a: { enter: () => assert.fail("shut"), exit: () => exits++ } });
  assert.throws(() => chart.createMachine(), /shut/);
  chart.swapState("a", {});
  assert.equal(exits, 1);
});

test("a machine can be disposed of by any of its hooks, and exits once", () => {
  for (const hook of ["enter", "update", "exit", "fact"]) {
    const exits = [];
    const at = (name, machine) => name === hook && machine.dispose();
    const chart = chartOf({
      a: {
        enter: ({ machine }) => at("enter", machine),
        update: ({ machine }) => at("update", machine),
        exit({ machine }) {
          at("exit", machine);
          exits.push(machine.state);
        },
      },
      b: {},
    });
    chart.addFact("f", ({ machine }) => at("fact", machine) ?? 0);
    const machine = chart.createMachine();
    if (hook === "update") machine.step(1);
    if (hook === "exit") machine.request("b");
    if (hook === "fact") machine.getFact("f");
    assert.deepEqual(exits, ["a"], hook);
    refuses(() => machine.state, /disposed/, "disposed");
    machine.dispose();
    chart.addState("c");
  }
});

test("a chart takes its machines with it, but not from inside a hook", () => {
  let exits = 0;
  const exit = () => {
    assert.throws(() => chart.dispose(), { status: "busy" });
    refuses(() => chart.createMachine(), /disposed/, "disposed");
    exits++;
  };
  const chart = chartOf({ a: { update: () => chart.dispose(), exit } });
  const machines = [chart.createMachine(), chart.createMachine()];
  assert.throws(() => machines[0].step(1), { status: "busy" });
  chart.dispose();
  chart.dispose();
  assert.equal(exits, 2);
  for (const use of [() => machines[1].step(1), () => chart.getStates()])
    refuses(use, /disposed/, "disposed");
});

test("a moment's data is refused once its hook has returned", () => {
  const kept = [];
  const enter = (now) => kept.push(now, now.data);
  const machine = chartOf({ a: { data: { n: 1 }, enter } }).createMachine();
  const [now, data] = kept;
  for (const use of [() => now.data, () => data.n, () => data.n++, () => ({ ...data })])
    refuses(use, /hook has returned/, "disposed");
  assert.equal(now.machine, machine);
});

test("a hook can run other machines", () => {
  const counting = { data: { n: 0 }, update: ({ data }) => data.n++ };
  const inner = chartOf({ counting }).createMachine();
  const driving = {
    data: { n: 0 },
    update({ data, machine }) {
      inner.step(1);
      inner.step(1);
      data.n += inner.getData(counting).n;
      assert.throws(() => machine.step(1), { status: "busy" });
    },
  };
  const outer = chartOf({ driving }).createMachine();
  outer.step(1);
  outer.step(1);
  assert.equal(outer.getData(driving).n, 2 + 4);
});

test("a state whose hooks would not run as written is refused", () => {
  const chart = chartOf({});
  const cases = [
    [{ updaet() {} }, /no option "updaet". Did you mean "update"/],
    [{ onEnter() {} }, /Did you mean "enter"/],
    [Promise.resolve({}), /state must be an object, not an instance of Promise/],
    [{ data: new Map([["n", 0]]) }, /data must be an object, not an instance of Map/],
    [{ async enter() {} }, /state.enter cannot be async/],
    [{ *update() {} }, /state.update cannot be async or a generator/],
  ];
  for (const [state, message] of cases) refuses(() => chart.addState("a", state), message);
  assert.deepEqual(chart.getStates(), []);
});
