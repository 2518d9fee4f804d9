import {
  buttonsWith,
  byId,
  download,
  markPressed,
  part,
  setOptions,
  setText,
  showProblem,
} from "./dom.js";
import type { Orders } from "./game/deeds.js";
import { Editor, TOOLS, type Tool } from "./game/editor.js";
import type { Game } from "./game/game.js";
import { length, type Point, ZERO } from "./geometry.js";
import type { Controls } from "./input/controls.js";
import type { Drag } from "./input/gestures.js";
import { directionOf, WALK_KEYS } from "./input/keyboard.js";
import type { Mode } from "./mode.js";
import { formatPlan } from "./model/plan.js";
import type { Pen } from "./paint/pen.js";
import { paintGame } from "./paint/picture.js";
import { showStatus } from "./panels/hud.js";
import { explain, showInspector } from "./panels/inspector.js";
import { showSliders } from "./panels/sliders.js";

const STOCK_KINDS = ["guard", "patroller", "melee", "ranged", "angel"];
const LEAST_SCALE = 19; // Pixels to the metre, before any zoom.
const REWIND_SECONDS = 5;
const HINTS: Record<Tool, string> = {
  play: "Click an enemy to ask it why, or drag it somewhere else.",
  move: "Drag an enemy. Or pick it with [ and ], then Enter, arrows, Enter.",
  wall: "Drag to draw a wall. Or Enter, arrows, Enter.",
  erase: "Click a wall to erase it. Or arrows, Enter.",
  add: "Click to add an enemy. Or arrows, Enter.",
};

/** Joins a game to the page: its keys, buttons, panels and picture. */
export class Play implements Mode {
  readonly #editor: Editor;
  readonly #listeners = new AbortController();
  #ownEyes = false;
  /** On a phone the panel is out of sight, so a tapped enemy answers in the caption. */
  #captionsWhy = false;
  /** The actor whose sliders are showing. Null calls for new ones. */
  #tuned: string | undefined | null = null;

  constructor(
    private readonly game: Game,
    private readonly pen: Pen,
    private readonly controls: Controls,
  ) {
    const { round } = game;
    pen.camera.frame(round.scene.getInfo(), round.metre, LEAST_SCALE);
    if (round.player) pen.camera.follow(round.player.position, Infinity);
    this.#editor = new Editor(game, pen.camera);
    const ownKinds = Object.keys(round.plan.kinds ?? {}).filter(
      (kind) => kind !== round.player?.kind,
    );
    setOptions(byId("kind", HTMLSelectElement), [...new Set([...ownKinds, ...STOCK_KINDS])]);
    part("look-stick").hidden = !round.plan.actors?.some((actor) => "view" in actor);
    this.#listen();
    this.#showPanels();
  }

