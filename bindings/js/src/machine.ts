// One run through a chart: an actor's brain, or a machine with no world.
import type { Chart } from "./chart.js";
import { LurkError } from "./errors.js";
import type { Calls } from "./generated/calls.js";
import type { MachineOptions, Transition } from "./generated/types.js";
import { Handle } from "./handle.js";
import type { MaybeWorld } from "./moment.js";
import type { Data } from "./state-data.js";
import type { ActorId } from "./values.js";
import type { World } from "./world.js";

/** One run through a chart: its state, facts, timers and history. */
export abstract class Machine<In extends MaybeWorld = World> extends Handle {
  /** The chart that it runs. */
  abstract get chart(): Chart<In>;

  /** The actor whose brain it is. */
  abstract readonly actor: In extends World ? ActorId : undefined;

  /** @internal While a state's hook runs, C keeps the machine even if it has been ended. */
  pinned = 0;

  /** The name of the current state. */
  get state(): string {
    return this.call("lurk_get_machine").state;
  }

  /** Seconds in the state. */
  get time(): number {
    return this.call("lurk_get_machine").time;
  }

  /** Its own user value, or its actor's. */
  get user(): number {
    return this.call("lurk_get_machine").user;
  }

  /** How many transitions it has made in all its life. */
  get transitionCount(): number {
    return this.call("lurk_get_machine").transitionCount;
  }

  /** See `sleep`. */
  get asleep(): boolean {
    return this.call("lurk_get_machine").asleep;
  }

  /** See `suspend`. */
  get suspended(): boolean {
    return this.call("lurk_get_machine").suspended;
  }

  /** The latest 16 transitions, newest first. */
  getHistory(): Transition[] {
    return this.call("lurk_get_history");
  }

  /** A copy of the data of `state`, if that is the current state or the root. */
  getData<Shape>(state: { data?: Shape }): Readonly<Data<Shape>> | undefined {
    const info = this.call("lurk_get_machine");
    const { chart } = this;
    const part = [chart.findState(info.state), chart.root].find((it) => it?.source === state);
    return part?.layout?.copy(part.isRoot ? info.rootData : info.data) as Data<Shape> | undefined;
  }

  /**
   * Asks for a transition. One from the machine's own hook waits until that returns, and one to a
   * brain waits for its turn in a step.
   */
  request(state: string, reason?: string): void {
    this.call("lurk_request_state", state, reason);
  }

  /** Makes the fact `done` true until the state is left. */
  finish(reason?: string): void {
    this.call("lurk_finish_state", reason);
  }

  /** Sets a stored fact. True is 1 and false is 0. A change wakes the machine. */
  setFact(fact: string, value: number | boolean): void {
    this.call("lurk_set_fact", fact, typeof value === "boolean" ? Number(value) : value);
  }

  /** The value of any fact, stored or worked out. */
  getFact(fact: string): number {
    return this.call("lurk_get_fact", fact);
  }

  /** Starts one of the state's four timers. Its end wakes the machine, and leaving clears it. */
  startTimer(timer: 0 | 1 | 2 | 3, seconds: number): void {
    this.call("lurk_start_timer", timer, seconds);
  }

  /** The seconds that a timer has left: 0 if it has ended or was never started. */
  getTimer(timer: 0 | 1 | 2 | 3): number {
    return this.call("lurk_get_timer", timer);
  }

  /** Leaves out the state's `update` for this long, or until something wakes it. Rules still fire. */
  sleep(seconds = Infinity): void {
    this.call("lurk_sleep", seconds);
  }

  /** Makes sure that its next step runs its hooks and rules. */
  wake(): void {
    this.call("lurk_wake");
  }

  /** While it is suspended its time stands still, and only a terminal state can be entered. */
  suspend(suspended = true): void {
    this.call("lurk_suspend_machine", suspended);
  }

  /** The next of its own random numbers, from 0 up to but not including 1. Snapshots hold these. */
  random(): number {
    return this.call("lurk_random");
  }
}

/** Whichever brain an actor has now. It is looked up for each call, as C's pointer does not last. */
export class Brain extends Machine {
  readonly actor: ActorId;
  readonly #world: World;
  readonly #pinnedChart: Chart | undefined;

  /** @internal */
  constructor(world: World, actor: ActorId, pinnedChart?: Chart) {
    super(world.runtime, 0, "brain");
    this.#world = world;
    this.actor = actor;
    this.#pinnedChart = pinnedChart;
  }

  /** Whether the world, the actor or its brain is gone. A restore can bring the last two back. */
  override get disposed(): boolean {
    return this.#world.disposed || !this.#world.call("lurk_get_brain", this.actor);
  }

  /** @internal */
  override get pointer(): number {
    return this.pinned || this.#world.call("lurk_get_brain", this.actor) || this.#refuse();
  }

  #refuse(): never {
    const cause = this.#world.exists(this.actor) ? "no longer has a brain" : "has been removed";
    throw new LurkError("disposed", `This brain's actor ${cause}`);
  }

  get chart(): Chart {
    if (this.pinned && this.#pinnedChart) return this.#pinnedChart;
    return this.#world.getChart(this.#world.getKind(this.actor) ?? this.#refuse());
  }

  /** @internal */
  override errorText(): string | undefined {
    return this.#world.errorText();
  }
}

/** A machine with no world, which its owner steps. */
export class LoneMachine extends Machine<undefined> {
  readonly actor = undefined;
  readonly #chart: Chart<undefined>;
  /** @internal Hooks can run before C has returned it, so they set this too. */
  address = 0;
  #ended = false;

  /** @internal */
  constructor(chart: Chart<undefined>, options: MachineOptions) {
    super(chart.runtime, 0, "machine");
    this.#chart = chart;
    chart.machines.add(this);
    try {
      this.address = chart.serve(this, () => chart.call("lurk_create_machine", options));
    } catch (error) {
      this.dispose();
      throw error;
    }
  }

  get chart(): Chart<undefined> {
    return this.#chart;
  }

  override get disposed(): boolean {
    return this.#ended;
  }

  /** @internal */
  override get pointer(): number {
    if (this.pinned || !this.#ended) return this.address;
    throw new LurkError("disposed", "The machine has been disposed");
  }

  /** @internal */
  override errorText(): string | undefined {
    return this.#chart.errorText();
  }

  /** @internal */
  override callWith<T>(name: keyof Calls, ...args: unknown[]): T {
    return this.#chart.serve(this, () => super.callWith<T>(name, ...args));
  }

  /** Advances it. More than 12 transitions in a row are cut off with an error, and it can go on. */
  step(seconds: number): void {
    this.call("lurk_step_machine", seconds);
  }

  /** Exits the state and frees the machine: from one of its own hooks, once that returns. */
  dispose(): void {
    if (this.#ended) return;
    this.#ended = true;
    this.#chart.machines.delete(this);
    if (this.runtime.crashed) return;
    this.#chart.serve(this, () => this.runtime.raw("lurk_destroy_machine", this.address));
  }

  [Symbol.dispose](): void {
    this.dispose();
  }
}
