// The ground, its light, and what stands on it.
import type { Mark } from "lurk-ai";
import { prizesLeft } from "../game/goals.js";
import type { Round } from "../game/round.js";
import { along, type Box, gapToOutline, midway, minus, type Point, pointAt } from "../geometry.js";
import { COLOURS, faded } from "./palette.js";
import { arc, line, outline, type Pen } from "./pen.js";

const LEAFY = /^(bush|foliage|grass|hedge|reed|tree)/;
const MOST_CLUMPS = 200;
const GOLDEN = 0.618034;

export function paintFloor(pen: Pen, { min, max }: Box, metre: number, ambient: number): void {
  const floor = new Path2D();
  floor.rect(min.x, min.y, max.x - min.x, max.y - min.y);
  pen.fill(floor, `hsl(221 32% ${7 + 8 * ambient}%)`);
  const grid = new Path2D();
  const gap = metre * 2 ** Math.max(Math.ceil(Math.log2((36 * pen.pixel) / metre)), 0);
  const first = pen.camera.toPlace({ x: 0, y: 0 });
  const last = pen.camera.toPlace({ x: pen.camera.width, y: pen.camera.height });
  const start = (axis: "x" | "y"): number =>
    Math.ceil(Math.max(min[axis], first[axis]) / gap) * gap;
  for (let x = start("x"); x < Math.min(max.x, last.x); x += gap)
    grid.rect(x, min.y, pen.pixel, max.y - min.y);
  for (let y = start("y"); y < Math.min(max.y, last.y); y += gap)
    grid.rect(min.x, y, max.x - min.x, pen.pixel);
  pen.fill(grid, "#ffffff07");
}

/** Lurk clips each lamp's reach by the walls, so these are the shadows that the enemies know. */
export function paintLight(pen: Pen, { world, metre }: Round): void {
  const lamps = new Map(world.getLamps().map((id) => [id as number, world.getLamp(id)]));
  pen.context.globalCompositeOperation = "screen";
  for (const { subject, points, amount } of world.draw({ parts: ["lamps"] })) {
    const range = lamps.get(subject as number)?.range ?? 0;
    pen.fill(
      outline(points, true),
      pen.glow(pointAt(points, 0), range, COLOURS.lamp, Math.min(0.5 * amount, 0.7)),
    );
  }
  pen.context.globalCompositeOperation = "source-over";
  for (const { owner, position, enabled } of lamps.values()) {
    if (owner !== undefined) continue;
    if (enabled)
      pen.fill(arc(position, 0.8 * metre), pen.glow(position, 0.8 * metre, COLOURS.lamp, 0.9));
    pen.fill(arc(position, 0.16 * metre), enabled ? "#fff3d6" : COLOURS.dead);
  }
}

function paintPrize(pen: Pen, at: Point, metre: number): void {
  pen.fill(arc(at, metre), pen.glow(at, metre, COLOURS.prize, 0.4));
  const corners = [
    { x: 0, y: -1 },
    { x: 0.65, y: 0 },
    { x: 0, y: 1 },
    { x: -0.65, y: 0 },
  ];
  pen.fill(line(...corners.map((corner) => along(at, corner, 0.4 * metre))), COLOURS.prize);
}

/** All the edges go under all the fills, so that walls which touch look like one. */
function paintWalls(pen: Pen, marks: Mark[]): void {
  const blocks = marks
    .filter(({ shape }) => shape === "polygon")
    .map(({ points }) => outline(points, true));
  pen.context.save();
  pen.context.translate(3 * pen.pixel, 5 * pen.pixel);
  for (const block of blocks) pen.fill(block, "#00000050");
  pen.context.restore();
  for (const block of blocks) pen.stroke(block, COLOURS.edge, 3.5);
  for (const block of blocks) {
    pen.fill(block, COLOURS.wall);
    pen.stroke(block, COLOURS.wall);
  }
  for (const { shape, points } of marks)
    if (shape === "line") pen.stroke(outline(points, false), COLOURS.edge, 3);
}

export function paintSolids(pen: Pen, round: Round): void {
  const solids = new Map(round.solids.map((solid) => [solid.id as number, solid]));
  const walls: Mark[] = [];
  for (const mark of round.world.draw({ parts: ["solids"] })) {
    const solid = solids.get(mark.subject as number);
    if (!solid || solid.role === "prize") continue;
    if (solid.role === "wall" && solid.enabled && solid.isOpaque) {
      walls.push(mark);
      continue;
    }
    const path = outline(mark.points, mark.shape === "polygon");
    const colour = {
      wall: COLOURS.glass,
      door: COLOURS.door,
      exit: COLOURS.prize,
      trigger: COLOURS.dead,
    }[solid.role];
    const isOpen = !solid.enabled || solid.role === "exit" || solid.role === "trigger";
    if (mark.shape === "polygon")
      pen.fill(path, faded(colour, isOpen ? 0.08 : solid.role === "door" ? 1 : 0.18));
    pen.stroke(path, faded(colour, 0.75), isOpen ? 1 : 2, isOpen ? 3 : 0);
    if (solid.role === "exit") pen.label("EXIT", midway(solid.min, solid.max), 0, colour);
  }
  paintWalls(pen, walls);
  for (const prize of prizesLeft(round)) paintPrize(pen, midway(prize.min, prize.max), round.metre);
}

/** Overlapping discs, spread evenly but in no rows over the inside of an outline. */
function paintClumps(pen: Pen, points: Float32Array, ink: string): void {
  const corners = Array.from({ length: points.length / 3 }, (_, i) => pointAt(points, i));
  const [xs, ys] = [corners.map(({ x }) => x), corners.map(({ y }) => y)];
  const min = { x: Math.min(...xs), y: Math.min(...ys) };
  const size = minus({ x: Math.max(...xs), y: Math.max(...ys) }, min);
  const radius = Math.min(size.x, size.y) / 6;
  const count = Math.min((1.4 * size.x * size.y) / radius ** 2, MOST_CLUMPS);
  for (let i = 0; i < count; i++) {
    const at = { x: min.x + (size.x * (i + 0.5)) / count, y: min.y + size.y * ((i * GOLDEN) % 1) };
    if (gapToOutline(points, true, at) === 0)
      pen.fill(arc(at, radius * (0.6 + 0.13 * (i % 4))), ink);
  }
}

export function paintSmoke(pen: Pen, { world, scene, metre }: Round): void {
  const props = scene.getProps();
  for (const { subject, points, amount } of world.draw({ parts: ["smoke"] })) {
    const isLeafy = LEAFY.test(props.find(({ id }) => id === subject)?.name ?? "");
    const ink = faded(
      isLeafy ? COLOURS.leaves : COLOURS.smoke,
      0.16 + 0.18 * Math.min(metre / amount, 1),
    );
    pen.fill(outline(points, true), ink);
    paintClumps(pen, points, ink);
  }
}
