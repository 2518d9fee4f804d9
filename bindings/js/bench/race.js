// Node's side of the workloads `crowd-node` and `crowd-yuka`. bench/node.c starts it, and writes
// the level and the poses to its input.
import { readSync, writeFileSync } from "node:fs";
import { loadLurk } from "../dist/index.js";
import { createYukaCrowd } from "./yuka.js";

const TICK_SECONDS = 1 / 60;

// Undefined at the end of the input.
function receive(Type, length) {
  const array = new Type(length);
  for (let at = 0; at < array.byteLength; ) {
    const got = readSync(0, array, at, array.byteLength - at);
    if (got === 0) return undefined;
    at += got;
  }
  return array;
}

function receiveBox() {
  const [x, y, halfWidth, halfDepth, z, w, layers] = receive(Float32Array, 7);
  return { x, y, halfWidth, halfDepth, rotation: { x: 0, y: 0, z, w }, layers };
}

function receivePoses(count) {
  return { positions: receive(Float32Array, 3 * count), facings: receive(Float32Array, 3 * count) };
}

function receiveCrowd() {
  const [side, boxCount, count] = receive(Uint32Array, 3);
  const [range, fov] = receive(Float32Array, 2);
  const boxes = Array.from({ length: boxCount }, receiveBox);
  return { side, count, range, fov, boxes, ...receivePoses(count) };
}

function createLurkCrowd(lurk, { count, range, fov, boxes, positions, facings }) {
  const world = lurk.createWorld({ space: "2d" });
  for (const { x, y, halfWidth, halfDepth, rotation, layers } of boxes) {
    const corners = { a: [-halfWidth, -halfDepth], b: [halfWidth, halfDepth] };
    world.addSolid({ shape: "box", ...corners, position: [x, y], rotation, layers });
  }
  world.step(TICK_SECONDS);
  const actors = Float64Array.from({ length: count }, (_, i) => {
    const vector = (all) => [all[3 * i], all[3 * i + 1]];
    const actor = world.addActor({ user: i, position: vector(positions), facing: vector(facings) });
    world.addSensor(actor, { range, fov });
    return actor;
  });
  function tick(poses) {
    world.setPoses({ actors, ...poses });
    world.step(TICK_SECONDS);
  }
  return { world, tick };
}

// The CPU time of a tick, with the collector's and the compiler's. The first tick is not counted.
function timeTurn(side, ticks) {
  side.tick(ticks[0]);
  const start = process.cpuUsage();
  for (let i = 1; i < ticks.length; i++) side.tick(ticks[i]);
  const { user, system } = process.cpuUsage(start);
  return (user + system) / 1000 / (ticks.length - 1);
}

const crowd = receiveCrowd();
const ours = createLurkCrowd(await loadLurk(), crowd);
let yuka;
for (let turn = receive(Uint32Array, 2); turn; turn = receive(Uint32Array, 2)) {
  const [length, withYuka] = turn;
  if (withYuka) yuka ??= createYukaCrowd(crowd);
  const ticks = Array.from({ length }, () => receivePoses(crowd.count));
  writeFileSync(1, Float64Array.of(timeTurn(ours, ticks), withYuka ? timeTurn(yuka, ticks) : 0));
  const pairs = Uint32Array.from(withYuka ? yuka.getPairs() : []);
  writeFileSync(
    1,
    BigUint64Array.of(BigInt(`0x${ours.world.getHash()}`), BigInt(pairs.length / 2)),
  );
  writeFileSync(1, pairs);
}
