// Charts: states, facts and rules, and the JavaScript that their hooks lead to.
import { checkHook, checkKeys, isObject, LurkError, refuse, refuseName } from "./errors.js";
import type { MachineOptions, Rule } from "./generated/types.js";
import { Handle } from "./handle.js";
import { listAll } from "./lists.js";
import { Brain, LoneMachine, type Machine } from "./machine.js";
import { type FactMoment, type MaybeWorld, OpenMoment, type State } from "./moment.js";
import type { Callback, Runtime } from "./runtime.js";
import { DataLayout, type DataShape } from "./state-data.js";
import { Struct } from "./struct.js";
import type { ActorId, KindId } from "./values.js";
import type { World } from "./world.js";

/** How a rule ranks, and what it says when it fires. */
export interface RuleOptions {
  /** The highest is tested first, and of equals the oldest. By default 0. */
  priority?: number | undefined;
  /** By default, the one that `finish` was given if the rule asks for `done`, or else `when`. */
  reason?: string | undefined;
}

/** For a fact that a function works out. */
export interface FactOptions {
  /** Turn it off if the fact changes only when something else wakes the machine. */
  polled?: boolean | undefined;
}

/** @internal A state or fact of the user's. A kind shares its base's, so each counts its charts. */
export interface Part {
  source: object;
  layout?: DataLayout;
  isRoot?: boolean;
  run(now: OpenMoment, which: Callback): unknown;
  handle: number;
  charts: number;
}

const HOOKS = ["enter", "update", "exit"] as const;
type Hooks = Partial<Record<Callback, (now: OpenMoment) => void>>;

/** An instance of a class may have members of its own. In a plain object they would be typos. */
function checkState(state: unknown): asserts state is object {
  if (!isObject(state)) refuse("state", "an object", state);
  if (Object.getPrototypeOf(state) === Object.prototype)
    checkKeys(state, [...HOOKS, "terminal", "data"], "state");
}

const joined = (from: string | readonly string[]) =>
  Array.isArray(from) ? from.join(", ") : (from as string);

/** States, facts and rules. It cannot change while a machine uses it. */
export class Chart<In extends MaybeWorld = World> extends Handle {
  /** @internal */
  readonly world: MaybeWorld;
  /** @internal */
  readonly kind: KindId | undefined;
  /** @internal */
  readonly machines = new Set<LoneMachine>();
  readonly #parts = new Map<string, Part>();
  // With no world, hooks run only within a call on their own machine: the innermost one.
  #served: LoneMachine | undefined;
  #closing = false;

  /** @internal */
  constructor(runtime: Runtime, pointer: number, world?: World, kind?: KindId) {
    super(runtime, pointer, kind ? "chart's kind or world" : "chart");
    this.world = world;
    this.kind = kind;
  }

  /** @internal */
  override errorText(): string | undefined {
    return this.call("lurk_get_chart_error");
  }

  /** @internal */
  override close(): void {
    super.close();
    for (const key of [...this.#parts.keys()]) this.#keep(key, undefined);
  }

  /** @internal Follows C, which has copied `base`. */
  inherit(base: Chart<In>): void {
    for (const [key, part] of base.#parts) this.#keep(key, part);
  }

  /** @internal */
  get root(): Part | undefined {
    return this.#parts.get("root");
  }

  /** @internal */
  findState(name: string): Part | undefined {
    return this.#parts.get(`state ${name}`);
  }

  /** @internal Makes a call that may run the hooks of a machine with no world. */
  serve<T>(machine: LoneMachine, call: () => T): T {
    return this.runtime.scoped(() => {
      const outer = this.#served;
      this.#served = machine;
      try {
        return call();
      } finally {
        this.#served = outer;
      }
    });
  }

  #keep(key: string, part: Part | undefined): void {
    const old = this.#parts.get(key);
    if (old && --old.charts === 0) this.runtime.release(old.handle);
    this.#parts.delete(key);
    if (!part) return;
    part.charts++;
    this.#parts.set(key, part);
  }

  #machineAt(moment: Struct): Machine<MaybeWorld> {
    if (this.world)
      return new Brain(
        this.world,
        moment.get<ActorId>("actor"),
        this as Chart<MaybeWorld> as Chart,
      );
    const machine = this.#served as LoneMachine;
    machine.address = moment.get("machine");
    return machine;
  }

  #run(part: Part, pointer: number, which: Callback): unknown {
    const struct = new Struct(this.runtime, "moment", pointer);
    const chart = (this.world?.getChart(struct.get("kind")) ?? this) as Chart<MaybeWorld>;
    const machine = chart.#machineAt(struct);
    const now = new OpenMoment(struct, chart, part, machine);
    const { pinned } = machine;
    // A fact can be read outside a step, where nothing keeps its machine alive.
    if (which !== "fact") machine.pinned = struct.get("machine");
    try {
      return this.world ? this.world.runHook(() => part.run(now, which)) : part.run(now, which);
    } finally {
      machine.pinned = pinned;
      now.close();
    }
  }