  frame(seconds: number): void {
    const { game, pen } = this;
    const editor = this.#editor;
    if (!editor.carried) game.advance(seconds, this.#orders);
    const focus = editor.tool === "play" ? game.round.player?.position : editor.cursor;
    if (focus) pen.camera.follow(focus, seconds);
    paintGame(pen, game, editor, this.#ownEyes);
    this.#showPanels();
  }

  press({ code, shiftKey, repeat }: KeyboardEvent): boolean {
    const editor = this.#editor;
    const way = directionOf(WALK_KEYS, (key) => key === code);
    const action = this.#repeatingKeys()[code] ?? (repeat ? undefined : this.#singleKeys()[code]);
    if (editor.tool !== "play" && length(way)) editor.nudge(way, shiftKey ? 2 : 0.5);
    else if (action) action();
    else return false;
    this.#showPanels();
    return true;
  }

  grab(at: Point): Drag | undefined {
    // A camera that followed the cursor would carry the level away from under the pointer.
    if (this.#editor.tool !== "play") this.pen.camera.follows = false;
    const drag = this.#editor.grab(at);
    const drop = (to: Point): void => {
      drag?.drop(to);
      this.#showPanels();
    };
    return drag && { ...drag, drop };
  }

  tap(at: Point, isMouse: boolean): void {
    const editor = this.#editor;
    const enemy = editor.enemyAt(at);
    if (editor.tool !== "play") {
      this.pen.camera.follows = false;
      this.#act(at);
    } else if (enemy) editor.selected = enemy.name;
    else if (isMouse && !this.game.paused) this.controls.ask("strike");
    this.#captionsWhy = !isMouse && enemy !== undefined && editor.tool === "play";
    this.#showPanels();
  }

  hover(pixel: Point | undefined): void {
    this.controls.mouse = pixel;
    if (!pixel || this.#editor.tool === "play") return;
    this.pen.camera.follows = false;
    this.#editor.cursor = this.pen.camera.toPlace(pixel);
  }

  dispose(): void {
    this.#listeners.abort();
    this.game.dispose();
  }

  /** While a tool is in hand, the keys move its cursor and the player stands. */
  readonly #orders = (): Orders => {
    const orders = this.controls.take();
    if (this.#editor.tool === "play") return orders;
    return { ...orders, way: ZERO, look: ZERO, aim: undefined, deeds: new Set() };
  };

  #act(at: Point): void {
    this.#editor.act(at, byId("kind", HTMLSelectElement).value);
  }

  #choose(tool: Tool): void {
    this.#editor.choose(tool);
    this.pen.canvas.focus();
  }

  #togglePause(): void {
    if (this.game.paused) this.#choose("play");
    else this.game.pause();
  }

  #repeatingKeys(): Record<string, () => void> {
    return {
      KeyN: () => this.game.step(this.#orders),
      Comma: () => this.game.skip(-1),
      Period: () => this.game.skip(1),
      BracketLeft: () => this.#editor.selectNext(-1),
      BracketRight: () => this.#editor.selectNext(1),
    };
  }

  #singleKeys(): Record<string, () => void> {
    const editor = this.#editor;
    const isPlaying = editor.tool === "play";
    return {
      ...Object.fromEntries(TOOLS.map((tool, i) => [`Digit${i + 1}`, () => this.#choose(tool)])),
      Space: () => (isPlaying ? this.controls.ask("strike") : this.#act(editor.cursor)),
      Enter: () => isPlaying || this.#act(editor.cursor),
      Escape: () => editor.cancel(),
      KeyE: () => this.controls.ask("use"),
      KeyF: () => this.controls.ask("throw"),
      KeyP: () => this.#togglePause(),
      KeyR: () => this.game.restart(),
      KeyV: () => {
        this.#ownEyes = !this.#ownEyes;
      },
    };
  }

  #listen(): void {
    const { game } = this;
    const editor = this.#editor;
    const on = (element: HTMLElement, type: string, action: (event: Event) => void): void => {
      const listener = (event: Event): void => {
        action(event);
        this.#showPanels();
      };
      element.addEventListener(type, listener, { signal: this.#listeners.signal });
    };
    /** Does it, and gives the keys back to the level. */
    const andFocus = (action: () => void) => (): void => {
      action();
      this.pen.canvas.focus();
    };
    const timeline = byId("timeline", HTMLInputElement);
    const enemy = byId("enemy", HTMLSelectElement);
    on(timeline, "input", () => game.seek(timeline.valueAsNumber));
    on(enemy, "change", () => editor.select(enemy.value));
    on(part("step"), "click", () => game.step(this.#orders));
    on(part("pause"), "click", (event) => {
      this.#togglePause();
      // Or Space would pause again, and not strike. A click of no `detail` is a key's.
      if ((event as MouseEvent).detail > 0) this.pen.canvas.focus();
    });
    on(part("export"), "click", () => download(game.name, formatPlan(game.round.plan)));
    const restart = andFocus(() => game.restart());
    const rewind = andFocus(() => game.skip(-REWIND_SECONDS));
    on(part("restart"), "click", restart);
    on(part("again"), "click", restart);
    on(part("undo"), "click", rewind);
    for (const [button, tool] of buttonsWith("tool"))
      on(button, "click", () => this.#choose(tool as Tool));
  }

  #showPanels(): void {
    const { game } = this;
    const { tool, selected } = this.#editor;
    const body = game.round.find(selected);
    showStatus(game);
    showInspector(game.round, selected);
    setText("caption", this.#captionsWhy && body ? explain(game.round, body) : game.caption);
    part("touch").hidden = !game.round.player || tool !== "play";
    markPressed("tool", tool);
    setText("tool-hint", HINTS[tool]);
    part("kind-row").hidden = tool !== "add";
    if (this.#tuned === body?.name) return;
    this.#tuned = body?.name;
    showSliders(game, body, (error) => {
      showProblem(error);
      this.#tuned = null;
    });
  }
}
