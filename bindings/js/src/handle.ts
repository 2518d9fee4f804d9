// The base of everything that stands for a pointer in C.
import { LurkError } from "./errors.js";
import type { Calls } from "./generated/calls.js";
import { invoke } from "./invoke.js";
import type { Runtime } from "./runtime.js";

export abstract class Handle {
  /** @internal */
  readonly runtime: Runtime;
  readonly #noun: string;
  #pointer: number;

  /** @internal */
  constructor(runtime: Runtime, pointer: number, noun: string) {
    this.runtime = runtime;
    this.#pointer = pointer;
    this.#noun = noun;
  }

  /** Whether it is gone. Any other use then throws. */
  get disposed(): boolean {
    return this.#pointer === 0;
  }

  /** @internal */
  get pointer(): number {
    if (this.disposed) throw new LurkError("disposed", `The ${this.#noun} has been disposed`);
    return this.#pointer;
  }

  /** @internal The world whose scale its defs take, or 0 for metres. */
  get worldPointer(): number {
    return 0;
  }

  /** @internal Why the latest call failed, for functions that take no message. */
  errorText(): string | undefined {
    return undefined;
  }

  /** @internal Says that C has freed it. */
  close(): void {
    this.#pointer = 0;
  }

  /** @internal Calls a C function on it. invoke.ts says which parameters are left out. */
  call<Name extends keyof Calls>(
    name: Name,
    ...args: Parameters<Calls[Name]>
  ): ReturnType<Calls[Name]> {
    return this.callWith(name, ...args);
  }

  /** @internal The same, with a `Struct` for any pointer. */
  callWith<T>(name: keyof Calls, ...args: unknown[]): T {
    return this.runtime.scoped(() => invoke(this.runtime, this, name, args)) as T;
  }
}
