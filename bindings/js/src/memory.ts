// The instance's memory: views that follow its growth, scratch space, and strings.
import { LurkError, refuse } from "./errors.js";

const BLOCK_SIZE = 1 << 16;
const encoder = new TextEncoder();
const decoder = new TextDecoder("utf-8", { ignoreBOM: true });

export abstract class Memory {
  #bytes = new Uint8Array();
  #view = new DataView(this.#bytes.buffer);
  // Scratch is a stack, so a call from a hook leaves its caller's alone. What does not fit in the
  // block comes from malloc.
  #block = 0;
  #used = 0;
  #spills: number[] = [];

  protected abstract get buffer(): ArrayBuffer;

  /** Calls an export as it is. */
  abstract raw(name: string, ...args: (number | bigint)[]): number;

  /** Growth detaches a view, so keep neither this nor `view` across a call or an allocation. */
  get bytes(): Uint8Array {
    if (this.#bytes.length === 0) {
      this.#bytes = new Uint8Array(this.buffer);
      this.#view = new DataView(this.buffer);
    }
    return this.#bytes;
  }

  get view(): DataView {
    return this.bytes && this.#view;
  }

  #malloc(size: number): number {
    const pointer = size < 2 ** 31 ? this.raw("malloc", size) >>> 0 : 0;
    if (!pointer) throw new LurkError("memory", `WebAssembly has no room for ${size} more bytes`);
    return pointer;
  }

  /** Scratch with any contents, aligned for a double. It lasts until the scope ends. */
  allocate(size: number): number {
    const rounded = Math.ceil(size / 8) * 8;
    if (this.#used + rounded > BLOCK_SIZE) {
      const pointer = this.#malloc(size);
      this.#spills.push(pointer);
      return pointer;
    }
    this.#block ||= this.#malloc(BLOCK_SIZE);
    this.#used += rounded;
    return this.#block + this.#used - rounded;
  }

  protected withScratch<T>(body: () => T): T {
    const used = this.#used;
    const spills = this.#spills.length;
    try {
      return body();
    } finally {
      this.#used = used;
      while (this.#spills.length > spills) this.raw("free", Number(this.#spills.pop()));
    }
  }

  readString(pointer: number): string {
    return decoder.decode(this.bytes.subarray(pointer, this.bytes.indexOf(0, pointer)));
  }

  /** Copies a string to scratch. */
  writeString(text: unknown, where: string): number {
    if (typeof text !== "string") refuse(where, "a string", text);
    if (text.includes("\0")) refuse(where, "free of null characters", text);
    const bytes = encoder.encode(`${text}\0`);
    const pointer = this.allocate(bytes.length);
    this.bytes.set(bytes, pointer);
    return pointer;
  }
}
