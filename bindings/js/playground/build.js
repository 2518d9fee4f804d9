// Builds the static site into $LURK_SITE. The package must have been built first.
import { copyFileSync, mkdirSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";

const site = process.env.LURK_SITE;
if (!site) {
  console.error("Set LURK_SITE to the folder that the site should go in.");
  process.exit(2);
}
const here = import.meta.dirname;

mkdirSync(join(site, "scenes"), { recursive: true });
await build({
  entryPoints: { main: join(here, "src/main.ts"), worker: join(here, "src/stress/worker.ts") },
  outdir: site,
  bundle: true,
  format: "esm",
  target: "es2022",
  minify: true,
  logLevel: "warning",
});
copyFileSync(fileURLToPath(import.meta.resolve("lurk-ai/lurk.wasm")), join(site, "lurk.wasm"));
for (const file of ["index.html", "style.css", "icon.svg"])
  copyFileSync(join(here, file), join(site, file));
for (const scene of ["yard.json", "maze.json", "arena.json"])
  copyFileSync(join(here, "../../../scenes", scene), join(site, "scenes", scene));
