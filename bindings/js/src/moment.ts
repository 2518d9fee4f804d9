// States, and what their hooks are told.
import type { Chart, Part } from "./chart.js";
import { LurkError } from "./errors.js";
import type { Machine } from "./machine.js";
import type { Data, DataShape } from "./state-data.js";
import type { Struct } from "./struct.js";
import type { ActorId, KindId } from "./values.js";
import type { World } from "./world.js";

/** A brain's machine is in a world. One from `chart.createMachine` is not. */
export type MaybeWorld = World | undefined;

/** What a fact's function is told. */
export interface FactMoment<In extends MaybeWorld = World> {
  /** The machine that is running. */
  readonly machine: Machine<In>;
  /** The world of a brain. */
  readonly world: In;
  /** It is stale in the `exit` of a state whose actor was removed. */
  readonly actor: In extends World ? ActorId : undefined;
  /** The kind whose chart a brain runs. */
  readonly kind: In extends World ? KindId : undefined;
  /** The machine's, or its actor's. */
  readonly user: number;
  /** The length of this step, or 0 outside one. */
  readonly seconds: number;
  /** Seconds in the current state. */
  readonly time: number;
}

/** What a state's hook is told. */
export interface Moment<Shape = unknown, In extends MaybeWorld = World> extends FactMoment<In> {
  /** This machine's data for the state. It can be used until the hook returns. */
  readonly data: Data<Shape>;
  /** The same for the chart's root, which must be `root`. */
  getRootData<Root>(root: { data?: Root }): Data<Root>;
}

/**
 * One state can serve many charts and machines, so keep what changes in `data`. A hook may add,
 * change and remove anything, but may not step, restore or dispose its own world.
 */
export interface State<Shape = unknown, in In extends MaybeWorld = World> {
  /** What the data is each time that the state is entered. Snapshots hold it by name. */
  data?: Shape;
  /** Nothing leaves it, and a request or rule for it beats all others. */
  terminal?: boolean;
  /** On each transition into the state. */
  enter?: (now: Moment<Shape, In>) => void;
  /** In every step, from the one that enters the state, unless the machine sleeps. */
  update?: (now: Moment<Shape, In>) => void;
  /** Once for each `enter`. */
  exit?: (now: Moment<Shape, In>) => void;
}

/** Returns the state as it is. TypeScript then knows the types in its hooks. */
export function defineState<Shape extends DataShape, In extends MaybeWorld = World>(
  state: State<Shape, In>,
): State<Shape, In> {
  return state;
}

/** @internal A lurk_moment, while its hook runs and afterwards. */
export class OpenMoment {
  readonly world: MaybeWorld;
  readonly actor: ActorId | undefined;
  readonly kind: KindId | undefined;
  readonly user: number;
  readonly seconds: number;
  readonly time: number;
  readonly machine: Machine<MaybeWorld>;
  readonly #chart: Chart<MaybeWorld>;
  readonly #part: Part;
  #struct: Struct | undefined;
  #data: object | undefined;

  constructor(struct: Struct, chart: Chart<MaybeWorld>, part: Part, machine: Machine<MaybeWorld>) {
    this.world = chart.world;
    this.actor = machine.actor;
    this.kind = chart.kind;
    this.user = struct.get("user");
    this.seconds = struct.get("seconds");
    this.time = struct.get("time");
    this.machine = machine;
    this.#chart = chart;
    this.#part = part;
    this.#struct = struct;
  }

  #check(): Struct {
    if (this.#struct) return this.#struct;
    throw new LurkError(
      "disposed",
      "A moment's data cannot be used once its hook has returned. Read it with machine.getData.",
    );
  }

  #open(part: Part): object | undefined {
    const at = this.#check().get(part.isRoot ? "rootData" : "data");
    return part.layout?.open(at, () => this.#check());
  }

  get data(): object | undefined {
    this.#check();
    this.#data ??= this.#open(this.#part);
    return this.#data;
  }

  // Bound, so that a hook can destructure it.
  get getRootData(): (root: object) => object | undefined {
    return (root) => {
      const part = this.#chart.root;
      if (part?.source === root) return this.#open(part);
      throw new LurkError("argument", "That state is not this chart's root");
    };
  }

  close(): void {
    this.#struct = undefined;
  }
}
