import type { ActorId, LurkEvent } from "lurk-ai";
import type { Round } from "../game/round.js";
import { along, angleOf, distance, minus, type Point } from "../geometry.js";
import { COLOURS, faded } from "./palette.js";
import { arc, line, type Pen } from "./pen.js";

type Effect =
  | { type: "noise" | "prize" | "blood"; at: Point; size: number }
  | { type: "swing" | "stone" | "shot"; at: Point; to: Point }
  | { type: "windup"; actor: ActorId; to: Point; seconds: number };

const SECONDS = { noise: 0.6, prize: 0.6, blood: 0.3, swing: 0.18, stone: 0.3, shot: 0.2 };
const INKS = {
  noise: COLOURS.noise,
  prize: COLOURS.prize,
  blood: COLOURS.hostile,
  swing: COLOURS.player,
  stone: COLOURS.noise,
  shot: COLOURS.hostile,
  windup: COLOURS.hostile,
};

const secondsOf = (effect: Effect): number =>
  effect.type === "windup" ? effect.seconds : SECONDS[effect.type];

/** Ripples, blows and wind-ups. They run on the scene's clock, and so stand still in a pause. */
export class Effects {
  #live: (Effect & { born: number })[] = [];
  #now = 0;

  add(effect: Effect): void {
    this.#live.push({ ...effect, born: this.#now });
  }

  reset(now: number): void {
    this.#live = [];
    this.#now = now;
  }

  observe(round: Round, events: Iterable<LurkEvent>): void {
    this.#now = round.time;
    this.#live = this.#live.filter((effect) => this.#now - effect.born < secondsOf(effect));
    for (const event of events) this.#notice(round, event);
    for (const { points, amount } of round.world.draw({ parts: ["noises"] })) {
      // A ring starts on its +x side.
      const at = { x: (points[0] ?? 0) - amount, y: points[1] ?? 0 };
      this.add({ type: "noise", at, size: amount });
    }
  }

  paint(pen: Pen, round: Round): void {
    for (const effect of this.#live) {
      const share = (this.#now - effect.born) / (secondsOf(effect) || 1);
      const ink = faded(INKS[effect.type], 0.7 * (1 - share));
      if (effect.type === "windup") {
        const from = round.bodies.find(({ id }) => id === effect.actor)?.position ?? effect.to;
        pen.stroke(line(from, effect.to), faded(INKS.windup, 0.25 + 0.5 * share), 1.5, 4);
        pen.stroke(arc(effect.to, round.metre * (1.3 - share)), faded(INKS.windup, 0.3 + share), 2);
      } else if ("size" in effect) {
        pen.stroke(arc(effect.at, effect.size * Math.sqrt(share)), ink, 1.5);
      } else if (effect.type === "swing") {
        const angle = angleOf(minus(effect.to, effect.at));
        pen.stroke(
          arc(
            effect.at,
            distance(effect.at, effect.to) * 0.85,
            angle - Math.PI / 3,
            angle + Math.PI / 3,
          ),
          ink,
          7,
        );
      } else {
        pen.stroke(line(along(effect.at, minus(effect.to, effect.at), share), effect.to), ink, 2.5);
      }
    }
  }

  #notice(round: Round, event: LurkEvent): void {
    const body = round.bodies.find(({ id }) => id === event.actor);
    if (!body) return;
    if (event.type === "windup")
      this.add({ type: "windup", actor: body.id, to: event.at, seconds: event.amount });
    if (event.type === "damaged")
      this.add({ type: "blood", at: body.position, size: 3 * body.radius });
    if (event.type === "hit") this.add({ type: "shot", at: body.position, to: event.at });
    if (event.type === "miss")
      this.#live = this.#live.filter(
        (effect) => effect.type !== "windup" || effect.actor !== body.id,
      );
  }
}
