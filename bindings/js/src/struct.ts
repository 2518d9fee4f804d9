// A C struct in the instance's memory.
import { type Codec, codecOf, type StructCodec } from "./codecs.js";
import type { Memory } from "./memory.js";

/** The keys of members that users do not see begin with "$". Only `get` and `set` reach those. */
export class Struct {
  readonly #memory: Memory;
  readonly #codec: Codec;
  readonly pointer: number;

  constructor(memory: Memory, type: string, pointer: number) {
    this.#memory = memory;
    this.#codec = codecOf(type);
    this.pointer = pointer;
  }

  /** The members of a type that users see. */
  static keysOf(type: string): string[] {
    return (codecOf(type) as StructCodec).keys;
  }

  read<T>(): T {
    return this.#codec.read(this.#memory, this.pointer) as T;
  }

  /** Lays options over what it holds. */
  write(options: unknown, where = "options"): this {
    this.#codec.write(this.#memory, this.pointer, options, where);
    return this;
  }

  #member(key: string): [Codec, number] {
    const member = (this.#codec as StructCodec).members.get(key);
    if (!member) throw new TypeError(`The struct has no member ${key}`);
    return [member.codec, this.pointer + member.offset];
  }

  /** An array needs its length. */
  get<T = number>(key: string, length?: number): T {
    const [codec, at] = this.#member(key);
    return codec.read(this.#memory, at, length) as T;
  }

  set(key: string, value: unknown): this {
    const [codec, at] = this.#member(key);
    codec.write(this.#memory, at, value, key);
    return this;
  }

  get size(): number {
    return this.#codec.size;
  }

  addressOf(key: string): number {
    return this.#member(key)[1];
  }

  /** The address that a member holds, such as an array's. */
  getPointer(key: string): number {
    return this.#memory.view.getUint32(this.addressOf(key), true);
  }

  setPointer(key: string, pointer: number): this {
    this.#memory.view.setUint32(this.addressOf(key), pointer, true);
    return this;
  }
}
