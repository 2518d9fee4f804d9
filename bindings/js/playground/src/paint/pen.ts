import type { Point } from "../geometry.js";
import { Camera } from "./camera.js";
import { COLOURS, faded } from "./palette.js";

type Ink = string | CanvasGradient;

/** Draws on the canvas in the level's units. Widths of lines and sizes of text are in pixels. */
export class Pen {
  readonly camera = new Camera();
  readonly context: CanvasRenderingContext2D;
  /** The length that one pixel covers. */
  pixel = 1;
  #ratio = 1;

  constructor(readonly canvas: HTMLCanvasElement) {
    const context = canvas.getContext("2d", { alpha: false });
    if (!context) throw new Error("This browser cannot draw on a canvas.");
    this.context = context;
  }

  /** Matches the canvas to its size on the screen. */
  measure(): void {
    const { canvas, camera } = this;
    const { width, height } = canvas.getBoundingClientRect();
    if (width === camera.width && height === camera.height && this.#ratio === devicePixelRatio)
      return;
    camera.width = width;
    camera.height = height;
    this.#ratio = devicePixelRatio;
    canvas.width = Math.round(width * this.#ratio);
    canvas.height = Math.round(height * this.#ratio);
  }

  clear(): void {
    const { context, camera, canvas } = this;
    context.resetTransform();
    context.fillStyle = COLOURS.void;
    context.fillRect(0, 0, canvas.width, canvas.height);
    const origin = camera.toPixel({ x: 0, y: 0 });
    const scale = camera.scale * this.#ratio;
    context.setTransform(scale, 0, 0, scale, origin.x * this.#ratio, origin.y * this.#ratio);
    context.lineJoin = context.lineCap = "round";
    this.pixel = 1 / camera.scale;
  }

  fill(path: Path2D, ink: Ink): void {
    this.context.fillStyle = ink;
    this.context.fill(path);
  }

  stroke(path: Path2D, ink: Ink, width = 1, dash = 0): void {
    const { context, pixel } = this;
    context.strokeStyle = ink;
    context.lineWidth = width * pixel;
    context.setLineDash(dash ? [dash * pixel, 1.5 * dash * pixel] : []);
    context.stroke(path);
  }

  glow(at: Point, radius: number, colour: string, inner: number, outer = 0): CanvasGradient {
    const gradient = this.context.createRadialGradient(at.x, at.y, 0, at.x, at.y, radius);
    gradient.addColorStop(0, faded(colour, inner));
    gradient.addColorStop(1, faded(colour, outer));
    return gradient;
  }

  /** Text on a dark plate, `rise` pixels above a place. */
  label(text: string, at: Point, rise: number, colour: string): void {
    const { context } = this;
    const { x, y } = this.camera.toPixel(at);
    context.save();
    context.setTransform(this.#ratio, 0, 0, this.#ratio, 0, 0);
    context.font = "600 11px system-ui, sans-serif";
    context.textAlign = "center";
    context.textBaseline = "middle";
    const width = context.measureText(text).width + 10;
    const plate = new Path2D();
    plate.roundRect(x - width / 2, y - rise - 8, width, 16, 8);
    this.fill(plate, faded(COLOURS.void, 0.72));
    context.fillStyle = colour;
    context.fillText(text, x, y - rise + 0.5);
    context.restore();
  }
}

export function arc(at: Point, radius: number, from = 0, to = 2 * Math.PI): Path2D {
  const path = new Path2D();
  path.arc(at.x, at.y, radius, from, to);
  return path;
}

export function line(...points: Point[]): Path2D {
  const path = new Path2D();
  for (const { x, y } of points) path.lineTo(x, y);
  return path;
}

/** The path through packed x, y and z. */
export function outline(points: Float32Array, closed: boolean): Path2D {
  const path = new Path2D();
  for (let i = 0; i < points.length; i += 3) path.lineTo(points[i] ?? 0, points[i + 1] ?? 0);
  if (closed) path.closePath();
  return path;
}
