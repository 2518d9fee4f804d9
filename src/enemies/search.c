// The state of an enemy that has lost its target. It goes to the last known position, and then for
// a while looks round and goes on: to places on its team's search map, or with none, at random.
#include "enemies/enemy.h"

enum { SEARCH_TIMER, LOOK_TIMER, CHECK_TIMER };

// A look round is to one side and then to the other.
#define LOOK_SECONDS 1.2
#define LOOK_DEGREES 80.0

// How often it asks whether its place is still worth the walk.
#define CHECK_SECONDS 1

// Its time runs even if the scout never gets there, once the trail is this old.
#define PATIENCE_SECONDS 30

typedef struct searching {
  lk_errand errand;
  lurk_vec3 centre, ahead;
  bool has_reached; // Its time is running.
  bool is_looking, has_wandered;
  bool has_claim; // Its errand is to a place on the map.
  bool follows;   // The last known position is left to another.
} searching;

static const lurk_member searching_members[] = {
    LK_ERRAND_MEMBERS(searching),           LK_MEMBER(searching, centre, FLOAT),
    LK_MEMBER(searching, ahead, FLOAT),     LK_MEMBER(searching, has_reached, BOOL),
    LK_MEMBER(searching, is_looking, BOOL), LK_MEMBER(searching, has_wandered, BOOL),
    LK_MEMBER(searching, has_claim, BOOL),  LK_MEMBER(searching, follows, BOOL)};

LK_DEFINE_SETTINGS(search, SEARCH)

// Someone unknown is taken to be like itself. A target is at least as fast as it was last going.
static lurk_trail_def trail_of(const lurk_moment *now, const lk_mind *mind) {
  bool is_lead = !mind->was_seen && lk_same(mind->focus.position, mind->lead);
  lurk_id target = is_lead ? mind->lead_source : mind->focus.target;
  bool is_known = target != LURK_NONE && target == mind->focus.target;
  double age = lurk_get_time(now->world) - (is_lead ? mind->lead_at : mind->placed_at);
  double speed = is_known ? mind->target_speed : mind->speed;
  speed = LK_MAX(speed, lk_length(lk_widen(mind->focus.velocity)));
  return (lurk_trail_def){.stamp = lk_stamp_of(LURK_DEF_TRAIL, sizeof(lurk_trail_def)),
                          .target = target,
                          .position = mind->focus.position,
                          .velocity = mind->focus.velocity,
                          .age = (float)lk_clamp(age, 0, LK_LONGEST_STEP),
                          .speed = (float)LK_MIN(speed, LURK_MAX_COORDINATE),
                          .height = is_known ? mind->target_height : mind->height};
}

static void begin_search(const lurk_moment *now, lk_mind *mind) {
  searching *self = now->data;
  self->centre = self->errand.goal = mind->focus.known ? mind->focus.position : mind->position;
  if (!mind->focus.known || !lurk_has_settings(now->world, now->kind, LURK_DEF_SEARCH) ||
      lk_intent_of(now).navmesh == LURK_NONE)
    return;
  lurk_trail_def trail = trail_of(now, mind);
  lurk_search_def settings = lk_search_settings(now);
  lurk_join_search(now->world, now->actor, &trail, &settings);
}

static void end_search(const lurk_moment *now, lk_mind *mind) {
  if (lurk_exists(now->world, now->actor)) lurk_leave_search(now->world, now->actor);
  lk_stand(now, mind);
}

static void look_round(const lurk_moment *now, const lk_mind *mind, const searching *self) {
  double phase = 360 * lurk_get_timer(now->machine, LOOK_TIMER) / LOOK_SECONDS;
  lk_vec ahead = lk_level_way(mind, lk_widen(self->ahead));
  lk_look_along(now, mind, lk_turned(mind, ahead, LOOK_DEGREES * lk_angle_of(phase).sin));
}

// It wanders first the way that the target was going.
static lurk_vec3 next_guess(const lurk_moment *now, const lk_mind *mind, const searching *self,
                            float radius) {
  lk_vec way = lk_level_way(mind, lk_widen(mind->focus.velocity));
  if (self->has_wandered || lk_length(way) == 0)
    way = lk_turned(mind, (lk_vec){1, 0, 0}, 360 * lurk_random(now->machine));
  return lk_roam(now, mind, self->centre, lk_scale(way, radius));
}

static void claim_place(const lurk_moment *now, searching *self) {
  self->errand = (lk_errand){0};
  self->has_claim = false;
  lurk_claim_search_place(now->world, now->actor, &self->errand.goal, &self->has_claim);
}

// It keeps a claim that it has not yet set out for.
static void move_on(const lurk_moment *now, const lk_mind *mind, searching *self) {
  if (!self->is_looking || !self->has_claim || self->errand.is_sent) claim_place(now, self);
  if (!self->has_claim)
    self->errand.goal = next_guess(now, mind, self, lk_enemy_settings(now).search_radius);
  self->is_looking = false;
  self->has_wandered = true;
}

static void start_clock(const lurk_moment *now, searching *self) {
  lurk_start_timer(now->machine, SEARCH_TIMER, lk_enemy_settings(now).search_time);
  self->has_reached = true;
}

static void check_map(const lurk_moment *now, const lk_mind *mind, searching *self) {
  lurk_search map = {0};
  lurk_get_search(now->world, now->actor, &map);
  if (map.searcher_count > 0) lurk_start_timer(now->machine, CHECK_TIMER, CHECK_SECONDS);
  bool is_relieved =
      !self->has_reached && !self->follows && map.searcher_count > 0 && map.scout != now->actor;
  self->follows |= is_relieved;
  if (self->follows && !self->has_reached && (map.scout == LURK_NONE || map.age > PATIENCE_SECONDS))
    start_clock(now, self);
  if (is_relieved || (self->has_claim && !map.has_place && !self->is_looking))
    move_on(now, mind, self);
}

static void arrive(const lurk_moment *now, lk_mind *mind, searching *self) {
  if (!self->has_reached && !self->follows) {
    start_clock(now, self);
    self->centre = mind->position;
    // Claiming at once tells the others that it has got there.
    claim_place(now, self);
  }
  lk_stand(now, mind);
  lurk_start_timer(now->machine, LOOK_TIMER, LOOK_SECONDS);
  self->is_looking = true;
  self->ahead = mind->facing;
}

static void search(const lurk_moment *now, lk_mind *mind) {
  searching *self = now->data;
  if (self->has_reached && lurk_get_timer(now->machine, SEARCH_TIMER) == 0) {
    mind->has_trail = false;
    lk_end_response_of(now, mind); // The next state may be the game's own.
    lurk_finish_state(now->machine, "gave up the search");
    return;
  }
  if (lurk_get_timer(now->machine, CHECK_TIMER) == 0) check_map(now, mind, self);
  if (self->is_looking && lurk_get_timer(now->machine, LOOK_TIMER) > 0) {
    look_round(now, mind, self);
    return;
  }
  if (self->is_looking) move_on(now, mind, self);
  float pace = self->has_reached ? lk_enemy_settings(now).calm_pace : 1;
  if (lk_approach(now, mind, &self->errand, 0, pace) == LK_UNDER_WAY)
    lurk_sleep(now->machine, LURK_FOREVER);
  else
    arrive(now, mind, self);
}

const lk_stock_state lk_search_state = {"search", begin_search, search, end_search,
                                        LK_DATA(searching, searching_members)};
