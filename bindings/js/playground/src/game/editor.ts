import { along, distance, gapToOutline, nearest, nearestIn, type Point } from "../geometry.js";
import type { Drag } from "../input/gestures.js";
import { addEnemy, addWall, eraseSolid, moveActor } from "../model/edits.js";
import type { Camera } from "../paint/camera.js";
import type { Game } from "./game.js";
import type { Body } from "./survey.js";

export const TOOLS = ["play", "move", "wall", "erase", "add"] as const;
export type Tool = (typeof TOOLS)[number];

const PICKING_SLACK = 14; // Pixels.
const SHORTEST_WALL = 0.2; // Metres.

/** The tools. A pointer and the keyboard's cursor both work them through places in the level. */
export class Editor {
  tool: Tool = "play";
  /** The name of the actor that the panels are about. */
  selected: string | undefined;
  cursor: Point;
  /** Where the wall that is being drawn starts. */
  wallStart: Point | undefined;
  /** The actor that is being carried. It stays where it was until it is dropped. */
  carried: Body | undefined;
  #held: Drag | undefined;

  constructor(
    private readonly game: Game,
    private readonly camera: Camera,
  ) {
    const { round } = game;
    this.selected = round.others[0]?.name;
    this.cursor = round.player?.position ?? camera.centre;
  }

  /** Editing pauses the game, and playing resumes it. */
  choose(tool: Tool): void {
    this.cancel();
    this.tool = tool;
    if (tool === "play") this.game.paused = false;
    else this.game.pause();
    if (tool === "move") this.select(this.selected);
  }

  select(name: string | undefined): void {
    this.selected = name;
    this.cursor = this.game.round.find(name)?.position ?? this.cursor;
    this.camera.follows = true;
  }

  selectNext(step: number): void {
    const { others } = this.game.round;
    const index = others.findIndex(({ name }) => name === this.selected);
    this.select(others.at((index + step) % others.length)?.name);
  }

  nudge(way: Point, metres: number): void {
    const { round } = this.game;
    this.cursor = nearestIn(round.scene.getInfo(), along(this.cursor, way, metres * round.metre));
    this.camera.follows = true;
  }

  enemyAt(at: Point): Body | undefined {
    const gap = ({ position, radius }: Body): number => distance(position, at) - radius;
    return nearest(this.game.round.others, gap, PICKING_SLACK / this.camera.scale);
  }

  grab(at: Point): Drag | undefined {
    this.cancel();
    if (this.tool === "wall") {
      this.wallStart = at;
      return this.#drag(at, (to) => this.#buildWall(at, to));
    }
    const body = this.tool === "play" || this.tool === "move" ? this.enemyAt(at) : undefined;
    if (!body) return undefined;
    this.selected = body.name;
    this.carried = body;
    return this.#drag(at, (to) => this.#move(body.name, to));
  }

  /** A tap or Enter. One takes hold of an enemy or starts a wall, and the next lets go. */
  act(at: Point, kind: string): void {
    this.cursor = at;
    if (this.#held) this.#held.drop(at);
    else if (this.tool === "erase") this.#erase(at);
    else if (this.tool === "add") this.#add(at, kind);
    else this.#held = this.grab(at);
  }

  cancel(): void {
    this.#held = this.wallStart = this.carried = undefined;
  }

  #drag(from: Point, finish: (at: Point) => void): Drag {
    this.cursor = from;
    return {
      move: (to) => {
        this.cursor = to;
      },
      drop: (at) => {
        this.cancel();
        finish(at);
      },
      cancel: () => this.cancel(),
    };
  }

  #buildWall(from: Point, to: Point): void {
    if (distance(from, to) >= SHORTEST_WALL * this.game.round.metre)
      this.game.edit((plan) => addWall(plan, from, to));
  }

  #move(name: string, to: Point): void {
    const ground = this.game.round.groundNear(to);
    this.game.edit(
      (plan) => moveActor(plan, name, ground),
      (round) => round.place(name, ground),
    );
  }

  #erase(at: Point): void {
    const { world, solids } = this.game.round;
    const mark = nearest(
      world.draw({ parts: ["solids"] }),
      ({ points, shape }) => gapToOutline(points, shape === "polygon", at),
      PICKING_SLACK / this.camera.scale,
    );
    const solid = solids.find(({ id }) => id === mark?.subject);
    if (solid) this.game.edit((plan) => eraseSolid(plan, solid.index, at));
  }

  /** It joins others of its kind, or else any team but the player's. */
  #add(at: Point, kind: string): void {
    const { round } = this.game;
    const team =
      round.others.find((other) => other.kind === kind)?.team ?? (round.player?.team === 1 ? 2 : 1);
    this.game.edit((plan) => {
      this.selected = addEnemy(plan, kind, round.groundNear(at), team);
    });
  }
}
