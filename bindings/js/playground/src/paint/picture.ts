import type { Editor } from "../game/editor.js";
import type { Game } from "../game/game.js";
import { WALL_RADIUS } from "../model/edits.js";
import { paintBody, paintCones, paintIntent, paintMinds } from "./actors.js";
import { paintFloor, paintLight, paintSmoke, paintSolids } from "./level.js";
import { COLOURS, faded } from "./palette.js";
import { arc, line, type Pen } from "./pen.js";

function paintTool(pen: Pen, { tool, cursor, wallStart, carried }: Editor, metre: number): void {
  if (wallStart)
    pen.stroke(
      line(wallStart, cursor),
      faded(COLOURS.player, 0.6),
      (2 * WALL_RADIUS * metre) / pen.pixel,
    );
  if (carried) {
    pen.stroke(line(carried.position, cursor), faded(COLOURS.text, 0.5), 1, 3);
    paintBody(pen, carried, cursor, COLOURS.text);
  }
  if (tool === "play") return;
  const colour = tool === "erase" ? COLOURS.hostile : COLOURS.player;
  pen.stroke(arc(cursor, 12 * pen.pixel), colour, 2);
  pen.fill(arc(cursor, 2 * pen.pixel), colour);
}

/** With `ownEyes`, it leaves out the actors that the player's view does not show. */
export function paintGame(
  pen: Pen,
  { round, effects }: Game,
  editor: Editor,
  ownEyes: boolean,
): void {
  const { world, player, metre } = round;
  const shown = round.others.filter(({ id }) => !ownEyes || world.isWatched(id));
  const selected = shown.find(({ name }) => name === editor.selected);
  pen.clear();
  paintFloor(pen, round.scene.getInfo(), metre, round.plan.ambient ?? 1);
  paintLight(pen, round);
  paintCones(pen, round, shown, editor.selected);
  paintSolids(pen, round);
  paintSmoke(pen, round);
  if (selected) paintIntent(pen, round, selected);
  effects.paint(pen, round);
  paintMinds(pen, round, shown, editor.selected);
  for (const body of shown.sort((a, b) => Number(b.dead) - Number(a.dead)))
    paintBody(pen, body, body.position);
  if (player) {
    pen.fill(
      arc(player.position, 1.2 * metre),
      pen.glow(player.position, 1.2 * metre, COLOURS.player, 0.35),
    );
    paintBody(pen, player, player.position, COLOURS.player);
    if (round.time < 4)
      pen.label("You", player.position, player.radius / pen.pixel + 18, COLOURS.player);
  }
  paintTool(pen, editor, metre);
}
