// What is in a scene now, read out as plain objects.
import type { ActorId, Scene, SolidId, World } from "lurk-ai";
import { type Box, distance, nearestIn, type Point } from "../geometry.js";

export interface Body {
  readonly id: ActorId;
  readonly name: string;
  readonly kind: string;
  readonly state: string;
  readonly position: Point;
  readonly facing: Point;
  readonly radius: number;
  readonly speed: number;
  readonly team: number;
  readonly health: number;
  readonly fullHealth: number;
  readonly dead: boolean;
}

export interface Solid extends Box {
  readonly id: SolidId;
  /** Its place in the scene's `solids`. */
  readonly index: number;
  readonly name: string;
  readonly role: "prize" | "exit" | "door" | "trigger" | "wall";
  readonly enabled: boolean;
  readonly isOpaque: boolean;
}

export function surveyBodies(scene: Scene): Body[] {
  const { world } = scene;
  return scene.getActors().flatMap(({ id, name, kind }) => {
    if (id === undefined || !world.exists(id)) return [];
    const { position, facing, radius, speed, team } = world.getActor(id);
    const { health, fullHealth, dead } = world.getVitals(id);
    const state = world.getState(id) ?? "";
    return [
      { id, name, kind, state, position, facing, radius, speed, team, health, fullHealth, dead },
    ];
  });
}

export function surveySolids(scene: Scene): Solid[] {
  const { world } = scene;
  return scene.getSolids().flatMap(({ id, name }, index) => {
    if (id === undefined || !world.exists(id)) return [];
    const { min, max, door, enabled, blocks } = world.getSolid(id);
    const purpose = name === "prize" || name === "exit" ? name : "trigger";
    const role = door ? "door" : blocks.length > 0 ? "wall" : purpose;
    return [{ id, index, name, role, enabled, isOpaque: blocks.includes("sight"), min, max }];
  });
}

export function knowsPrey(world: World, { id }: Body): boolean {
  const kind = world.getKind(id);
  return kind !== undefined && world.getSettings(kind, "enemy").knowsPrey;
}

/** From the body's edge to the box round the solid. */
export const gapBetween = (body: Body, solid: Box): number =>
  distance(body.position, nearestIn(solid, body.position)) - body.radius;
