// One WebAssembly instance: the calls into it, and the hooks that it calls back.
import { codecOf } from "./codecs.js";
import { LurkError } from "./errors.js";
import type { Calls } from "./generated/calls.js";
import { enums, version } from "./generated/tables.js";
import { invoke } from "./invoke.js";
import { Memory } from "./memory.js";
import { Struct } from "./struct.js";

/** In the order of lurk_js_callback. */
const CALLBACKS = [
  "enter",
  "update",
  "exit",
  "fact",
  "gather",
  "occlude",
  "classify",
  "log",
] as const;
export type Callback = (typeof CALLBACKS)[number];

/** Takes the address of the moment, batch or line. */
export type Hook = (pointer: number, which: Callback) => unknown;

type Export = (...args: (number | bigint)[]) => number;

export class Runtime extends Memory {
  #exports: WebAssembly.Exports = {};
  #hooks = new Map<number, Hook>();
  #lastHandle = 0;
  #crash: LurkError | undefined;
  #deferred: (() => void)[] = [];
  // These two are about the calls made from the running hook, or from outside any.
  #depth = 0;
  #thrown: [unknown] | undefined;

  static async start(module: WebAssembly.Module): Promise<Runtime> {
    const runtime = new Runtime();
    const instance = await WebAssembly.instantiate(module, {
      env: { call: runtime.#runHook.bind(runtime) },
    });
    runtime.#exports = instance.exports;
    runtime.raw("_initialize");
    // The layouts are those of one release, and a cache can hold the file of another.
    const found = runtime.call("lurk_version");
    if (found === version) return runtime;
    throw new LurkError("argument", `This package is ${version}, but lurk.wasm is ${found}`);
  }

  protected get buffer(): ArrayBuffer {
    return (this.#exports.memory as WebAssembly.Memory).buffer;
  }

  raw(name: string, ...args: (number | bigint)[]): number {
    if (this.#crash) throw this.#crash;
    try {
      return (this.#exports[name] as Export)(...args);
    } catch (cause) {
      // C was cut off part-way, so nothing in its memory can be trusted.
      const message = `Lurk crashed in ${name} (${cause}). Call loadLurk for a new instance.`;
      this.#crash ??= new LurkError("crashed", message, { cause });
      throw this.#crash;
    }
  }

  get crashed(): boolean {
    return this.#crash !== undefined;
  }

  /** An exception must not unwind C, so it is kept until the call that ran the hook is over. */
  #runHook(which: number, handle: number, pointer: number): number {
    const depth = this.#depth;
    let thrown = this.#thrown;
    // If the hook throws, a fact then passes no test, and an occluder blocks every line.
    let result = CALLBACKS[which] === "fact" ? Number.NaN : 0;
    this.#depth = 0;
    this.#thrown = undefined;
    try {
      result = Number(this.#hooks.get(handle)?.(pointer >>> 0, CALLBACKS[which] as Callback) ?? 0);
    } catch (error) {
      thrown ??= [error];
    }
    this.#depth = depth;
    this.#thrown = thrown;
    if (this.#crash) throw this.#crash;
    return result;
  }

  /** Keeps a hook until `release`, and gives the number to use as its context. */
  hold(hook: Hook): number {
    this.#hooks.set(++this.#lastHandle, hook);
    return this.#lastHandle;
  }

  release(handle: number): void {
    this.#hooks.delete(handle);
  }

  /** The C function that leads to the hook that its context names. */
  callback(which: Callback): number {
    return this.raw("lurk_js_callback", CALLBACKS.indexOf(which));
  }

  /** For the log, which must not call Lurk: runs `task` once the present call is over. */
  defer(task: () => void): void {
    this.#deferred.push(task);
  }

  /** Frees the scratch that `body` takes. The outermost scope rethrows what a hook first threw. */
  scoped<T>(body: () => T): T {
    this.#depth++;
    try {
      return this.withScratch(body);
    } finally {
      if (--this.#depth === 0) this.#settle();
    }
  }

  #settle(): void {
    const thrown = this.#thrown;
    this.#thrown = undefined;
    if (this.#deferred.length) for (const task of this.#deferred.splice(0)) task();
    if (thrown) throw thrown[0];
  }

  /** Zeroed scratch for `count` values of a type. */
  struct(type: string, count = 1): Struct {
    const size = codecOf(type).size * count;
    const pointer = this.allocate(size);
    this.bytes.fill(0, pointer, pointer + size);
    return new Struct(this, type, pointer);
  }

  /** A def such as "sight_def" in scratch: the defaults for a world's scale, and then `options`. */
  def(type: string, options: unknown = {}, world = 0): Struct {
    const name = type.slice(0, -"_def".length);
    const def = this.struct(type);
    const number = Number(enums.def_type?.[1][name]);
    this.raw("lurk_init_def", world, number, def.pointer, codecOf(type).size);
    return def.write(options, name);
  }

  /** Calls a function that needs no world, chart, machine or scene. */
  call<Name extends keyof Calls>(
    name: Name,
    ...args: Parameters<Calls[Name]>
  ): ReturnType<Calls[Name]> {
    return this.callWith(name, ...args);
  }

  /** The same, with a `Struct` for any pointer. */
  callWith<T>(name: keyof Calls, ...args: unknown[]): T {
    return this.scoped(() => invoke(this, undefined, name, args)) as T;
  }
}
