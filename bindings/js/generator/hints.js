// What C's types and comments leave unsaid. A key is a member's name, or "struct.member".

/** Types that are finer than the C type. src/codecs.ts says what each means. */
export const types = {
  attitude: "attitude",
  alertness: "alertness",
  sense: "sense",
  blocks: "blocks",
  ray_budget: "budget",
  "set_ray_budget.rays": "budget",
  "solid_info.shape": "shape",
  "watch.sightlines": "sightline",
  "watch.common_sightlines": "sightline",
  "mark.detail": "u32",
  "mark.part": "one:draw_part",
  "mark.points": "floats",
  "event_def.type": "event_type",
  "scene_prop.type": "def_type",
  "classify_batch.attitudes": "attitude[]",
  "scene_def.world": "pointer",
  "scene_def.text": "pointer",
  "member.offset": "u32",
  "member.count": "u32",
  "field.names": "names",
  hash: "hash",
};

/** Members that have no comment of their own in C, since an editor shows each by itself. */
export const comments = {
  "forecast.observer": "The one who would see it.",
  "rule.from": "The states that it leads from.",
  "rule.priority": "Of the rules that hold, the highest is taken.",
  "rule.reason": "What its transitions give as their reason, if it was given one.",
  "rule.to": "The state that it leads to.",
  "rule.when": "Its condition.",
  "scene_info.link_count": "How many links the scene has.",
  "scene_kind.id": "Its id in the world.",
  "scene_kind.name": "Its name in the scene.",
  "scene_link.from": "Where it starts.",
  "scene_link.id": "Its id in the world.",
  "scene_link.name": "Its name in the scene.",
  "scene_link.to": "Where it ends.",
  "scene_link.two_way": "Whether it can also be crossed from `to`.",
  "scene_navmesh.id": "Its id in the world.",
  "scene_prop.name": "Its name in the scene.",
  "scene_solid.name": "Its name in the scene.",
};

/** The names of the enums of flags, which have none in C, by their first member. */
export const flagSets = {
  LURK_BLOCKS_NOTHING: "blocks",
  LURK_WATCH_HOSTILE: "watched_attitude",
  LURK_FIND_BODIES: "finds",
  LURK_SIGHTLINE_LEFT_EDGE: "sightline",
  LURK_DRAW_NAVMESH: "draw_part",
};

/** Arrays whose length is not in a member named after them. */
export const counts = {
  "path.links": "point_count",
  "navmesh_def.vertices": "vertex_count",
  "navmesh_def.indices": "index_count",
};

/** Members of defs that JavaScript has no use for, or works out from the arrays. */
export const hidden = new Set([
  "world_def.threads",
  "solid_def.triangle_count",
  "navmesh_def.polygon_count",
  "state_def.members",
  "state_def.member_count",
]);

/** What an id names. The rest can name several sorts of thing. */
export const brands = {
  ActorId: `actor actors target targets owner mount mounts maker victim attacker observer observers
    looker teller witness caller scout other scene_actor.id`,
  SolidId: "solid solids door scene_solid.id",
  SensorId: "sensor sensors",
  KindId: "kind base scene_kind.id",
  NavmeshId: "navmesh scene_navmesh.id",
  LinkId: "link links scene_link.id",
  ViewId: "view views",
  LampId: "lamp lamps",
  SmokeId: "smoke smokes",
  Id: "event.target why.observer",
};

/** Ids in results that are never none, and strings that can be null. */
export const neverNone = new Set([
  "event.actor",
  "listener.actor",
  "forecast.observer",
  "scene_kind.id",
  "scene_solid.id",
  "scene_link.id",
  "scene_navmesh.id",
]);
export const nullable = new Set(["mark.text", "rule.reason"]);

const words = (text) => new Set(text.split(/\s+/));

/** Types that the package uses inside, and gives another form in its API. */
export const internal = words(`status member_type member field event line moment poses_def
  pose_buffers_def intents_def scene_def scene_marking mark chart_def state_def fact_def machine_info gather_batch
  occlude_batch classify_batch`);

/** Defs that can be read back, and so have a Settings type beside their Options. */
export const readable = words(`world_def actor_def movement_def sight_def hearing_def touch_def
  health_def awareness_def vigilance_def search_def enemy_def attack_def angel_def view_def
  lamp_def smoke_def`);
