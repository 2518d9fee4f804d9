import { clamp } from "../geometry.js";

export const COLOURS = {
  void: "#080b12",
  panel: "#0f141e",
  wall: "#323d54",
  edge: "#66749a",
  glass: "#5fb9d6",
  door: "#d9984a",
  lamp: "#ffb85c",
  leaves: "#2f7d4f",
  smoke: "#aab4c8",
  noise: "#b79cf5",
  prize: "#7fe3b4",
  player: "#6fd3f7",
  text: "#e3e8f2",
  calm: "#f2d16b",
  wary: "#f7a248",
  hostile: "#ff6b66",
  dead: "#6c778c",
} as const;

export const MOODS = ["calm", "wary", "hostile", "dead"] as const;
export type Mood = (typeof MOODS)[number];

export function moodOf(state: string): Mood {
  if (state === "dead") return "dead";
  if (["", "idle", "patrol", "frozen"].includes(state)) return "calm";
  return ["alert", "investigate", "search", "retreat"].includes(state) ? "wary" : "hostile";
}

export const faded = (colour: string, alpha: number): string =>
  colour +
  Math.round(255 * clamp(alpha, 0, 1))
    .toString(16)
    .padStart(2, "0");
