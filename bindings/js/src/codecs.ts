// How each type in the generated tables is checked, written to memory and read back.
import { checkKeys, checkList, isList, refuse, refuseName } from "./errors.js";
import { enums, structs } from "./generated/tables.js";
import type { Memory } from "./memory.js";

export interface Codec {
  size: number;
  /** `count` is the length of an array that is held by pointer. */
  read(memory: Memory, at: number, count?: number): unknown;
  /** For an array, it returns the length. */
  write(memory: Memory, at: number, value: unknown, where: string): unknown;
  /** These two are for the types that WebAssembly passes as numbers. */
  encode?(value: unknown, where: string, memory: Memory): number | bigint;
  decode?(raw: number, memory: Memory): unknown;
}

const SLOTS = {
  u8: [1, DataView.prototype.getUint8, DataView.prototype.setUint8],
  u32: [4, DataView.prototype.getUint32, DataView.prototype.setUint32],
  i32: [4, DataView.prototype.getInt32, DataView.prototype.setInt32],
  i64: [8, DataView.prototype.getBigInt64, DataView.prototype.setBigInt64],
  f32: [4, DataView.prototype.getFloat32, DataView.prototype.setFloat32],
  f64: [8, DataView.prototype.getFloat64, DataView.prototype.setFloat64],
} as const;

function scalar(
  slot: keyof typeof SLOTS,
  encode: NonNullable<Codec["encode"]>,
  decode: NonNullable<Codec["decode"]> = Number,
): Codec {
  const [size, get, set] = SLOTS[slot];
  return {
    size,
    encode,
    decode,
    read: (memory, at) => decode(Reflect.apply(get, memory.view, [at, true]), memory),
    write(memory, at, value, where) {
      const raw = encode(value, where, memory);
      Reflect.apply(set, memory.view, [at, raw, true]);
    },
  };
}

function whole(value: unknown, where: string, min: number, max: number): number {
  const isWhole = typeof value === "number" && Number.isInteger(value);
  if (isWhole && value >= min && value <= max) return value;
  refuse(where, `a whole number from ${min} to ${max}`, value);
}

function number(value: unknown, where: string): number {
  return typeof value === "number" && !Number.isNaN(value)
    ? value
    : refuse(where, "a number", value);
}

function boolean(value: unknown, where: string): number {
  return typeof value === "boolean" ? Number(value) : refuse(where, "true or false", value);
}

export function checkId(value: unknown, where: string): number {
  const isId = typeof value === "number" && Number.isSafeInteger(value) && value >= 0;
  return isId ? value : refuse(where, "an id", value);
}

const U32_MAX = 2 ** 32 - 1;
const unsigned = (raw: number) => raw >>> 0;
const count = (value: unknown, where: string) => whole(value, where, 0, U32_MAX);
// JavaScript's bit operators give signed results, such as -5 for ~4.
const bits = (value: unknown, where: string) => whole(value, where, -(2 ** 31), U32_MAX) >>> 0;

function vector(axes: string[], needed: number): Codec {
  const wanted = needed === 2 ? "{x, y, z?} or [x, y, z?]" : "{x, y, z, w} or [x, y, z, w]";
  return {
    size: 4 * axes.length,
    read({ view }, at) {
      const [x, y] = [view.getFloat32(at, true), view.getFloat32(at + 4, true)];
      const z = view.getFloat32(at + 8, true);
      return needed === 2 ? { x, y, z } : { x, y, z, w: view.getFloat32(at + 12, true) };
    },
    write(memory, at, value, where) {
      const list = isList(value) ? checkList(value, where) : undefined;
      const fits = list ? list.length >= needed && list.length <= axes.length : value;
      if (!fits || typeof value !== "object") refuse(where, wanted, value);
      axes.forEach((axis, i) => {
        let part = list ? list[i] : (value as Record<string, unknown>)[axis];
        if (i >= needed) part ??= 0;
        if (!Number.isFinite(part)) refuse(`${where}.${axis}`, "a finite number", part);
        memory.view.setFloat32(at + 4 * i, part as number, true);
      });
    },
  };
}

function enumeration(sort: string, values: Record<string, number>): Codec {
  const keys = Object.keys(values);
  const names = new Map(keys.map((key) => [values[key], key]));
  const encodeOne = (value: unknown, where: string): number => {
    if (sort === "open" && typeof value === "number") return count(value, where);
    if (typeof value !== "string") refuse(where, `one of ${keys.join(", ")}`, value);
    if (!keys.includes(value)) refuseName(where, "choice", value, keys);
    return Number(values[value]);
  };
  if (sort !== "flags") return scalar("u32", encodeOne, (raw) => names.get(raw) ?? raw);
  return scalar(
    "u32",
    (value, where) => {
      if (!Array.isArray(value)) refuse(where, `an array of any of ${keys.join(", ")}`, value);
      return value.reduce((mask: number, flag) => mask | encodeOne(flag, where), 0);
    },
    (raw) => keys.filter((key) => raw & Number(values[key])),
  );
}

export function readArray(memory: Memory, type: string, at: number, length: number): unknown {
  if (type === "u8") return memory.bytes.slice(at, at + length);
  const { size, read } = codecOf(type);
  const items = [];
  for (let i = 0; i < length; i++) items.push(read(memory, at + i * size));
  return items;
}

