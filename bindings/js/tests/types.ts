// What the typings must allow and refuse. package.test.js compiles this against the tarball.
import { type ActorId, defineState, loadLurk, type SolidId, type State } from "lurk-ai";

const lurk = await loadLurk();
const world = lurk.createWorld();
const kind = world.addStockKind("guard", "guard");

const aiming = defineState({
  data: {
    heat: 0,
    lit: false,
    aim: [0, 0],
    prey: undefined,
    door: undefined as SolidId | undefined,
  },
  update({ data, world, actor }) {
    data.heat += data.aim.z;
    data.lit = true;
    data.aim = world.getFocus(actor).position;
    data.prey = world.getFocus(actor).target;
    if (data.door) world.enableSolid(data.door, false);
    // @ts-expect-error: a member keeps its type.
    data.lit = 1;
    // @ts-expect-error: it was not declared.
    data.cold = 1;
    // @ts-expect-error: a vector is assigned whole.
    data.aim.x = 1;
    // @ts-expect-error: an actor is no solid.
    data.door = actor;
  },
});
world.getChart(kind).addState("aiming", aiming);
world.getChart(kind).addState("hunt", "chase");
world.getChart(kind).addFact("high", ({ world, actor }) => world.getActor(actor).position.y > 3);
export const prey: ActorId | undefined = world
  .getBrain(world.spawn({ kind }))
  ?.getData(aiming)?.prey;
export const range: number = world.getSettings(kind, "sight").range;

// @ts-expect-error: text cannot be saved.
defineState({ data: { name: "Ada" } });
// @ts-expect-error: there is no such hook.
defineState({ udpate() {} });
// @ts-expect-error: this is a setting of sight.
world.setSettings(kind, "attack", { fov: 1 });
// @ts-expect-error: its world makes a kind's machines.
world.getChart(kind).createMachine();
// @ts-expect-error: and steps them.
world.getBrain(world.spawn({ kind }))?.step(1);

const chart = lurk.createChart();
const shut: State<{ knocks: number }, undefined> = {
  data: { knocks: 0 },
  update: ({ data }) => data.knocks++,
};
chart.addState("shut", shut);
chart.addState("open", {
  data: { swing: 0 },
  update({ data, seconds, world }) {
    data.swing += seconds;
    // @ts-expect-error: it has no world.
    world.getTime();
  },
});
// @ts-expect-error: this state needs a world.
chart.addState("aiming", aiming);
chart.createMachine().step(1);

// Saves go to the browser's storage and come back with no cast.
const scene = lurk.loadScene("{}");
const navmesh = world.addNavmesh();
const stored = new Blob([scene.save(), world.saveSnapshot(), world.saveNavmesh(navmesh)]);
scene.restore(await stored.arrayBuffer());
new Blob([lurk.findSnapshotNote(await stored.arrayBuffer())]);
