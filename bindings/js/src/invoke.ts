// Calls a C function by its generated signature, whose parameters each have a role:
//
//   self     The world, chart, machine or scene.    out      A result, which is returned.
//   in       A value.                               list     A buffer, its capacity and a count.
//   def      Options, or null for undefined.        found    False makes the result undefined.
//   array    An array and its length.               message  Takes the text of an error.
//   size     The size of the result's struct.
import { codecOf, readArray, writeArray } from "./codecs.js";
import { type ErrorStatus, LurkError } from "./errors.js";
import { functions } from "./generated/tables.js";
import type { Handle } from "./handle.js";
import type { Runtime } from "./runtime.js";
import { Struct } from "./struct.js";

interface Signature {
  symbol: string;
  result: string;
  parameters: [role: string, type: string, name: string][];
  /** Room for the longest list so far, so that few calls are made twice. */
  capacity: number;
}

const signatures = new Map<string, Signature>();

function signatureOf(name: string): Signature {
  let signature = signatures.get(name);
  if (!signature) {
    const [result = "", ...rest] = String(functions[name.slice("lurk_".length)]).split(",");
    const parameters = rest.map((row) => row.split(" ")) as Signature["parameters"];
    const symbol = rest.includes("size") ? `${name}_sized` : name;
    signature = { symbol, result, parameters, capacity: 16 };
    signatures.set(name, signature);
  }
  return signature;
}

/** One call's arguments as WebAssembly takes them, and where its results will be. */
class Frame {
  raw: (number | bigint)[] = [];
  outputs: [name: string, read: () => unknown][] = [];
  found = 0;
  message = 0;
  count = 0;
  #next = 0;
  #size = 0;

  constructor(
    readonly runtime: Runtime,
    readonly owner: Handle | undefined,
    readonly args: unknown[],
    readonly capacity: number,
  ) {}

  add(role: string, type: string, name: string): void {
    const { runtime, raw } = this;
    if (role === "self") raw.push(0);
    else if (role === "size") raw.push(this.#size);
    else if (role === "message") {
      this.message = runtime.struct("message").pointer;
      raw.push(this.message);
    } else if (role === "found") {
      this.found = runtime.allocate(1);
      raw.push(this.found);
    } else if (role === "out" || role === "list") this.#addOutput(role, type, name);
    else this.#addInput(role, type, name, this.args[this.#next++]);
  }

  #addInput(role: string, type: string, name: string, value: unknown): void {
    const { runtime, raw } = this;
    if (value instanceof Struct) raw.push(value.pointer);
    else if (role === "array") raw.push(...writeArray(runtime, type, value, name));
    else if (role === "def") {
      raw.push(
        value === undefined ? 0 : runtime.def(type, value, this.owner?.worldPointer).pointer,
      );
    } else {
      const encoded = codecOf(type).encode?.(value, name, runtime);
      raw.push(encoded ?? runtime.struct(type).write(value, name).pointer);
    }
  }

  #addOutput(role: string, type: string, name: string): void {
    const { runtime, raw, capacity } = this;
    const given = this.args[this.#next];
    this.#size = codecOf(type).size;
    if (given instanceof Struct) {
      this.#next++;
      raw.push(given.pointer);
    } else if (role === "out") {
      const output = runtime.struct(type);
      raw.push(output.pointer);
      this.outputs.push([name, () => output.read()]);
    } else {
      const at = runtime.allocate(capacity * this.#size);
      this.count = runtime.struct("u32").pointer;
      raw.push(at, capacity, this.count);
      this.outputs.push([name, () => readArray(runtime, type, at, this.length)]);
    }
  }

  get length(): number {
    return this.count && this.runtime.view.getUint32(this.count, true);
  }
}

/** It must be called within a scope. A `Struct` may be given for any pointer, outputs included. */
export function invoke(
  runtime: Runtime,
  owner: Handle | undefined,
  name: string,
  args: unknown[],
): unknown {
  const signature = signatureOf(name);
  const { symbol, result, parameters } = signature;
  const frame = new Frame(runtime, owner, args, signature.capacity);
  for (const [role, type, parameter] of parameters) frame.add(role, type, parameter);
  // Last of all, since a getter among the options could have disposed it.
  if (owner && parameters[0]?.[0] === "self") frame.raw[0] = owner.pointer;
  // C returns a struct through a first argument.
  const returned = result === "quat" ? runtime.struct(result) : undefined;
  if (returned) frame.raw.unshift(returned.pointer);

  const value = runtime.raw(symbol, ...frame.raw);
  if (result === "status" && value) {
    const text = frame.message ? runtime.readString(frame.message) : owner?.errorText();
    const status = codecOf("status").decode?.(value, runtime) as ErrorStatus;
    throw new LurkError(status, text || `${name} failed`);
  }
  if (frame.length > frame.capacity) {
    signature.capacity = Math.ceil(frame.length * 1.125);
    return invoke(runtime, owner, name, args);
  }
  if (returned) return returned.read();
  if (frame.outputs.length === 0) {
    if (result === "status" || result === "void") return undefined;
    return codecOf(result).decode?.(value, runtime);
  }
  if (frame.found ? !runtime.bytes[frame.found] : result === "bool" && !value) return undefined;
  if (frame.outputs.length === 1) return frame.outputs[0]?.[1]();
  return Object.fromEntries(frame.outputs.map(([key, read]) => [key, read()]));
}
