import type { PointerTarget } from "./input/gestures.js";

/** What the stage is showing: a scene to play, or the stress test. */
export interface Mode extends PointerTarget {
  frame(seconds: number): void;
  /** Returns whether it used the key. */
  press(event: KeyboardEvent): boolean;
  dispose(): void;
}
