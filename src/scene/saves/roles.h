// What the file says of each actor, in parts: enough to tell after a restore which parts the file
// has since changed, and to give the actor the new ones.
#ifndef LURK_SCENE_ROLES_H
#define LURK_SCENE_ROLES_H

#include "cast/blueprint.h"

// Saves hold these in this order.
typedef enum lks_part {
  LKS_KIND,
  LKS_PLACE,
  LKS_FACING,
  LKS_BODY,
  LKS_MOVEMENT,
  LKS_HEALTH,
  LKS_SIGHT,
  LKS_HEARING,
  LKS_TOUCH,
  LKS_VIEWS,
  LKS_PATROL,
  LKS_AWARENESS,
  LKS_ALERTNESS,
  LKS_LIGHT,
  LKS_VIGILANCE,
  LKS_PART_COUNT
} lks_part;

struct lks_role_print {
  uint64_t parts[LKS_PART_COUNT];
};

// roles.c

// Fills the scene's `role_prints`, the first time.
bool lks_fingerprint_roles(lks_loader *loader);

// 0 if the field is as in `blank`, which holds the defaults.
uint64_t lks_fingerprint_field(const lurk_scene *scene, const lurk_field *field, const void *def,
                               const void *blank);

uint64_t lks_fingerprint_vector(lurk_vec3 vector);

// refit.c

// Gives actor number `index`, which is in the world, each part whose print is not as in `old`.
lurk_status lks_refit_actor(const lurk_scene *scene, uint32_t index, const lks_role_print *old);

// Whether an action that has played must play again after that, because the refit undid it.
bool lks_is_undone(const lks_action *action, const lks_role_print *old, const lks_role_print *now);

#endif
