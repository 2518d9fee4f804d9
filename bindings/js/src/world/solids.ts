// Solids, and the lines that they block.
import { readArray } from "../codecs.js";
import { checkList, refuse } from "../errors.js";
import type { Calls } from "../generated/calls.js";
import type {
  Blocks,
  FilterOptions,
  Hit,
  SolidInfo,
  SolidOptions,
  Triangle,
} from "../generated/types.js";
import type { QuatLike, SolidId, Vec3Like } from "../values.js";
import { WorldCore } from "./core.js";

/** A straight line between two points. */
export interface LineLike {
  from: Vec3Like;
  to: Vec3Like;
}

/** Where a ray first hits. */
export interface RayHit extends Hit {
  solid: SolidId;
}

export class WorldSolids extends WorldCore {
  /** Removes a solid. */
  removeSolid(solid: SolidId): void {
    this.call("lurk_remove_solid", solid);
  }

  /** Places a solid. With no rotation, it keeps the one that it has. */
  moveSolid(solid: SolidId, position: Vec3Like, rotation?: QuatLike): void {
    this.call("lurk_move_solid", solid, position, rotation ?? this.getSolid(solid).rotation);
  }

  /** A solid that is switched off blocks nothing: an open door. */
  enableSolid(solid: SolidId, enabled: boolean): void {
    this.call("lurk_enable_solid", solid, enabled);
  }

  /** Changes a solid's layers, and what it blocks. */
  setSolidBlocking(solid: SolidId, layers: number, blocks: readonly Blocks[]): void {
    this.call("lurk_set_solid_blocking", solid, layers, blocks);
  }

  /** A solid as it is now, with a box round it. */
  getSolid(solid: SolidId): SolidInfo {
    return this.call("lurk_get_solid", solid);
  }

  /** Lists every solid, enabled or not. */
  getSolids(): SolidId[] {
    return this.call("lurk_get_solids");
  }

  /** Lists the triangles of a 3D solid's surface, where it now stands. */
  getSolidSurface(solid: SolidId): Triangle[] {
    return this.call("lurk_get_solid_surface", solid);
  }

  /** Whether the line is clear. By default, of whatever blocks sight. Occluders are not asked. */
  testLine(from: Vec3Like, to: Vec3Like, filter?: FilterOptions): boolean {
    return this.call("lurk_test_line", from, to, filter);
  }

  /** The first solid on a line, or undefined if it is clear. */
  castRay(from: Vec3Like, to: Vec3Like, filter?: FilterOptions): RayHit | undefined {
    return this.castRays([{ from, to }], filter)[0];
  }

  /** Adds a wall, crate, door or terrain. It holds at once, for the next query or step. */
  addSolid(options: SolidOptions = {}): SolidId {
    return this.runtime.scoped(() => {
      const def = this.runtime.def("solid_def", options, this.pointer);
      const { indices = [], tiles, heights } = options;
      if (indices.length % 3) refuse("solid.indices", "three for each triangle", indices);
      const cells = def.get("columns") * def.get("rows");
      for (const [key, grid] of Object.entries({ tiles, heights })) {
        if (grid && grid.length !== cells) {
          refuse(`solid.${key}`, `of length ${cells}, which is columns times rows`, grid);
        }
      }
      return this.callWith("lurk_add_solid", def.set("$triangleCount", indices.length / 3));
    });
  }

  /** Whether each of many lines is clear. */
  testLines(lines: readonly LineLike[], filter?: FilterOptions): boolean[] {
    return this.#askOfLines("lurk_test_lines", "bool", lines, filter);
  }

  /** The first solid on each of many lines. */
  castRays(lines: readonly LineLike[], filter?: FilterOptions): (RayHit | undefined)[] {
    const hits = this.#askOfLines<Hit>("lurk_cast_rays", "hit", lines, filter);
    return hits.map((hit) => hit.solid && (hit as RayHit));
  }

  #askOfLines<T>(name: keyof Calls, type: string, lines: unknown, filter: unknown): T[] {
    const { length } = checkList(lines, "lines");
    return this.runtime.scoped(() => {
      const answers = this.runtime.struct(type, length);
      this.callWith(name, lines, filter, answers);
      return readArray(this.runtime, type, answers.pointer, length) as T[];
    });
  }
}
