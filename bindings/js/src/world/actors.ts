// Actors: their poses, teams and health.
import { getPoses, type PoseArrays, setPoses } from "../bulk.js";
import { checkTopic } from "../errors.js";
import type { Calls } from "../generated/calls.js";
import type {
  ActorOptions,
  ActorSettings,
  Attitude,
  DamageOptions,
  HealthOptions,
  SettingsByDef,
  Vitals,
} from "../generated/types.js";
import type { ActorId, Vec3, Vec3Like } from "../values.js";
import { WorldSolids } from "./solids.js";

const TOPICS = ["hearing", "touch", "health", "awareness", "vigilance"] as const;

/** The sorts of settings that an actor may have or lack. */
export type ActorSettingsTopic = (typeof TOPICS)[number];

export class WorldActors extends WorldSolids {
  /** Adds someone who perceives or is perceived: a disc in 2D, and an upright capsule in 3D. */
  addActor(options: ActorOptions = {}): ActorId {
    return this.call("lurk_add_actor", options);
  }

  /** Removes an actor with its solids, sensors and percepts. */
  removeActor(actor: ActorId): void {
    this.call("lurk_remove_actor", actor);
  }

  /** The actor as it is now, with its pose. */
  getActor(actor: ActorId): ActorSettings {
    return this.call("lurk_get_actor", actor);
  }

  /** Changes the options that are given, and keeps the rest. */
  setActor(actor: ActorId, options: ActorOptions): void {
    this.edit("actor", "lurk_get_actor", "lurk_set_actor", actor, options);
  }

  /** Lists every actor, dead or alive, in the order of events. */
  getActors(): ActorId[] {
    return this.call("lurk_get_actors");
  }

  /** The actor's own settings of one sort. Undefined if it has none, or they sense nothing. */
  getActorSettings<Topic extends ActorSettingsTopic>(
    actor: ActorId,
    topic: Topic,
  ): SettingsByDef[Topic] | undefined {
    checkTopic(topic, TOPICS, "An actor");
    return this.runtime.scoped(() => {
      const def = this.runtime.def(`${topic}_def`);
      const isFound = this.call("lurk_get_actor_settings", actor, def.pointer);
      return isFound ? def.read() : undefined;
    });
  }

  /** @internal Lays options over the actor's own settings, or else the defaults, and sets them. */
  editActorSettings(
    actor: ActorId,
    topic: ActorSettingsTopic,
    set: keyof Calls,
    options: object | null,
  ): void {
    this.runtime.scoped(() => {
      const def = this.runtime.def(`${topic}_def`);
      this.call("lurk_get_actor_settings", actor, def.pointer);
      this.callWith(set, actor, options === null ? undefined : def.write(options, topic));
    });
  }

  /** Where an actor is and how it faces, as the game or the last step left it. */
  getPose(actor: ActorId): { position: Vec3; facing: Vec3 } {
    return this.call("lurk_get_pose", actor);
  }

  /** Places one actor. With no facing, it keeps the one that it has. */
  setPose(actor: ActorId, position: Vec3Like, facing: Vec3Like = [0, 0]): void {
    this.call("lurk_set_pose", actor, position, facing);
  }

  /**
   * Places many. An array that is left out leaves that part as it is. If any id or number is bad,
   * none of them moves.
   */
  setPoses(poses: PoseArrays): void {
    setPoses(this, poses);
  }

  /**
   * Fills the arrays that are given with many actors' poses. If any id is bad, nothing is written.
   */
  getPoses(poses: PoseArrays): void {
    getPoses(this, poses);
  }

  /**
   * Sets how `team` regards `other`, one way only. Until then the same team is friendly, different
   * teams are hostile, and team 0 is neutral.
   */
  setAttitude(team: number, other: number, attitude: Attitude): void {
    this.call("lurk_set_attitude", team, other, attitude);
  }

  /** How `team` regards `other`. */
  getAttitude(team: number, other: number): Attitude {
    return this.call("lurk_get_attitude", team, other);
  }

  /** Gives an actor full health, unless it is dead. With null, it does not die of damage. */
  setHealth(actor: ActorId, options: HealthOptions | null = {}): void {
    this.editActorSettings(actor, "health", "lurk_set_health", options);
  }

  /**
   * A blow, for the next step. It tells the victim where it came from, and takes from its health.
   */
  dealDamage(options: DamageOptions): void {
    this.call("lurk_deal_damage", options);
  }

  /** Adds health at once, up to the full amount. */
  heal(actor: ActorId, amount: number): void {
    this.call("lurk_heal", actor, amount);
  }

  /** An actor's health, and its latest blow. */
  getVitals(actor: ActorId): Vitals {
    return this.call("lurk_get_vitals", actor);
  }
}
