// Paints the garrison straight from its typed arrays.
import { pointAt } from "../geometry.js";
import { COLOURS, MOODS } from "../paint/palette.js";
import { arc, type Pen } from "../paint/pen.js";
import { GUARDS, INTRUDERS, type Report } from "./messages.js";

const RADIUS = 0.5; // Metres.

export function paintTown({ context }: Pen, walls: Float32Array): void {
  context.fillStyle = COLOURS.wall;
  for (let i = 0; i < walls.length; i += 4)
    context.fillRect(walls[i] ?? 0, walls[i + 1] ?? 0, walls[i + 2] ?? 0, walls[i + 3] ?? 0);
}

/** From afar a guard is a dot. From near it points the way that it faces. */
export function paintCrowd(pen: Pen, { positions, facings, moods }: Report): void {
  const { context, camera, pixel } = pen;
  const min = camera.toPlace({ x: -20, y: -20 });
  const max = camera.toPlace({ x: camera.width + 20, y: camera.height + 20 });
  const size = Math.max(RADIUS, 0.8 * pixel);
  MOODS.forEach((mood, number) => {
    context.fillStyle = COLOURS[mood];
    context.globalAlpha = mood === "calm" ? 0.6 : 1;
    for (let i = 0; i < GUARDS; i++) {
      const x = positions[3 * i] ?? 0;
      const y = positions[3 * i + 1] ?? 0;
      if (moods[i] !== number || x < min.x || x > max.x || y < min.y || y > max.y) continue;
      if (size < 2.5 * pixel) {
        context.fillRect(x - size, y - size, 2 * size, 2 * size);
        continue;
      }
      const angle = Math.atan2(facings[3 * i + 1] ?? 0, facings[3 * i] ?? 0);
      context.beginPath();
      context.arc(x, y, size, angle + 0.9, angle - 0.9);
      context.lineTo(x + 1.6 * size * Math.cos(angle), y + 1.6 * size * Math.sin(angle));
      context.fill();
    }
  });
  context.globalAlpha = 1;
  for (let i = GUARDS; i < GUARDS + INTRUDERS; i++)
    pen.stroke(arc(pointAt(positions, i), size + 3 * pixel), COLOURS.player, 2);
}
