import { buttonsWith, part } from "../dom.js";
import type { Deed, Orders } from "../game/deeds.js";
import { length, type Point, unit } from "../geometry.js";
import type { Camera } from "../paint/camera.js";
import { directionOf, type Keyboard, LOOK_KEYS, WALK_KEYS } from "./keyboard.js";
import { Stick } from "./stick.js";

/** Gathers the player's orders from the keys, the mouse and the touch controls. */
export class Controls {
  /** The pixel that the mouse aims at. */
  mouse: Point | undefined;
  readonly #walk = new Stick(part("walk-stick"));
  readonly #look = new Stick(part("look-stick"));
  #asked = new Set<Deed>();

  constructor(
    private readonly keyboard: Keyboard,
    private readonly camera: Camera,
  ) {
    // A second finger makes no click, so these act on the press. A click of no `detail` is a key's.
    for (const [button, deed] of buttonsWith("deed")) {
      button.addEventListener("pointerdown", () => this.ask(deed as Deed));
      button.addEventListener("click", (event) => event.detail === 0 && this.ask(deed as Deed));
    }
  }

  /** It is done in the next tick, however brief the press. */
  ask(deed: Deed): void {
    this.#asked.add(deed);
  }

  take(): Orders {
    const { isDown } = this.keyboard;
    const deeds = this.#asked;
    this.#asked = new Set();
    if (isDown("Space")) deeds.add("strike");
    const tilt = length(this.#walk.tilt);
    const sneaks = tilt ? tilt < 0.45 : isDown("KeyC");
    const runs = tilt ? tilt > 0.95 : isDown("ShiftLeft") || isDown("ShiftRight");
    const way = tilt ? unit(this.#walk.tilt) : directionOf(WALK_KEYS, isDown);
    const look = length(this.#look.tilt) ? this.#look.tilt : directionOf(LOOK_KEYS, isDown);
    if (length(look)) this.mouse = undefined;
    if (length(way)) this.camera.follows = true;
    return {
      way,
      gait: sneaks ? "sneak" : runs ? "run" : "walk",
      look: length(look) ? look : way,
      aim: this.mouse && this.camera.toPlace(this.mouse),
      deeds,
    };
  }
}
