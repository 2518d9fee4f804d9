// Usage: node wasi.js PROGRAM.wasm [ARGUMENT...]
// Runs a WASI program, which may use the files under its own folder, by their absolute paths.
import { readFileSync } from "node:fs";
import { dirname, resolve } from "node:path";
import { setFlagsFromString } from "node:v8";
import { WASI } from "node:wasi";

// Node can crash if it collects garbage inside a fast call to WASI (nodejs/node#46777).
setFlagsFromString("--no-turbo-fast-api-calls");

const args = process.argv.slice(2);
const folder = dirname(resolve(args[0]));
const wasi = new WASI({ version: "preview1", args, preopens: { [folder]: folder } });
const { instance } = await WebAssembly.instantiate(readFileSync(args[0]), wasi.getImportObject());
process.exitCode = wasi.start(instance);
