// The same inputs give the same bits in Node, in Chromium and in the native program.
import assert from "node:assert/strict";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, join } from "node:path";
import { after, test } from "node:test";
import { openPage } from "./browser.js";
import { lurk } from "./common.js";
import { runNatively, scenePaths } from "./native.js";

const kernels = ["scalar", "wasm"];
const folder = mkdtempSync(join(tmpdir(), "lurk-hashes-"));
after(() => rmSync(folder, { recursive: true }));

const scenes = scenePaths.map((path) => {
  const { tick, hash } = runNatively(path).at(-1);
  return { path, name: basename(path), text: readFileSync(path, "utf8"), end: { tick, hash } };
});

// Chromium runs this too, so it uses nothing but its argument.
async function play({ module, text, simd }) {
  const { loadLurk } = await import(module);
  const scene = (await loadLurk()).loadScene(text, { simd });
  for (let left = scene.countTicks(); left > 0; left--) scene.step();
  return { tick: scene.getInfo().tick, hash: scene.getHash(), simd: scene.world.getWorld().simd };
}

test("the bundled scenes are found, and end in different hashes", () => {
  assert.ok(scenes.length >= 4);
  assert.equal(new Set(scenes.map(({ end }) => end.hash)).size, scenes.length);
});

for (const { path, name, text, end } of scenes) {
  test(`${name} gives the native hash in Node`, async () => {
    for (const simd of kernels)
      assert.deepEqual(await play({ module: "lurk-ai", text, simd }), { ...end, simd });
  });

  test(`a save of ${name} passes between the native program and Node`, () => {
    const scene = lurk.loadScene(text);
    const half = Math.floor(scene.getInfo().seconds / 2);
    const file = join(folder, `${name}.save`);

    runNatively(path, "--seconds", String(half), "--save", file);
    assert.deepEqual(scene.restore(readFileSync(file), { strict: true }), []);
    assert.equal(scene.getInfo().tick, half * scene.getInfo().rate);
    scene.step();
    writeFileSync(file, scene.save());
    while (scene.getInfo().tick < end.tick) scene.step();

    assert.equal(scene.getHash(), end.hash);
    assert.equal(runNatively(path, "--resume", file, "--strict").at(-1).hash, end.hash);
    scene.dispose();
  });
}

test("the scenes give the native hashes in Chromium", async (t) => {
  const built = (name) => readFileSync(join(import.meta.dirname, "../dist", name));
  const page = await openPage(t, {
    "/index.js": built("index.js"),
    "/lurk.wasm": built("lurk.wasm"),
  });
  for (const { name, text, end } of scenes)
    for (const simd of kernels) {
      const played = await page.evaluate(play, { module: "/index.js", text, simd });
      assert.deepEqual({ name, ...played }, { name, ...end, simd });
    }
});
