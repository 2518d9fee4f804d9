// Navmeshes, links, and questions about where a body can walk.
import { refuse } from "../errors.js";
import type {
  BakeOptions,
  LinkOptions,
  NavmeshInfo,
  NavmeshOptions,
  Path,
} from "../generated/types.js";
import type { ActorId, BarrierId, Bytes, LinkId, NavmeshId, Vec3, Vec3Like } from "../values.js";
import { WorldPerception } from "./perception.js";

/** An actor, with its navmesh, doors and barriers, or a navmesh for a body that opens nothing. */
export type Walker = ActorId | NavmeshId;

export class WorldNavigation extends WorldPerception {
  /** Makes a navmesh of a box in a 2D world. It mends itself as solids come, go and move. */
  bakeNavmesh(options: BakeOptions): NavmeshId {
    return this.call("lurk_bake_navmesh", options);
  }

  /** Actors that were using it choose again. */
  removeNavmesh(navmesh: NavmeshId): void {
    this.call("lurk_remove_navmesh", navmesh);
  }

  /** A navmesh's size and counts, as solids now cut it. */
  getNavmesh(navmesh: NavmeshId): NavmeshInfo {
    return this.call("lurk_get_navmesh", navmesh);
  }

  /** The navmesh as its fixed solids leave it. */
  saveNavmesh(navmesh: NavmeshId): Bytes {
    return this.callWith("lurk_save_navmesh", navmesh);
  }

  /** Adds a saved navmesh, such as one that the `lurk` program baked for a 3D level. */
  loadNavmesh(bytes: Uint8Array | ArrayBuffer): NavmeshId {
    return this.callWith("lurk_load_navmesh", bytes);
  }

  /** Adds a way that is no walk: a ladder, a jump, a teleporter. */
  addLink(options: LinkOptions): LinkId {
    return this.call("lurk_add_link", options);
  }

  /** Removes a link. */
  removeLink(link: LinkId): void {
    this.call("lurk_remove_link", link);
  }

  /** The cheapest way, or very nearly, found at once. Its `outcome` says whether it gets there. */
  findPath(walker: Walker, from: Vec3Like, to: Vec3Like): Path {
    return this.call("lurk_find_path", walker, from, to);
  }

  /** The nearest place where the walker could stand, whether or not it can get there. */
  findWalkable(walker: Walker, place: Vec3Like): Vec3 | undefined {
    return this.call("lurk_find_walkable", walker, place);
  }

  /** Whether the walker can go straight from one point to the other, and how far it gets. */
  canWalk(walker: Walker, from: Vec3Like, to: Vec3Like): { clear: boolean; end: Vec3 } {
    return this.call("lurk_can_walk", walker, from, to);
  }

  /** A point within `range` that the walker can reach. The same seed gives the same point. */
  findRandomPoint(walker: Walker, from: Vec3Like, range: number, seed: number): Vec3 | undefined {
    return this.call("lurk_find_random_point", walker, from, range, seed);
  }

  /** Adds a line that this actor's paths do not cross, and that means nothing to anyone else. */
  addBarrier(actor: ActorId, from: Vec3Like, to: Vec3Like): BarrierId {
    return this.call("lurk_add_barrier", actor, from, to);
  }

  /** Removes a barrier. */
  removeBarrier(barrier: BarrierId): void {
    this.call("lurk_remove_barrier", barrier);
  }

  /** Makes a navmesh of the game's own polygons: triangles, unless there are `cornerCounts`. */
  addNavmesh(options: NavmeshOptions = {}): NavmeshId {
    return this.runtime.scoped(() => {
      const def = this.runtime.def("navmesh_def", options, this.pointer);
      const { indices = [], cornerCounts, costs } = options;
      const polygons = cornerCounts?.length ?? indices.length / 3;
      if (polygons % 1) refuse("navmesh.indices", "three for each triangle", indices);
      if (costs && costs.length !== polygons) {
        refuse("navmesh.costs", `of length ${polygons}, one for each polygon`, costs);
      }
      return this.callWith("lurk_add_navmesh", def.set("$polygonCount", polygons));
    });
  }
}
