// Movers: their settings, orders, courses and patrols.
//
// Footings and courses refer to navmeshes. If the ground is not as it was, they are dropped and the
// orders are planned again.
#include "snapshot/snapshot.h"

// What an lk_mover holds in some other form, or not at all.
typedef struct footing_row {
  uint32_t actor, waypoint_count;
  lk_address address;
  bool is_placed;  // It has a `left_at`.
  bool has_chosen; // Its navmesh, among those that there are.
  bool holds;      // Its footing, or its lack of one, is up to date.
  bool is_busy, is_restless, is_gesturing;
} footing_row;

#define OWN(member, type) LK_MEMBER(lk_mover, member, type)

// In the order of the struct, so that they are copied in long runs.
static const lurk_member mover_members[] = {
    OWN(velocity, FLOAT),
    OWN(steers, BOOL),
    OWN(host_moves, BOOL),
    OWN(has_stopped, BOOL),
    OWN(steering.ahead, DOUBLE),
    OWN(steering.bearing, DOUBLE),
    OWN(steering.standing, FLOAT),
    OWN(steering.is_active, BOOL),
    OWN(steering.is_giving_way, BOOL),
    OWN(steering.is_held, BOOL),
    OWN(steering.is_waiting, BOOL),
    OWN(steering.has_met_wall, BOOL),
    OWN(steering.sees_settlers, BOOL),
    OWN(steering.until_look, FLOAT),
    OWN(steering.look_span, FLOAT),
    OWN(steering.until_plan, FLOAT),
    OWN(steering.squeeze, FLOAT),
    OWN(steering.patience, FLOAT),
    OWN(steering.place, DOUBLE),
    OWN(steering.velocity, DOUBLE),
    OWN(steering.swerve, DOUBLE),
    OWN(place, DOUBLE),
    OWN(left_at, FLOAT),
    OWN(facing, FLOAT),
    OWN(spot.at, DOUBLE),
    OWN(mesh, INT32),
    OWN(radius, FLOAT),
    OWN(speed, FLOAT),
    OWN(turn_rate, FLOAT),
    OWN(opens, INT32),
    OWN(is_displaced, BOOL),
    OWN(order.goal, DOUBLE),
    OWN(order.distance, FLOAT),
    OWN(order.is_given, BOOL),
    OWN(order.is_fulfilled, BOOL),
    OWN(order.is_new, BOOL),
    OWN(order.is_blocked, BOOL),
    OWN(order.blocked_at, DOUBLE),
    OWN(order.least, DOUBLE),
    OWN(order.stalled, DOUBLE),
    OWN(order.last, DOUBLE),
    OWN(course.next, INT32),
    OWN(course.outcome, INT32),
    OWN(course.goal, DOUBLE),
    OWN(course.gap, DOUBLE),
    OWN(course.drift, DOUBLE),
    OWN(course.left, DOUBLE),
    OWN(course.rest, DOUBLE),
    OWN(course.box, FLOAT),
    OWN(course.is_astray, BOOL),
    OWN(course.is_outdated, BOOL),
    OWN(transit.link, INT64),
    OWN(transit.to, DOUBLE),
    OWN(transit.waits, BOOL),
    OWN(manner.pace, FLOAT),
    OWN(manner.limit, FLOAT),
    OWN(manner.is_limited, BOOL),
    OWN(manner.is_looking, BOOL),
    OWN(manner.is_tilted, BOOL),
    OWN(manner.is_levelling, BOOL),
    OWN(manner.look, FLOAT),
    OWN(manner.shove, DOUBLE),
    OWN(manner.shove_seconds, DOUBLE),
    OWN(stopped_for, DOUBLE),
    OWN(named_mesh, INT32),
    OWN(patrol_count, INT32),
};

static const lurk_member cruise_members[] = {
    LK_MEMBER(lk_cruise, place, DOUBLE),   LK_MEMBER(lk_cruise, velocity, DOUBLE),
    LK_MEMBER(lk_cruise, seconds, DOUBLE), LK_MEMBER(lk_cruise, span, FLOAT),
    LK_MEMBER(lk_cruise, unheeded, FLOAT), LK_MEMBER(lk_cruise, until_look, FLOAT),
    LK_MEMBER(lk_cruise, facing, FLOAT),   LK_MEMBER(lk_cruise, minds_facing, BOOL),
    LK_MEMBER(lk_cruise, is_begun, BOOL),  LK_MEMBER(lk_cruise, has_moved, BOOL)};
