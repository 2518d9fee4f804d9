// Sliders for the selected enemy, made from Lurk's own tables of fields.
import type { FieldInfo, World } from "lurk-ai";
import { make, part, setText } from "../dom.js";
import type { Game } from "../game/game.js";
import type { Body } from "../game/survey.js";
import { tune } from "../model/edits.js";

/** The defs that can be tuned, each with the key that it is under in a scene's actor. */
const GROUPS = [
  { def: "sight", title: "Sight", section: "sight" },
  { def: "awareness", title: "Awareness", section: "awareness" },
  { def: "hearing", title: "Hearing", section: "hearing" },
  { def: "actor", title: "Body", section: undefined },
  { def: "enemy", title: "Behaviour", section: undefined },
  { def: "attack", title: "Attack", section: "attack" },
  { def: "angel", title: "Angel", section: "angel" },
] as const;
type Group = (typeof GROUPS)[number];

const ONLY_IN_3D = new Set(["height", "eyeHeight"]);
/** A setting this large means "never" or "no limit", and has no place on a slider. */
const BOUNDLESS = 1e6;

const snakeCase = (name: string): string =>
  name.replace(/[A-Z]/g, (letter) => `_${letter.toLowerCase()}`);
const tidy = (value: number): number => Number(value.toPrecision(4));

function settingsOf(world: World, { id }: Body, { def }: Group): object | undefined {
  if (def === "actor") return world.getActor(id);
  const [sensor] = world.getSensors(id);
  if (def === "sight") return sensor === undefined ? undefined : world.getSensor(sensor);
  const kind = world.getKind(id);
  return kind !== undefined && world.hasSettings(kind, def)
    ? world.getSettings(kind, def)
    : undefined;
}

/** Most fields allow far more than is useful, so a slider ends at a few times the usual value. */
function rangeOf(field: FieldInfo, value: number, metre: number): { max: number; step: number } {
  const [initial = 0] = field.initial;
  const scale = field.scaled ? metre : 1;
  const usual = Math.max(value, initial < BOUNDLESS ? initial * scale : 0);
  const max =
    field.unit === "degrees" ? field.max : Math.min(field.max, Math.ceil(3 * usual || 10 * scale));
  return { max, step: 10 ** Math.floor(Math.log10(max / 30)) };
}

function makeSlider(
  field: FieldInfo,
  value: number,
  metre: number,
  commit: (value: number) => void,
): HTMLElement {
  const unit = field.unit.replace("length", metre === 1 ? "m" : "units");
  const { max, step } = rangeOf(field, value, metre);
  const input = Object.assign(make("input"), { type: "range" });
  Object.assign(input, { min: Math.ceil(field.min / step) * step, max, step, value });
  const words = snakeCase(field.name).replaceAll("_", " ");
  const figure = make("span", `${tidy(value)} ${unit}`);
  input.ariaLabel = words;
  input.addEventListener("input", () => {
    figure.textContent = `${tidy(input.valueAsNumber)} ${unit}`;
  });
  input.addEventListener("change", () => commit(tidy(input.valueAsNumber)));
  return Object.assign(make("label", words, figure, input), {
    className: "slider",
    title: field.help,
  });
}

function makeGroup(
  game: Game,
  body: Body,
  group: Group,
  refused: (error: unknown) => void,
): HTMLElement[] {
  const { world, metre } = game.round;
  const values = new Map(Object.entries(settingsOf(world, body, group) ?? {}));
  const sliders = game.lurk.getFields(group.def).flatMap((field) => {
    const value = values.get(field.name);
    if (
      field.type !== "float" ||
      ONLY_IN_3D.has(field.name) ||
      typeof value !== "number" ||
      value >= BOUNDLESS
    )
      return [];
    const setting = { section: group.section, key: snakeCase(field.name) };
    return makeSlider(field, value, metre, (chosen) => {
      try {
        game.edit((plan) => tune(plan, body.name, setting, chosen));
      } catch (error) {
        refused(error);
      }
    });
  });
  return sliders.length > 0 ? [make("details", make("summary", group.title), ...sliders)] : [];
}

/** Makes them anew, from the settings as they are. `refused` gets Lurk's error for a bad value. */
export function showSliders(
  game: Game,
  body: Body | undefined,
  refused: (error: unknown) => void,
): void {
  setText("tuning-title", body?.kind ? `Tune every ${body.kind}` : "Tune");
  const groups = body ? GROUPS.flatMap((group) => makeGroup(game, body, group, refused)) : [];
  groups[0]?.setAttribute("open", "");
  part("sliders").replaceChildren(...groups);
}
