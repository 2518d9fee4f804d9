// Lamps and smoke. Actors, lamps and smoke are named by slot, and defs are valid.
#ifndef LK_LIGHT_H
#define LK_LIGHT_H

#include "geometry/glimpse.h"
#include "lurk/light.h"

// An actor as it is, or as a forecast supposes it to be. With LK_NO, a bare point.
typedef struct lk_subject {
  uint32_t actor;
  lurk_vec3 position, velocity;
} lk_subject;

static inline lk_subject lk_subject_of(const lk_bodies *bodies, uint32_t actor) {
  return (lk_subject){actor, lk_body_position(bodies, actor), lk_body_velocity(bodies, actor)};
}

typedef struct lk_lamp {
  lurk_lamp_def def;
  lk_angle half_fov;
} lk_lamp;

typedef struct lk_lighting {
  float ambient;
  uint32_t given_count; // Of actors whose light the game gives.
  lk_ids lamp_ids, smoke_ids;
  LK_ARRAY(lk_lamp) lamps;
  LK_ARRAY(lurk_smoke_def) smokes;
  lk_indices carried; // Lamps with an owner. Their boxes are right only while a step looks.
  lk_tree lamp_tree, smoke_tree;
} lk_lighting;

struct lk_perception;

// Keeping them: lamps.c.

lk_lighting lk_make_lighting(lk_space space, float ambient);
void lk_release_lighting(lk_context *context, lk_lighting *lighting);

// What the field table cannot check.
lurk_status lk_check_lamp(lk_context *context, lk_space space, const lurk_lamp_def *def);

// A fixture is a lamp or a smoke, as `type` says: LURK_DEF_LAMP or LURK_DEF_SMOKE.

static inline lk_ids *lk_fixture_ids(lk_lighting *lighting, lurk_def_type type) {
  return type == LURK_DEF_LAMP ? &lighting->lamp_ids : &lighting->smoke_ids;
}

// Makes room for one more in a slot below `count`, so that placing it cannot fail.
bool lk_reserve_fixture(struct lk_perception *p, lurk_def_type type, uint32_t count);

// These two leave the ids alone.
void lk_place_fixture(struct lk_perception *p, lurk_def_type type, uint32_t slot, const void *def);
void lk_lift_fixture(struct lk_perception *p, lurk_def_type type, uint32_t slot);

void lk_remove_fixture(struct lk_perception *p, lurk_def_type type, uint32_t slot);
void lk_remove_lamps_of(struct lk_perception *p, uint32_t actor);
void lk_give_light(struct lk_perception *p, uint32_t actor, float light);

// Brings the boxes of carried lamps to where their owners are.
void lk_follow_lamps(struct lk_perception *p);

// A lamp as a camera that takes in all that it can light. `subject` casts no shadow.
lk_camera lk_lamp_camera(const struct lk_perception *p, uint32_t lamp, const lk_subject *subject);

// Measuring: light.c and smoke.c.

static inline bool lk_is_dim(const lk_lighting *lighting) {
  return lighting->ambient < 1 || lighting->given_count > 0;
}

static inline bool lk_has_smoke(const lk_lighting *lighting) {
  return lighting->smoke_tree.item_count > 0;
}

// Sums are kept in whole steps of this, so that the order of a tree's items cannot change them.
#define LK_LIGHT_STEP 0x1p-32

// `has_followed` says that nothing has moved since lk_follow_lamps, which makes it quicker.
float lk_light_on(const struct lk_perception *p, const lk_subject *subject, bool has_followed);

float lk_clarity(const struct lk_perception *p, lurk_line line);

// Whether `min_light` could reach a camera from some part of a body. It errs towards yes.
bool lk_is_figure_lit(const struct lk_perception *p, const lk_subject *subject, lk_figure figure,
                      lurk_vec3 eye, float min_light);

#endif
