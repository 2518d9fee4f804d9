// Loading the module, its memory, and the end of a world or an instance.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import test from "node:test";
import { fileURLToPath } from "node:url";
import { loadLurk, World } from "../dist/index.js";
import { lurk, makeWorld, refuses, typesOf, xyz } from "./common.js";

const url = new URL("../dist/lurk.wasm", import.meta.url);

test("it loads from a URL, a path, bytes, a response and a module", async () => {
  const bytes = readFileSync(url);
  const { version } = JSON.parse(readFileSync(new URL("../package.json", import.meta.url)));
  const sources = [url, url.href, fileURLToPath(url), bytes, new Uint8Array(bytes).buffer];
  sources.push(Promise.resolve(new Response(bytes)), new WebAssembly.Module(bytes));
  for (const source of sources) assert.equal((await loadLurk(source)).version, version);
});

test("a source that is not Lurk is refused with the cause", async () => {
  await assert.rejects(loadLurk(new Response("", { status: 404 })), /Cannot load.*404/);
  await assert.rejects(loadLurk(new Response("<html>")), /is a web page/);
  await assert.rejects(loadLurk(new URL("missing.wasm", url)), /missing\.wasm/);
  await assert.rejects(loadLurk(Uint8Array.of(0, 97, 115, 109, 1, 0, 0, 0)), /other module/);
  const other = readFileSync(url);
  other.write("9", other.indexOf(`${lurk.version}\0`));
  await assert.rejects(loadLurk(other), /but lurk\.wasm is 9/);
  await assert.rejects(loadLurk(5), /source must be a URL/);
});

test("what was read, and a call under way, outlast the growth of memory", async () => {
  const own = await loadLurk();
  const world = own.createWorld();
  const guard = world.addActor({ name: "guard" });
  world.addSensor(guard);
  world.addActor({ position: [3, 0] });
  const events = world.step(0.1);
  const [marks, snapshot] = [world.draw(), world.saveSnapshot()];
  const copies = structuredClone([marks, snapshot]);

  const size = own.memorySize;
  const late = world.addActor({
    name: "late",
    get position() {
      own.createWorld().saveSnapshot(new Uint8Array(size));
      return [1, 2];
    },
  });
  assert.ok(own.memorySize > size);
  const { name, position } = world.getActor(late);
  assert.deepEqual([name, position], ["late", xyz(1, 2)]);
  assert.deepEqual([marks, snapshot], copies);
  assert.deepEqual(typesOf(events), ["noticed"]);
});

test("a world at its memory limit says so, and goes on", (t) => {
  const world = makeWorld(t, { memoryLimit: 200_000 });
  const first = world.addActor({ position: [1, 2] });
  refuses(() => Array.from({ length: 1e5 }, () => world.addActor()), /memory/, "memory");
  assert.deepEqual(world.getActor(first).position, xyz(1, 2));
});

test("after dispose calls of every sort throw, and a second dispose does nothing", () => {
  const world = lurk.createWorld();
  const actor = world.addActor();
  const calls = [
    () => world.step(1),
    () => world.addActor(),
    () => world.getTime(),
    () => world.setActor(actor, {}),
    () => world.setPoses({ actors: [] }),
    () => world.getPoses({ actors: [] }),
    () => world.testLines([]),
    () => world.draw(),
    () => world.saveSnapshot(),
  ];
  for (const call of calls) call();
  world[Symbol.dispose]();
  assert.ok(world instanceof World && world.disposed);
  for (const call of calls) refuses(call, /world has been disposed/, "disposed");
  world.dispose();
});

test("worlds that come and go leak no memory, even through failed calls", async () => {
  const own = await loadLurk();
  const note = new Uint8Array(100_000);
  function cycle() {
    const world = own.createWorld({ log() {} });
    const actor = world.addActor({ name: "x".repeat(200) });
    world.addSensor(actor);
    world.addSolid({ shape: "circle", a: [3, 0], radius: 1 });
    world.bakeNavmesh({ min: [-5, -5], max: [5, 5] });
    world.step(0.1);
    world.draw();
    world.restoreSnapshot(world.saveSnapshot(note));
    assert.throws(() => world.restoreSnapshot(note));
    assert.throws(() => world.addActor({ name: "x".repeat(70_000), radius: "wide" }));
    world.dispose();
  }
  for (let i = 0; i < 20; i++) cycle();
  const size = own.memorySize;
  for (let i = 0; i < 500; i++) cycle();
  assert.equal(own.memorySize, size);
});

test("the log gets an error's message once the call is over, so it may use the world", (t) => {
  const lines = [];
  const world = makeWorld(t, { log: (line) => lines.push([line, world.getTime()]) });
  assert.throws(
    () => world.step(-1),
    (error) => {
      assert.deepEqual(lines, [[error.message, 0]]);
      return true;
    },
  );
});

test("after a trap the instance refuses every call, and other instances go on", async (t) => {
  const own = await loadLurk();
  const world = own.createWorld();
  const beyondMemory = 2 ** 32 - 8;
  refuses(() => world.runtime.raw("lurk_step", beyondMemory, 0), /in lurk_step/, "crashed");
  refuses(() => world.getTime(), /Call loadLurk for a new instance/, "crashed");
  refuses(() => own.createWorld(), /crashed/, "crashed");
  world.dispose();
  assert.equal(makeWorld(t).getTime(), 0);
});

test("the module names lurk.wasm in the form that bundlers look for, and imports nothing", () => {
  const text = readFileSync(new URL("index.js", url), "utf8");
  assert.match(text, /new URL\("\.\/lurk\.wasm", ?import\.meta\.url\)/);
  assert.doesNotMatch(text, /\bimport ?[({"*]|\brequire\(|node:/);
});
