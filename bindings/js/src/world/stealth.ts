// Awareness, light and smoke.
import type {
  Alertness,
  Attitude,
  Awareness,
  AwarenessOptions,
  Forecast,
  LampOptions,
  LampSettings,
  SmokeOptions,
  SmokeSettings,
} from "../generated/types.js";
import type { ActorId, LampId, SmokeId, Vec3Like } from "../values.js";
import { WorldMovement } from "./movement.js";

export class WorldStealth extends WorldMovement {
  /** Makes an actor grow sure of what it sees over time, and not at once. Null takes it away. */
  setAwareness(actor: ActorId, options: AwarenessOptions | null = {}): void {
    this.editActorSettings(actor, "awareness", "lurk_set_awareness", options);
  }

  /** Whether the observer's awareness applies to targets of this attitude. */
  hasAwareness(observer: ActorId, attitude: Attitude = "hostile"): boolean {
    return this.call("lurk_has_awareness", observer, attitude);
  }

  /**
   * How sure the observer is of a target. With none, its highest: the meter over a guard's head.
   */
  getAwareness(observer: ActorId, target?: ActorId): Awareness {
    return this.call("lurk_get_awareness", observer, target);
  }

  /** It holds from the actor's next look. */
  setAlertness(actor: ActorId, alertness: Alertness): void {
    this.call("lurk_set_alertness", actor, alertness);
  }

  /** Whether an actor is calm, drowsy or alert. */
  getAlertness(actor: ActorId): Alertness {
    return this.call("lurk_get_alertness", actor);
  }

  /** Lists everyone who would see the target if it were at `position`. It changes nothing. */
  forecastSight(target: ActorId, position: Vec3Like, velocity: Vec3Like = [0, 0]): Forecast[] {
    return this.call("lurk_forecast_sight", target, position, velocity);
  }

  /** Changes the light everywhere: 0 to 1. */
  setAmbient(light: number): void {
    this.call("lurk_set_ambient", light);
  }

  /** Adds a lamp. It matters once the ambient light is lowered. */
  addLamp(options: LampOptions): LampId {
    return this.call("lurk_add_lamp", options);
  }

  /** Removes a lamp. */
  removeLamp(lamp: LampId): void {
    this.call("lurk_remove_lamp", lamp);
  }

  /** A lamp's settings. */
  getLamp(lamp: LampId): LampSettings {
    return this.call("lurk_get_lamp", lamp);
  }

  /** Changes the options that are given, say to move a lamp or put it out. */
  setLamp(lamp: LampId, options: LampOptions): void {
    this.edit("lamp", "lurk_get_lamp", "lurk_set_lamp", lamp, options);
  }

  /** Lists every lamp. */
  getLamps(): LampId[] {
    return this.call("lurk_get_lamps");
  }

  /** Adds smoke or foliage, which dims sight and stops nothing. */
  addSmoke(options: SmokeOptions): SmokeId {
    return this.call("lurk_add_smoke", options);
  }

  /** Removes smoke. */
  removeSmoke(smoke: SmokeId): void {
    this.call("lurk_remove_smoke", smoke);
  }

  /** A smoke's settings. */
  getSmoke(smoke: SmokeId): SmokeSettings {
    return this.call("lurk_get_smoke", smoke);
  }

  /** Changes the options that are given, and keeps the rest. */
  setSmoke(smoke: SmokeId, options: SmokeOptions): void {
    this.edit("smoke", "lurk_get_smoke", "lurk_set_smoke", smoke, options);
  }

  /** Lists every smoke. */
  getSmokes(): SmokeId[] {
    return this.call("lurk_get_smokes");
  }

  /**
   * Gives the light on an actor from the game's renderer, 0 to 1. With "world", Lurk works it out.
   */
  setLight(actor: ActorId, light: number | "world"): void {
    this.call("lurk_set_light", actor, light === "world" ? -1 : light);
  }

  /** The light on an actor now, from 0 to 1: a light gem. */
  getLight(actor: ActorId): number {
    return this.call("lurk_get_light", actor);
  }

  /** The light on a point, from 0 to 1. */
  measureLight(point: Vec3Like): number {
    return this.call("lurk_measure_light", point);
  }

  /** The share of light that smoke lets along a line: 1 through clear air. */
  measureClarity(from: Vec3Like, to: Vec3Like): number {
    return this.call("lurk_measure_clarity", from, to);
  }
}
