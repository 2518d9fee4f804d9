// Writes the model as TypeScript: tables for the runtime, and types for the editor.
import * as hints from "./hints.js";
import { camel } from "./model.js";

const BANNER = "// Generated from the C headers and the field tables. Do not edit.\n";
const BRANDS = Object.entries(hints.brands).map(([brand, keys]) => [brand, keys.split(/\s+/)]);
const BASICS = [
  ...Object.keys(hints.brands),
  ...["Quat", "QuatLike", "Vec3", "Vec3Like", "Vec3List"],
].join(", ");
const NUMBERS = ["f32", "f64", "u8", "u32", "i32", "u64", "bits", "budget", "pointer"];
const PLAIN = {
  ...Object.fromEntries(NUMBERS.map((type) => [type, "number"])),
  bool: "boolean",
  bool32: "boolean",
  string: "string",
  text: "string",
  hash: "string",
  names: "string[]",
  floats: "Float32Array",
  mask: 'number | "world"',
  void: "void",
};

const pascal = (name) => camel(`_${name.replace(/_def$/, "_options")}`);
const keyOf = (field) => (field.hidden ? "$" : "") + camel(field.name);
const isPublic = ({ name }) => !["vec3", "quat", "stamp", "message"].includes(name);

function brandOf(owner, name) {
  const find = (key) => BRANDS.find(([, keys]) => keys.includes(key))?.[0];
  return find(`${owner}.${name}`) ?? find(name) ?? "Id";
}

/** The TypeScript for a value that goes in, or comes out. `id` stands for its ids. */
function spell(model, type, goesIn, id) {
  const [, element] = type.match(/^(.*)\[\d*\]$/) ?? [];
  if (element === "u8" && !goesIn) return "Uint8Array";
  if (element === "vec3" && goesIn) return "Vec3List";
  if (element) return `${goesIn ? "ArrayLike" : "Array"}<${spell(model, element, goesIn, id)}>`;
  if (type === "id") return id;
  if (type === "vec3" || type === "quat") return pascal(type) + (goesIn ? "Like" : "");
  if (type.startsWith("one:")) return pascal(type.slice(4));
  if (model.enums.get(type)?.flags) return `${goesIn ? "readonly " : ""}${pascal(type)}[]`;
  if (type.endsWith("_def") && !goesIn) return pascal(type.replace(/_def$/, "_settings"));
  return PLAIN[type] ?? pascal(type);
}

