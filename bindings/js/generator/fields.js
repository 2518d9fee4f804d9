// Reads the field tables out of the WebAssembly module.
import { readFileSync } from "node:fs";

/** Maps each def's name, such as "sight", to its rows. */
export function readFieldTables(wasmPath, headers) {
  const module = new WebAssembly.Module(readFileSync(wasmPath));
  const lurk = new WebAssembly.Instance(module, { env: { call: () => 0 } }).exports;
  lurk._initialize();
  const memory = Buffer.from(lurk.memory.buffer);
  const text = (at) => memory.toString("utf8", at, memory.indexOf(0, at));
  const layout = headers.structs.find(({ name }) => name === "lurk_field").fields;
  const types = headers.enums.find(({ name }) => name === "lurk_field_type").members;

  function readRow(row) {
    const at = (key) => row + layout.find(({ name }) => name === key).offset;
    const word = (key) => memory.readUInt32LE(at(key));
    const names = [];
    for (let p = word("names"); p && memory.readUInt32LE(p); p += 4) {
      names.push(text(memory.readUInt32LE(p)));
    }
    const type = types.find(({ value }) => value === word("type")).name;
    return {
      name: text(word("name")),
      help: text(word("help")),
      unit: text(word("unit")),
      names,
      min: memory.readDoubleLE(at("min")),
      max: memory.readDoubleLE(at("max")),
      initial: [0, 1, 2, 3].map((i) => memory.readDoubleLE(at("initial") + 8 * i)),
      offset: word("offset"),
      type: type.replace("LURK_FIELD_", "").toLowerCase(),
      scaled: word("scaled") !== 0,
    };
  }

  const tables = new Map();
  for (let def = 0; lurk.lurk_def_name(def); def++) {
    const rows = [];
    while (lurk.lurk_get_field(def, rows.length)) {
      rows.push(readRow(lurk.lurk_get_field(def, rows.length)));
    }
    tables.set(text(lurk.lurk_def_name(def)), rows);
  }
  return tables;
}
