// A scene file that holds its own solids, and the world that plays it.
import { writeArray } from "./codecs.js";
import { checkKeys, isObject, LurkError, refuse } from "./errors.js";
import type { Events } from "./events.js";
import type {
  SceneActor,
  SceneInfo,
  SceneKind,
  SceneLink,
  SceneNavmesh,
  SceneProp,
  SceneSolid,
  Warning,
} from "./generated/types.js";
import { Handle } from "./handle.js";
import { listAll } from "./lists.js";
import type { Runtime } from "./runtime.js";
import type { Struct } from "./struct.js";
import type { ActorId, Bytes, NavmeshId } from "./values.js";
import { World } from "./world.js";

/** A scene file's text or its bytes in UTF-8, or its parsed JSON. */
export type SceneSource = string | Uint8Array | ArrayBuffer | object;

/** Left to itself, JSON.stringify writes a Map or a promise as {}, and NaN as null. */
function onlyJson(key: string, value: unknown): unknown {
  const isSimple = ["string", "boolean", "undefined"].includes(typeof value) || value === null;
  if (isSimple || Number.isFinite(value) || Array.isArray(value) || isObject(value)) return value;
  refuse(`In the scene, "${key}"`, "something that JSON can hold", value);
}

function bytesOf(source: unknown): Uint8Array | ArrayBuffer {
  if (source instanceof Uint8Array || source instanceof ArrayBuffer) return source;
  const text = isObject(source) ? JSON.stringify(source, onlyJson) : source;
  if (typeof text !== "string") refuse("scene", "JSON as text, bytes or an object", source);
  return new TextEncoder().encode(text);
}

/** A scene owns a world, and steps it at a fixed rate while it plays a script. */
export class Scene extends Handle {
  /** To read and to change. Step, restore and dispose the scene and not its world. */
  readonly world: World;

  /** @internal It must be called within a scope. */
  static load(runtime: Runtime, source: unknown, name: unknown, world: Struct): Scene {
    const [text, textSize] = writeArray(runtime, "u8", bytesOf(source), "scene");
    const def = runtime.def("scene_def", { textSize });
    def.setPointer("$world", world.pointer).setPointer("$text", text);
    if (typeof name !== "string") refuse("name", "text", name);
    return new Scene(runtime, runtime.callWith("lurk_load_scene", name, def));
  }

  /** @internal */
  constructor(runtime: Runtime, pointer: number) {
    super(runtime, pointer, "scene");
    this.world = new World(runtime, this.call("lurk_get_scene_world"), true);
  }

  /** @internal */
  override errorText(): string | undefined {
    return this.call("lurk_get_scene_error");
  }

  /** The rate, the latest tick, the bounds and counts of what it holds. */
  getInfo(): SceneInfo {
    return this.call("lurk_get_scene") as SceneInfo;
  }

  /** Lists its actors in the order of the file, with those that are removed or yet to be spawned. */
  getActors(): SceneActor[] {
    return listAll((index) => this.call("lurk_get_scene_actor", index));
  }

  /** Lists its solids. The level comes first. */
  getSolids(): SceneSolid[] {
    return listAll((index) => this.call("lurk_get_scene_solid", index));
  }

  /** Lists its lamps, smokes and pieces of evidence. */
  getProps(): SceneProp[] {
    return listAll((index) => this.call("lurk_get_scene_prop", index));
  }

  /** Lists its kinds that have a brain. "KIND/ACTOR" is for an actor that changes its kind's. */
  getKinds(): SceneKind[] {
    return listAll((index) => this.call("lurk_get_scene_kind", index));
  }

  /** Lists the links that the file gives. */
  getLinks(): SceneLink[] {
    return listAll((index) => this.call("lurk_get_scene_link", index));
  }

  /** Lists the navmeshes that it has made so far. */
  getNavmeshes(): SceneNavmesh[] {
    return listAll((index) => this.call("lurk_get_scene_navmesh", index));
  }

  /** What the loader found doubtful but not wrong. */
  getWarnings(): string[] {
    return listAll((index) => this.call("lurk_get_scene_warning", index));
  }

  /** The notes that the script gave just before the latest tick. */
  getNotes(): string[] {
    return listAll((index) => this.call("lurk_get_scene_note", index));
  }

  /** The warnings of `world.check`, less those whose lack the script later makes good. */
  check(): Warning[] {
    return this.call("lurk_check_scene");
  }

  /** Undefined until the actor is spawned. A name that the file does not have is an error. */
  findActor(name: string): ActorId | undefined {
    return this.call("lurk_find_scene_actor", name);
  }

  /** For an actor that a person plays: leaves out the rest of the script's entries in which it acts. */
  takeOverActor(actor: ActorId): void {
    this.#checkIdle("changed");
    this.call("lurk_take_over_scene_actor", actor);
  }

  /** The script may be half-way through an entry while a hook runs. */
  #checkIdle(verb: string): void {
    if (this.world.hookDepth) throw new LurkError("busy", `A scene cannot be ${verb} from a hook`);
  }

  /** Bakes the navmeshes, which can be slow. The first step does it if need be. */
  prepare(): void {
    this.#checkIdle("prepared");
    this.call("lurk_prepare_scene");
  }

  /** A navmesh for a body of this size, baked once by the scene's settings. Height counts in 3D. */
  makeNavmesh(radius: number, height = 0): NavmeshId {
    return this.call("lurk_make_scene_navmesh", radius, height);
  }

  /** How many whole ticks fit in `seconds`: by default, in the scene's own length. */
  countTicks(seconds: number = this.getInfo().seconds): number {
    return this.call("lurk_count_scene_ticks", seconds);
  }

  /** Plays the script's entries that are due, and steps the world by one tick. */
  step(): Events {
    this.#checkIdle("stepped");
    return this.world.advance(() => this.call("lurk_step_scene"));
  }

  /** A snapshot of the world with the scene's own state, as `lurk run --save` writes. */
  save(): Bytes {
    this.#checkIdle("saved");
    return this.callWith("lurk_save_scene");
  }

  /**
   * Puts the scene as it was saved, and lists what did not match. The file may have been edited
   * since, unless `strict`. The ids of actors and props change, so list them again.
   */
  restore(
    bytes: Uint8Array | ArrayBuffer,
    options: { strict?: boolean | undefined } = {},
  ): string[] {
    checkKeys(options, ["strict"], "restore");
    this.#checkIdle("restored");
    this.world.rewind(() => this.callWith("lurk_restore_scene", bytes, options.strict ?? false));
    return listAll((index) => this.call("lurk_get_scene_mismatch", index));
  }

  /** 16 hex digits, as the end of `lurk run --json` gives. */
  getHash(): string {
    return this.call("lurk_get_scene_hash");
  }

  /** Frees the scene and its world. A second call does nothing. A hook may not call it. */
  dispose(): void {
    if (this.disposed) return;
    this.#checkIdle("disposed");
    this.runtime.scoped(() => {
      if (!this.runtime.crashed) this.call("lurk_destroy_scene");
      this.close();
      this.world.close();
    });
  }

  [Symbol.dispose](): void {
    this.dispose();
  }
}
