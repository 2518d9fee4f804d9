import type { Lurk } from "lurk-ai";
import { clamp } from "../geometry.js";
import { type Plan, parsePlan } from "../model/plan.js";
import { Timeline } from "../model/timeline.js";
import { Effects } from "../paint/effects.js";
import { type Orders, obey } from "./deeds.js";
import { judge } from "./goals.js";
import { type Moment, Round } from "./round.js";

const TIMELINE_BYTES = 32 << 20;
/** Seconds between snapshots, and in one press of Step. */
const BEAT = 0.25;
const NOTE_SECONDS = 7;

/** A scene file being played: its edits, its clock and its past. */
export class Game {
  round: Round;
  timeline = new Timeline<Moment>(TIMELINE_BYTES);
  readonly effects = new Effects();
  paused = false;
  #ticksDue = 0.5; // Midway, so that frames at the scene's rate get one tick each despite jitter.
  #note = { text: "", until: 0 };

  /** Throws Lurk's own error if the text is no scene. */
  constructor(
    readonly lurk: Lurk,
    readonly name: string,
    text: string,
  ) {
    lurk.loadScene(text, { name }).dispose();
    const plan = parsePlan(text);
    if (plan.space === "3d")
      throw new Error(`${name} is in 3D, and the playground shows only 2D. Try "lurk play".`);
    this.round = new Round(lurk, plan, name);
    this.#record();
  }

  get caption(): string {
    return this.round.time < this.#note.until ? this.#note.text : "";
  }

  get #beatTicks(): number {
    return Math.ceil(BEAT * this.round.rate);
  }

  advance(seconds: number, orders: () => Orders): void {
    if (this.paused) return;
    this.#ticksDue += seconds * this.round.rate;
    for (; this.#ticksDue >= 1; this.#ticksDue--) this.#tick(orders());
  }

  /** Plays one beat, and pauses. */
  step(orders: () => Orders): void {
    for (let i = 0; i < this.#beatTicks; i++) this.#tick(orders());
    this.pause();
  }

  /** Keeps the present, so that scrubbing can come back to it. */
  pause(): void {
    if (this.round.tick > (this.timeline.moments.at(-1)?.tick ?? 0)) this.#record();
    this.paused = true;
  }

  /** Goes to a moment of the timeline. The later ones stay until play goes on. */
  seek(index: number): void {
    const { moments } = this.timeline;
    const moment = moments[clamp(index, 0, moments.length - 1)];
    this.pause();
    if (moment) this.round.restore(moment);
    this.#forgetSights();
  }

  skip(seconds: number): void {
    this.pause();
    this.seek(this.timeline.indexAt(this.round.tick) + Math.round(seconds / BEAT));
  }

  restart(): void {
    this.#replace(new Round(this.lurk, this.round.plan, this.name));
    this.timeline = new Timeline(TIMELINE_BYTES);
    this.#forgetSights();
    this.#record();
  }

  /**
   * Loads the scene anew from changed JSON, and carries the present over as a save. `settle` can
   * then move actors, which a save would keep where they were. A refused edit changes nothing.
   */
  edit(change: (plan: Plan) => void, settle?: (round: Round) => void): void {
    const plan = structuredClone(this.round.plan);
    change(plan);
    const fresh = new Round(this.lurk, plan, this.name);
    try {
      fresh.restore(this.round.save());
      settle?.(fresh);
    } catch (error) {
      fresh.scene.dispose();
      throw error;
    }
    this.#replace(fresh);
    this.#record();
  }

  dispose(): void {
    this.round.scene.dispose();
  }

  #replace(round: Round): void {
    this.dispose();
    this.round = round;
  }

  #forgetSights(): void {
    this.effects.reset(this.round.time);
    this.#note.until = 0;
  }

  #record(): void {
    this.timeline.record(this.round.save());
  }

  #tick(orders: Orders): void {
    const { round, effects } = this;
    if (round.progress.outcome) return;
    this.timeline.cut(round.tick + 1);
    obey(round, orders, effects);
    const events = round.scene.step();
    round.survey();
    effects.observe(round, events);
    judge(round, effects);
    const text = round.scene.getNotes().at(-1);
    if (text) this.#note = { text, until: round.time + NOTE_SECONDS };
    if (round.tick % this.#beatTicks === 0 || round.progress.outcome) this.#record();
  }
}
