/// <reference lib="esnext.disposable" preserve="true" />
export type { IntentArrays, PoseArrays } from "./bulk.js";
export { Chart, type FactOptions, type RuleOptions } from "./chart.js";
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
export {
  type CreateWorldOptions,
  type FieldInfo,
  type LoadSceneOptions,
  Lurk,
  loadLurk,
} from "./lurk.js";
export type { Brain, LoneMachine, Machine } from "./machine.js";
export type { BaseMark, Mark } from "./marks.js";
export {
  defineState,
  type FactMoment,
  type MaybeWorld,
  type Moment,
  type State,
} from "./moment.js";
export { Scene, type SceneSource } from "./scene.js";
export type { Data, DataShape } from "./state-data.js";
export type * from "./values.js";
export type { ActorSettingsTopic } from "./world/actors.js";
export type { Batch, ClassifyBatch, GatherBatch, OccludeBatch } from "./world/hooks.js";
export type { SettingsTopic, StockKind } from "./world/kinds.js";
export type { PatrolPointOptions } from "./world/movement.js";
export type { Walker } from "./world/navigation.js";
export type { LineLike, RayHit } from "./world/solids.js";
export { World } from "./world.js";
