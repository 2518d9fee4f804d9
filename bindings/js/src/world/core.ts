// The first link in the chain of classes that makes a World: its life, its step and its events.
import { readArray } from "../codecs.js";
import { LurkError } from "../errors.js";
import { Events, narrowEvent } from "../events.js";
import type { Calls } from "../generated/calls.js";
import type { Event, EventOptions, Statistics, WorldSettings } from "../generated/types.js";
import { Handle } from "../handle.js";
import type { Runtime } from "../runtime.js";
import type { Id } from "../values.js";

export class WorldCore extends Handle {
  /** @internal Each runs once, when the world has been freed. */
  readonly onClose: (() => void)[] = [];
  /** @internal Each restore voids the pointers to brains. */
  restores = 0;
  /** @internal How many of the user's hooks, of any sort, are running. */
  hookDepth = 0;
  readonly #inScene: boolean;
  // Changes whenever C replaces its events: as a step begins, for its hooks, and as it ends.
  #epoch = 0;

  /** @internal */
  constructor(runtime: Runtime, pointer: number, inScene = false) {
    super(runtime, pointer, "world");
    this.#inScene = inScene;
  }

  /** @internal */
  override get worldPointer(): number {
    return this.pointer;
  }

  /** @internal */
  override errorText(): string | undefined {
    return this.call("lurk_get_error");
  }

  /** @internal */
  override close(): void {
    super.close();
    for (const task of this.onClose.splice(0)) task();
  }

  /** @internal Runs something that steps the world, and gives the events. */
  advance(step: () => void): Events {
    return this.runtime.scoped(() => {
      const epoch = this.#epoch++;
      try {
        step();
      } catch (error) {
        // A step that was refused leaves the events alone, and one that ran out of memory does not.
        this.#epoch = (error as LurkError).status === "memory" ? epoch + 2 : epoch;
        throw error;
      }
      this.#epoch++;
      return this.getEvents();
    });
  }

  /** @internal Runs something that restores the world. */
  rewind<T>(restore: () => T): T {
    return this.runtime.scoped(() => {
      const result = restore();
      this.restores++;
      this.#epoch++;
      return result;
    });
  }

  /** @internal Gets a def, lays options over it and sets it. */
  edit(def: string, get: keyof Calls, set: keyof Calls, id: Id, options: object): void {
    this.runtime.scoped(() => {
      const struct = this.runtime.struct(`${def}_def`);
      this.callWith(get, id, struct);
      this.callWith(set, id, struct.write(options, def));
    });
  }

  /** @internal Refuses what neither a hook nor the user of a scene may do. */
  checkOwnership(verb: string): void {
    // C does not know of a fact that is read outside a step.
    if (this.hookDepth) throw new LurkError("busy", `A hook cannot ${verb} its own world`);
    if (this.#inScene && this.pointer) {
      throw new LurkError("argument", `This world belongs to a scene, so ${verb} the scene`);
    }
  }

  /** Frees the world and all that is in it. A second call does nothing. A hook may not call it. */
  dispose(): void {
    if (this.disposed) return;
    this.checkOwnership("dispose");
    this.runtime.scoped(() => {
      if (!this.runtime.crashed) this.call("lurk_destroy_world");
      this.close();
    });
  }

  [Symbol.dispose](): void {
    this.dispose();
  }

  /** Advances the world: planning, perception, damage, decisions, movement. */
  step(seconds: number): Events {
    this.checkOwnership("step");
    return this.advance(() => this.call("lurk_step", seconds));
  }

  /** The last step's events, as `step` gave them. */
  getEvents(): Events {
    const epoch = this.#epoch;
    const count = this.call("lurk_count_events");
    const copy = () => {
      const buffer = this.runtime.struct("event", count);
      const copied = this.callWith<number>("lurk_get_events", 0, buffer, count);
      const events = readArray(this.runtime, "event", buffer.pointer, copied) as Event[];
      return events.map((event) => narrowEvent(event, this.#inScene));
    };
    return new Events(count, () => (epoch === this.#epoch ? this.runtime.scoped(copy) : undefined));
  }

  /** For states to tell the game something. From outside a step, it comes with the next one. */
  emitEvent(options: EventOptions): void {
    this.call("lurk_emit_event", options);
  }

  /** The sum of all steps so far, in seconds. */
  getTime(): number {
    return this.call("lurk_get_time");
  }

  /** The settings that the world runs by. */
  getWorld(): WorldSettings {
    return this.call("lurk_get_world");
  }

  /** What the last step did, and the memory that the world holds. */
  getStatistics(): Statistics {
    return this.call("lurk_get_statistics");
  }

  /** Whether the id names something that is still in the world. */
  exists(id: Id | undefined): boolean {
    return this.call("lurk_exists", id);
  }

  /** Changes which layers of solids block sight. */
  setBlockingLayers(layers: number): void {
    this.call("lurk_set_blocking_layers", layers);
  }

  /** Changes the work that a step may spend on planning: about one unit a polygon. */
  setPathBudget(work: number): void {
    this.call("lurk_set_path_budget", work);
  }

  /** Changes how many rays a step's looks may cast. With Infinity, no look is put off. */
  setRayBudget(rays: number): void {
    this.call("lurk_set_ray_budget", rays);
  }
}
