// Joining perception, which runs gather, occlude, classify, commit.
import { codecOf, writeArray } from "../codecs.js";
import { checkHook, checkKeys, isList, LurkError, refuse } from "../errors.js";
import type { Attitude } from "../generated/types.js";
import { Struct } from "../struct.js";
import type { ActorId, HookId, SensorId, Vec3 } from "../values.js";
import { WorldRecords } from "./records.js";

/** Parallel arrays. Each is copied out when it is first read, which must be within the hook. */
export interface Batch {
  /** The length of each array. */
  readonly count: number;
  /** Who is perceiving. */
  readonly observers: readonly ActorId[];
  /** Their `user` values. */
  readonly observerUsers: readonly number[];
}

/** The sensors that are about to look. */
export interface GatherBatch extends Batch {
  /** The sensor of each look. */
  readonly sensors: readonly SensorId[];
  /** Where each looks from. */
  readonly eyes: readonly Vec3[];
  /** No sight point farther than this can be seen: on the ground, for a `flat` sensor. */
  readonly reaches: readonly number[];
}

/** Lines from eyes to sight points that have passed range, cone and Lurk's own solids. */
export interface OccludeBatch extends Batch {
  /** The observer itself, unless the sensor is remote. */
  readonly mounts: readonly ActorId[];
  /** Their `user` values. */
  readonly mountUsers: readonly number[];
  /** A door or a trace that is looked for as evidence has none. */
  readonly targets: readonly (ActorId | undefined)[];
  /** Their `user` values. */
  readonly targetUsers: readonly number[];
  /** Where each line starts. */
  readonly eyes: readonly Vec3[];
  /** Where each ends. */
  readonly points: readonly Vec3[];
  /** Each sensor's blocking layers. */
  readonly layers: readonly number[];
  /** All false at first. Set those that are blocked. */
  readonly blocked: boolean[];
}

/** Each pair of observer and known target that a look or a stimulus found, once. */
export interface ClassifyBatch extends Batch {
  /** Who is perceived. */
  readonly targets: readonly ActorId[];
  /** Their `user` values. */
  readonly targetUsers: readonly number[];
  /** The teams' attitude, or an earlier classifier's. Overwrite any. */
  readonly attitudes: Attitude[];
}

type Stage = "gather" | "occlude" | "classify";

/** The member in which each stage answers, and how its items are stored. */
const ANSWERS: Partial<Record<Stage, [key: string, type: string]>> = {
  occlude: ["blocked", "bool"],
  classify: ["attitudes", "attitude"],
};

export class WorldHooks extends WorldRecords {
  readonly #handles = new Map<HookId | "gatherer", number>();

  /** @internal */
  runHook<T>(hook: () => T): T {
    this.hookDepth++;
    try {
      return hook();
    } finally {
      this.hookDepth--;
    }
  }

  /** @internal */
  override close(): void {
    super.close();
    for (const key of [...this.#handles.keys()]) this.#release(key);
  }

  #release(key: HookId | "gatherer"): void {
    this.runtime.release(this.#handles.get(key) ?? 0);
    this.#handles.delete(key);
  }

  /** Hands a hook its batch, and C its answers: all of them, or none if it throws. */
  #runStage(stage: Stage, hook: (batch: never) => unknown, pointer: number): boolean {
    const { runtime } = this;
    const struct = new Struct(runtime, `${stage}_batch`, pointer);
    const count = struct.get("count");
    const read = new Map<string, unknown>([["count", count]]);
    const batch = {};
    let isOpen = true;
    for (const key of Struct.keysOf(`${stage}_batch`)) {
      const get = () => {
        if (read.has(key)) return read.get(key);
        if (!isOpen)
          throw new LurkError("disposed", "A batch cannot be read once its hook has returned");
        return read.set(key, struct.get(key, count)).get(key);
      };
      Object.defineProperty(batch, key, { get, enumerable: true });
    }
    try {
      const result = this.runHook(() => hook(batch as never));
      if (result instanceof Promise) throw new LurkError("argument", "A hook cannot be async");
      const [key = "", type = ""] = ANSWERS[stage] ?? [];
      if (read.has(key)) this.#answer(struct, key, type, read.get(key) as unknown[]);
      else if (key && isList(result))
        throw new LurkError(
          "argument",
          `A hook answers in batch.${key}, and not by what it returns`,
        );
      return result !== false;
    } finally {
      isOpen = false;
    }
  }

  #answer(struct: Struct, key: string, type: string, answers: unknown[]): void {
    const { runtime } = this;
    const count = struct.get("count");
    runtime.scoped(() => {
      const [at, length] = writeArray(runtime, type, answers, `batch.${key}`);
      if (length !== count) refuse(`batch.${key}`, `of length ${count}`, answers);
      runtime.bytes.copyWithin(struct.getPointer(key), at, at + count * codecOf(type).size);
    });
  }

  /** Has `give` hand C the hook, and keeps it under the key that that returns. */
  #install<Key extends HookId | "gatherer">(
    stage: Stage,
    hook: (batch: never) => unknown,
    give: (callback: number, handle: number) => Key,
  ): Key {
    checkHook(hook, stage);
    return this.runtime.scoped(() => {
      const handle = this.runtime.hold((pointer) => this.#runStage(stage, hook, pointer));
      try {
        const key = give(this.runtime.callback(stage), handle);
        this.#release(key);
        this.#handles.set(key, handle);
        return key;
      } catch (error) {
        this.runtime.release(handle);
        throw error;
      }
    });
  }

  /**
   * Takes candidates from the game's spatial index in place of Lurk's: `gather` calls
   * `addCandidate` for each actor that a sensor might see. Null goes back to Lurk's.
   */
  setGatherer(gather: ((batch: GatherBatch) => void) | null): void {
    if (gather === null) {
      this.call("lurk_set_gatherer", 0, 0);
      this.#release("gatherer");
      return;
    }
    this.#install("gather", gather, (callback, handle) => {
      this.call("lurk_set_gatherer", callback, handle);
      return "gatherer";
    });
  }

  /** From inside the gatherer: offers an actor to the sensor at `index` in the batch. */
  addCandidate(index: number, actor: ActorId): void {
    this.call("lurk_add_candidate", index, actor);
  }

  /**
   * Lets the game's physics block lines of sight. If `occlude` throws, or returns false because it
   * has no physics to ask, the whole batch is blocked, so that sight never leaks.
   */
  addOccluder(occlude: (batch: OccludeBatch) => unknown): HookId {
    return this.#install<HookId>("occlude", occlude, (callback, handle) =>
      this.call("lurk_add_occluder", callback, handle),
    );
  }

  /** Lets the game override attitudes. Classifiers run from low `order` to high. The last wins. */
  addClassifier(
    classify: (batch: ClassifyBatch) => void,
    options: { order?: number | undefined } = {},
  ): HookId {
    checkKeys(options, ["order"], "addClassifier");
    return this.#install<HookId>("classify", classify, (callback, handle) =>
      this.call("lurk_add_classifier", callback, handle, options.order ?? 0),
    );
  }

  /** Removes an occluder or a classifier. */
  removeHook(hook: HookId): void {
    this.call("lurk_remove_hook", hook);
    this.#release(hook);
  }
}