static const lurk_member footing_members[] = {
    LK_MEMBER(footing_row, actor, INT32),      LK_MEMBER(footing_row, waypoint_count, INT32),
    LK_MEMBER(footing_row, address, INT32),    LK_MEMBER(footing_row, is_placed, BOOL),
    LK_MEMBER(footing_row, has_chosen, BOOL),  LK_MEMBER(footing_row, holds, BOOL),
    LK_MEMBER(footing_row, is_busy, BOOL),     LK_MEMBER(footing_row, is_restless, BOOL),
    LK_MEMBER(footing_row, is_gesturing, BOOL)};
static const lurk_member waypoint_members[] = {LK_MEMBER(lk_waypoint, at, DOUBLE),
                                               LK_MEMBER(lk_waypoint, along, FLOAT),
                                               LK_MEMBER(lk_waypoint, link, INT32)};
static const lurk_member patrol_members[] = {LK_MEMBER(lurk_patrol_point, position, FLOAT),
                                             LK_MEMBER(lurk_patrol_point, look, FLOAT),
                                             LK_MEMBER(lurk_patrol_point, wait, FLOAT)};

// Large enough for any length, speed or time that play comes to, and small enough to multiply.
#define HUGE_NUMBER 0x1p60F

// A few members mean "none" by infinity, and the game's velocity need only be finite.
static float mover_limit_at(uint32_t offset) {
  switch (offset) {
  case offsetof(lk_mover, order.least):
  case offsetof(lk_mover, order.last):
  case offsetof(lk_mover, course.gap):
  case offsetof(lk_mover, course.box):
  case offsetof(lk_mover, manner.limit): return INFINITY;
  case offsetof(lk_mover, velocity): return FLT_MAX;
  case offsetof(lk_mover, place):
  case offsetof(lk_mover, spot.at):
  case offsetof(lk_mover, order.goal):
  case offsetof(lk_mover, course.goal):
  case offsetof(lk_mover, transit.to):
  case offsetof(lk_mover, manner.shove): return (float)LK_FARTHEST;
  case offsetof(lk_mover, facing):
  case offsetof(lk_mover, manner.look):
  case offsetof(lk_mover, turn_rate): return (float)LURK_MAX_COORDINATE;
  default: return HUGE_NUMBER;
  }
}

static float cruise_limit_at(uint32_t offset) {
  return offset == offsetof(lk_cruise, place) ? (float)LK_FARTHEST : HUGE_NUMBER;
}

static float waypoint_limit_at(uint32_t offset) {
  return offset == offsetof(lk_waypoint, at) ? (float)LK_FARTHEST : HUGE_NUMBER;
}

static float patrol_limit_at(uint32_t offset) {
  return offset == offsetof(lurk_patrol_point, wait) ? FLT_MAX : (float)LURK_MAX_COORDINATE;
}

static const lk_layout movers = LK_LIMITED_ROWS("movers", mover_members, mover_limit_at);
static const lk_layout cruises = LK_LIMITED_ROWS("cruises", cruise_members, cruise_limit_at);
static const lk_layout footings = LK_ROWS("footings", footing_members);
static const lk_layout waypoints =
    LK_LIMITED_ROWS("waypoints", waypoint_members, waypoint_limit_at);
static const lk_layout patrols = LK_LIMITED_ROWS("patrol points", patrol_members, patrol_limit_at);

typedef void mover_fn(lk_saver *saver, const lk_navigation *nav, uint32_t actor);

static bool has_footing(const lk_navigation *nav, const lk_mover *mover) {
  if (mover->mesh == LK_NO) return false;
  const lk_navmesh *mesh = nav->meshes.at[mover->mesh];
  if (mover->spot.cell == LK_NO) return mover->made == mesh->version && !lk_is_stale(mesh);
  const lk_cell *cell = &mesh->cells.at[mover->spot.cell];
  return mover->made == cell->made && !mesh->plots.at[cell->plot].is_stale;
}

// Of a mover that may be null.
static void prefetch_cell(const lk_navigation *nav, const lk_mover *mover) {
  if (mover && mover->mesh != LK_NO && mover->spot.cell != LK_NO)
    lk_prefetch(&nav->meshes.at[mover->mesh]->cells.at[mover->spot.cell]);
}

