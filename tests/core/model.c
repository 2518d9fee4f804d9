#include "model.h"

#include <math.h>
#include <string.h>

void model_start(model *self) {
  memset(self, 0, sizeof *self);
  for (int team = 0; team < MODEL_TEAMS; team++) {
    for (int other = 0; other < MODEL_TEAMS; other++) {
      uint32_t with_teams = team == other ? LURK_FRIENDLY : LURK_HOSTILE;
      self->attitudes[team][other] = team && other ? with_teams : LURK_NEUTRAL;
    }
  }
  self->wall_x = 0.5;
  self->wall_enabled = true;
}

static uint32_t attitude_of(const model *self, int observer, int target) {
  if (target == UNKNOWN) return LURK_NEUTRAL;
  return self->attitudes[self->actors[observer].def.team][self->actors[target].def.team];
}

static void emit(model *self, int observer, lurk_event_type type, const lurk_percept *percept) {
  self->events[self->event_count++] = (lurk_event){.actor = self->actors[observer].id,
                                                   .target = percept->target,
                                                   .type = type,
                                                   .sense = percept->sense,
                                                   .attitude = percept->attitude,
                                                   .at = percept->position};
}

static void remember_for(belief *known, double now, float memory) {
  known->forget_at = fmax(known->forget_at, now + memory);
}

static void stop_seeing(model *self, model_sensor *eye, int target) {
  if (eye->sees[target])
    remember_for(&self->actors[eye->owner].beliefs[target], self->time, eye->def.memory);
  eye->sees[target] = false;
}

void model_remove_sensor(model *self, int index) {
  for (int target = 0; target < MODEL_ACTORS; target++)
    stop_seeing(self, &self->sensors[index], target);
  self->sensors[index].id = LURK_NONE;
}

static void drop_events_of(model *self, lurk_id actor) {
  uint32_t kept = 0;
  for (uint32_t i = 0; i < self->event_count; i++)
    if (self->events[i].actor != actor) self->events[kept++] = self->events[i];
  self->event_count = kept;
}

void model_remove_actor(model *self, int actor) {
  for (int i = 0; i < MODEL_SENSORS; i++) {
    model_sensor *eye = &self->sensors[i];
    if (eye->id && (eye->owner == actor || eye->mount == actor)) model_remove_sensor(self, i);
    eye->sees[actor] = false;
  }
  for (int observer = 0; observer < MODEL_ACTORS; observer++) {
    belief *known = &self->actors[observer].beliefs[actor];
    if (known->held && known->percept.current)
      emit(self, observer, LURK_EVENT_LOST, &known->percept);
    if (known->held) emit(self, observer, LURK_EVENT_FORGOTTEN, &known->percept);
    memset(known, 0, sizeof *known);
  }
  drop_events_of(self, self->actors[actor].id);
  memset(&self->actors[actor], 0, sizeof self->actors[actor]);
}

static bool is_within(lurk_vec3 a, lurk_vec3 b, double radius) {
  return (a.x - b.x) * (a.x - b.x) + (a.y - b.y) * (a.y - b.y) <= radius * radius;
}

void model_make_noise(model *self, int maker, lurk_vec3 position, float radius) {
  for (int i = 0; i < MODEL_ACTORS; i++) {
    model_actor *listener = &self->actors[i];
    if (i == maker || !listener->hearing.layers ||
        !is_within(listener->def.position, position, radius))
      continue;
    listener->beliefs[maker].pending[LURK_SENSE_HEARING] =
        (news){true, position, {0, 0, 0}, listener->hearing.memory};
  }
}

static bool is_in_cone(const lurk_actor_def *mount, lurk_vec3 point, float fov) {
  double x = point.x - mount->position.x;
  double y = point.y - mount->position.y;
  double ahead = x * mount->facing.x + y * mount->facing.y;
  double aside = fabs(x * mount->facing.y - y * mount->facing.x);
  if (fov == 90) return ahead >= aside;
  if (fov == 180) return ahead >= 0;
  return fov == 360 || ahead >= -aside;
}

static bool crosses_wall(const model *self, lurk_vec3 a, lurk_vec3 b) {
  if (!self->wall_enabled || (a.x < self->wall_x) == (b.x < self->wall_x)) return false;
  double run = b.x - a.x;
  return fabs(a.y * run + (b.y - a.y) * (self->wall_x - a.x)) <= WALL_REACH * fabs(run);
}

static bool watches(const model *self, const model_sensor *eye, int target) {
  const model_actor *other = &self->actors[target];
  return other->id && target != eye->owner && target != eye->mount && other->def.perceivable &&
         !other->def.hidden && (other->def.layers & eye->def.target_layers) &&
         (!eye->def.target || eye->def.target == other->id) &&
         (eye->def.attitudes >> attitude_of(self, eye->owner, target) & 1);
}

