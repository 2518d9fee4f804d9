// A scene's JSON. Every edit is made to it, and both play and export come from it.

export type Keys = Record<string, unknown>;

export interface ActorPlan extends Keys {
  name?: string;
  kind?: string;
  at?: number[];
  count?: number;
  unwatched?: unknown;
}

export interface SolidPlan extends Keys {
  name?: string;
  tiles?: string[];
}

export interface Plan extends Keys {
  space?: string;
  ambient?: number;
  bake?: unknown;
  units_per_metre?: number;
  solids?: SolidPlan[];
  actors?: ActorPlan[];
  kinds?: Record<string, ActorPlan>;
  script?: { spawn?: ActorPlan; solid?: string; evidence?: string }[];
}

const STRING = /"(?:[^"\\]|\\.)*"/.source;
const COMMENTS = new RegExp(`(${STRING})|//[^\\r\\n]*|/\\*[^]*?\\*/`, "g");
const TRAILING_COMMAS = new RegExp(`(${STRING})|,(?=\\s*[\\]}])`, "g");
const WIDTH = 100;

/** Reads text that Lurk has accepted, and so may have comments and trailing commas. */
export function parsePlan(text: string): Plan {
  return JSON.parse(text.replace(COMMENTS, "$1").replace(TRAILING_COMMAS, "$1"));
}

/** A scene file is UTF-8, or UTF-16 with a byte-order mark. */
export function decodeFile(name: string, bytes: Uint8Array): string {
  const encoding = bytes[0] === 0xff ? "utf-16le" : bytes[0] === 0xfe ? "utf-16be" : "utf-8";
  try {
    return new TextDecoder(encoding, { fatal: true }).decode(bytes);
  } catch {
    throw new Error(`${name} is not UTF-8 text. If it is a scene, save it as UTF-8.`);
  }
}

function format(value: unknown, indent: string): string {
  if (typeof value !== "object" || value === null) return JSON.stringify(value);
  const inner = `${indent}  `;
  const isList = Array.isArray(value);
  const items = Object.entries(value).map(
    ([key, item]) => (isList ? "" : `${JSON.stringify(key)}: `) + format(item, inner),
  );
  const [open, close] = isList ? "[]" : "{}";
  const line = `${open}${items.join(", ")}${close}`;
  if (inner.length + line.length <= WIDTH && !line.includes("\n")) return line;
  return `${open}\n${inner}${items.join(`,\n${inner}`)}\n${indent}${close}`;
}

/** JSON for a person to go on editing: what fits on a line stays on one. */
export const formatPlan = (plan: Plan): string => `${format(plan, "")}\n`;