static void prefetch_patrol(const lk_mover *mover) {
  if (mover && mover->patrol_count > 0)
    lk_prefetch_span(mover->patrol, 0, mover->patrol_count * sizeof *mover->patrol);
}

static void prefetch_mover(const lk_navigation *nav, uint32_t actor) {
  if (actor < nav->movers.capacity) lk_prefetch_span(&nav->movers.at[actor], 0, sizeof(lk_mover));
}

static void put_mover(lk_saver *saver, const lk_navigation *nav, uint32_t actor) {
  lk_put_row(saver, &nav->movers.at[actor]);
}

static void put_cruise(lk_saver *saver, const lk_navigation *nav, uint32_t actor) {
  lk_put_row(saver, &nav->cruises.at[actor]);
}

static void put_footing(lk_saver *saver, const lk_navigation *nav, uint32_t actor) {
  const lk_mover *mover = &nav->movers.at[actor];
  prefetch_mover(nav, actor + 2 * LK_LOOK_AHEAD);
  prefetch_cell(nav, lk_mover_of(nav, actor + LK_LOOK_AHEAD));
  footing_row row = {actor,
                     mover->course.waypoints.count,
                     {LK_NO, 0},
                     !isnan(mover->left_at.x),
                     mover->roster == nav->roster,
                     has_footing(nav, mover),
                     lk_bit(&nav->busy, actor),
                     lk_bit(&nav->restless, actor),
                     actor / 32 < nav->gesturing.count && lk_bit(&nav->gesturing, actor)};
  if (row.holds) row.address = lk_address_of(nav->meshes.at[mover->mesh], mover->spot.cell);
  lk_put_row(saver, &row);
}

static void put_waypoints(lk_saver *saver, const lk_navigation *nav, uint32_t actor) {
  const lk_course *course = &nav->movers.at[actor].course;
  const lk_mover *later = lk_mover_of(nav, actor + LK_LOOK_AHEAD);
  if (later && later->course.waypoints.count > 0)
    lk_prefetch_span(lk_waypoints_of(nav, &later->course), 0,
                     later->course.waypoints.count * sizeof(lk_waypoint));
  lk_put_rows(saver, lk_waypoints_of(nav, course), sizeof(lk_waypoint), course->waypoints.count);
}

static void put_patrol(lk_saver *saver, const lk_navigation *nav, uint32_t actor) {
  const lk_mover *mover = &nav->movers.at[actor];
  prefetch_patrol(lk_mover_of(nav, actor + LK_LOOK_AHEAD));
  lk_put_rows(saver, mover->patrol, sizeof *mover->patrol, mover->patrol_count);
}

static void put_each(lk_saver *saver, const lk_navigation *nav, const lk_layout *layout,
                     mover_fn *put) {
  lk_begin_table(saver, layout);
  for (uint32_t i = 0; i < nav->movers.count; i++)
    if (lk_mover_of(nav, i)) put(saver, nav, i);
}

void lk_save_movers(lk_saver *saver, const lurk_world *world) {
  put_each(saver, &world->navigation, &footings, put_footing);
  put_each(saver, &world->navigation, &movers, put_mover);
  put_each(saver, &world->navigation, &cruises, put_cruise);
  put_each(saver, &world->navigation, &waypoints, put_waypoints);
  put_each(saver, &world->navigation, &patrols, put_patrol);
}

typedef struct cursors {
  lk_cursor footings, movers, cruises, waypoints, patrols;
  lk_mover blank; // As one is made.
} cursors;

static bool is_sound_mover(const lk_mover *m) {
  return m->turn_rate >= 0 && m->manner.pace >= 0 && m->manner.pace <= 100 &&
         m->manner.limit >= 0 && m->order.distance >= 0 && m->radius >= 0 &&
         (uint32_t)m->course.outcome <= LURK_PATH_COMPLETE &&
         m->patrol_count <= LURK_MAX_PATROL_POINTS;
}

static bool is_sound_cruise(const lk_cruise *c) {
  lk_xy end = lk_xy_add(c->place, lk_xy_scale(c->velocity, LK_MAX(c->span - c->seconds, 0)));
  return c->seconds >= 0 && lk_is_within((lk_vec){end.x, end.y, 0}, LK_FARTHEST);
}

