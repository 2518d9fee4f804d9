import { make, part, setText, showProblem } from "../dom.js";
import { length, type Point, scaled, ZERO } from "../geometry.js";
import { directionOf, WALK_KEYS } from "../input/keyboard.js";
import type { Mode } from "../mode.js";
import { paintFloor } from "../paint/level.js";
import { COLOURS, faded, MOODS } from "../paint/palette.js";
import { arc, type Pen } from "../paint/pen.js";
import { paintCrowd, paintTown } from "./crowd.js";
import {
  DEPTH,
  type Level,
  NOISE_RADIUS,
  type Report,
  type Request,
  STEP_SECONDS,
  WIDTH,
} from "./messages.js";

const BOUNDS = { min: ZERO, max: { x: WIDTH, y: DEPTH } };
const TIMED_STEPS = 60;
const PAN_PIXELS = 60;
const CENSUS = [
  ["calm", "on patrol"],
  ["wary", "alert or searching"],
  ["hostile", "chasing or attacking"],
] as const;

const counted = (count: number): string => count.toLocaleString("en");

/** The stress scene. It asks its worker for one step at a time, and never faster than real time. */
export class Stress implements Mode {
  readonly #worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
  readonly #times: number[] = [];
  #walls: Float32Array | undefined;
  #report: Report | undefined;
  #noises: Point[] = [];
  #ripple = { at: ZERO, age: 1 };
  #steps = 0;
  #secondsDue = 0;
  #isBusy = true;
  #paused = false;

  constructor(private readonly pen: Pen) {
    pen.camera.frame(BOUNDS, 1, 1);
    setText("step-time", "…");
    setText("stress-count", "Building the level…");
    setText("stress-pause", "Pause");
    part("census").replaceChildren();
    part("stress-pause").addEventListener("click", this.#togglePause);
    this.#worker.addEventListener("error", (event) =>
      showProblem(event.message ?? "The stress scene could not start."),
    );
    this.#worker.addEventListener("message", ({ data }: MessageEvent<Level | Report>) => {
      this.#isBusy = false;
      if (data.type === "level") this.#walls = data.walls;
      else this.#take(data);
      this.#askForStep();
    });
  }

  frame(seconds: number): void {
    const { pen } = this;
    if (!this.#paused) this.#secondsDue = Math.min(this.#secondsDue + seconds, 3 * STEP_SECONDS);
    this.#askForStep();
    pen.clear();
    paintFloor(pen, BOUNDS, 1, 0.3);
    if (this.#walls) paintTown(pen, this.#walls);
    if (this.#report) paintCrowd(pen, this.#report);
    const ripple = this.#ripple;
    ripple.age += seconds;
    if (ripple.age < 1)
      pen.stroke(
        arc(ripple.at, NOISE_RADIUS * Math.sqrt(ripple.age)),
        faded(COLOURS.noise, 1 - ripple.age),
        2,
      );
  }

  press({ code }: KeyboardEvent): boolean {
    const way = directionOf(WALK_KEYS, (key) => key === code);
    if (length(way)) this.pen.camera.pan(scaled(way, -PAN_PIXELS));
    else if (code === "Enter") this.tap(this.pen.camera.centre);
    else if (code === "KeyP") this.#togglePause();
    else return false;
    return true;
  }

  tap(at: Point): void {
    this.#noises.push(at);
    this.#ripple = { at, age: 0 };
  }

  dispose(): void {
    this.#worker.terminate();
    part("stress-pause").removeEventListener("click", this.#togglePause);
  }

  readonly #togglePause = (): void => {
    this.#paused = !this.#paused;
    setText("stress-pause", this.#paused ? "Resume" : "Pause");
  };

  #askForStep(): void {
    if (this.#isBusy || this.#secondsDue < STEP_SECONDS) return;
    this.#worker.postMessage({ noises: this.#noises } satisfies Request);
    this.#noises = [];
    this.#secondsDue -= STEP_SECONDS;
    this.#isBusy = true;
  }

  #take(report: Report): void {
    this.#report = report;
    this.#times[this.#steps++ % TIMED_STEPS] = report.milliseconds;
    const sorted = [...this.#times].sort((a, b) => a - b);
    setText("step-time", `${sorted[sorted.length >> 1]?.toFixed(1)} ms`);
    setText("stress-count", `${counted(report.moods.length)} guards, step ${counted(this.#steps)}`);
    const rows = CENSUS.map(([mood, words]) => {
      const number = MOODS.indexOf(mood);
      const row = make(
        "li",
        `${counted(report.moods.filter((own) => own === number).length)} ${words}`,
      );
      row.dataset.mood = mood;
      return row;
    });
    part("census").replaceChildren(...rows);
  }
}
