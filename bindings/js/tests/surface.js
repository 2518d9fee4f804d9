// Lists what programs can rely on in the typings, so that an addition never changes a line.
// Run by itself, it writes that list as this release's.
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import ts from "typescript";
import * as values from "../dist/index.js";

const root = join(import.meta.dirname, "..");
export const releases = join(root, "../../release");

const spell = (node) => node?.getText().replace(/\s+/g, " ").replace(/;? }/g, " }") ?? "void";
const isOurs = (node) => !node.getSourceFile().fileName.includes("typescript/lib/");

/** The parameters that are needed are on one line, and each of the rest has its own. */
function describeCall(name, { parameters, type }) {
  const given = parameters.filter((parameter) => spell(parameter.name) !== "this");
  const needed = given.filter(({ questionToken }) => !questionToken).map((it) => spell(it.type));
  const rest = given.map((it, index) => `${name}, argument ${index}: ${spell(it.type)}`);
  return [`${name}(${needed.join(", ")}): ${spell(type)}`, ...rest.slice(needed.length)];
}

function describeMember(owner, node) {
  const name = `${owner}.${spell(node.name)}`;
  if (ts.isMethodDeclaration(node) || ts.isMethodSignature(node)) return describeCall(name, node);
  return [`${name}${node.questionToken ? "?" : ""}: ${spell(node.type)}`];
}

function describeExport(checker, name, symbol) {
  const [node] = symbol.declarations;
  if (ts.isFunctionDeclaration(node)) return describeCall(name, node);
  const type = checker.getDeclaredTypeOfSymbol(symbol);
  const choices = (type.isUnion() ? type.types : []).filter((choice) => choice.isStringLiteral());
  const members = checker.getPropertiesOfType(type).flatMap((it) => it.declarations ?? []);
  return [
    `${name} is a type`,
    ...choices.map(({ value }) => `${name} can be "${value}"`),
    ...members
      .filter((member) => isOurs(member) && !/^#|^\[brand]/.test(spell(member.name)))
      .flatMap((member) => describeMember(name, member)),
  ];
}

export function listSurface() {
  const entry = join(root, "dist/index.d.ts");
  const program = ts.createProgram([entry], {
    strict: true,
    target: ts.ScriptTarget.ES2022,
    module: ts.ModuleKind.NodeNext,
    types: [],
  });
  const checker = program.getTypeChecker();
  const lines = checker
    .getExportsOfModule(checker.getSymbolAtLocation(program.getSourceFile(entry)))
    .flatMap((it) => {
      const symbol = it.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(it) : it;
      return describeExport(checker, it.name, symbol);
    });
  lines.push(...Object.keys(values).map((name) => `${name} is a value`));
  return [...new Set(lines)].sort();
}

if (process.argv[1] === import.meta.filename) {
  const { version } = JSON.parse(readFileSync(join(root, "package.json"), "utf8"));
  const folder = join(releases, version.replace(/\.\d+$/, ""));
  mkdirSync(folder, { recursive: true });
  writeFileSync(join(folder, "javascript.txt"), `${listSurface().join("\n")}\n`);
}
