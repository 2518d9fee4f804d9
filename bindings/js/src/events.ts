// The events of a step.
import { LurkError } from "./errors.js";
import type { Attitude, AwarenessLevel, Event, EventType, Sense } from "./generated/types.js";
import type { ActorId, Id, LinkId, SolidId, Vec3 } from "./values.js";

/** What every event has. */
export interface BaseEvent<Type, Target = ActorId | undefined> {
  /** What happened. */
  type: Type;
  /** To whom it happened, or who did it. */
  actor: ActorId;
  /** The `user` value of `actor`. */
  actorUser: number;
  /** It is stale in the closing events of a target that has been removed. */
  target: Target;
  /** The `user` value of `target`, even if that is stale. */
  targetUser: number;
  /**
   * Where the target is believed to be. In an attack's events, the aim point. In "damaged", where
   * the blow came from. In the rest, where the actor is.
   */
  at: Vec3;
  /** The damage of a blow or hit, the seconds of a wind-up, or the age of news. */
  amount: number;
}

/** The actor began or ceased to sense the target, forgot it, or changed its attitude to it. */
export interface PerceptEvent extends BaseEvent<"noticed" | "lost" | "forgotten" | "attitude"> {
  /** The sense that reports the target, or last did. */
  sense: Sense;
  /** How the actor regards the target. */
  attitude: Attitude;
}

/** The actor's brain changed state. */
export interface StateEvent extends BaseEvent<"state"> {
  /** The state that it left. */
  from: string;
  /** The state that it entered. */
  to: string;
  /** Why, in the words of the rule or request. */
  reason: string;
}

/** The actor's awareness of the target came to a new level. */
export interface AwarenessEvent extends BaseEvent<"awareness"> {
  /** The level that it came to. */
  level: AwarenessLevel;
}

/** The actor had news of the target. */
export interface ToldEvent extends BaseEvent<"told"> {
  /** Who passed the news on. */
  teller: ActorId;
  /** The `user` value of `teller`. */
  tellerUser: number;
}

type DetailedEvent =
  | PerceptEvent
  | StateEvent
  | AwarenessEvent
  | ToldEvent
  | BaseEvent<"link", LinkId>
  | BaseEvent<"opened", SolidId>
  | BaseEvent<"found", Id>;

/**
 * Something that happened in a step. Its `type` tells which members it has. The game's own types
 * are numbers, and "spawned" comes from a scene's script.
 */
export type LurkEvent =
  DetailedEvent | BaseEvent<Exclude<EventType, DetailedEvent["type"]> | "spawned">;

/** A scene takes the last of the game's own types. */
const SPAWNED = 255;

/** Keeps those members of C's event that its type gives a meaning to. */
export function narrowEvent(event: Event, inScene: boolean): LurkEvent {
  const { sense, attitude, from, to, reason, level, teller, tellerUser, ...base } = event;
  switch (event.type) {
    case "noticed":
    case "lost":
    case "forgotten":
    case "attitude":
      return Object.assign(base, { sense, attitude }) as PerceptEvent;
    case "state":
      return Object.assign(base, { from, to, reason: reason ?? "" }) as StateEvent;
    case "awareness":
      return Object.assign(base, { level }) as AwarenessEvent;
    case "told":
      return Object.assign(base, { teller, tellerUser }) as ToldEvent;
    default:
      return (inScene && event.type === SPAWNED ? { ...base, type: "spawned" } : base) as LurkEvent;
  }
}

/**
 * The events of one step, in a fixed order. They are copied out when they are first read, which
 * must be before the next step or restore. After that they can be kept.
 */
export class Events implements Iterable<LurkEvent> {
  /** How many there are. Reading it copies nothing. */
  readonly length: number;
  readonly #copy: () => LurkEvent[] | undefined;
  #events: LurkEvent[] | undefined;

  /** @internal `copy` gives undefined once the world has moved on. */
  constructor(length: number, copy: () => LurkEvent[] | undefined) {
    this.length = length;
    this.#copy = copy;
  }

  [Symbol.iterator](): IterableIterator<LurkEvent> {
    this.#events ??= this.length ? this.#copy() : [];
    if (this.#events) return this.#events.values();
    throw new LurkError(
      "argument",
      "These events were not read before the next step or restore. Keep them with [...events].",
    );
  }
}
