// What passes between the page and the worker that steps the garrison.
import type { Point } from "../geometry.js";

export const GUARDS = 10_000;
export const INTRUDERS = 20;
/** The level's size, in metres. */
export const WIDTH = 640;
export const DEPTH = 440;
export const STEP_SECONDS = 1 / 30;
export const NOISE_RADIUS = 40;

/** Asks for one step, with these noises in it. */
export interface Request {
  readonly noises: readonly Point[];
}

export interface Level {
  readonly type: "level";
  /** The x, y, width and depth of each wall. */
  readonly walls: Float32Array;
}

export interface Report {
  readonly type: "report";
  readonly milliseconds: number;
  /** The x, y and z of each guard, and then of each intruder. */
  readonly positions: Float32Array;
  readonly facings: Float32Array;
  /** Each guard's place in MOODS. */
  readonly moods: Uint8Array;
}
