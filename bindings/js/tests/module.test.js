// What lurk.wasm leaves out of the native libraries, and what it ships with.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import test from "node:test";
import { loadLurk } from "../dist/index.js";

const read = (name) => readFileSync(new URL(`../dist/${name}`, import.meta.url));
const lurk = await loadLurk();

test("the module imports only the function that runs hooks", () => {
  const imports = WebAssembly.Module.imports(new WebAssembly.Module(read("lurk.wasm")));
  assert.deepEqual(
    imports.map(({ module, name }) => `${module}.${name}`),
    ["env.call"],
  );
});

test("the notices of the libraries in it ship beside it", () => {
  const notices = read("lurk.wasm.LICENSE.txt").toString();
  assert.match(notices, /Copyright .* Petri Lehtinen/);
  assert.match(notices, /Copyright: .* Rich Felker/);
});

test("a scene that names a file is refused, by the file's name", () => {
  const scenes = {
    "a.tmx": { level: "a.tmx" },
    "a.map": { level: "a.map" },
    "a.glb": { level: "a.glb" },
    "a.obj": { space: "3d", solids: [{ mesh: "a.obj" }] },
    "a.navmesh": { navmesh: "a.navmesh" },
    "b.obj": { space: "3d", navmesh: "b.obj" },
  };
  for (const [file, scene] of Object.entries(scenes)) {
    const refusal = { status: "unsupported", message: new RegExp(`${file}: .* reads no files`) };
    assert.throws(() => lurk.loadScene(scene).step(), refusal);
  }
});

test("the stack holds JSON that is nested to the limit", () => {
  assert.throws(() => lurk.loadScene("[".repeat(5000)), /nested past the limit/);
  assert.equal(lurk.loadScene({ rate: 20 }).getInfo().rate, 20);
});
