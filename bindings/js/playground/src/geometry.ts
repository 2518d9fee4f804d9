/** Points and directions on the ground plane. */
export interface Point {
  readonly x: number;
  readonly y: number;
}

export interface Box {
  readonly min: Point;
  readonly max: Point;
}

export const ZERO: Point = { x: 0, y: 0 };

export const minus = (a: Point, b: Point): Point => ({ x: a.x - b.x, y: a.y - b.y });
export const dot = (a: Point, b: Point): number => a.x * b.x + a.y * b.y;
export const length = (a: Point): number => Math.sqrt(dot(a, a));
export const distance = (a: Point, b: Point): number => length(minus(a, b));
export const angleOf = (a: Point): number => Math.atan2(a.y, a.x);
export const clamp = (value: number, min: number, max: number): number =>
  Math.min(Math.max(value, min), max);
export const along = (from: Point, way: Point, times: number): Point => ({
  x: from.x + way.x * times,
  y: from.y + way.y * times,
});
export const scaled = (a: Point, times: number): Point => along(ZERO, a, times);
export const unit = (a: Point): Point => scaled(a, 1 / (length(a) || 1));
export const midway = (a: Point, b: Point): Point => along(a, minus(b, a), 0.5);
export const nearestIn = ({ min, max }: Box, p: Point): Point => ({
  x: clamp(p.x, min.x, max.x),
  y: clamp(p.y, min.y, max.y),
});

/** Point number `index` of packed x, y and z. */
export const pointAt = (points: Float32Array, index: number): Point => ({
  x: points[3 * index] ?? 0,
  y: points[3 * index + 1] ?? 0,
});

/** How far `p` is from an outline of packed points. It is 0 inside one that is closed. */
export function gapToOutline(points: Float32Array, closed: boolean, p: Point): number {
  const count = points.length / 3;
  let least = Infinity;
  let inside = false;
  for (let i = 0; i < (closed ? count : count - 1); i++) {
    const a = pointAt(points, i);
    const b = pointAt(points, (i + 1) % count);
    const edge = minus(b, a);
    const share = clamp(dot(minus(p, a), edge) / (dot(edge, edge) || 1), 0, 1);
    least = Math.min(least, distance(p, along(a, edge, share)));
    if (a.y > p.y !== b.y > p.y && p.x < a.x + ((p.y - a.y) * edge.x) / edge.y) inside = !inside;
  }
  return closed && inside ? 0 : least;
}

/** The item with the least gap, if that is within `reach`. */
export function nearest<T>(
  items: Iterable<T>,
  gap: (item: T) => number,
  reach: number,
): T | undefined {
  let best: T | undefined;
  let least = reach;
  for (const item of items) {
    const own = gap(item);
    if (own <= least) [best, least] = [item, own];
  }
  return best;
}
