// The actors, and what they see, know and intend.
import { type Round, VIEW_RANGE } from "../game/round.js";
import { type Body, knowsPrey } from "../game/survey.js";
import { angleOf, type Point } from "../geometry.js";
import { COLOURS, faded, moodOf } from "./palette.js";
import { arc, line, outline, type Pen } from "./pen.js";

const LEVEL_COLOURS = {
  unaware: COLOURS.text,
  suspicious: COLOURS.wary,
  detected: COLOURS.hostile,
};
const MOST_LABELS = 8; // With more, only the selected actor has one.

const colourOf = (body: Body): string => COLOURS[body.dead ? "dead" : moodOf(body.state)];
const sizeOf = (pen: Pen, body: Body): number => Math.max(body.radius, 5 * pen.pixel);

export function paintCones(
  pen: Pen,
  round: Round,
  shown: Body[],
  selected: string | undefined,
): void {
  const { world, player, metre } = round;
  if (player) {
    for (const { points } of world.draw({ parts: ["views"], actor: player.id }))
      pen.fill(
        outline(points, true),
        pen.glow(player.position, VIEW_RANGE * metre, COLOURS.player, 0.1),
      );
  }
  for (const body of shown) {
    // One that always knows where its prey is has no use for its eyes.
    if (body.dead || knowsPrey(world, body)) continue;
    const colour = colourOf(body);
    for (const { points } of world.draw({ parts: ["cones"], actor: body.id })) {
      const cone = outline(points, true);
      pen.fill(cone, pen.glow(body.position, 8 * metre, colour, 0.2, 0.03));
      pen.stroke(cone, faded(colour, body.name === selected ? 0.75 : 0.3));
    }
  }
}

/** Its path, and where it believes that those it has lost are. */
export function paintIntent(pen: Pen, { world }: Round, body: Body): void {
  for (const { points, part } of world.draw({ parts: ["paths", "percepts"], actor: body.id })) {
    if (part === "paths") pen.stroke(outline(points, false), faded(colourOf(body), 0.6), 1.5, 3);
    else pen.stroke(outline(points, false), COLOURS.noise, 2.5);
  }
  pen.stroke(
    arc(body.position, sizeOf(pen, body) + 9 * pen.pixel),
    faded(COLOURS.text, 0.8),
    1.2,
    3,
  );
}

/** A drop that points the way that it faces. */
export function paintBody(pen: Pen, body: Body, at: Point, colour = colourOf(body)): void {
  const size = sizeOf(pen, body);
  const angle = angleOf(body.facing);
  const spread = body.dead ? 0 : 0.85;
  const shape = arc(at, size, angle + spread, angle - spread + 2 * Math.PI);
  if (!body.dead)
    shape.lineTo(at.x + 1.55 * size * Math.cos(angle), at.y + 1.55 * size * Math.sin(angle));
  shape.closePath();
  pen.stroke(shape, faded(COLOURS.void, 0.8), 3);
  pen.fill(shape, body.dead ? faded(colour, 0.5) : colour);
  if (body.dead || body.health >= body.fullHealth) return;
  const bar = (share: number): Path2D => {
    const y = at.y + size + 8 * pen.pixel;
    return line({ x: at.x - 1.2 * size, y }, { x: at.x + size * (2.4 * share - 1.2), y });
  };
  pen.stroke(bar(1), COLOURS.void, 5);
  pen.stroke(bar(body.health / body.fullHealth), COLOURS.prize, 2.5);
}

/** Names, states, and a ring that fills with awareness of the player. */
export function paintMinds(
  pen: Pen,
  round: Round,
  shown: Body[],
  selected: string | undefined,
): void {
  const living = shown.filter(({ dead }) => !dead);
  for (const body of living) {
    const size = sizeOf(pen, body);
    const meter = round.player && round.world.getAwareness(body.id, round.player.id);
    let sign = "";
    if (meter?.value) {
      const radius = size + 4.5 * pen.pixel;
      pen.stroke(arc(body.position, radius), faded(COLOURS.void, 0.6), 4.5);
      pen.stroke(
        arc(body.position, radius, -Math.PI / 2, Math.PI * (2 * meter.value - 0.5)),
        LEVEL_COLOURS[meter.level],
        2.5,
      );
      sign = { unaware: "", suspicious: " ?", detected: " !" }[meter.level];
    }
    if (living.length > MOST_LABELS && body.name !== selected) continue;
    pen.label(
      `${body.name}${body.state && ` · ${body.state}`}${sign}`,
      body.position,
      size / pen.pixel + 21,
      colourOf(body),
    );
  }
}