  /** Has `give` hand C a def that leads to the part, and keeps the part if it does. */
  #install(
    key: string,
    def: Struct,
    made: Omit<Part, "handle" | "charts">,
    give: () => void,
  ): void {
    const handle = this.runtime.hold((pointer, which) => this.#run(part, pointer, which));
    const part: Part = { ...made, handle, charts: 0 };
    def.set("$context", handle);
    try {
      give();
    } catch (error) {
      this.runtime.release(handle);
      throw error;
    }
    this.#keep(key, part);
  }

  #putState(key: string, state: unknown, give: (def: Struct) => void): void {
    const { runtime } = this;
    checkState(state);
    runtime.scoped(() => {
      const { data, terminal } = state as State;
      const hooks = state as Hooks;
      const def = runtime.def("state_def", { terminal });
      const layout = new DataLayout(runtime, data);
      layout.declare(def);
      for (const hook of HOOKS) {
        if (hooks[hook] === undefined) continue;
        checkHook(hooks[hook], `state.${hook}`);
        def.set(`$${hook}`, runtime.callback(hook));
      }
      const run = (now: OpenMoment, which: Callback) => void hooks[which]?.(now);
      this.#install(key, def, { source: state, layout, isRoot: key === "root", run }, () =>
        give(def),
      );
    });
  }

  #setState(call: "lurk_add_state" | "lurk_swap_state", name: string, state: unknown): void {
    const { runtime } = this;
    const key = `state ${name}`;
    const give = (def: Struct) => this.callWith<void>(call, name, def);
    if (typeof state !== "string") {
      this.#putState(key, state, give);
      return;
    }
    runtime.scoped(() => {
      const def = runtime.def("state_def");
      if (!runtime.callWith("lurk_find_stock_state", state, def)) {
        const names = listAll((index) => runtime.call("lurk_get_stock_state_name", index));
        refuseName("Lurk", "stock state", state, names);
      }
      give(def);
      this.#keep(key, undefined);
    });
  }

  /**
   * Adds your own state, or a stock state by its name, such as "chase". Those work in any kind that
   * began as a stock kind.
   */
  addState<Shape extends DataShape>(name: string, state: State<Shape, In> | string = {}): void {
    this.#setState("lurk_add_state", name, state);
  }

  /** Replaces what a state does, and keeps the rules that name it. */
  swapState<Shape extends DataShape>(name: string, state: State<Shape, In> | string): void {
    this.#setState("lurk_swap_state", name, state);
  }

  /**
   * Sets the state that a machine is in all its life, round whichever other. Stock states need the
   * root that their kind came with.
   */
  setRoot<Shape extends DataShape>(state: State<Shape, In>): void {
    this.#putState("root", state, (def) => this.callWith("lurk_set_root", def));
  }

  /** Machines start in this state. Until then they start in the first that is not terminal. */
  setStart(name: string): void {
    this.call("lurk_set_start", name);
  }

  /**
   * Adds a fact that `read` works out, which must change nothing. With no `read`, each machine
   * stores it, and it is 0 until `setFact`. Every chart already has `time` and `done`.
   */
  addFact(
    name: string,
    read?: (now: FactMoment<In>) => number | boolean,
    options: FactOptions = {},
  ): void {
    const { runtime } = this;
    if (read !== undefined && typeof read !== "function") refuse("read", "a function", read);
    runtime.scoped(() => {
      const def = runtime.def("fact_def", options);
      const give = () => this.callWith<void>("lurk_add_fact", name, def);
      if (!read) return give();
      const run = (now: OpenMoment) => {
        const value: unknown = read(now as FactMoment<MaybeWorld> as FactMoment<In>);
        if (typeof value === "number" || typeof value === "boolean") return value;
        refuse(`The fact "${name}"`, "a number or a boolean", value);
      };
      def.set("$read", runtime.callback("fact"));
      this.#install(`fact ${name}`, def, { source: read, run }, give);
    });
  }

  /**
   * Goes from one state to another when a condition holds. `from` is a state, a list of them, "any"
   * or "any but hurt, stagger". `when` is like "sees_hostile and not weak and time >= 0.5".
   */
  addRule(
    from: string | readonly string[],
    to: string,
    when: string,
    options: RuleOptions = {},
  ): void {
    checkKeys(options, ["priority", "reason"], "addRule");
    this.call("lurk_add_rule", joined(from), to, when, options.priority ?? 0, options.reason);
  }

  /** No rule leads from `from` to `to` any longer. It is an error if none did. */
  removeRules(from: string | readonly string[], to: string): void {
    this.call("lurk_remove_rules", joined(from), to);
  }

  /** Lists the names of its states. */
  getStates(): string[] {
    return listAll((index) => this.call("lurk_get_state_name", index));
  }

  /** Lists the names of its facts. */
  getFacts(): string[] {
    return listAll((index) => this.call("lurk_get_fact_name", index));
  }

  /** In the order that they are tested. */
  getRules(): Rule[] {
    return listAll((index) => this.call("lurk_get_rule", index));
  }

  /** Makes a machine, which enters its first state. A kind's machines come from `world.spawn`. */
  createMachine(this: Chart<undefined>, options: MachineOptions = {}): LoneMachine {
    if (this.#closing) throw new LurkError("disposed", "The chart has been disposed");
    return new LoneMachine(this, options);
  }

  /** Frees the chart and its machines. A kind's chart goes with the kind or its world. */
  dispose(): void {
    if (this.disposed) return;
    if (this.world) throw new LurkError("argument", "A kind's chart goes with world.removeKind");
    if (this.#served) throw new LurkError("busy", "A chart cannot be disposed from its own hook");
    this.runtime.scoped(() => {
      this.#closing = true;
      for (const machine of this.machines) machine.dispose();
      if (!this.runtime.crashed) this.call("lurk_destroy_chart");
      this.close();
    });
  }

  [Symbol.dispose](): void {
    this.dispose();
  }
}
