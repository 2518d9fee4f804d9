// The players' cameras, and whether they show an actor.

import type { ViewOptions, ViewSettings, Watch } from "../generated/types.js";
import type { ActorId, Vec3, Vec3Like, ViewId } from "../values.js";
import type { Walker } from "./navigation.js";
import { WorldSquads } from "./squads.js";

export class WorldViews extends WorldSquads {
  /** Adds a player's camera: a cone in 2D, and a frustum in 3D. */
  addView(options: ViewOptions): ViewId {
    return this.call("lurk_add_view", options);
  }

  /** Removes a view. */
  removeView(view: ViewId): void {
    this.call("lurk_remove_view", view);
  }

  /** A view's settings. */
  getView(view: ViewId): ViewSettings {
    return this.call("lurk_get_view", view);
  }

  /** Changes the options that are given, say to move a view. */
  setView(view: ViewId, options: ViewOptions): void {
    this.edit("view", "lurk_get_view", "lurk_set_view", view, options);
  }

  /** Lists the views that an actor owns, or with none, all of them. */
  getViews(owner?: ActorId): ViewId[] {
    return this.call("lurk_get_views", owner);
  }

  /** Whether any view shows any part of the actor's body now. */
  isWatched(actor: ActorId): boolean {
    return this.call("lurk_is_watched", actor);
  }

  /** Whether the actor would be watched if it stood at `position` and had this radius. */
  wouldBeWatched(actor: ActorId, position: Vec3Like, radius: number): boolean {
    return this.call("lurk_would_be_watched", actor, position, radius);
  }

  /** The same, as if each view had turned to it. */
  wouldBeExposed(actor: ActorId, position: Vec3Like, radius: number): boolean {
    return this.call("lurk_would_be_exposed", actor, position, radius);
  }

  /** Who watches the actor, and how it is peeking. */
  getWatch(actor: ActorId): Watch {
    return this.call("lurk_get_watch", actor);
  }

  /** The same, as if each view had turned to it. */
  getExposure(actor: ActorId): Watch {
    return this.call("lurk_get_exposure", actor);
  }

  /** A place to spawn at: one that the walker can reach, and where it would not be watched. */
  findUnwatchedPoint(
    walker: Walker,
    from: Vec3Like,
    minRange: number,
    maxRange: number,
    seed: number,
  ): Vec3 | undefined {
    return this.call("lurk_find_unwatched_point", walker, from, minRange, maxRange, seed);
  }
}