/** Rewords C's names in a comment as JavaScript's. */
function reword(model, text) {
  const members = [...model.enums.values()].flatMap((item) => item.members);
  return text
    .replace(/^int64_t: |^A lurk_\w+\.\s*|: a lurk_\w+|Valid[^.]*\.|Never null\./g, "")
    .replace(/(The|[Aa]n?|'s) lurk_(\w+)/g, (all, word, name) =>
      model.enums.has(name) ? `${word} ${name.replaceAll("_", " ")}` : all,
    )
    .replace(/\blurk_(\w+)/g, (_, name) => `\`${camel(name)}\``)
    .replace(/\b[a-z]+(_[a-z]+)+\b/g, camel)
    .replace(/\bnull\b/g, "undefined")
    .replace(/LURK_(\w+)_\* flag/g, (_, name) => `${name.toLowerCase()} flag`)
    .replace(/\bLURK_WORLD_(LAYERS|LIGHT)/g, '"world"')
    .replace(/\bLURK_\w+/g, (name) => {
      const member = members.find((candidate) => candidate.name === name);
      return member ? `"${member.key}"` : (model.macros.get(name) ?? name);
    })
    .replaceAll("*/", "* /")
    .trim();
}

function doc(lines, indent = "") {
  const text = lines.filter(Boolean).map((line) => `${indent} * ${line}\n`);
  return text.length ? `${indent}/**\n${text.join("")}${indent} */\n` : "";
}

function defaultOf({ type, initial, names, min }) {
  if (type === "vec3" && initial[0] < min) return undefined; // LURK_UNSET
  const short = initial.map((value) => Number(value.toPrecision(7)));
  if (type === "bool") return String(initial[0] !== 0);
  if (type === "vec3" || type === "quat") return `[${short.slice(0, type === "vec3" ? 3 : 4)}]`;
  if (type === "choice") return `"${names[initial[0]]}"`;
  if (type === "flags") return JSON.stringify(names.filter((_, i) => initial[0] & (2 ** i)));
  if (type === "optional_layers" && initial[0] < 0) return '"world"';
  if (type.endsWith("layers")) return `0x${initial[0].toString(16)}`;
  if (type === "float") return String(short[0]);
  return ["count", "user", "bytes"].includes(type) ? String(initial[0]) : undefined;
}

const sentenceOf = (model, row) => `${reword(model, row.help).replace(/\.$/, "")}.`;

/** For a member that has no words of its own, or only the name of its enum. */
function borrowWords(model, struct, { name, type }) {
  const [, whose, plural] = name.match(/^(\w+)_user(s?)$/) ?? [];
  if (whose) return `The \`user\` value of ${plural ? `each ${whose}` : `\`${whose}\``}.`;
  const def = model.structs.find((other) => other.name === struct.name.replace(/_info$/, "_def"));
  const row = def?.fields.find((field) => field.name === name)?.row;
  if (row) return sentenceOf(model, row);
  return model.enums.has(type) ? `See {@link ${pascal(type)}}.` : "";
}

function describe(model, struct, field) {
  const { row, comment } = field;
  const hint = hints.comments[`${struct.name}.${field.name}`];
  if (!row) return [hint || reword(model, comment) || borrowWords(model, struct, field)];
  const initial = defaultOf(row);
  const bound = (value) =>
    Math.abs(value) < 1e6 ? Number(value.toPrecision(7)) : value.toExponential(0);
  const unit = row.unit.replace(/^s$/, "seconds").replace("length", "world units");
  return [
    sentenceOf(model, row),
    row.type === "float" && `From ${bound(row.min)} to ${bound(row.max)}${unit && ` ${unit}`}.`,
    initial && `@default ${initial}${row.scaled ? ", times `unitsPerMetre`" : ""}`,
  ];
}

function emitInterface(model, struct, name, goesIn) {
  const members = struct.fields
    .filter((field) => !field.hidden)
    .map((field) => {
      const path = `${struct.name}.${field.name}`;
      const mayBeNone = field.type === "id" ? !hints.neverNone.has(path) : hints.nullable.has(path);
      const id = brandOf(struct.name, field.name) + (path === "path.links" ? " | undefined" : "");
      const type =
        spell(model, field.type, goesIn, id) + (goesIn || mayBeNone ? " | undefined" : "");
      const words = describe(model, struct, field);
      if (!words.some(Boolean) && !hints.internal.has(struct.name)) {
        throw new Error(`Give ${path} a comment, in its header or in generator/hints.js`);
      }
      return `${doc(words, "  ")}  ${keyOf(field)}${goesIn ? "?" : ""}: ${type};\n`;
    });
  return `${doc([reword(model, struct.comment)])}export interface ${name} {\n${members.join("")}}\n`;
}

function emitEnum(model, { name, comment = "", open, members }) {
  // The members of an enum that fits on a line have only the enum's comment.
  const notes = members
    .filter((m) => m.comment && m.comment !== comment)
    .map((m) => `- \`"${m.key}"\`: ${reword(model, m.comment)}`);
  const values = members.map(({ key }) => `"${key}"`).concat(open ? ["number"] : []);
  const own = open && "- A number: one of the game's own.";
  return `${doc([reword(model, comment), ...notes, own])}export type ${pascal(name)} = ${values.join(" | ")};\n`;
}

export function emitTypes(model) {
  const structs = model.structs
    .filter(isPublic)
    .flatMap((struct) => [
      emitInterface(model, struct, pascal(struct.name), struct.isDef),
      struct.isDef ? emitInterface(model, struct, spell(model, struct.name, false), false) : "",
    ]);
  const byName = (name, goesIn) => {
    const defs = model.structs.filter(({ isDef }) => isDef);
    const rows = defs.map(
      (def) => `  ${def.name.slice(0, -4)}: ${spell(model, def.name, goesIn)};`,
    );
    return `export interface ${name} {\n${rows.join("\n")}\n}\n`;
  };
  return [
    `${BANNER}import type { ${BASICS} } from "../values.js";\n`,
    `export type { ${BASICS} };\n`,
    ...[...model.enums.values()].map((item) => emitEnum(model, item)),
    ...structs.filter(Boolean),
    byName("OptionsByDef", true),
    byName("SettingsByDef", false),
  ].join("\n");
}

