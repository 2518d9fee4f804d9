import {
  along,
  type Box,
  clamp,
  midway,
  minus,
  nearestIn,
  type Point,
  scaled,
  ZERO,
} from "../geometry.js";

const MARGIN = 18; // Pixels round a level that fits.
const TOUCH = matchMedia("(pointer: coarse)");
const MOST_SCALE = 120; // Pixels to the metre.

/** Maps the level to the canvas. Its pixels are CSS pixels, whatever the device's ratio. */
export class Camera {
  width = 1;
  height = 1;
  centre = ZERO;
  /** Off from a pan until the player next walks. */
  follows = true;
  #bounds: Box = { min: ZERO, max: { x: 1, y: 1 } };
  #metre = 1;
  #leastAtFirst = 0;
  #zoom = 1;

  /** Shows all of `bounds`, unless that would leave under `leastScale` pixels to the metre. */
  frame(bounds: Box, metre: number, leastScale: number): void {
    this.#bounds = bounds;
    this.#metre = metre;
    this.#leastAtFirst = leastScale / metre;
    this.#zoom = 1;
    this.centre = midway(bounds.min, bounds.max);
    this.follows = true;
  }

  get #fit(): number {
    const size = minus(this.#bounds.max, this.#bounds.min);
    return Math.max(
      Math.min((this.width - 2 * MARGIN) / size.x, (this.height - 2 * MARGIN) / size.y),
      1e-9,
    );
  }

  /** Pixels to a unit of length. */
  get scale(): number {
    return Math.max(this.#fit, this.#leastAtFirst) * this.#zoom;
  }

  get #middle(): Point {
    return { x: this.width / 2, y: this.height / 2 };
  }

  toPixel(place: Point): Point {
    return along(this.#middle, minus(place, this.centre), this.scale);
  }

  toPlace(pixel: Point): Point {
    return along(this.centre, minus(pixel, this.#middle), 1 / this.scale);
  }

  /** Keeps the place under `pixel` there. */
  zoom(factor: number, pixel = this.#middle): void {
    const place = this.toPlace(pixel);
    const most = Math.max(MOST_SCALE / this.#metre, this.#fit);
    this.#zoom *= clamp(this.scale * factor, this.#fit, most) / this.scale;
    this.#shift(minus(place, this.toPlace(pixel)));
  }

  pan(pixels: Point): void {
    this.follows = false;
    this.#shift(scaled(pixels, -1 / this.scale));
  }

  /** Eases towards a place, as far as the level does not fit. */
  follow(place: Point, seconds: number): void {
    if (!this.follows) return;
    const { min, max } = this.#bounds;
    // On a touch screen it goes past the level's edge, to keep the place clear of the controls.
    const overshoots = this.scale > 1.001 * this.#fit && TOUCH.matches;
    const aim = (axis: "x" | "y"): number => {
      const half = ((overshoots ? 0.25 : 1) * (this.#middle[axis] - MARGIN)) / this.scale;
      if (max[axis] - min[axis] <= 2 * half) return (min[axis] + max[axis]) / 2;
      return clamp(place[axis], min[axis] + half, max[axis] - half);
    };
    this.#shift(
      scaled(minus({ x: aim("x"), y: aim("y") }, this.centre), 1 - Math.exp(-6 * seconds)),
    );
  }

  #shift(offset: Point): void {
    this.centre = nearestIn(this.#bounds, along(this.centre, offset, 1));
  }
}
