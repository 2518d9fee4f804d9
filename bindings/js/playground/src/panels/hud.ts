import { byId, part, setText } from "../dom.js";
import type { Game } from "../game/game.js";
import { standing } from "../game/goals.js";
import type { Round } from "../game/round.js";
import type { Body } from "../game/survey.js";

const OUTCOMES = { won: "You won", lost: "They got you" };

function alarmOf({ world, others }: Round, player: Body): "" | "Glimpsed" | "Seen" {
  const answers = others
    .filter(
      ({ id, team, dead }) =>
        !dead &&
        world.getAttitude(team, player.team) === "hostile" &&
        world.hasAwareness(id, "hostile"),
    )
    .map(({ id }) => world.why(id, player.id));
  if (answers.some(({ seen }) => seen)) return "Seen";
  return answers.some(({ rate }) => rate > 0) ? "Glimpsed" : "";
}

function showPlayer(round: Round, player: Body): void {
  byId("health", HTMLMeterElement).value = player.health / player.fullHealth;
  byId("light", HTMLMeterElement).value = round.world.getLight(player.id);
  part("light-row").hidden = (round.plan.ambient ?? 1) === 1;
  setText("goal", standing(round, player).text);
  const alarm = alarmOf(round, player);
  setText("alarm", alarm);
  part("alarm").hidden = !alarm;
  part("alarm").dataset.mood = alarm === "Seen" ? "hostile" : "wary";
  setText(
    "position",
    `You are at ${player.position.x.toFixed(1)}, ${player.position.y.toFixed(1)}`,
  );
}

function showTime({ round, timeline, paused }: Game): void {
  const slider = byId("timeline", HTMLInputElement);
  const time = `${round.time.toFixed(2)} s`;
  slider.max = String(timeline.moments.length - 1);
  slider.valueAsNumber = timeline.indexAt(round.tick);
  slider.ariaValueText = time;
  setText("clock", time);
  setText("pause", paused ? "Resume" : "Pause");
}

/** The status over the level, the clock under it, and the card that ends a round. */
export function showStatus(game: Game): void {
  const { player, progress } = game.round;
  part("hud").hidden = part("position").hidden = !player;
  if (player) showPlayer(game.round, player);
  showTime(game);
  part("paused").hidden = !game.paused;
  part("ending").hidden = !progress.outcome;
  setText("outcome", progress.outcome ? OUTCOMES[progress.outcome] : "");
}
