// Moving the player. The navmesh knows where its centre may be, so a slide is a short step to the
// nearest ground, taken only if a walk about as short leads there.
import { along, dot, length, minus, type Point, scaled, unit } from "../geometry.js";
import type { Round } from "./round.js";
import type { Body } from "./survey.js";

const LONGEST_STEP = 0.1; // Metres.
const MOST_STEPS = 100; // In one tick. A faster player goes no farther.

function glanceOffBodies(round: Round, radius: number, from: Point, wanted: Point): Point {
  let step = wanted;
  for (const other of round.others) {
    const away = minus(from, other.position);
    if (other.dead || length(along(away, step, 1)) >= radius + other.radius) continue;
    step = along(step, unit(away), -Math.min(dot(step, unit(away)), 0));
  }
  return step;
}

function stepOnGround(round: Round, body: Body, from: Point, step: Point): Point {
  const { world, navmesh } = round;
  const goal = along(from, step, 1);
  if (navmesh === undefined) {
    const front = along(goal, unit(step), body.radius);
    return world.testLine(from, front, { blocks: ["movement"], looker: body.id }) ? goal : from;
  }
  const { clear, end } = world.canWalk(navmesh, from, goal);
  if (clear) return end;
  const beside = round.groundNear(goal);
  const path = world.findPath(navmesh, from, beside);
  return path.outcome === "complete" && path.length <= 2 * length(step) ? beside : end;
}

/** Where a body ends up when it tries to move by `offset`. */
export function slide(round: Round, body: Body, offset: Point): Point {
  const longest = LONGEST_STEP * round.metre;
  const count = Math.min(Math.ceil(length(offset) / longest), MOST_STEPS);
  const step = scaled(unit(offset), Math.min(length(offset) / count, longest));
  let at = body.position;
  for (let i = 0; i < count; i++) {
    at = round.groundNear(at);
    at = stepOnGround(round, body, at, glanceOffBodies(round, body.radius, at, step));
  }
  return at;
}
