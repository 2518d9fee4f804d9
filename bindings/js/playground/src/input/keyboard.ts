import { type Point, unit } from "../geometry.js";

/** The codes of the keys for left, right, up and down. */
type Cross = readonly [string, string, string, string];

export const WALK_KEYS: readonly Cross[] = [
  ["KeyA", "KeyD", "KeyW", "KeyS"],
  ["ArrowLeft", "ArrowRight", "ArrowUp", "ArrowDown"],
];
export const LOOK_KEYS: readonly Cross[] = [["KeyJ", "KeyL", "KeyI", "KeyK"]];

export function directionOf(crosses: readonly Cross[], isDown: (code: string) => boolean): Point {
  const [left = 0, right = 0, up = 0, down = 0] = [0, 1, 2, 3].map((i) =>
    Number(crosses.some((cross) => isDown(cross[i] ?? ""))),
  );
  return unit({ x: right - left, y: down - up });
}

/** Whether the browser, or the control that has the focus, has its own use for this key. */
function isSpokenFor({ target, code, ctrlKey, metaKey, altKey }: KeyboardEvent): boolean {
  if (ctrlKey || metaKey || altKey || document.querySelector("dialog[open]")) return true;
  if (target instanceof HTMLCanvasElement || target === document.body) return false;
  if (target instanceof HTMLButtonElement) return /^(Space|Enter)/.test(code);
  return /^(Arrow|Space|Enter|Escape)/.test(code);
}

/** The keys that are down, by their place on a US keyboard. */
export class Keyboard {
  readonly #held = new Set<string>();

  /** `press` says whether it used the key. */
  constructor(press: (event: KeyboardEvent) => boolean) {
    addEventListener("keydown", (event) => {
      if (isSpokenFor(event)) return;
      this.#held.add(event.code);
      if (press(event) || /^(Arrow|Space|Key)/.test(event.code)) event.preventDefault();
    });
    addEventListener("keyup", (event) => this.#held.delete(event.code));
    addEventListener("blur", () => this.#held.clear());
  }

  readonly isDown = (code: string): boolean => this.#held.has(code);
}
