// Sending actors somewhere.
import { getIntents, type IntentArrays } from "../bulk.js";
import type {
  Intent,
  MovementOptions,
  MovementSettings,
  Path,
  PatrolPoint,
} from "../generated/types.js";
import type { ActorId, Vec3, Vec3Like, Vec3List } from "../values.js";
import { WorldNavigation } from "./navigation.js";

/** The changes to one point of a patrol. */
export interface PatrolPointOptions {
  /** Where the actor stands. */
  position?: Vec3Like | undefined;
  /** The way to face while it waits there. Zero: the way that it came. */
  look?: Vec3Like | undefined;
  /** Seconds. Negative: as its kind says. */
  wait?: number | undefined;
}

export class WorldMovement extends WorldNavigation {
  /** How an actor gets about. Its size and speed are options of the actor itself. */
  getMovement(actor: ActorId): MovementSettings {
    return this.call("lurk_get_movement", actor);
  }

  /** Changes the options that are given, and keeps the rest. */
  setMovement(actor: ActorId, options: MovementOptions): void {
    this.edit("movement", "lurk_get_movement", "lurk_set_movement", actor, options);
  }

  /**
   * Sends the actor to within `distance` of `goal`, which ends in an "arrived" or "blocked" event.
   * It is cheap enough for every step of a chase.
   */
  goTo(actor: ActorId, goal: Vec3Like, distance = 0): void {
    this.call("lurk_go_to", actor, goal, distance);
  }

  /** Cancels the order, if there is one, with no event. */
  stop(actor: ActorId): void {
    this.call("lurk_stop", actor);
  }

  /** Turns the actor to face a place, for as long as its present order lasts. */
  lookAt(actor: ActorId, place: Vec3Like): void {
    this.call("lurk_look_at", actor, place);
  }

  /** Multiplies the speed at which it follows orders, by 0 to 100. */
  setPace(actor: ActorId, pace: number): void {
    this.call("lurk_set_pace", actor, pace);
  }

  /** Knockback: cancels the order, and carries the actor by `offset`. It stops at walls. */
  shove(actor: ActorId, offset: Vec3Like, seconds: number): void {
    this.call("lurk_shove", actor, offset, seconds);
  }

  /** In this step the actor goes at most `length`, does not steer, and keeps to its path. */
  limitStride(actor: ActorId, length: number): void {
    this.call("lurk_limit_stride", actor, length);
  }

  /** Whether the actor has an order that it has not yet finished, blocked or not. */
  isGoing(actor: ActorId): boolean {
    return this.call("lurk_is_going", actor);
  }

  /** Says that the game has played the move after a "link" event. */
  finishLink(actor: ActorId): void {
    this.call("lurk_finish_link", actor);
  }

  /** What the actor wanted to do in the last step. */
  getIntent(actor: ActorId): Intent {
    return this.call("lurk_get_intent", actor);
  }

  /** Fills the arrays that are given with many intents. If any id is bad, nothing is written. */
  getIntents(intents: IntentArrays): void {
    getIntents(this, intents);
  }

  /** What is left of the actor's path: where it stands, and then its corners. */
  getPath(actor: ActorId): Path {
    return this.call("lurk_get_path", actor);
  }

  /** Sets the points that the actor's brain patrols. */
  setPatrol(actor: ActorId, points: Vec3List): void {
    this.call("lurk_set_patrol", actor, points);
  }

  /** The points that the actor's brain patrols. */
  getPatrol(actor: ActorId): Vec3[] {
    return this.call("lurk_get_patrol", actor);
  }

  /** One of those points, counted from 0, with its look and wait. */
  getPatrolPoint(actor: ActorId, index: number): PatrolPoint {
    return this.call("lurk_get_patrol_point", actor, index);
  }

  /** Gives one of those points a look or a wait of its own, or moves it. */
  setPatrolPoint(actor: ActorId, index: number, options: PatrolPointOptions): void {
    this.runtime.scoped(() => {
      const point = this.runtime.struct("patrol_point");
      this.callWith("lurk_get_patrol_point", actor, index, point);
      this.callWith("lurk_set_patrol_point", actor, index, point.write(options, "point"));
    });
  }
}
