// What allies share: news, evidence, searches and turns to attack.
import type {
  CallOptions,
  EvidenceOptions,
  Finding,
  Search,
  SearchCell,
  SearchOptions,
  TrailOptions,
  Turn,
  VigilanceOptions,
} from "../generated/types.js";
import type { ActorId, EvidenceId, Vec3 } from "../values.js";
import { WorldStealth } from "./stealth.js";

export class WorldSquads extends WorldStealth {
  /** Passes on what the caller believes to its allies, by shout or radio, in the next step. */
  makeCall(options: CallOptions): void {
    this.call("lurk_make_call", options);
  }

  /** Makes an actor find bodies, open doors and traces. Null takes it away. */
  setVigilance(actor: ActorId, options: VigilanceOptions | null = {}): void {
    this.editActorSettings(actor, "vigilance", "lurk_set_vigilance", options);
  }

  /** Takes a place among those who respond to news of a target, unless `most` allies have one. */
  respond(actor: ActorId, target: ActorId | undefined, most: number): boolean {
    return this.call("lurk_respond", actor, target, most);
  }

  /** Gives up the actor's place among those who respond. */
  endResponse(actor: ActorId): void {
    this.call("lurk_end_response", actor);
  }

  /** Adds a trace, or a door that is to be kept shut. A body needs none. */
  addEvidence(options: EvidenceOptions): EvidenceId {
    return this.call("lurk_add_evidence", options);
  }

  /** Removes a piece of evidence. */
  removeEvidence(evidence: EvidenceId): void {
    this.call("lurk_remove_evidence", evidence);
  }

  /** Has the actor's team take a piece, or a dead actor, as found already. */
  dismissEvidence(actor: ActorId, evidence: EvidenceId | ActorId): void {
    this.call("lurk_dismiss_evidence", actor, evidence);
  }

  /** The latest piece that an actor found. */
  getFinding(actor: ActorId): Finding {
    return this.call("lurk_get_finding", actor);
  }

  /** Joins the team's search for the trail's target, or starts one, and leaves any other. */
  joinSearch(actor: ActorId, trail: TrailOptions, options?: SearchOptions): void {
    this.call("lurk_join_search", actor, trail, options);
  }

  /** Does nothing if the actor is not searching. */
  leaveSearch(actor: ActorId): void {
    this.call("lurk_leave_search", actor);
  }

  /** Claims a likely place that the actor can reach, near it and far from the others' claims. */
  claimSearchPlace(actor: ActorId): Vec3 | undefined {
    return this.call("lurk_claim_search_place", actor);
  }

  /** The actor's search. Its `searcherCount` is 0 if it is not searching. */
  getSearch(actor: ActorId): Search {
    return this.call("lurk_get_search", actor);
  }

  /** Lists the cells of the actor's search where the target could be. */
  getSearchCells(actor: ActorId): SearchCell[] {
    return this.call("lurk_get_search_cells", actor);
  }

  /** Takes one of `most` turns at the target and gives true, or else joins the line for one. */
  takeTurn(actor: ActorId, target: ActorId, most: number): boolean {
    return this.call("lurk_take_turn", actor, target, most);
  }

  /** Gives up the actor's turn, or its place in line. */
  endTurn(actor: ActorId): void {
    this.call("lurk_end_turn", actor);
  }

  /** The turn that an actor holds or awaits. */
  getTurn(actor: ActorId): Turn {
    return this.call("lurk_get_turn", actor);
  }

  /** How many hold a turn at the target, and how many wait for one. */
  countTurns(target: ActorId): { holding: number; waiting: number } {
    return this.call("lurk_count_turns", target);
  }
}
