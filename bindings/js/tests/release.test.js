// The typings keep all that a release listed.
import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import test from "node:test";
import { listSurface, releases } from "./surface.js";

test("no released name has changed or gone", () => {
  const surface = listSurface();
  const released = readdirSync(releases, { withFileTypes: true })
    .filter((entry) => entry.isDirectory())
    .flatMap(({ name }) =>
      readFileSync(join(releases, name, "javascript.txt"), "utf8")
        .trimEnd()
        .split("\n"),
    );
  assert.ok(released.length > 0);
  assert.deepEqual(
    released.filter((line) => !surface.includes(line)),
    [],
  );
});
