// The edits that the playground can make to a scene's JSON. Each changes `plan` in place.
import type { Point } from "../geometry.js";
import type { ActorPlan, Keys, Plan } from "./plan.js";

export const WALL_RADIUS = 0.2; // Metres.

const rounded = (value: number): number => Math.round(value * 100) / 100;
const written = (p: Point): number[] => [rounded(p.x), rounded(p.y)];
const isKeys = (value: unknown): value is Keys => typeof value === "object" && value !== null;

function freshName(stem: string, taken: readonly { name?: string }[]): string {
  let number = 1;
  while (taken.some(({ name }) => name === `${stem} ${number}`)) number++;
  return `${stem} ${number}`;
}

/** An actor's entry in `actors`, or the script's `spawn` that makes it. */
export function entryOf(plan: Plan, name: string): ActorPlan | undefined {
  const listed = plan.actors?.find((actor, i) => (actor.name ?? `actors[${i}]`) === name);
  if (listed) return listed;
  const counts = new Map<string, number>();
  for (const { spawn } of plan.script ?? []) {
    if (!spawn) continue;
    if (spawn.name !== undefined && spawn.count === undefined) {
      if (spawn.name === name) return spawn;
      continue;
    }
    const stem = spawn.name ?? spawn.kind ?? "actor";
    const last = (counts.get(stem) ?? 0) + (spawn.count ?? 1);
    counts.set(stem, last);
    if (name.startsWith(`${stem}.`) && Number(name.slice(stem.length + 1)) <= last) return spawn;
  }
  return undefined;
}

export function addWall(plan: Plan, from: Point, to: Point): void {
  plan.solids ??= [];
  plan.solids.push({
    name: freshName("wall", plan.solids),
    capsule: [written(from), written(to)],
    radius: WALL_RADIUS * (plan.units_per_metre ?? 1),
  });
}

/** The script's entries about it go too. The later solids that it names by their place move up. */
function removeSolid(plan: Plan, index: number): void {
  const solids = plan.solids ?? [];
  const before = new Map(solids.map((solid, i) => [solid.name ?? `solids[${i}]`, solid]));
  solids.splice(index, 1);
  if (!plan.script) return;
  plan.script = plan.script.filter((entry) => {
    const key = entry.solid === undefined ? "evidence" : "solid";
    const solid = before.get(entry[key] ?? "");
    if (!solid || (key === "evidence" && !solid.kept_shut)) return true;
    const place = solids.indexOf(solid);
    entry[key] = solid.name ?? `solids[${place}]`;
    return place >= 0;
  });
}

/** Of a grid of tiles that is neither moved nor turned, it erases only the tile at `at`. */
export function eraseSolid(plan: Plan, index: number, at: Point): void {
  const solid = plan.solids?.[index];
  if (!solid?.tiles || "position" in solid || "rotation" in solid) {
    removeSolid(plan, index);
    return;
  }
  const { tiles, cell_width: width, cell_depth: depth } = solid;
  const metre = plan.units_per_metre ?? 1;
  const column = Math.floor(at.x / Number(width ?? metre));
  const y = Math.floor(at.y / Number(depth ?? metre));
  const row = tiles[y];
  if (row?.[column]) tiles[y] = `${row.slice(0, column)}.${row.slice(column + 1)}`;
}

/** Moves where an actor starts. For one of a wave, that is where its whole wave appears. */
export function moveActor(plan: Plan, name: string, to: Point): void {
  const entry = entryOf(plan, name);
  if (!entry) return;
  entry.at = written(to);
  delete entry.unwatched;
}

/** Returns its name. */
export function addEnemy(plan: Plan, kind: string, at: Point, team: number): string {
  plan.actors ??= [];
  const name = freshName(kind, plan.actors);
  plan.actors.push({ name, kind, at: written(at), team });
  return name;
}

/** A setting, and the key that it is under in an actor or kind. With none, it is at their top. */
export interface Setting {
  readonly section: string | undefined;
  readonly key: string;
}

function setIn(owner: Keys, { section, key }: Setting, value: number): void {
  if (section !== undefined && !isKeys(owner[section])) owner[section] = {};
  const holders = section === undefined ? [owner] : [owner[section]].flat();
  for (const holder of holders) if (isKeys(holder)) holder[key] = value;
}

function overrides(actor: Keys, { section, key }: Setting): boolean {
  const holder = section === undefined ? actor : actor[section];
  return Array.isArray(holder) || (isKeys(holder) && key in holder);
}

/** Tunes the actor's kind, or the actor itself where its own keys would hide the kind's. */
export function tune(plan: Plan, name: string, setting: Setting, value: number): void {
  const actor = entryOf(plan, name);
  if (!actor) return;
  if (actor.kind === undefined || overrides(actor, setting)) {
    setIn(actor, setting, value);
    return;
  }
  const kind = new Map(Object.entries(plan.kinds ?? {})).get(actor.kind) ?? {};
  setIn(kind, setting, value);
  plan.kinds = { ...plan.kinds, [actor.kind]: kind };
}
