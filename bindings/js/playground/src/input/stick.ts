import { length, type Point, scaled, ZERO } from "../geometry.js";

/** An on-screen stick. Its element's one child is the knob. */
export class Stick {
  /** Of length 0 at rest, and 1 at the rim. */
  tilt: Point = ZERO;

  constructor(private readonly element: HTMLElement) {
    element.addEventListener("pointerdown", (event) => {
      element.setPointerCapture(event.pointerId);
      this.#follow(event);
    });
    element.addEventListener("pointermove", (event) => {
      if (element.hasPointerCapture(event.pointerId)) this.#follow(event);
    });
    for (const type of ["pointerup", "pointercancel"])
      element.addEventListener(type, () => this.#set(ZERO));
  }

  #follow(event: PointerEvent): void {
    const { left, top, width } = this.element.getBoundingClientRect();
    const tilt = {
      x: (2 * (event.clientX - left)) / width - 1,
      y: (2 * (event.clientY - top)) / width - 1,
    };
    this.#set(length(tilt) < 0.12 ? ZERO : scaled(tilt, 1 / Math.max(length(tilt), 1)));
  }

  #set(tilt: Point): void {
    this.tilt = tilt;
    const knob = this.element.firstElementChild;
    if (knob instanceof HTMLElement) knob.style.translate = `${tilt.x * 65}% ${tilt.y * 65}%`;
  }
}
