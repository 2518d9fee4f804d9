import type { ActorId, Lurk, NavmeshId, World } from "lurk-ai";
import type { Point } from "../geometry.js";
import { MOODS, moodOf } from "../paint/palette.js";
import {
  DEPTH,
  GUARDS,
  INTRUDERS,
  NOISE_RADIUS,
  type Report,
  STEP_SECONDS,
  WIDTH,
} from "./messages.js";

const BLOCK = 20; // Metres. Each such square has one building or wall.
const PATROL_RANGE = 12;
const INTRUDER = { team: 2, speed: 4.8, range: 60 };

/** Stock guards on patrol in a generated town, and intruders who keep some of them busy. */
export class Garrison {
  readonly walls: Float32Array;
  readonly #world: World;
  readonly #navmesh: NavmeshId;
  readonly #guards = new Map<ActorId, number>();
  readonly #intruders: ActorId[] = [];
  readonly #actors: Float64Array;
  readonly #moods = new Uint8Array(GUARDS);
  #seed = 1;

  constructor(lurk: Lurk) {
    const world = lurk.createWorld({ space: "2d" });
    this.#world = world;
    this.walls = this.#build();
    this.#navmesh = world.bakeNavmesh({ min: [0, 0], max: [WIDTH, DEPTH], radius: 0.5 });
    const kind = world.addStockKind("guard", "guard");
    for (let i = 0; i < GUARDS; i++) {
      const position = this.#anywhere();
      const guard = world.spawn({ kind, team: 1, position });
      world.setPatrol(
        guard,
        [1, 2, 3].map(() => this.#near(position, PATROL_RANGE)),
      );
      this.#guards.set(guard, i);
    }
    for (let i = 0; i < INTRUDERS; i++)
      this.#intruders.push(
        world.addActor({ team: INTRUDER.team, speed: INTRUDER.speed, position: this.#anywhere() }),
      );
    this.#actors = Float64Array.from([...this.#guards.keys(), ...this.#intruders]);
  }

  step(noises: readonly Point[]): Report {
    const world = this.#world;
    for (const position of noises) world.makeNoise({ position, radius: NOISE_RADIUS });
    for (const id of this.#intruders) {
      const { progress } = world.getIntent(id);
      if (progress !== "planning" && progress !== "walking")
        world.goTo(id, this.#near(world.getActor(id).position, INTRUDER.range), 1);
    }
    const start = performance.now();
    const events = world.step(STEP_SECONDS);
    const milliseconds = performance.now() - start;
    for (const event of events) {
      if (event.type === "state")
        this.#moods[this.#guards.get(event.actor) ?? GUARDS] = MOODS.indexOf(moodOf(event.to));
    }
    const positions = new Float32Array(3 * this.#actors.length);
    const facings = new Float32Array(positions.length);
    world.getPoses({ actors: this.#actors, positions, facings });
    return { type: "report", milliseconds, positions, facings, moods: this.#moods };
  }

  /** From 0 to 1, and the same on every visit. */
  #random(): number {
    this.#seed = (this.#seed * 48271) % 2147483647;
    return this.#seed / 2147483647;
  }

  #build(): Float32Array {
    const walls: number[] = [];
    for (let top = 0; top < DEPTH; top += BLOCK) {
      for (let left = 0; left < WIDTH; left += BLOCK) {
        const [width = 0, depth = 0] = [0, 1].map(() => 1 + Math.floor(12 * this.#random()));
        const x = left + 2 + Math.floor((BLOCK - 4 - width) * this.#random());
        const y = top + 2 + Math.floor((BLOCK - 4 - depth) * this.#random());
        this.#world.addSolid({ shape: "box", a: [x, y], b: [x + width, y + depth] });
        walls.push(x, y, width, depth);
      }
    }
    return Float32Array.from(walls);
  }

  #anywhere(): Point {
    const place = { x: WIDTH * this.#random(), y: DEPTH * this.#random() };
    return this.#world.findWalkable(this.#navmesh, place) ?? this.#anywhere();
  }

  #near(place: Point, range: number): Point {
    return (
      this.#world.findRandomPoint(
        this.#navmesh,
        place,
        range,
        Math.floor(2 ** 31 * this.#random()),
      ) ?? place
    );
  }
}
