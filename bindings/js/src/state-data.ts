// A state's data: numbers that live in the machine, so that snapshots hold them.
import { codecOf } from "./codecs.js";
import { isObject, LurkError, refuse, refuseName } from "./errors.js";
import type { Runtime } from "./runtime.js";
import { Struct } from "./struct.js";
import type { ActorId, Id, Vec3, Vec3Like } from "./values.js";

/** What each member starts as. `undefined` declares an id that is none at first. */
export type DataShape = Record<string, number | boolean | Vec3Like | undefined>;

type Widened<Value> = [Value] extends [undefined]
  ? ActorId | undefined
  : Value extends Id | undefined
    ? Value
    : Value extends number
      ? number
      : Value extends boolean
        ? boolean
        : Readonly<Vec3>;

/** The data that a shape declares. To change a vector, assign a whole one. */
export type Data<Shape> = { -readonly [Key in keyof Shape]: Widened<Shape[Key]> };

const SORTS = {
  f64: ["double", 1],
  bool: ["bool", 1],
  id: ["int64", 1],
  vec3: ["float", 3],
} as const;
type Sort = keyof typeof SORTS;

// Each value has a slot, which ends in a flag that says whether it has been written. C zeroes data
// when a state is entered, and a member that a snapshot lacks, so either gives the initial value.
const SLOT_SIZE = 16;
const FLAG = 15;
const MAX_VALUES = 64;
const MAX_NAME = 30;

interface Slot {
  sort: Sort;
  offset: number;
  initial: unknown;
}

function sortOf(value: unknown, where: string): Sort {
  if (value === undefined) return "id";
  if (typeof value === "number") return "f64";
  if (typeof value === "boolean") return "bool";
  if (typeof value === "object" && value !== null) return "vec3";
  refuse(where, "a number, a boolean, a vector, or undefined for an id", value);
}

/** @internal Where the values of one shape lie. */
export class DataLayout {
  readonly #runtime: Runtime;
  readonly #slots = new Map<string, Slot>();

  /** It must be called within a scope. */
  constructor(runtime: Runtime, shape: unknown = {}) {
    if (!isObject(shape)) refuse("data", "an object", shape);
    this.#runtime = runtime;
    for (const [name, value] of Object.entries(shape)) {
      const where = `data.${name}`;
      const sort = sortOf(value, where);
      const initial = Object.freeze(runtime.struct(sort).write(value, where).read());
      this.#slots.set(name, { sort, offset: this.#slots.size * SLOT_SIZE, initial });
    }
    if (this.#slots.size > MAX_VALUES) {
      throw new LurkError("limit", `A state's data holds at most ${MAX_VALUES} values`);
    }
  }

  /** Gives a state's def its size and members. */
  declare(def: Struct): void {
    const runtime = this.#runtime;
    const count = 2 * this.#slots.size;
    const members = runtime.struct("member", count);
    let index = 0;
    const add = (name: string, offset: number, sort: Sort) => {
      const member = new Struct(runtime, "member", members.pointer + members.size * index++);
      const [type, length] = SORTS[sort];
      runtime.bytes.set(new TextEncoder().encode(name), member.addressOf("name"));
      member.write({ offset, type, count: length });
    };
    for (const [name, { sort, offset }] of this.#slots) {
      if (name.includes("\0") || new TextEncoder().encode(name).length > MAX_NAME) {
        refuse("A name in data", `text of at most ${MAX_NAME} bytes`, name);
      }
      add(name, offset, sort);
      add(`${name}?`, offset + FLAG, "bool");
    }
    def.set("dataSize", this.#slots.size * SLOT_SIZE).set("$memberCount", count);
    def.setPointer("$members", members.pointer);
  }

  #get(at: number, { sort, offset, initial }: Slot): unknown {
    if (!this.#runtime.bytes[at + offset + FLAG]) return initial;
    return Object.freeze(codecOf(sort).read(this.#runtime, at + offset));
  }

  /** A value goes by way of scratch, so that half of a bad vector is never stored. */
  #set(at: number, name: string, value: unknown): void {
    const runtime = this.#runtime;
    const slot =
      this.#slots.get(name) ?? refuseName("data", "member", name, [...this.#slots.keys()]);
    runtime.scoped(() => {
      const { pointer, size } = runtime.struct(slot.sort).write(value, `data.${name}`);
      runtime.bytes.copyWithin(at + slot.offset, pointer, pointer + size);
      runtime.bytes[at + slot.offset + FLAG] = 1;
    });
  }

  copy(at: number): Record<string, unknown> {
    const values: Record<string, unknown> = {};
    for (const [name, slot] of this.#slots) values[name] = this.#get(at, slot);
    return values;
  }

  /** An object that reads and writes the machine for as long as `check` lets it. */
  open(at: number, check: () => void): object {
    // The target is what a debugger or console.log shows.
    return new Proxy(Object.seal(this.copy(at)), {
      get: (shown, key) => {
        const slot = this.#slots.get(key as string);
        if (!slot) return Reflect.get(shown, key);
        check();
        return this.#get(at, slot);
      },
      set: (shown, key, value) => {
        check();
        this.#set(at, String(key), value);
        return Reflect.set(shown, key, value);
      },
    });
  }
}
