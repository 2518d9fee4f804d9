import type { Lurk, NavmeshId, Scene, World } from "lurk-ai";
import type { Point } from "../geometry.js";
import type { Plan } from "../model/plan.js";
import { type Body, type Solid, surveyBodies, surveySolids } from "./survey.js";

export const VIEW_RANGE = 16; // Metres, for a player that the scene gives no view.
const NARROWEST = 0.05; // Metres. A body of no width would stick to walls, and not slide.

/** The game's own state, which Lurk's saves know nothing of. */
export interface Progress {
  outcome?: "won" | "lost";
  /** Where the prizes that have been taken lay. Unlike ids, places outlast an edit. */
  taken: string[];
  /** When the player can next do each thing, in seconds. */
  ready: { footfall: number; strike: number; throw: number };
}

export interface Moment {
  readonly tick: number;
  readonly bytes: Uint8Array;
  readonly progress: Progress;
}

/** A scene as it is being played. With nobody to play, it is only watched. */
export class Round {
  readonly scene: Scene;
  readonly world: World;
  readonly rate: number;
  readonly metre: number;
  navmesh: NavmeshId | undefined;
  progress: Progress = { taken: [], ready: { footfall: 0, strike: 0, throw: 0 } };
  tick = 0;
  bodies: Body[] = [];
  solids: Solid[] = [];
  readonly #playerName: string | undefined;

  constructor(
    lurk: Lurk,
    readonly plan: Plan,
    name: string,
  ) {
    this.scene = lurk.loadScene(JSON.stringify(plan), { name });
    this.world = this.scene.world;
    this.rate = this.scene.getInfo().rate;
    this.metre = plan.units_per_metre ?? 1;
    try {
      this.scene.prepare();
      this.survey();
      this.#playerName = this.#likeliestPlayer()?.name;
      this.#equipPlayer();
    } catch (error) {
      this.scene.dispose();
      throw error;
    }
  }

  get time(): number {
    return this.tick / this.rate;
  }

  get player(): Body | undefined {
    return this.find(this.#playerName);
  }

  /** Everyone but the player. */
  get others(): Body[] {
    return this.bodies.filter(({ name }) => name !== this.#playerName);
  }

  find(name: string | undefined): Body | undefined {
    return this.bodies.find((body) => body.name === name);
  }

  /** Brings `tick`, `bodies` and `solids` up to date with the world. */
  survey(): void {
    this.tick = this.scene.getInfo().tick;
    this.bodies = surveyBodies(this.scene);
    this.solids = surveySolids(this.scene);
  }

  /** The nearest place where the player could stand. */
  groundNear(place: Point): Point {
    return (
      (this.navmesh === undefined ? undefined : this.world.findWalkable(this.navmesh, place)) ??
      place
    );
  }

  place(name: string, position: Point): void {
    const body = this.find(name);
    if (body) this.world.setPose(body.id, position, body.facing);
    this.survey();
  }

  save(): Moment {
    return { tick: this.tick, bytes: this.scene.save(), progress: structuredClone(this.progress) };
  }

  /** The moment may be from before an edit, which then holds. */
  restore(moment: Moment): void {
    this.scene.restore(moment.bytes);
    this.progress = structuredClone(moment.progress);
    this.survey();
    this.#equipPlayer();
  }

  #likeliestPlayer(): Body | undefined {
    const { world, bodies } = this;
    return (
      this.find("player") ??
      bodies.find(({ kind }) => kind === "player") ??
      bodies.find(({ id }) => world.getViews(id).length > 0) ??
      bodies.find(({ id, state }) => !state && world.getSensors(id).length === 0)
    );
  }

  #equipPlayer(): void {
    const { scene, world, player, metre } = this;
    if (!player) return;
    if (this.plan.bake !== false)
      this.navmesh = scene.makeNavmesh(Math.max(player.radius, NARROWEST * metre));
    scene.takeOverActor(player.id);
    if (player.state) world.setBrain(player.id, null);
    if (player.fullHealth === 0) world.setHealth(player.id, {});
    if (world.getViews(player.id).length === 0)
      world.addView({ owner: player.id, farDistance: VIEW_RANGE * metre });
    this.survey();
  }
}
