import { byId, make, part, setOptions, setText } from "../dom.js";
import type { Round } from "../game/round.js";
import { type Body, knowsPrey } from "../game/survey.js";
import { moodOf } from "../paint/palette.js";

export function explain({ world, player }: Round, body: Body): string {
  if (!player) return "This scene has no player to be seen.";
  if (body.dead) return `${body.name} is dead.`;
  const kind = world.getKind(body.id);
  if (kind !== undefined && world.hasSettings(kind, "angel")) {
    return `${body.name} is ${world.isWatched(body.id) ? "watched: the player's view shows part of it" : "not watched, so it is free to move"}.`;
  }
  const { text } = world.why(body.id, player.id);
  return knowsPrey(world, body)
    ? `${text}. It is set to know where its prey is, seen or not.`
    : text;
}

function showHistory({ world }: Round, body: Body | undefined): void {
  const transitions = body?.state ? (world.getBrain(body.id)?.getHistory() ?? []) : [];
  const rows = transitions.map(({ time, from, to, reason }) => {
    const when = make("span", `${time.toFixed(1)} s`);
    const change = make("span", `${from} → ${to}`);
    when.className = "quiet";
    change.dataset.mood = moodOf(to);
    return make("li", when, make("span", change, `: ${reason}`));
  });
  const list = part("history");
  if (list.textContent !== rows.map((row) => row.textContent).join(""))
    list.replaceChildren(...rows);
}

/** Why the selected enemy does or does not see the player, and how it came to its state. */
export function showInspector(round: Round, selected: string | undefined): void {
  const body = round.find(selected);
  const menu = byId("enemy", HTMLSelectElement);
  setOptions(
    menu,
    round.others.map(({ name }) => name),
  );
  if (menu.value !== selected) menu.value = selected ?? "";
  setText("state", body?.state ?? "");
  part("state").dataset.mood = moodOf(body?.state ?? "");
  setText("place", body ? `at ${body.position.x.toFixed(1)}, ${body.position.y.toFixed(1)}` : "");
  setText("why", body ? explain(round, body) : "Pick an enemy to ask it why.");
  showHistory(round, body);
}
