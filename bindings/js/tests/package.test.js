// The tarball, as someone who installs it meets it.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { format } from "node:util";
import { buildSync } from "esbuild";
import { openPage } from "./browser.js";
import { repository } from "./native.js";

const root = join(import.meta.dirname, "..");
const folder = mkdtempSync(join(tmpdir(), "lurk-package-"));
const game = join(folder, "game");
after(() => rmSync(folder, { recursive: true }));

const run = (cwd, program, ...args) => execFileSync(program, args, { cwd, encoding: "utf8" });
const npm = (cwd, ...args) =>
  run(cwd, "npm", ...args, "--offline", "--cache", join(folder, "cache"));

const [tarball] = JSON.parse(npm(root, "pack", "--json", "--pack-destination", folder));
mkdirSync(game);
writeFileSync(join(game, "package.json"), '{"type": "module"}');
npm(game, "install", "--no-audit", "--no-fund", join(folder, tarball.filename));

/** A page's examples, which must be whole programs, each with the output that is shown after it, if any is. */
function examplesIn(page) {
  const blocks = /```js\n(.*?)```\n(?:[^`]{0,40}```(?:text)?\n(.*?)```)?/gs;
  return [...readFileSync(join(repository, page), "utf8").matchAll(blocks)].map(
    ([, code, output], index) => ({ name: `${page.replace(/\W/g, "-")}-${index}`, code, output }),
  );
}

const readme = examplesIn("bindings/js/README.md");
const manual = examplesIn("docs/web/enemies.md");
const examples = [...readme, ...examplesIn("README.md"), ...manual];
for (const { name, code } of examples) {
  writeFileSync(join(game, `${name}.js`), code);
  writeFileSync(join(game, `${name}.ts`), code);
}

test("the tarball holds the module, its typings, its wasm and its papers, and needs nothing", () => {
  const paths = tarball.files.map(({ path }) => path);
  assert.deepEqual(paths.filter((path) => !/^dist\/.*\.d\.ts$/.test(path)).sort(), [
    "LICENSE",
    "README.md",
    "dist/index.js",
    "dist/lurk.wasm",
    "dist/lurk.wasm.LICENSE.txt",
    "package.json",
  ]);
  const lock = JSON.parse(readFileSync(join(game, "package-lock.json"), "utf8"));
  assert.deepEqual(Object.keys(lock.packages), ["", "node_modules/lurk-ai"]);
});

test("the examples run, and print what their pages show", () => {
  assert.ok(readme.length > 0 && manual.length > 0);
  for (const { name, output } of examples) {
    const printed = run(game, process.execPath, `${name}.js`);
    if (output) assert.equal(printed, output, name);
    else assert.notEqual(printed, "", name);
  }
});

test("the examples type-check strictly, and mistakes do not", () => {
  writeFileSync(join(game, "types.ts"), readFileSync(join(import.meta.dirname, "types.ts")));
  const compilerOptions = { strict: true, noEmit: true, target: "es2022", module: "nodenext" };
  writeFileSync(join(game, "tsconfig.json"), JSON.stringify({ compilerOptions }));
  try {
    run(game, process.execPath, join(root, "node_modules/typescript/bin/tsc"));
  } catch (error) {
    assert.fail(error.stdout);
  }
});

test("the README's example prints the same when it is bundled for a browser", async (t) => {
  const entry = `${readme[0].name}.js`;
  const { outputFiles, warnings } = buildSync({
    absWorkingDir: game,
    entryPoints: [entry],
    bundle: true,
    minify: true,
    format: "esm",
    platform: "browser",
    write: false,
  });
  assert.deepEqual(warnings, []);
  const page = await openPage(t, {
    "/game.js": outputFiles[0].text,
    "/lurk.wasm": readFileSync(join(game, "node_modules/lurk-ai/dist/lurk.wasm")),
  });
  const printed = await page.evaluate(async () => {
    const calls = [];
    console.log = (...values) => calls.push(values);
    await import("/game.js");
    return calls;
  });
  const text = printed.map((values) => `${format(...values)}\n`).join("");
  assert.equal(text, run(game, process.execPath, entry));
});