static lurk_status load_course(lk_loader *loader, lk_cursor *rows, lk_mover *mover,
                               uint32_t count) {
  lk_navigation *nav = &loader->next.navigation;
  lk_course *course = &mover->course;
  LK_EXPECT(loader, count <= rows->left && count < 1u << 24 && course->next <= count,
            waypoints.name);
  LK_EXPECT(loader, (count == 0) == (course->outcome == LURK_PATH_NONE), waypoints.name);
  LK_EXPECT(loader, count == 0 || mover->mesh != LK_NO, waypoints.name);
  // Any mover can be given an order with no more memory.
  LK_ROOM(loader, lk_list_reserve(loader->context, &nav->courses, &course->waypoints,
                                  LK_MAX(count, 1) * sizeof(lk_waypoint)));
  lk_waypoint *points = lk_waypoints_of(nav, course);
  for (uint32_t i = 0; i < count; i++) points[i] = (lk_waypoint){.link = LK_NO};
  LK_EXPECT(loader, lk_take_rows(rows, points, sizeof *points, count), waypoints.name);
  for (uint32_t i = 0; i < count; i++) {
    lk_waypoint point = points[i];
    LK_EXPECT(loader,
              point.link == LK_NO || (i > 0 && point.link < nav->terrain.link_ids.slots.count),
              waypoints.name);
    LK_EXPECT(loader, point.along >= 0, waypoints.name);
  }
  course->waypoints.count = count;
  return LURK_OK;
}

static lurk_status load_patrol(lk_loader *loader, lk_cursor *rows, uint32_t actor) {
  const lk_navigation *now = &loader->world->navigation;
  const lk_mover *present = lk_mover_of(now, actor);
  lk_mover *mover = &loader->next.navigation.movers.at[actor];
  const uint32_t count = mover->patrol_count;
  if (count == 0) return LURK_OK;
  lurk_patrol_point points[LURK_MAX_PATROL_POINTS];
  const size_t size = count * sizeof *points;
  prefetch_patrol(lk_mover_of(now, actor + LK_LOOK_AHEAD));
  memset(points, 0, size);
  LK_EXPECT(loader, lk_take_rows(rows, points, sizeof *points, count), patrols.name);
  bool is_same = present && present->patrol_count == count &&
                 memcmp((const uint8_t *)present->patrol, (const uint8_t *)points, size) == 0;
  mover->patrol = is_same ? present->patrol : lk_duplicate(loader->context, points, 1, size);
  LK_ROOM(loader, mover->patrol);
  return LURK_OK;
}

void lk_disown_patrols(lk_loader *loader) {
  const lk_navigation *now = &loader->world->navigation, *next = &loader->next.navigation;
  for (uint32_t i = 0; i < LK_MIN(now->movers.count, next->movers.count); i++)
    if (next->movers.at[i].patrol == now->movers.at[i].patrol) next->movers.at[i].patrol = NULL;
}

static bool is_navmesh(const lk_navigation *nav, uint32_t slot) {
  return slot < nav->meshes.count && nav->meshes.at[slot];
}

static void lose_ground(const lk_loader *loader, lk_mover *mover, footing_row *row) {
  lk_drop_course(&loader->next.navigation, mover);
  mover->mesh = LK_NO;
  mover->order.is_new = row->is_restless = mover->order.is_given;
  mover->order.least = INFINITY;
  if (!loader->has_same_links) mover->transit = (lk_transit){0};
  row->has_chosen = row->holds = false;
}

static void retune(const lk_loader *loader, uint32_t actor, lk_mover *mover) {
  lurk_movement_def def = {.turn_rate = mover->turn_rate,
                           .opens = mover->opens,
                           .steers = mover->steers,
                           .host_moves = mover->host_moves};
  lk_retune(loader, actor, LURK_DEF_MOVEMENT, &def);
  if (def.turn_rate != mover->turn_rate || def.steers != mover->steers)
    lk_end_cruise(&loader->next.navigation, mover);
  mover->turn_rate = def.turn_rate;
  mover->opens = def.opens;
  mover->steers = def.steers;
}

// Empties the slots from the last mover's up to `end`.
static void clear_movers(lk_navigation *nav, uint32_t end) {
  if (end > nav->movers.count)
    memset(nav->movers.at + nav->movers.count, 0, (end - nav->movers.count) * sizeof(lk_mover));
}

