// A function that is added to C must get a method, or a reason here.
import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import test from "node:test";
import { readHeaders } from "../generator/headers.js";

const LEFT_OUT = {
  "enums are strings already": `lurk_attitude_name lurk_alertness_name lurk_event_name
    lurk_awareness_level_name lurk_outcome_name lurk_sense_name lurk_def_name lurk_verdict_name`,
  "failures are exceptions, and each call checks its options": "lurk_set_error lurk_validate_def",
  "the module always has its kernels": "lurk_has_simd",
  "there are no files": "lurk_get_scene_marking",
  "it serves the lurk program": "lurk_write_scene_schema",
  "a state is the object that the game gave": "lurk_find_state",
  "the StockKind type lists them": "lurk_get_stock_kind_name",
};

const root = join(import.meta.dirname, "..");
const source = readdirSync(join(root, "src"), { recursive: true })
  .filter((path) => path.endsWith(".ts") && !path.startsWith("generated"))
  .map((path) => readFileSync(join(root, "src", path), "utf8"))
  .join("\n");
const plain = (name) => name.replace(/_sized$/, "");
const used = new Set([...source.matchAll(/"(lurk_\w+)"/g)].map(([, name]) => plain(name)));
const declared = readHeaders().functions.map(({ name }) => plain(name));

test("each function of the C headers is used by the package, or left out for a reason", () => {
  const leftOut = Object.values(LEFT_OUT).flatMap((names) => names.split(/\s+/));
  assert.deepEqual(declared.filter((name) => !used.has(name)).sort(), leftOut.sort());
});

test("the module exports each function that the package uses", () => {
  const module = new WebAssembly.Module(readFileSync(join(root, "dist/lurk.wasm")));
  const exported = WebAssembly.Module.exports(module).map(({ name }) => plain(name));
  assert.deepEqual(
    [...used].filter((name) => !exported.includes(name)),
    [],
  );
});
