// Records of the whole world: snapshots, its hash, and debug pictures.
import { readArray } from "../codecs.js";
import { checkKeys } from "../errors.js";
import type { DrawOptions, Mismatch, Mark as RawMark } from "../generated/types.js";
import { type Mark, narrowMark } from "../marks.js";
import type { Bytes } from "../values.js";
import { WorldViews } from "./views.js";

const MARKS_A_PAGE = 256;

export class WorldRecords extends WorldViews {
  /** Says that the level is complete. Snapshots hold only what later happens to it. */
  sealLevel(): void {
    this.call("lurk_seal_level");
  }

  /** Saves all that changes. The note is the game's own, and `lurk.findSnapshotNote` reads it. */
  saveSnapshot(note: Uint8Array = new Uint8Array()): Bytes {
    return this.callWith("lurk_save_snapshot", note);
  }

  /** Lists what did not match in the latest restore, whether or not `strict` then refused it. */
  getMismatches(): Mismatch[] {
    return this.call("lurk_get_mismatches");
  }

  /** 16 hex digits for all that a snapshot would hold. It compares only within one release. */
  getHash(): string {
    return this.call("lurk_get_hash");
  }

  /**
   * Puts the world as it was, and lists what did not match. Set up the level and kinds first. With
   * `strict`, any mismatch is an error. Ids that were issued since the snapshot are void.
   */
  restoreSnapshot(
    bytes: Uint8Array | ArrayBuffer,
    options: { strict?: boolean | undefined } = {},
  ): Mismatch[] {
    checkKeys(options, ["strict"], "restoreSnapshot");
    this.checkOwnership("restore");
    this.rewind(() => this.callWith("lurk_restore_snapshot", bytes, options.strict ?? false));
    return this.getMismatches();
  }

  /** Lines, polygons and labels that show the world as it is now. Later ones go on top. */
  draw(options?: DrawOptions): Mark[] {
    return this.runtime.scoped(() => {
      this.call("lurk_draw", options);
      const page = this.runtime.struct("mark", MARKS_A_PAGE);
      const marks: Mark[] = [];
      for (;;) {
        const count = this.callWith<number>("lurk_get_marks", marks.length, page, MARKS_A_PAGE);
        if (count === 0) return marks;
        for (const mark of readArray(this.runtime, "mark", page.pointer, count) as RawMark[])
          marks.push(narrowMark(mark, this.runtime));
      }
    });
  }
}
