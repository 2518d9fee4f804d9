import { distance, midway, minus, type Point } from "../geometry.js";
import type { Camera } from "../paint/camera.js";

const SLACK = 5; // Pixels that a tap may wander.

/** Something that is being dragged. Its points are places in the level. */
export interface Drag {
  move(to: Point): void;
  drop(at: Point): void;
  cancel(): void;
}

export interface PointerTarget {
  /** A drag has begun. With no answer, it pans. */
  grab?(at: Point): Drag | undefined;
  tap(at: Point, isMouse: boolean): void;
  /** The pixel under the mouse, or none once it has left. */
  hover?(pixel: Point | undefined): void;
}

/** Turns mouse and touch on the canvas into taps, drags, pans and zooms. */
export function watchGestures(
  canvas: HTMLCanvasElement,
  camera: Camera,
  target: () => PointerTarget | undefined,
): void {
  const pointers = new Map<number, Point>();
  let tapStart: Point | undefined;
  let drag: Drag | undefined;
  const pixelOf = (event: MouseEvent): Point => ({ x: event.offsetX, y: event.offsetY });
  const cancel = (): void => {
    drag?.cancel();
    drag = tapStart = undefined;
  };

  canvas.addEventListener("pointerdown", (event) => {
    if (event.button !== 0) return;
    canvas.setPointerCapture(event.pointerId);
    pointers.set(event.pointerId, pixelOf(event));
    cancel();
    if (pointers.size === 1) tapStart = pixelOf(event);
  });
  canvas.addEventListener("pointermove", (event) => {
    const now = pixelOf(event);
    if (event.pointerType === "mouse") target()?.hover?.(now);
    const before = pointers.get(event.pointerId);
    if (!before || (tapStart && distance(tapStart, now) < SLACK)) return;
    if (tapStart) drag = target()?.grab?.(camera.toPlace(tapStart));
    tapStart = undefined;
    pointers.set(event.pointerId, now);
    const other = [...pointers].find(([id]) => id !== event.pointerId)?.[1];
    if (other) {
      camera.pan(minus(midway(now, other), midway(before, other)));
      camera.zoom((distance(now, other) || 1) / (distance(before, other) || 1), midway(now, other));
    } else if (drag) drag.move(camera.toPlace(now));
    else camera.pan(minus(now, before));
  });
  canvas.addEventListener("pointerup", (event) => {
    if (!pointers.delete(event.pointerId)) return;
    const at = camera.toPlace(pixelOf(event));
    if (tapStart) target()?.tap(at, event.pointerType === "mouse");
    drag?.drop(at);
    drag = tapStart = undefined;
  });
  canvas.addEventListener("pointercancel", (event) => {
    pointers.delete(event.pointerId);
    cancel();
  });
  canvas.addEventListener("pointerleave", () => target()?.hover?.(undefined));
  canvas.addEventListener(
    "wheel",
    (event) => {
      event.preventDefault();
      const pixels = event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : 30);
      camera.zoom(Math.exp(-pixels / 500), pixelOf(event));
    },
    { passive: false },
  );
}
