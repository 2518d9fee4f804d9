// The native program and the bundled scenes, for tests that compare the package with them.
import { execFileSync } from "node:child_process";
import { readdirSync } from "node:fs";
import { join } from "node:path";

export const repository = join(import.meta.dirname, "../../..");

export const scenePaths = readdirSync(join(repository, "scenes"))
  .filter((name) => name.endsWith(".json"))
  .map((name) => join(repository, "scenes", name));

/** Runs `lurk run`, and gives its events. The last is `end`, with the tick and the hash. */
export function runNatively(path, ...options) {
  const program = process.env.LURK_PROGRAM;
  if (!program) throw new Error("Set LURK_PROGRAM to the path of the native `lurk` program.");
  const lines = execFileSync(program, ["run", path, "--json", ...options], { encoding: "utf8" });
  return lines
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
}
