// The loaded library.
import { Chart } from "./chart.js";
import { checkKeys, LurkError, refuse } from "./errors.js";
import type { DefType, Field, WorldOptions } from "./generated/types.js";
import { compile, type WasmSource } from "./load.js";
import { Runtime } from "./runtime.js";
import { Scene, type SceneSource } from "./scene.js";
import { Struct } from "./struct.js";
import type { Bytes, Quat, Vec3Like } from "./values.js";
import { World } from "./world.js";

/** The options of a world, and where its messages go. */
export interface CreateWorldOptions extends WorldOptions {
  /** Gets each error message, and the looks of actors with `debug` on, once their call is over. */
  log?: ((line: string) => void) | undefined;
}

/** The world's options are defaults for what the file leaves out. */
export interface LoadSceneOptions extends CreateWorldOptions {
  /** What errors and warnings call the file. */
  name?: string | undefined;
}

/** One option, for an editor. Its default is `initial`: one number, or the parts of a vector. */
export type FieldInfo = Omit<Field, "offset" | "size">;

/** One instance of the library, with its own memory. It can hold any number of worlds. */
export class Lurk {
  /** @internal */
  readonly runtime: Runtime;

  /** @internal */
  constructor(runtime: Runtime) {
    this.runtime = runtime;
  }

  /** Such as "1.2.0". */
  get version(): string {
    return String(this.runtime.call("lurk_version"));
  }

  /** The size of the instance's memory in bytes. It never shrinks, but what is freed is reused. */
  get memorySize(): number {
    return this.runtime.bytes.length;
  }

  /** Has `make` turn a world's def into a world or a scene, whose log lasts as long as it does. */
  #host<T extends World | Scene>(options: CreateWorldOptions, make: (def: Struct) => T): T {
    const { runtime } = this;
    const { log, ...rest } = options;
    if (log !== undefined && typeof log !== "function") refuse("world.log", "a function", log);
    return runtime.scoped(() => {
      const def = runtime.def("world_def", rest);
      const handle = runtime.hold((pointer) => {
        const line = runtime.readString(pointer);
        runtime.defer(() => log?.(line));
      });
      if (log) def.set("$log", runtime.callback("log")).set("$context", handle);
      try {
        const made = make(def);
        (made instanceof World ? made : made.world).onClose.push(() => runtime.release(handle));
        return made;
      } catch (error) {
        runtime.release(handle);
        throw error;
      }
    });
  }

  /** Makes a world: by default 2D, in metres. Dispose it when the level ends. */
  createWorld(options: CreateWorldOptions = {}): World {
    const { runtime } = this;
    checkKeys(options, [...Struct.keysOf("world_def"), "log"], "world");
    return this.#host(
      options,
      (def) => new World(runtime, runtime.callWith("lurk_create_world", def)),
    );
  }

  /** Loads a scene. It must hold its own solids, and name no file. */
  loadScene(source: SceneSource, options: LoadSceneOptions = {}): Scene {
    checkKeys(options, [...Struct.keysOf("world_def"), "log", "name"], "loadScene");
    const { name = "scene.json", ...rest } = options;
    return this.#host(rest, (def) => Scene.load(this.runtime, source, name, def));
  }

  /** Makes an empty chart, for machines that need no world. */
  createChart(): Chart<undefined> {
    return new Chart(this.runtime, this.runtime.call("lurk_create_chart", undefined));
  }

  /** The rotation by `degrees` about `axis`, by the right-hand rule. In 2D, leave the axis out. */
  rotation(degrees: number, axis: Vec3Like = [0, 0, 1]): Quat {
    const rotation = this.runtime.call("lurk_rotation", axis, degrees);
    if (Object.values(rotation).some(Boolean)) return rotation;
    throw new LurkError("argument", "A rotation needs a finite angle and an axis that is not zero");
  }

  /** Lists the options of one sort, such as "sight", with their help, ranges and defaults. */
  getFields(def: DefType): FieldInfo[] {
    const { runtime } = this;
    const fields: FieldInfo[] = [];
    for (let index = 0; ; index++) {
      const row = runtime.call("lurk_get_field", def, index);
      if (!row) return fields;
      const {
        offset: _offset,
        size: _size,
        ...field
      } = new Struct(runtime, "field", row).read<Field>();
      field.name = field.name.replace(/_(\w)/g, (_, letter) => letter.toUpperCase());
      if (Struct.keysOf(`${def}_def`).includes(field.name)) fields.push(field);
    }
  }

  /** The note that a snapshot was saved with. It checks the snapshot's checksum. */
  findSnapshotNote(snapshot: Uint8Array | ArrayBuffer): Bytes {
    const { runtime } = this;
    return runtime.scoped(() => {
      const { note, noteSize } = runtime.call("lurk_find_snapshot_note", snapshot as Uint8Array);
      return runtime.bytes.slice(note, note + noteSize);
    });
  }
}

/**
 * Loads the library. With no source, it finds lurk.wasm beside this module, in browsers, bundlers
 * and Node.
 */
export async function loadLurk(source?: WasmSource | PromiseLike<WasmSource>): Promise<Lurk> {
  return new Lurk(await Runtime.start(await compile(source)));
}
