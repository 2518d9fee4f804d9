// Winning and losing: take every prize to an exit or, with neither, kill every hostile.
import type { Effects } from "../paint/effects.js";
import type { Round } from "./round.js";
import { type Body, gapBetween, type Solid } from "./survey.js";

const placeOf = ({ min }: Solid): string => `${min.x} ${min.y}`;

export const prizesLeft = ({ solids, progress }: Round): Solid[] =>
  solids.filter((solid) => solid.role === "prize" && !progress.taken.includes(placeOf(solid)));

function countFoes({ world, scene, others }: Round, player: Body): { dead: number; all: number } {
  const toCome = scene.getActors().filter(({ id, hasBrain }) => hasBrain && id === undefined);
  const foes = others.filter(
    ({ team, fullHealth }) => fullHealth > 0 && world.getAttitude(team, player.team) === "hostile",
  );
  return { dead: foes.filter(({ dead }) => dead).length, all: foes.length + toCome.length };
}

/** What is left to do, in a few words, and whether that is nothing. */
export function standing(round: Round, player: Body): { text: string; done: boolean } {
  const exits = round.solids.filter(({ role }) => role === "exit");
  const taken = round.progress.taken.length;
  const left = prizesLeft(round).length;
  if (left > 0 || (taken > 0 && exits.length === 0))
    return { text: `Prizes ${taken} of ${taken + left}`, done: left === 0 };
  if (exits.length > 0)
    return {
      text: "Reach the exit",
      done: exits.some((exit) => exit.enabled && gapBetween(player, exit) <= 0),
    };
  const { dead, all } = countFoes(round, player);
  return { text: all ? `Foes down ${dead} of ${all}` : "", done: all > 0 && dead === all };
}

export function judge(round: Round, effects: Effects): void {
  const { player, progress } = round;
  if (!player) return;
  for (const prize of prizesLeft(round)) {
    if (!prize.enabled || gapBetween(player, prize) > 0) continue;
    progress.taken.push(placeOf(prize));
    effects.add({ type: "prize", at: player.position, size: 1.5 * round.metre });
  }
  if (player.dead) progress.outcome = "lost";
  else if (standing(round, player).done) progress.outcome = "won";
}
