// What the player does in a tick. The figures, in metres and seconds, are those of `lurk play`.
import type { ActorId } from "lurk-ai";
import {
  along,
  distance,
  dot,
  length,
  minus,
  nearest,
  nearestIn,
  type Point,
  scaled,
  unit,
} from "../geometry.js";
import type { Effects } from "../paint/effects.js";
import type { Progress, Round } from "./round.js";
import { slide } from "./sliding.js";
import { type Body, gapBetween } from "./survey.js";

export type Deed = "strike" | "throw" | "use";

export interface Orders {
  /** Of length 1, or 0 to stand. */
  readonly way: Point;
  readonly gait: keyof typeof GAITS;
  /** The way to face, unless there is a place to `aim` at. */
  readonly look: Point;
  readonly aim: Point | undefined;
  readonly deeds: ReadonlySet<Deed>;
}

const GAITS = {
  sneak: { pace: 0.5, noise: 0 },
  walk: { pace: 1, noise: 1.8 },
  run: { pace: 1.7, noise: 7 },
};
const INTERVALS = { footfall: 0.33, strike: 0.4, throw: 1 };
const STRIKE = { reach: 1.4, damage: 35, noise: 3, leastCosine: 0.5 };
const THROW = { range: 12, noise: 6 };
const USE_REACH = 1.2;

function isReady(round: Round, action: keyof Progress["ready"]): boolean {
  if (round.time < round.progress.ready[action]) return false;
  round.progress.ready[action] = round.time + INTERVALS[action];
  return true;
}

function makeNoise(round: Round, position: Point, metres: number, maker?: ActorId): void {
  round.world.makeNoise({ position, radius: metres * round.metre, maker });
}

function firstObstacle(
  round: Round,
  self: Body,
  to: Point,
  blocks: "movement" | "sound" = "movement",
) {
  return round.world.castRay(self.position, to, { blocks: [blocks], looker: self.id });
}

function walk(round: Round, self: Body, { way, gait, look, aim }: Orders): Body {
  const { pace, noise } = GAITS[gait];
  const position = slide(round, self, scaled(way, (self.speed * pace) / round.rate));
  const velocity = scaled(minus(position, self.position), round.rate);
  const wanted = aim ? minus(aim, position) : look;
  const facing = length(wanted) ? unit(wanted) : self.facing;
  round.world.setActor(self.id, { position, facing, velocity });
  if (noise && length(velocity) && isReady(round, "footfall"))
    makeNoise(round, position, noise, self.id);
  return { ...self, position, facing };
}

function isInSwing(round: Round, self: Body, other: Body): boolean {
  const offset = minus(other.position, self.position);
  if (other.dead || length(offset) - self.radius - other.radius > STRIKE.reach * round.metre)
    return false;
  if (dot(unit(offset), self.facing) < STRIKE.leastCosine) return false;
  const hit = firstObstacle(round, self, other.position);
  return !hit || hit.actor === other.id;
}

/** One who is unaware of the player is taken down at once, and in silence. */
function strike(round: Round, self: Body, effects: Effects): void {
  const { world } = round;
  effects.add({
    type: "swing",
    at: self.position,
    to: along(self.position, self.facing, self.radius + STRIKE.reach * round.metre),
  });
  let isLoud = false;
  for (const other of round.others.filter((body) => isInSwing(round, self, body))) {
    const takesDown =
      other.fullHealth > 0 &&
      world.hasAwareness(other.id, world.getAttitude(other.team, self.team)) &&
      world.getAwareness(other.id, self.id).level === "unaware";
    isLoud ||= !takesDown;
    world.dealDamage({
      victim: other.id,
      attacker: self.id,
      from: self.position,
      amount: takesDown ? other.health : STRIKE.damage,
    });
  }
  if (isLoud) makeNoise(round, self.position, STRIKE.noise, self.id);
}

function throwStone(round: Round, self: Body, aim: Point | undefined, effects: Effects): void {
  const range = Math.min(aim ? distance(aim, self.position) : Infinity, THROW.range * round.metre);
  const hit = firstObstacle(round, self, along(self.position, self.facing, range), "sound");
  const lands = along(
    self.position,
    self.facing,
    hit ? Math.max(hit.distance - round.metre / 2, 0) : range,
  );
  effects.add({ type: "stone", at: self.position, to: lands });
  makeNoise(round, lands, THROW.noise);
}

/** Opens or shuts the nearest door, or puts out or lights the nearest standing lamp. */
function use(round: Round, self: Body): void {
  const { world } = round;
  const doors = round.solids
    .filter((door) => door.role === "door")
    .filter(
      (door) =>
        door.enabled ||
        round.bodies.every((body) => body.dead || gapBetween(body, door) >= -body.radius / 2),
    )
    .map((door) => ({
      at: nearestIn(door, self.position),
      toggle: () => world.enableSolid(door.id, !door.enabled),
    }));
  const lamps = world.getLamps().flatMap((id) => {
    const { owner, position, enabled } = world.getLamp(id);
    return owner === undefined
      ? [{ at: position, toggle: () => world.setLamp(id, { enabled: !enabled }) }]
      : [];
  });
  const inTheClear = [...doors, ...lamps].filter(({ at }) => {
    const hit = firstObstacle(round, self, at);
    return !hit || distance(hit.point, at) < 0.05 * round.metre;
  });
  nearest(
    inTheClear,
    ({ at }) => distance(at, self.position) - self.radius,
    USE_REACH * round.metre,
  )?.toggle();
}

export function obey(round: Round, orders: Orders, effects: Effects): void {
  if (!round.player || round.player.dead) return;
  const self = walk(round, round.player, orders);
  if (orders.deeds.has("strike") && isReady(round, "strike")) strike(round, self, effects);
  if (orders.deeds.has("throw") && isReady(round, "throw"))
    throwStone(round, self, orders.aim, effects);
  if (orders.deeds.has("use")) use(round, self);
}
