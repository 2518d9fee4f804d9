// Gives every member and parameter a type that the runtime can marshal.
import * as hints from "./hints.js";

export const camel = (name) => name.replace(/_(\w)/g, (_, letter) => letter.toUpperCase());
const bare = (name) => name.replace(/^lurk_/, "").replace(/_sized$/, "");

const SCALARS = {
  float: "f32",
  double: "f64",
  uint8_t: "u8",
  uint32_t: "u32",
  int32_t: "i32",
  uint64_t: "u64",
  int64_t: "mask",
  size_t: "u32",
  bool: "bool",
  lurk_bool: "bool32",
  lurk_id: "id",
  "const char *": "string",
  void: "void",
};
const HANDLES = /^(const )?lurk_(world|chart|machine|scene) \*$/;

/** Names each member by what is left after the words that all of them begin with. */
function readEnum({ name, comment, members }) {
  const flags = !name;
  if (flags) name = hints.flagSets[members[0].name];
  if (!name) throw new Error(`Name the flags from ${members[0].name} on in generator/hints.js`);
  const isBit = ({ value }) => value > 0 && (value & (value - 1)) === 0;
  const isBound = (member) => /_(HOST|LAST)$/.test(member.name);
  const named = members.filter((member) => (flags ? isBit(member) : !isBound(member)));
  const isShared = (prefix) =>
    named.every((m) => m.name.startsWith(prefix) || m.name === "LURK_OK");
  let prefix = named.at(-1).name;
  do prefix = prefix.replace(/[^_]+_?$/, "");
  while (!isShared(prefix));
  for (const member of named) {
    member.key = member.name.replace(prefix, "").replace("LURK_", "").toLowerCase();
  }
  return { name: bare(name), comment, flags, open: members.some(isBound), members: named };
}

class Model {
  constructor(headers, tables) {
    this.tables = tables;
    this.macros = headers.macros;
    this.enums = new Map(headers.enums.map(readEnum).map((item) => [item.name, item]));
    this.structNames = new Set(headers.structs.map(({ name }) => name));
    this.structs = headers.structs.map((struct) => this.readStruct(struct));
    this.functions = headers.functions.map((item) => this.readFunction(item));
  }

  /** The type of a value that is no array, or "pointer" if the runtime is not to look into it. */
  plainType(type) {
    if (SCALARS[type]) return SCALARS[type];
    return this.structNames.has(type) || this.enums.has(bare(type)) ? bare(type) : "pointer";
  }

  /** The same, made finer by a hint, or by a comment such as "A lurk_shape." */
  valueType(owner, { name, comment = "" }, type) {
    const hint = hints.types[`${owner}.${name}`] ?? hints.types[name];
    if (hint) return hint;
    if (type !== "uint32_t") return this.plainType(type);
    const named = comment.match(/\b(?:[Aa]|The) lurk_(\w+)/)?.[1];
    if (this.enums.has(named)) return named;
    return /layers$|channels$/.test(name) ? "bits" : "u32";
  }

  /** The header's enum that has the names of a field table's row, or else a new one. */
  enumOf(owner, row) {
    const flags = row.type === "flags";
    const members = row.names.map((key, i) => ({ key, value: flags ? 2 ** i : i, comment: "" }));
    const spell = (list) => list.map(({ key, value }) => key + value).join();
    for (const known of this.enums.values()) {
      if (known.flags === flags && spell(known.members) === spell(members)) return known.name;
    }
    const name = `${owner.replace(/_def$/, "")}_${row.name}`;
    this.enums.set(name, { name, flags, open: false, members });
    return name;
  }

  memberType(owner, member, row) {
    const hint = hints.types[`${owner}.${member.name}`];
    if (hint) return hint;
    if (row?.names.length) return this.enumOf(owner, row);
    if (row?.type === "layers") return "bits";
    const [, element, length] = member.type.match(/^(\w+) ?\[(\d+)\]$/) ?? [];
    if (element) return element === "char" ? "text" : `${this.plainType(element)}[${length}]`;
    const pointee = this.plainType(member.type.match(/^(?:const )?(\w+) \*$/)?.[1] ?? "void");
    if (pointee !== "pointer" && pointee !== "void") return `${pointee}[]`;
    return this.valueType(owner, member, member.type);
  }

  readStruct({ name: cName, comment, size, fields: members }) {
    const name = bare(cName);
    const isDef = name.endsWith("_def");
    const rows = isDef ? this.tables.get(name.slice(0, -4)) : [];
    const fields = members
      .filter((member) => member.name !== "stamp" && member.name !== "reserved")
      .map((member) => {
        const row = rows.find((candidate) => candidate.name === member.name);
        if (row && row.offset !== member.offset) {
          throw new Error(`lurk.wasm was built from other headers: ${name}.${member.name} moved`);
        }
        const type = this.memberType(name, member, row);
        const hidden = hints.hidden.has(`${name}.${member.name}`) || (isDef && type === "pointer");
        return { ...member, row, type, hidden };
      });
    for (const field of fields.filter(({ type }) => type.endsWith("[]") || type === "floats")) {
      const usual = `${field.name.replace(/s$/, "")}_count`;
      const names = [hints.counts[`${name}.${field.name}`], usual, "count"];
      field.count = fields.find((other) => names.includes(other.name));
      if (field.count && field.count.name !== "count") field.count.hidden = true;
    }
    return { name, comment, size, isDef, fields };
  }

  /** The role and type of the first of `rest`, and how many parameters it takes up. */
  readParameter(owner, rest, isFirst) {
    const [{ name, type }, next, third] = rest;
    if (isFirst && HANDLES.test(type)) return ["self", "", 1];
    if (type === "lurk_message *") return ["message", "", 1];
    if (type === "size_t" && name === "size") return ["size", "", 1];
    if (type === "const char **") return ["out", "string", 1];
    if (type.endsWith("**")) return ["out", "pointer", 1];
    const [, constant, pointee] = type.match(/^(const )?(\w+) \*$/) ?? [];
    if (!pointee || type === "const char *")
      return ["in", this.valueType(owner, { name }, type), 1];
    const isBytes = pointee === "void" || pointee === "char";
    const element = isBytes ? "u8" : this.valueType(owner, { name }, pointee);
    if (next?.name === "capacity" && third?.name === "count") return ["list", element, 3];
    if (constant && /count$|_size$/.test(next?.name ?? "")) return ["array", element, 2];
    if (isBytes || element === "pointer") return ["in", "pointer", 1];
    if (constant) return ["def", element, 1];
    return [name === "found" ? "found" : "out", element, 1];
  }

  readFunction({ name, result, parameters: all }) {
    const parameters = [];
    for (let i = 0; i < all.length; ) {
      const [role, type, taken] = this.readParameter(bare(name), all.slice(i), i === 0);
      parameters.push({ name: all[i].name, role, type });
      i += taken;
    }
    // With no result for it to withhold, `found` is the result.
    const outputs = parameters.filter(({ role }) => role === "out" || role === "found");
    if (outputs.length === 1) outputs[0].role = "out";
    return { name, owner: bare(name), result: this.plainType(result), parameters };
  }
}

export const makeModel = (headers, tables) => new Model(headers, tables);
