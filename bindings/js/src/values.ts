// The small values that every part of the API shares.

declare const brand: unique symbol;

/** Names something within its world. Once that is removed, the id is stale and an error to use. */
export type Id<Sort extends string = string> = number & { readonly [brand]: Sort };
export type ActorId = Id<"actor">;
export type SolidId = Id<"solid">;
export type SensorId = Id<"sensor">;
export type KindId = Id<"kind">;
export type NavmeshId = Id<"navmesh">;
export type LinkId = Id<"link">;
export type BarrierId = Id<"barrier">;
export type ViewId = Id<"view">;
export type LampId = Id<"lamp">;
export type SmokeId = Id<"smoke">;
export type EvidenceId = Id<"evidence">;
export type HookId = Id<"hook">;

/** A point or a direction. A 2D world ignores z. */
export interface Vec3 {
  x: number;
  y: number;
  z: number;
}

/** `{x, y, z?}` or `[x, y, z?]`. The vectors of most engines will do as they are. */
export type Vec3Like = Readonly<{ x: number; y: number; z?: number }> | ArrayLike<number>;

/** An array of vectors, or a typed array with x, y and z for each. */
export type Vec3List = readonly Vec3Like[] | Float32Array | Float64Array;

/** A rotation, as a quaternion of any length but zero. */
export interface Quat extends Vec3 {
  w: number;
}

/** `{x, y, z, w}` or `[x, y, z, w]`. */
export type QuatLike = Readonly<Quat> | ArrayLike<number>;

/** A Uint8Array that Blob and fetch accept. Unlike `Uint8Array<ArrayBuffer>`, it suits TypeScript 5.2. */
export type Bytes = ReturnType<Uint8Array["slice"]>;