static bool passes_gates(const model *self, const model_sensor *eye, int target) {
  const lurk_sight_def *def = &eye->def;
  const lurk_actor_def *mount = &self->actors[eye->mount].def;
  lurk_vec3 point = self->actors[target].def.position;
  if (is_within(mount->position, point, def->aggro_radius)) return true;
  return is_within(mount->position, point,
                   fmaxf(def->range, eye->sees[target] ? def->lose_range : 0)) &&
         (is_within(mount->position, point, def->notice_radius) ||
          is_in_cone(mount, point, def->fov)) &&
         !crosses_wall(self, mount->position, point);
}

static void take_look(model *self, model_sensor *eye) {
  for (int target = 0; target < MODEL_ACTORS; target++) {
    if (!eye->def.enabled || !watches(self, eye, target) || !passes_gates(self, eye, target)) {
      stop_seeing(self, eye, target);
      continue;
    }
    const lurk_actor_def *other = &self->actors[target].def;
    eye->sees[target] = true;
    self->actors[eye->owner].beliefs[target].pending[LURK_SENSE_SIGHT] =
        (news){true, other->position, other->velocity, 0};
  }
}

static void feel_overlaps(model *self, model_actor *feeler) {
  for (int target = 0; feeler->touch.overlaps && target < MODEL_ACTORS; target++) {
    const model_actor *other = &self->actors[target];
    if (other == feeler || !other->id || !other->def.perceivable ||
        !is_within(feeler->def.position, other->def.position, 0))
      continue;
    feeler->beliefs[target].pending[LURK_SENSE_TOUCH] =
        (news){true, other->def.position, other->def.velocity, feeler->touch.memory};
  }
}

// The sense that gives the percept, or -1. Sight holds between looks, without news.
static int leading_sense(const model *self, int observer, int target) {
  for (int i = 0; target != UNKNOWN && i < MODEL_SENSORS; i++)
    if (self->sensors[i].owner == observer && self->sensors[i].sees[target])
      return LURK_SENSE_SIGHT;
  for (int sense = 0; sense < MODEL_SENSES; sense++)
    if (self->actors[observer].beliefs[target].pending[sense].present) return sense;
  return -1;
}

static bool has_news(const belief *known) {
  for (int sense = 0; sense < MODEL_SENSES; sense++)
    if (known->pending[sense].present) return true;
  return false;
}

static void sense_target(model *self, int observer, int target, int sense, double end) {
  belief *known = &self->actors[observer].beliefs[target];
  lurk_percept *percept = &known->percept;
  const lurk_percept before = *percept;
  percept->target = target == UNKNOWN ? LURK_NONE : self->actors[target].id;
  percept->sense = (uint32_t)sense;
  if (has_news(known)) percept->attitude = attitude_of(self, observer, target);
  percept->current = true;
  for (int newest = 0; newest < MODEL_SENSES; newest++) {
    if (!known->pending[newest].present) continue;
    percept->position = known->pending[newest].position;
    percept->velocity = known->pending[newest].velocity;
    known->learned_at = end;
    break;
  }
  if (!before.current) emit(self, observer, LURK_EVENT_NOTICED, percept);
  if (known->held && before.attitude != percept->attitude)
    emit(self, observer, LURK_EVENT_ATTITUDE, percept);
  known->held = true;
}

static void commit(model *self, int observer, int target, double end) {
  belief *known = &self->actors[observer].beliefs[target];
  int sense = leading_sense(self, observer, target);
  if (known->percept.current && sense != (int)known->percept.sense) {
    emit(self, observer, LURK_EVENT_LOST, &known->percept);
    known->percept.current = false;
  }
  if (sense >= 0) sense_target(self, observer, target, sense, end);
  for (int other = LURK_SENSE_SIGHT + 1; other < MODEL_SENSES; other++)
    if (known->pending[other].present) remember_for(known, end, known->pending[other].memory);
  memset(known->pending, 0, sizeof known->pending);
  if (known->held && sense < 0 && end >= known->forget_at) {
    emit(self, observer, LURK_EVENT_FORGOTTEN, &known->percept);
    memset(known, 0, sizeof *known);
  }
}

void model_step(model *self, double seconds, uint32_t looking) {
  double end = self->time + seconds;
  for (int i = 0; i < MODEL_SENSORS; i++) {
    model_sensor *eye = &self->sensors[i];
    if (!eye->id || (eye->def.enabled && !(looking >> i & 1))) continue;
    take_look(self, eye);
    eye->looked_at = end;
    eye->changed = false;
  }
  for (int observer = 0; observer < MODEL_ACTORS; observer++) {
    feel_overlaps(self, &self->actors[observer]);
    for (int target = 0; target <= UNKNOWN; target++) commit(self, observer, target, end);
  }
  self->time = end;
}
