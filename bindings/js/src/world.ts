// The world. Its methods are in world/, one topic to a class, each of which extends the one before.
import { WorldKinds } from "./world/kinds.js";

/**
 * Everything that Lurk knows about one level. Add solids and actors, and then each tick write
 * poses, call `step` and read its events. Lengths are in the game's own units, time in seconds and
 * angles in degrees.
 */
export class World extends WorldKinds {}
