// Builds dist/ from src/, the C headers and the WebAssembly module that LURK_WASM names.
import { execFileSync } from "node:child_process";
import { copyFileSync, mkdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { buildSync } from "esbuild";
import { emitCalls, emitPublic, emitTables, emitTypes } from "./emit.js";
import { readFieldTables } from "./fields.js";
import { readHeaders } from "./headers.js";
import { makeModel } from "./model.js";

const root = join(import.meta.dirname, "..");
const dist = join(root, "dist");
const wasm = process.env.LURK_WASM;
if (!wasm) {
  console.error("Set LURK_WASM to the path of lurk.wasm, or run `make js` in the repository.");
  process.exit(1);
}

const headers = readHeaders();
const model = makeModel(headers, readFieldTables(wasm, headers));
const generated = join(root, "src/generated");
mkdirSync(generated, { recursive: true });
writeFileSync(join(generated, "tables.ts"), emitTables(model));
writeFileSync(join(generated, "types.ts"), emitTypes(model));
writeFileSync(join(generated, "public.ts"), emitPublic(model));
writeFileSync(join(generated, "calls.ts"), emitCalls(model));

rmSync(dist, { recursive: true, force: true });
mkdirSync(dist);
copyFileSync(wasm, join(dist, "lurk.wasm"));
copyFileSync(`${wasm}.LICENSE.txt`, join(dist, "lurk.wasm.LICENSE.txt"));

// Identifiers are kept, so that a stack trace can be read. So is syntax: webpack 5.114 miscompiles
// the `(a || b) && c()` that minifySyntax makes of an `if`.
buildSync({
  entryPoints: [join(root, "src/index.ts")],
  outfile: join(dist, "index.js"),
  bundle: true,
  format: "esm",
  target: "es2022",
  minifyWhitespace: true,
});

const tsc = join(root, "node_modules/typescript/bin/tsc");
const typings = ["--noEmit", "false", "--declaration", "--emitDeclarationOnly", "--noCheck"];
execFileSync(process.execPath, [tsc, "-p", root, ...typings, "--outDir", dist], {
  stdio: "inherit",
});
