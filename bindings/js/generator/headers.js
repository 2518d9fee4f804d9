// Reads the public C headers through clang, as they are for wasm32.
import { execFileSync } from "node:child_process";
import { join } from "node:path";

const include = join(import.meta.dirname, "../../../include");

function clang(input, ...flags) {
  const command = ["--target=wasm32", "-ffreestanding", "-xc", `-I${include}`, ...flags, "-"];
  const options = { input, encoding: "latin1", maxBuffer: 1 << 28 };
  return execFileSync(process.env.LURK_CLANG ?? "clang", command, options);
}

/** The comment after a declaration on its line, or else the one on the lines above it. */
function commentOf(source, node) {
  const after = source.slice(node.loc.offset, source.indexOf("\n", node.loc.offset));
  if (after.includes("//")) return after.slice(after.indexOf("//") + 2).trim();
  const start = node.range.begin.offset ?? node.loc.offset;
  const lines = source.slice(0, start).split("\n").slice(0, -1);
  const above = [];
  while (lines.at(-1).trim().startsWith("//")) above.unshift(lines.pop().trim().slice(2).trim());
  return above.join(" ");
}

function readLayouts(source) {
  const flags = ["-fdump-record-layouts-complete", "-fdump-record-layouts-simple"];
  const dump = clang(source, "-fsyntax-only", ...flags.flatMap((flag) => ["-Xclang", flag]));
  const records = dump.matchAll(/Type: struct (\w+)\s+Layout:.*?Size:(\d+).*?Offsets: \[(.*?)\]/gs);
  return new Map(
    [...records].map(([, name, bits, offsets]) => [
      name,
      { size: bits / 8, offsets: offsets.split(",").map((offset) => offset / 8) },
    ]),
  );
}

/** The structs, enums and exported functions, with their comments, and the macros that are numbers. */
export function readHeaders() {
  const includes = '#include "lurk/lurk.h"\n#include "lurk/scene.h"\n';
  const source = clang(includes, "-E", "-C");
  const macros = clang(includes, "-E", "-dM").matchAll(/define (LURK_\w+) "?([\d.]+)[u"]?$/gm);
  const nodes = JSON.parse(clang(source, "-fsyntax-only", "-Xclang", "-ast-dump=json")).inner;
  const layouts = readLayouts(source);
  const describe = (node) => ({
    name: node.name,
    type: node.type?.qualType.replace("_Bool", "bool"),
    comment: commentOf(source, node),
  });
  const inside = (node, kind) => (node.inner ?? []).filter((child) => child.kind === kind);
  const headers = { structs: [], enums: [], functions: [] };
  headers.macros = new Map([...macros].map(([, name, value]) => [name, value]));

  for (const node of nodes) {
    if (node.kind === "RecordDecl" && node.completeDefinition && node.name?.startsWith("lurk_")) {
      const { size, offsets } = layouts.get(node.name);
      const fields = inside(node, "FieldDecl").map((field, i) => ({
        ...describe(field),
        offset: offsets[i],
      }));
      headers.structs.push({ ...describe(node), size, fields });
    } else if (node.kind === "EnumDecl") {
      const members = inside(node, "EnumConstantDecl").map((member) => ({
        ...describe(member),
        value: Number(member.inner[0].value),
      }));
      headers.enums.push({ name: node.name, comment: commentOf(source, node), members });
    } else if (node.kind === "FunctionDecl" && node.storageClass !== "static") {
      const { name, type } = describe(node);
      const parameters = inside(node, "ParmVarDecl").map(describe);
      headers.functions.push({ name, result: type.slice(0, type.indexOf("(")).trim(), parameters });
    }
  }
  return headers;
}
