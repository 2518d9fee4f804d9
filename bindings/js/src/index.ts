/// <reference lib="esnext.disposable" preserve="true" />
export type { IntentArrays, PoseArrays } from "./bulk.js";
export { type ErrorStatus, LurkError } from "./errors.js";
export type {
  AwarenessEvent,
  BaseEvent,
  Events,
  LurkEvent,
  PerceptEvent,
  StateEvent,
  ToldEvent,
} from "./events.js";
export type * from "./generated/public.js";
export type { WasmSource } from "./load.js";
export { type CreateWorldOptions, type FieldInfo, Lurk, loadLurk } from "./lurk.js";
export type * from "./values.js";
export type { PatrolPointOptions } from "./world/movement.js";
export type { Walker } from "./world/navigation.js";
export type { LineLike, RayHit } from "./world/solids.js";
export { World } from "./world.js";
