// Senses, what actors believe, and why.
import type {
  Attitude,
  Explanation,
  HearingOptions,
  Listener,
  NoiseOptions,
  Percept,
  Report,
  Sense,
  SightOptions,
  SightSettings,
  StimulusOptions,
  TouchOptions,
  Warning,
} from "../generated/types.js";
import type { ActorId, SensorId, Vec3, Vec3Like } from "../values.js";
import { WorldActors } from "./actors.js";

export class WorldPerception extends WorldActors {
  /** Gives an actor eyes. With several sensors, it loses a target only when all of them do. */
  addSensor(owner: ActorId, options: SightOptions = {}): SensorId {
    return this.call("lurk_add_sensor", owner, options);
  }

  /** What only this sensor saw is lost in the next step. */
  removeSensor(sensor: SensorId): void {
    this.call("lurk_remove_sensor", sensor);
  }

  /** A sensor's settings. */
  getSensor(sensor: SensorId): SightSettings {
    return this.call("lurk_get_sensor", sensor);
  }

  /**
   * Changes the options that are given. The sensor looks in the next step, whatever its interval.
   */
  setSensor(sensor: SensorId, options: SightOptions): void {
    this.edit("sight", "lurk_get_sensor", "lurk_set_sensor", sensor, options);
  }

  /** Lists the sensors that an actor owns, oldest first. */
  getSensors(owner: ActorId): SensorId[] {
    return this.call("lurk_get_sensors", owner);
  }

  /** How things stand between one sensor and one target. */
  getReport(sensor: SensorId, target: ActorId | undefined): Report {
    return this.call("lurk_get_report", sensor, target);
  }

  /** The sensor's cone, clipped by solids, as a triangle fan: first the eye, and then the rim. */
  getOutline(sensor: SensorId): Vec3[] {
    return this.call("lurk_get_outline", sensor);
  }

  /** Gives an actor hearing, or changes the options that are given. Null takes it away. */
  setHearing(actor: ActorId, options: HearingOptions | null = {}): void {
    this.editActorSettings(actor, "hearing", "lurk_set_hearing", options);
  }

  /** Gives an actor touch, or changes the options that are given. Null takes it away. */
  setTouch(actor: ActorId, options: TouchOptions | null = {}): void {
    this.editActorSettings(actor, "touch", "lurk_set_touch", options);
  }

  /** Makes a noise, for the next step. Listeners learn its position, and not its maker's. */
  makeNoise(options: NoiseOptions): void {
    this.call("lurk_make_noise", options);
  }

  /** Lists who would hear a noise that was made now. It changes nothing. */
  forecastNoise(options: NoiseOptions): Listener[] {
    return this.call("lurk_forecast_noise", options);
  }

  /** Tells `actor` that something of `other`, or of nobody, touches it at `point`. */
  makeContact(actor: ActorId, other: ActorId | undefined, point: Vec3Like, layers = ~0): void {
    this.call("lurk_make_contact", actor, other, point, layers);
  }

  /** Passes on what one of the game's own senses, such as smell, tells an observer. */
  submitStimulus(options: StimulusOptions): void {
    this.call("lurk_submit_stimulus", options);
  }

  /** Lists what an actor believes about others, sensed now or remembered. */
  getPercepts(observer: ActorId): Percept[] {
    return this.call("lurk_get_percepts", observer);
  }

  /** What an actor believes about one target, or with none, about something of unknown source. */
  findPercept(observer: ActorId, target: ActorId | undefined): Percept | undefined {
    return this.call("lurk_find_percept", observer, target);
  }

  /** The nearest living target of one attitude that a sense reports now. */
  findNearest(
    observer: ActorId,
    sense: Sense = "any",
    attitude: Attitude = "hostile",
  ): Percept | undefined {
    return this.call("lurk_find_nearest", observer, sense, attitude);
  }

  /** A cheat: the nearest living hostile, as if it were seen now. */
  findPrey(observer: ActorId): Percept | undefined {
    return this.call("lurk_find_prey", observer);
  }

  /** How many percepts the observer's `maxPercepts` left no room for in the last step. */
  countDroppedPercepts(observer: ActorId): number {
    return this.call("lurk_count_dropped_percepts", observer);
  }

  /** Why an actor or one sensor does or does not see a target, from the poses as they are now. */
  why(observer: ActorId | SensorId, target: ActorId): Explanation {
    return this.call("lurk_why", observer, target);
  }

  /** Lists the things in the set-up that would fail in silence. */
  check(): Warning[] {
    return this.call("lurk_check");
  }
}
