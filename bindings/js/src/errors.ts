// Errors, and the wording of those that bad input from JavaScript gets.
import type { Status } from "./generated/types.js";

/** C's statuses, and two more: the thing was disposed, or the WebAssembly instance crashed. */
export type ErrorStatus = Exclude<Status, "ok"> | "disposed" | "crashed";

/** What every failed call throws. Unless its method says otherwise, the call changed nothing. */
export class LurkError extends Error {
  override name = "LurkError";
  /** The sort of failure. The message names the cause. */
  readonly status: ErrorStatus;

  constructor(status: ErrorStatus, message: string, options?: ErrorOptions) {
    super(message, options);
    this.status = status;
  }
}

const tagOf = (value: unknown) => Object.prototype.toString.call(value).slice(8, -1);

function show(value: unknown): string {
  if (typeof value === "string") return JSON.stringify(value.slice(0, 60));
  if (typeof value === "bigint") return `${value}n`;
  if (typeof value === "function") return "a function";
  if (Object(value) !== value) return String(value);
  if (isList(value)) return `an array of length ${value.length}`;
  return isObject(value) ? "an object" : `an instance of ${tagOf(value)}`;
}

/** Whether it is an object of members, and no array, Map or the like. */
export const isObject = (value: unknown): value is object => tagOf(value) === "Object";

/** Whether it is an array or a typed array. */
export function isList(value: unknown): value is ArrayLike<unknown> {
  return Array.isArray(value) || (ArrayBuffer.isView(value) && "length" in value);
}

export function refuse(where: string, wanted: string, value: unknown): never {
  throw new LurkError("argument", `${where} must be ${wanted}, not ${show(value)}`);
}

/** Refuses what is no array, and a typed array that looks empty because its buffer is gone. */
export function checkList(value: unknown, where: string): ArrayLike<unknown> {
  if (!isList(value)) refuse(where, "an array", value);
  if (value.length === 0 && ArrayBuffer.isView(value)) {
    try {
      new Uint8Array(value.buffer, 0, 0);
    } catch {
      throw new LurkError("argument", `${where} has a detached buffer`);
    }
  }
  return value;
}

function editDistance(a: string, b: string): number {
  let row = Array.from({ length: b.length + 1 }, (_, j) => j);
  for (let i = 0; i < a.length; i++) {
    const above = row;
    let left = i + 1;
    row = above.map((up, j) => {
      if (j > 0)
        left = Math.min(left + 1, up + 1, Number(above[j - 1]) + Number(a[i] !== b[j - 1]));
      return left;
    });
  }
  return Number(row.at(-1));
}

/** Refuses a name that is not among `known`, and suggests the nearest or else lists them. */
export function refuseName(where: string, noun: string, name: string, known: string[]): never {
  const plain = name.slice(0, 60).toLowerCase();
  const [nearest] = known
    .map((candidate) => ({ candidate, distance: editDistance(plain, candidate.toLowerCase()) }))
    .filter(({ distance }) => distance <= Math.max(1, Math.round(plain.length / 3)))
    .sort((a, b) => a.distance - b.distance);
  const advice = nearest ? `Did you mean "${nearest.candidate}"?` : `Use ${known.join(", ")}.`;
  throw new LurkError("argument", `${where} has no ${noun} ${show(name)}. ${advice}`);
}

/** Refuses a sort of settings that `holder` cannot have. */
export function checkTopic(topic: unknown, known: readonly string[], holder: string): void {
  if (typeof topic !== "string") refuse("topic", `one of ${known.join(", ")}`, topic);
  if (!known.includes(topic)) refuseName(holder, "settings", topic, [...known]);
}

/** Refuses what is no object of options, or has a key that is not among `keys`. */
export function checkKeys(options: unknown, keys: string[], where: string): void {
  // A Map, or a promise that was not awaited, has no keys and would pass for the defaults.
  if (!isObject(options)) refuse(where, "an object", options);
  for (const key of Object.keys(options)) {
    if (!keys.includes(key)) refuseName(where, "option", key, keys);
  }
}

/** Lurk would not wait for an async function, and would never run the body of a generator. */
export function checkHook(hook: unknown, where: string): void {
  if (typeof hook !== "function") refuse(where, "a function", hook);
  if (tagOf(hook) !== "Function")
    throw new LurkError("argument", `${where} cannot be async or a generator`);
}
