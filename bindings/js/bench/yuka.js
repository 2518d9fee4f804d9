// The visible pairs of a crowd, by Yuka's Vision. The level's y is Yuka's z.
//
// Yuka's own spatial index tests every cell in each query, and a Vision tests every obstacle that it
// has. So plain grids find the neighbours here, and each Vision gets only the boxes in front of it.
import { AABB, GameEntity, Ray, Vector3, Vision } from "yuka";

const CELL = 8;
const localRay = new Ray();

// An AABB in its own frame. Yuka's OBB would invert a matrix for each ray.
class Obstacle {
  constructor({ x, y, halfWidth, halfDepth, rotation: { z, w } }) {
    this.x = x;
    this.z = y;
    this.cos = w * w - z * z;
    this.sin = 2 * w * z;
    this.halfWidth = halfWidth;
    this.halfDepth = halfDepth;
    this.radius = Math.hypot(halfWidth, halfDepth);
    this.box = new AABB(
      new Vector3(-halfWidth, -1, -halfDepth),
      new Vector3(halfWidth, 1, halfDepth),
    );
  }

  distanceTo(x, z) {
    const along = this.cos * (x - this.x) + this.sin * (z - this.z);
    const across = this.cos * (z - this.z) - this.sin * (x - this.x);
    const [a, b] = [Math.abs(along) - this.halfWidth, Math.abs(across) - this.halfDepth];
    return Math.hypot(Math.max(a, 0), Math.max(b, 0));
  }

  lineOfSightTest({ origin, direction }, hit) {
    const { cos, sin } = this;
    const x = origin.x - this.x;
    const z = origin.z - this.z;
    if (Math.abs(x * direction.z - z * direction.x) > this.radius) return null;
    localRay.origin.set(cos * x + sin * z, 0, cos * z - sin * x);
    localRay.direction.set(
      cos * direction.x + sin * direction.z,
      0,
      cos * direction.z - sin * direction.x,
    );
    if (!localRay.intersectAABB(this.box, hit)) return null;
    return hit.set(this.x + cos * hit.x - sin * hit.z, 0, this.z + sin * hit.x + cos * hit.z);
  }
}

// Yuka's own entity would work out its world matrix to answer these.
class Watcher extends GameEntity {
  constructor(index, range, fov) {
    super();
    this.index = index;
    this.facing = new Vector3();
    this.vision = new Vision(this);
    this.vision.range = range;
    this.vision.fieldOfView = (fov * Math.PI) / 180;
  }

  getWorldPosition(result) {
    return result.copy(this.position);
  }

  getWorldDirection(result) {
    return result.copy(this.facing);
  }
}

// For each cell, the obstacles within range of any part of it, the nearest first.
function bakeCells(obstacles, columns, range) {
  return Array.from({ length: columns * columns }, (_, cell) => {
    const x = ((cell % columns) + 0.5) * CELL;
    const z = (Math.floor(cell / columns) + 0.5) * CELL;
    const reach = range + CELL * Math.SQRT1_2;
    return obstacles
      .filter((it) => Math.abs(it.x - x) < reach + it.radius && it.distanceTo(x, z) <= reach)
      .sort((a, b) => a.distanceTo(x, z) - b.distanceTo(x, z));
  });
}

export function createYukaCrowd({ side, count, range, fov, boxes }) {
  const columns = Math.ceil(side / CELL);
  const nearBoxes = bakeCells(
    boxes.map((box) => new Obstacle(box)),
    columns,
    range,
  );
  const watchers = Array.from({ length: count }, (_, i) => new Watcher(i, range, fov));
  const firsts = new Int32Array(columns * columns);
  const nexts = new Int32Array(count);
  const cos = Math.cos((fov * Math.PI) / 360);
  const sin = Math.sin((fov * Math.PI) / 360);
  const pairs = [];
  let used = 0;
  const line = (at) => Math.min(Math.max(Math.floor(at / CELL), 0), columns - 1);
  const cellOf = ({ x, z }) => line(z) * columns + line(x);

  // Whether a circle may touch a cone of at most 180 degrees.
  function mayReach({ position, facing }, atX, atZ, radius) {
    const x = atX - position.x;
    const z = atZ - position.z;
    if (x * x + z * z > (range + radius) * (range + radius)) return false;
    return (
      Math.abs(x * facing.z - z * facing.x) * cos - (x * facing.x + z * facing.z) * sin <= radius
    );
  }

  function look(watcher) {
    const { position, vision } = watcher;
    vision.obstacles = nearBoxes[cellOf(position)].filter((it) =>
      mayReach(watcher, it.x, it.z, it.radius),
    );
    const left = line(position.x - range);
    const right = line(position.x + range);
    for (let row = line(position.z - range); row <= line(position.z + range); row++) {
      for (let cell = row * columns + left; cell <= row * columns + right; cell++) {
        for (let i = firsts[cell]; i >= 0; i = nexts[i]) {
          const at = watchers[i].position;
          if (i === watcher.index || !mayReach(watcher, at.x, at.z, 0) || !vision.visible(at))
            continue;
          pairs[used++] = watcher.index;
          pairs[used++] = i;
        }
      }
    }
  }

  function tick({ positions, facings }) {
    firsts.fill(-1);
    for (const { index, position, facing } of watchers) {
      position.set(positions[3 * index], 0, positions[3 * index + 1]);
      facing.set(facings[3 * index], 0, facings[3 * index + 1]);
      const cell = cellOf(position);
      nexts[index] = firsts[cell];
      firsts[cell] = index;
    }
    used = 0;
    // Cell by cell, so that neighbours find each other in the processor's cache.
    for (const first of firsts) for (let i = first; i >= 0; i = nexts[i]) look(watchers[i]);
  }

  return { tick, getPairs: () => pairs.slice(0, used) };
}
