// Poses and intents of many actors at once, in typed arrays.
import { checkId } from "./codecs.js";
import { checkKeys, checkList, refuse } from "./errors.js";
import type { Calls } from "./generated/calls.js";
import type { Runtime } from "./runtime.js";
import type { Struct } from "./struct.js";
import type { WorldCore } from "./world/core.js";

type Floats = Float32Array | Float64Array;

/** Each array of vectors has three numbers for each actor. In a 2D world it may have two. */
export interface PoseArrays {
  /** Ids need a Float64Array or a plain array. In the order that they were added is fastest. */
  actors: Float64Array | readonly number[];
  /** Centres in 2D, and feet in 3D. */
  positions?: Floats | undefined;
  /** Directions, of any length. */
  facings?: Floats | undefined;
  /** Lengths a second. */
  velocities?: Floats | undefined;
}

/** Where to write the velocities and facings that actors want. */
export type IntentArrays = Omit<PoseArrays, "positions">;

const POSE_PARTS = ["positions", "facings", "velocities"] as const;
const INTENT_PARTS = ["velocities", "facings"] as const;
type Part = (typeof POSE_PARTS)[number];

/** One of the user's arrays, and its counterpart in scratch, which has three floats an actor. */
interface Column {
  part: Part;
  array: Floats;
  pointer: number;
}

function writeIds(runtime: Runtime, actors: PoseArrays["actors"]): number {
  const count = actors.length;
  const pointer = runtime.allocate(8 * count);
  const words = new Uint32Array(runtime.bytes.buffer, pointer, 2 * count);
  for (let i = 0; i < count; i++) {
    const id = actors[i] as number;
    if (!Number.isSafeInteger(id) || id < 0) checkId(id, `actors[${i}]`);
    words[2 * i] = id;
    words[2 * i + 1] = id / 2 ** 32;
  }
  return pointer;
}

/** Checks the arrays, and makes a def that points to the ids and to scratch for the vectors. */
function prepare(
  world: WorldCore,
  name: string,
  type: string,
  arrays: PoseArrays,
  parts: readonly Part[],
): [Struct, Column[]] {
  const { runtime } = world;
  checkKeys(arrays, ["actors", ...parts], name);
  const { actors } = arrays;
  if (!(actors instanceof Float64Array || Array.isArray(actors))) {
    refuse(`${name}.actors`, "a Float64Array or a plain array, as ids have 53 bits", actors);
  }
  const count = checkList(actors, `${name}.actors`).length;
  const def = runtime.def(type, { count }).setPointer("actors", writeIds(runtime, actors));
  const columns: Column[] = [];
  for (const part of parts) {
    const array: unknown = arrays[part];
    const where = `${name}.${part}`;
    if (array === undefined) continue;
    if (!(array instanceof Float32Array || array instanceof Float64Array)) {
      refuse(where, "a Float32Array or a Float64Array", array);
    }
    const { length } = checkList(array, where);
    if (length !== 3 * count && (length !== 2 * count || world.getWorld().space !== "2d")) {
      refuse(where, `of length ${3 * count}, or in 2D ${2 * count}`, array);
    }
    const pointer = runtime.allocate(12 * count);
    def.setPointer(part, pointer);
    columns.push({ part, array, pointer });
  }
  return [def, columns];
}

const floatsAt = (runtime: Runtime, pointer: number, count: number) =>
  new Float32Array(runtime.bytes.buffer, pointer, 3 * count);

/** Copies `count` vectors between arrays that each have two or three numbers a vector. */
function copyVectors(from: Floats, to: Floats, count: number): void {
  if (from.length === to.length) {
    to.set(from);
    return;
  }
  const [fromStride, toStride] = from.length < to.length ? [2, 3] : [3, 2];
  if (toStride === 3) to.fill(0);
  for (let i = 0; i < count; i++) {
    to[i * toStride] = from[i * fromStride] as number;
    to[i * toStride + 1] = from[i * fromStride + 1] as number;
  }
}

export function setPoses(world: WorldCore, poses: PoseArrays): void {
  const { runtime } = world;
  runtime.scoped(() => {
    const [def, columns] = prepare(world, "poses", "poses_def", poses, POSE_PARTS);
    const count = def.get("count");
    for (const { array, pointer } of columns)
      copyVectors(array, floatsAt(runtime, pointer, count), count);
    world.callWith("lurk_set_poses", def);
  });
}

/** Has C fill scratch through `call`, and copies that into the user's arrays. */
function fill(world: WorldCore, call: keyof Calls, [def, columns]: [Struct, Column[]]): void {
  world.callWith(call, def);
  const count = def.get("count");
  for (const { array, pointer } of columns)
    copyVectors(floatsAt(world.runtime, pointer, count), array, count);
}

export function getIntents(world: WorldCore, intents: IntentArrays): void {
  world.runtime.scoped(() =>
    fill(
      world,
      "lurk_get_intents",
      prepare(world, "intents", "intents_def", intents, INTENT_PARTS),
    ),
  );
}

export function getPoses(world: WorldCore, poses: PoseArrays): void {
  world.runtime.scoped(() =>
    fill(world, "lurk_get_poses", prepare(world, "poses", "pose_buffers_def", poses, POSE_PARTS)),
  );
}
