// What the package refuses before it reaches C, and what C refuses.
import assert from "node:assert/strict";
import test from "node:test";
import { lurk, makeWatch, makeWorld, refuses } from "./common.js";

function detached(array) {
  structuredClone(array.buffer, { transfer: [array.buffer] });
  return array;
}

test("bad input is refused by name, and changes nothing", (t) => {
  const { world, guard, sensor } = makeWatch(t, [8, 0]);
  const actors = [guard];
  const floats = (length) => new Float32Array(length);
  const triangle = [
    [0, 0],
    [1, 0],
    [0, 1],
  ];
  const hash = world.getHash();
  const cases = [
    [() => world.addActor({ postion: [1, 2] }), /no option "postion". Did you mean "position"/],
    [() => world.setSensor(sensor, { lose_range: 1 }), /Did you mean "loseRange"/],
    [() => world.setHealth(guard, { zzz: 1 }), /no option "zzz". Use health\./],
    [() => world.addActor({ $sightPointCount: 9 }), /no option/],
    [() => lurk.createWorld({ lg: console.log }), /Did you mean "log"/],
    [() => lurk.createWorld({ log: 1 }), /world.log must be a function, not 1/],
    [() => lurk.createWorld({ space: "2D" }), /Did you mean "2d"/],
    [() => lurk.getFields("sigt"), /Did you mean "sight"/],
    [() => lurk.rotation(90, [0, 0, 0]), /axis/],
    [() => world.addSolid({ shape: "constructor" }), /solid.shape has no choice "constructor"/],
    [() => world.addSolid({ shape: 0 }), /solid.shape must be one of box, /],
    [() => world.addSolid({ blocks: "sight" }), /solid.blocks must be an array of any of sight/],
    [() => world.addSolid({ blocks: ["sigth"] }), /Did you mean "sight"/],
    [() => world.addActor([1, 2]), /actor must be an object, not an array/],
    [() => world.addActor(Promise.resolve({})), /not an instance of Promise/],
    [() => world.addActor(null), /actor must be an object, not null/],
    [() => world.addActor({ radius: "1" }), /actor.radius must be a number, not "1"/],
    [() => world.addActor({ radius: Number.NaN }), /actor.radius must be a number, not NaN/],
    [() => world.addActor({ radius: -1 }), /radius.*-1/],
    [() => world.addActor({ hidden: 1 }), /actor.hidden must be true or false/],
    [() => world.addActor({ team: 1.5 }), /actor.team must be a whole number/],
    [() => world.addActor({ team: 2 ** 32 }), /actor.team must be a whole number/],
    [() => world.addActor({ user: 1n }), /actor.user must be a whole number.*not 1n/],
    [() => world.addActor({ name: "a\0b" }), /actor.name must be free of null/],
    [() => world.step(), /seconds must be a number, not undefined/],
    [() => world.setPose(guard, [1]), /position must be {x, y, z\?}.*length 1/],
    [() => world.setPose(guard, "1,2"), /position must be/],
    [() => world.setPose(guard, { x: 1 }), /position.y must be a finite number/],
    [() => world.setPose(guard, [1, Infinity]), /position.y must be a finite number/],
    [() => world.setPose(guard + 0.5, [1, 2]), /actor must be an id/],
    [() => world.removeActor(-1), /actor must be an id, not -1/],
    [() => world.removeActor(String(guard)), /actor must be an id/],
    [() => world.setPatrol(guard, [[1, 2], [3]]), /points\[1\] must be/],
    [() => world.setPatrol(guard, floats(4)), /three numbers for each vector/],
    [() => world.setPatrol(guard, detached(floats(3))), /points has a detached buffer/],
    [() => world.testLines([{ from: [0, 0] }]), /lines\[0\].to must be/],
    [() => world.addSolid({ shape: "tiles", columns: 2, rows: 2, tiles: [1] }), /of length 4/],
    [() => world.addSolid({ shape: "tiles", columns: 2, rows: 2 }), /tiles/],
    [() => world.addSolid({ points: triangle, indices: [0, 1] }), /three for each triangle/],
    [() => world.addNavmesh({ vertices: triangle, indices: [0, 1] }), /three for each/],
    [() => world.addNavmesh({ vertices: triangle, indices: [0, 1, 2], costs: [] }), /of length 1/],
    [() => world.setPoses({ actors, positions: floats(1) }), /positions must be of length 3/],
    [() => world.setPoses({ actors, positions: [1, 2] }), /must be a Float32Array/],
    [() => world.setPoses({ actors, positions: floats(2).fill(Number.NaN) }), /position/],
    [() => world.setPoses({ actors, facings: detached(floats(2)) }), /facings has a detached/],
    [() => world.setPoses({ actors: Uint32Array.of(1) }), /ids have 53 bits/],
    [() => world.setPoses({ actors: [0.5] }), /actors\[0\] must be an id/],
    [() => world.setPoses({ actors: detached(new Float64Array(1)) }), /actors has a detached/],
    [() => world.getIntents({ actors, positions: floats(3) }), /no option "positions"/],
    [() => world.loadNavmesh(new ArrayBuffer(0)), /navmesh/],
    [() => lurk.loadScene(new ArrayBuffer(0)), /is empty/],
    [() => world.restoreSnapshot("bytes"), /bytes must be an array/],
    [() => world.restoreSnapshot(detached(new Uint8Array(9))), /detached/],
    [() => world.restoreSnapshot(new Uint8Array(9), { strickt: true }), /Did you mean "strict"/],
  ];
  for (const [call, message] of cases) refuses(call, message);
  refuses(() => world.removeActor(sensor), /actor/, "id");
  refuses(() => world.removeActor(undefined), /actor/, "id");
  assert.equal(world.getHash(), hash);
});

test("a 3D world refuses poses with two numbers a vector", (t) => {
  const world = makeWorld(t, { space: "3d" });
  const poses = { actors: [world.addActor()], positions: new Float32Array(2) };
  refuses(() => world.setPoses(poses), /of length 3/);
});