static lurk_status load_mover(lk_loader *loader, cursors *in) {
  lk_navigation *nav = &loader->next.navigation;
  const lk_navigation *ground = &loader->world->navigation;
  footing_row row = {.actor = LK_NO, .address.plot = LK_NO};
  LK_EXPECT(loader, lk_take_row(&in->footings, &row), footings.name);
  uint32_t actor = row.actor;
  lk_mover *mover = &nav->movers.at[actor];
  prefetch_mover(nav, actor + 2);
  clear_movers(nav, actor);
  *mover = in->blank;
  nav->movers.count = actor + 1;
  LK_EXPECT(loader, lk_take_row(&in->movers, mover) && is_sound_mover(mover), movers.name);
  lk_cruise *cruise = &nav->cruises.at[actor];
  LK_EXPECT(loader, lk_take_row(&in->cruises, cruise) && is_sound_cruise(cruise), cruises.name);
  LK_TRY(load_course(loader, &in->waypoints, mover, row.waypoint_count));
  LK_TRY(load_patrol(loader, &in->patrols, actor));
  if (!loader->has_same_ground) lose_ground(loader, mover, &row);
  LK_EXPECT(loader, mover->mesh == LK_NO || is_navmesh(ground, mover->mesh), movers.name);
  if (!is_navmesh(ground, mover->named_mesh)) mover->named_mesh = LK_NO;
  retune(loader, actor, mover);
  if (!row.is_placed) mover->left_at.x = NAN;
  mover->roster = row.has_chosen ? ground->roster : 0;
  mover->made = 0;
  mover->is_resuming = row.holds && mover->mesh != LK_NO;
  mover->address = row.address;
  if (mover->course.next == mover->course.waypoints.count) lk_end_cruise(nav, mover);
  lk_note_body(nav, actor);
  lk_note_mind(nav, actor);
  nav->has_host_movers |= mover->host_moves;
  lk_set_busy(nav, actor, row.is_busy);
  lk_set_bit(&nav->restless, actor, row.is_restless);
  lk_set_bit(&nav->gesturing, actor, row.is_gesturing);
  return LURK_OK;
}

// Checks whose the movers are, and makes room for them all. Their array is not zeroed, since nearly
// all of it is about to be written.
static lurk_status make_room(lk_loader *loader, cursors *in) {
  lk_navigation *nav = &loader->next.navigation;
  uint32_t end = 0;
  for (lk_cursor rows = in->footings; rows.left > 0;) {
    footing_row row = {.actor = LK_NO};
    LK_EXPECT(loader,
              lk_take_row(&rows, &row) && row.actor >= end && lk_is_present(nav->bodies, row.actor),
              footings.name);
    end = row.actor + 1;
  }
  if (end == 0) return LURK_OK;
  uint64_t units = 3 * (uint64_t)in->waypoints.left + 2 * (uint64_t)in->footings.left;
  LK_ROOM(loader, LK_RESERVE_RAW(loader->context, nav->movers, end) &&
                      LK_RESERVE_RAW(loader->context, nav->courses.units, units));
  const lk_mover *last = lk_make_mover(nav, end - 1);
  nav->movers.count = 0;
  LK_ROOM(loader, last);
  in->blank = *last;
  nav->gesturing.count = lk_words_for(end);
  return LURK_OK;
}

lurk_status lk_load_movers(lk_loader *loader) {
  lk_navigation *nav = &loader->next.navigation;
  cursors in;
  lk_open_table(&loader->contents, &footings, &in.footings);
  lk_open_table(&loader->contents, &movers, &in.movers);
  lk_open_table(&loader->contents, &cruises, &in.cruises);
  lk_open_table(&loader->contents, &waypoints, &in.waypoints);
  lk_open_table(&loader->contents, &patrols, &in.patrols);
  LK_TRY(make_room(loader, &in));
  while (in.footings.left > 0) LK_TRY(load_mover(loader, &in));
  clear_movers(nav, nav->movers.capacity);
  for (uint32_t i = 0; i < lk_body_count(nav->bodies); i++)
    LK_EXPECT(loader, !loader->next.brains.at[i] || lk_mover_of(nav, i), movers.name);
  return LURK_OK;
}