function emitCall(model, { name, owner, result, parameters }) {
  const qualify = (text) => text.replace(/\b(?!Array|Uint8|Float32)[A-Z]\w+/g, "T.$&");
  const typeOf = (p, goesIn) => {
    const isMade = p.name === "id" && !goesIn;
    const id = isMade ? "Id<never>" : brandOf(owner, p.name) + (goesIn ? " | undefined" : "");
    const isList = p.role === "list" || p.role === "array";
    return qualify(spell(model, p.type + (isList ? "[]" : ""), goesIn, id));
  };
  const inputs = parameters
    .filter(({ role }) => ["in", "def", "array"].includes(role))
    .map((p) => {
      const mayBeNull = p.role !== "in" || p.type === "string";
      return `${camel(p.name)}: ${typeOf(p, true)}${mayBeNull ? " | undefined" : ""}`;
    });
  const outputs = parameters.filter(({ role }) => role === "out" || role === "list");
  let returned = `{ ${outputs.map((p) => `${camel(p.name)}: ${typeOf(p, false)}`).join("; ")} }`;
  if (outputs.length === 1) returned = typeOf(outputs[0], false);
  if (outputs.length === 0)
    returned = result === "status" ? "void" : typeOf({ name: "id", type: result });
  const mayLack = outputs.length
    ? result === "bool" || parameters.some(({ role }) => role === "found")
    : result === "id" || result === "string";
  const key = name.replace(/_sized$/, "");
  return `  ${key}(${inputs.join(", ")}): ${returned}${mayLack ? " | undefined" : ""};\n`;
}

/** The generated types that the package exports. */
export function emitPublic(model) {
  const structs = model.structs.filter(
    (struct) => isPublic(struct) && !hints.internal.has(struct.name),
  );
  const names = [
    ...[...model.enums.keys()].filter((name) => !hints.internal.has(name)).map(pascal),
    ...structs.map(({ name }) => pascal(name)),
    ...structs
      .filter(({ name }) => hints.readable.has(name))
      .map(({ name }) => spell(model, name, false)),
  ];
  return `${BANNER}export type {\n  ${names.join(",\n  ")},\n} from "./types.js";\n`;
}

export function emitCalls(model) {
  const calls = model.functions.map((item) => emitCall(model, item)).join("");
  return `${BANNER}import type * as T from "./types.js";\n\nexport interface Calls {\n${calls}}\n`;
}

export function emitTables(model) {
  const table = (name, type, entries) => {
    const rows = entries.map(([key, value]) => `  ${key}: ${JSON.stringify(value)},\n`);
    return `export const ${name}: Record<string, ${type}> = {\n${rows.join("")}};\n`;
  };
  const enums = [...model.enums.values()].map(({ name, flags, open, members }) => [
    name,
    [
      flags ? "flags" : open ? "open" : "choice",
      Object.fromEntries(members.map(({ key, value }) => [key, value])),
    ],
  ]);
  const field = (f) => [keyOf(f), f.type, f.offset, ...(f.count ? [keyOf(f.count)] : [])].join(" ");
  const structs = model.structs.map(({ name, size, fields }) => [
    name,
    [size, fields.map(field).join()],
  ]);
  const parameter = ({ role, type, name }) => (type ? `${role} ${type} ${camel(name)}` : role);
  const functions = model.functions.map(({ owner, result, parameters }) => [
    owner,
    [result, ...parameters.map(parameter)].join(),
  ]);
  return [
    BANNER,
    `export const version = "${model.macros.get("LURK_VERSION")}";\n`,
    table("enums", '["choice" | "open" | "flags", Record<string, number>]', enums),
    '// A size, and for each member "key type offset", with the key of its length if it has one.',
    table("structs", "[number, string]", structs),
    '// A result, and for each parameter "role type name".',
    table("functions", "string", functions),
  ].join("\n");
}