/** Copies an array to scratch, and gives its address and length. */
export function writeArray(
  memory: Memory,
  type: string,
  value: unknown,
  where: string,
): [number, number] {
  const isBuffer = type === "u8" && value instanceof ArrayBuffer;
  // A detached buffer has no length, and cannot be viewed.
  const bytes = isBuffer && (value.byteLength ? new Uint8Array(value) : []);
  const list = bytes || checkList(value, where);
  const isFlat = type === "vec3" && ArrayBuffer.isView(list);
  if (isFlat && list.length % 3) refuse(where, "three numbers for each vector", list);
  const { size, write } = codecOf(isFlat ? "f32" : type);
  const { length } = list;
  const at = memory.allocate(size * length);
  if (type === "u8" && list instanceof Uint8Array) memory.bytes.set(list, at);
  else for (let i = 0; i < length; i++) write(memory, at + i * size, list[i], `${where}[${i}]`);
  return [at, isFlat ? length / 3 : length];
}

const pointerAt = (memory: Memory, at: number) => memory.view.getUint32(at, true);

function readOnly(read: Codec["read"]): Codec {
  return { size: 0, read, write: (_memory, _at, value, where) => refuse(where, "left out", value) };
}

function array(type: string): Codec {
  return {
    size: 4,
    read: (memory, at, length = 0) => readArray(memory, type, pointerAt(memory, at), length),
    write(memory, at, value, where) {
      const [pointer, length] = writeArray(memory, type, value, where);
      memory.view.setUint32(at, length && pointer, true);
      return length;
    },
  };
}

interface Member {
  type: string;
  codec: Codec;
  offset: number;
  /** The key of the member that holds this array's length. */
  counter: string | undefined;
}

export interface StructCodec extends Codec {
  members: Map<string, Member>;
  keys: string[];
}

/** Unless it is `complete`, options may leave members as they are. */
function struct(size: number, layout: string, complete: boolean): StructCodec {
  const members = new Map<string, Member>();
  for (const row of layout.split(",")) {
    const [key = "", type = "", offset, counter] = row.split(" ");
    members.set(key, { type, codec: codecOf(type), offset: Number(offset), counter });
  }
  const shown = [...members].filter(([key]) => !key.startsWith("$"));
  const keys = shown.map(([key]) => key);
  const counterAt = (at: number, key: string) => at + Number(members.get(key)?.offset);
  return {
    size,
    members,
    keys,
    read(memory, at) {
      const result: Record<string, unknown> = {};
      for (const [key, { codec, offset, counter }] of shown) {
        const length = counter ? pointerAt(memory, counterAt(at, counter)) : 0;
        result[key] = codec.read(memory, at + offset, length);
      }
      return result;
    },
    write(memory, at, options, where) {
      checkKeys(options, keys, where);
      for (const [key, { type, codec, offset, counter }] of shown) {
        const value = (options as Record<string, unknown>)[key];
        // An undefined option is left as it is, but for an id it is the way to say none.
        const isNone = type === "id" && key in (options as object);
        if (value === undefined && !isNone && !complete) continue;
        const length = codec.write(memory, at + offset, value, `${where}.${key}`);
        if (counter) memory.view.setUint32(counterAt(at, counter), Number(length), true);
      }
    },
  };
}

const codecs: Record<string, Codec> = {
  f32: scalar("f32", number),
  f64: scalar("f64", number),
  u8: scalar("u8", (value, where) => whole(value, where, 0, 255)),
  u32: scalar("u32", count, unsigned),
  i32: scalar("i32", (value, where) => whole(value, where, -(2 ** 31), 2 ** 31 - 1)),
  u64: scalar(
    "i64",
    (value, where) => BigInt(whole(value, where, 0, Number.MAX_SAFE_INTEGER)),
    (raw) => Number(BigInt.asUintN(64, BigInt(raw))),
  ),
  pointer: scalar("u32", count, unsigned),
  bool: scalar("u8", boolean, Boolean),
  bool32: scalar("u32", boolean, Boolean),
  bits: scalar("u32", bits, unsigned),
  budget: scalar(
    "u32",
    (value, where) => (value === Infinity ? U32_MAX : count(value, where)),
    (raw) => (raw === U32_MAX ? Infinity : raw),
  ),
  mask: scalar(
    "i64",
    (value, where) => BigInt(value === "world" ? -1 : bits(value, where)),
    (raw) => (raw < 0 ? "world" : Number(raw)),
  ),
  id: scalar(
    "i64",
    (value, where) => BigInt(checkId(value ?? 0, where)),
    (raw) => Number(raw) || undefined,
  ),
  string: scalar(
    "u32",
    (value, where, memory) => (value === undefined ? 0 : memory.writeString(value, where)),
    (raw, memory) => (raw ? memory.readString(raw >>> 0) : undefined),
  ),
  vec3: vector(["x", "y", "z"], 2),
  quat: vector(["x", "y", "z", "w"], 4),
  text: readOnly((memory, at) => memory.readString(at)),
  hash: {
    ...readOnly(({ view }, at) => view.getBigUint64(at, true).toString(16).padStart(16, "0")),
    size: 8,
  },
  floats: readOnly((memory, at, length = 0) =>
    new Float32Array(memory.bytes.buffer, pointerAt(memory, at), 3 * length).slice(),
  ),
  names: readOnly((memory, at) => {
    const names = [];
    for (let p = pointerAt(memory, at); p && pointerAt(memory, p); p += 4) {
      names.push(memory.readString(pointerAt(memory, p)));
    }
    return names;
  }),
};

function makeCodec(type: string): Codec {
  const [, element, length] = type.match(/^(.*)\[(\d*)\]$/) ?? [];
  if (element && !length) return array(element);
  if (element) return readOnly((memory, at) => readArray(memory, element, at, Number(length)));
  const [sort, values] = enums[type.replace("one:", "")] ?? [];
  if (sort && values) return enumeration(type.startsWith("one:") ? "choice" : sort, values);
  return struct(...(structs[type] as [number, string]), type === "line");
}

export function codecOf(type: string): Codec {
  codecs[type] ??= makeCodec(type);
  return codecs[type];
}
