// The marks of a debug picture.
import { codecOf } from "./codecs.js";
import type {
  AwarenessLevel,
  Blocks,
  DrawPart,
  Ground,
  Outcome,
  Mark as RawMark,
  Sense,
  Verdict,
} from "./generated/types.js";
import type { Memory } from "./memory.js";

/** What every mark has. */
export interface BaseMark<Part, Detail> extends Omit<RawMark, "part" | "detail"> {
  /** The part of the picture that it belongs to. */
  part: Part;
  /** What its part says that it is: see `Mark`. */
  detail: Detail;
}

type DetailedMark =
  | BaseMark<"navmesh", Ground>
  | BaseMark<"solids", Blocks[]>
  | BaseMark<"rays", Verdict>
  | BaseMark<"paths", Outcome>
  | BaseMark<"noises" | "percepts", Sense>
  | BaseMark<"awareness", AwarenessLevel>
  | BaseMark<"cones" | "evidence" | "turns", boolean>
  | BaseMark<"actors" | "searches", number>;

/**
 * One line, polygon or label of a picture. Its `part` tells what its `detail` is.
 * - "navmesh": the ground. "rays": the verdict. "awareness": the level.
 * - "solids": what it blocks, which is nothing while it is off.
 * - "paths": the outcome, which is "none" for a barrier.
 * - "percepts": the sense. "noises": "hearing" for a noise, and "news" for a shout.
 * - "cones": whether it sees a hostile. "evidence": whether it has been found. "turns": whether the
 *   turn is held.
 * - "actors" and "searches": the team.
 */
export type Mark = DetailedMark | BaseMark<Exclude<DrawPart, DetailedMark["part"]>, undefined>;

const DETAILS: Partial<Record<DrawPart, string>> = {
  navmesh: "ground",
  solids: "blocks",
  rays: "verdict",
  paths: "outcome",
  noises: "sense",
  percepts: "sense",
  awareness: "awareness_level",
  cones: "bool32",
  evidence: "bool32",
  turns: "bool32",
  actors: "u32",
  searches: "u32",
} satisfies Record<DetailedMark["part"], string>;

/** @internal Gives C's `detail` the type that the mark's part calls for. */
export function narrowMark(mark: RawMark, memory: Memory): Mark {
  const type = DETAILS[mark.part];
  return { ...mark, detail: type && codecOf(type).decode?.(mark.detail, memory) } as Mark;
}
