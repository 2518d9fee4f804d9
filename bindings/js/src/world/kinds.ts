// Kinds, their settings, and actors' brains.
import { Chart } from "../chart.js";
import { checkTopic, LurkError, refuse } from "../errors.js";
import type { Focus, OptionsByDef, SettingsByDef, SpawnOptions } from "../generated/types.js";
import { Brain } from "../machine.js";
import type { Struct } from "../struct.js";
import type { ActorId, KindId } from "../values.js";
import type { World } from "../world.js";
import { WorldHooks } from "./hooks.js";

const TOPICS = [
  "actor",
  "movement",
  "sight",
  "hearing",
  "touch",
  "health",
  "awareness",
  "vigilance",
  "search",
  "enemy",
  "attack",
  "angel",
] as const;

/** The sorts of settings that a kind can hold. */
export type SettingsTopic = (typeof TOPICS)[number];

/** "enemy" has the stock facts and `dead` and no other state, for assembling your own. */
export type StockKind = "patroller" | "guard" | "melee" | "ranged" | "angel" | "enemy";

export class WorldKinds extends WorldHooks {
  readonly #charts = new Map<KindId, Chart>();

  /** @internal */
  override close(): void {
    super.close();
    for (const chart of this.#charts.values()) chart.close();
    this.#charts.clear();
  }

  /** Adds a kind that starts as a copy of `base`, or with none, empty. Its name must be new. */
  addKind(name: string, base?: KindId): KindId {
    const kind: KindId = this.call("lurk_add_kind", name, base);
    if (base) this.getChart(kind).inherit(this.getChart(base));
    return kind;
  }

  /** Adds a kind called `name` that starts as a stock kind. */
  addStockKind(name: string, stock: StockKind): KindId {
    return this.call("lurk_add_stock_kind", name, stock);
  }

  /** Removes a kind that no actor has. */
  removeKind(kind: KindId): void {
    this.runtime.scoped(() => {
      this.call("lurk_remove_kind", kind);
      this.#charts.get(kind)?.close();
      this.#charts.delete(kind);
    });
  }

  /** The kind of that name, if there is one. */
  findKind(name: string): KindId | undefined {
    return this.call("lurk_find_kind", name);
  }

  /** Undefined unless the id is a kind's. */
  getKindName(kind: KindId): string | undefined {
    return this.call("lurk_get_kind_name", kind);
  }

  /** The kind's own chart, to change while no actor has the kind. */
  getChart(kind: KindId): Chart {
    let chart = this.#charts.get(kind);
    if (!chart) {
      const pointer = this.call("lurk_get_chart", kind);
      if (!pointer) throw new LurkError("id", `${kind} is not the id of a kind in this world`);
      chart = new Chart(this.runtime, pointer, this as WorldKinds as World, kind);
      this.#charts.set(kind, chart);
    }
    return chart;
  }

  #withSettings<T>(kind: KindId, topic: SettingsTopic, use: (def: Struct) => T): T {
    checkTopic(topic, TOPICS, "A kind");
    return this.runtime.scoped(() => {
      const def = this.runtime.def(`${topic}_def`);
      this.call("lurk_get_settings", kind, def.pointer);
      return use(def);
    });
  }

  /** A kind's settings of one sort, or the defaults if it has none. */
  getSettings<Topic extends SettingsTopic>(kind: KindId, topic: Topic): SettingsByDef[Topic] {
    return this.#withSettings(kind, topic, (def) => def.read());
  }

  /**
   * Changes the options that are given, and keeps the rest. "enemy", "attack", "angel" and "search"
   * show at once. The others are what `spawn` gives to new actors.
   */
  setSettings<Topic extends SettingsTopic>(
    kind: KindId,
    topic: Topic,
    options: OptionsByDef[Topic],
  ): void {
    this.#withSettings(kind, topic, (def) =>
      this.call("lurk_set_settings", kind, def.write(options, topic).pointer),
    );
  }

  /** Whether the kind holds settings of this sort. */
  hasSettings(kind: KindId, topic: SettingsTopic): boolean {
    return this.call("lurk_has_settings", kind, topic);
  }

  /** Takes settings away, say to make a kind deaf. */
  removeSettings(kind: KindId, topic: SettingsTopic): void {
    this.call("lurk_remove_settings", kind, topic);
  }

  /** Adds an actor with the kind's body, movement, senses, health and brain. By default on team 1. */
  spawn(options: SpawnOptions & { kind: KindId }): ActorId {
    return this.call("lurk_spawn", options);
  }

  /** Gives an actor the kind's brain and nothing else of it. Null takes its brain away. */
  setBrain(actor: ActorId, kind: KindId | null): void {
    if (kind === undefined) refuse("kind", "a kind's id, or null", kind);
    this.call("lurk_set_brain", actor, kind ?? undefined);
  }

  /** The actor's brain, if it has one. It can be kept across `setBrain` and restores. */
  getBrain(actor: ActorId): Brain | undefined {
    if (!this.call("lurk_get_brain", actor)) return undefined;
    return new Brain(this as WorldKinds as World, actor);
  }

  /** The kind whose brain the actor has. */
  getKind(actor: ActorId): KindId | undefined {
    return this.call("lurk_get_kind", actor);
  }

  /** The state of the actor's brain, if it has one. */
  getState(actor: ActorId): string | undefined {
    return this.call("lurk_get_state", actor) || undefined;
  }

  /** What a stock enemy had in mind at its latest decision. */
  getFocus(actor: ActorId): Focus {
    return this.call("lurk_get_focus", actor);
  }

  /** For a cutscene: suspends the brain and stops the actor. It still senses, and can still die. */
  suspendBrain(actor: ActorId, suspended = true): void {
    this.call("lurk_suspend_brain", actor, suspended);
  }

  /** Makes an actor as new, for reuse from a pool. Its pose, settings and patrol stay. */
  resetActor(actor: ActorId): void {
    this.call("lurk_reset_actor", actor);
  }
}
