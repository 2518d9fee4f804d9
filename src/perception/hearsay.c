// Putting into words how an actor came by a belief, if it heard it or was told.
#include "perception/perception.h"

static lk_phrase name_of(const lk_perception *p, lurk_id actor) {
  if (lk_ids_has(&p->bodies->ids, actor)) return lk_body_name(p->bodies, lk_id_index(actor));
  return (lk_phrase){"someone now gone"};
}

static const char *verb_of(uint32_t sense) {
  switch (sense) {
  case LURK_SENSE_SIGHT: return "saw";
  case LURK_SENSE_TOUCH: return "felt";
  case LURK_SENSE_DAMAGE: return "was struck by";
  case LURK_SENSE_HEARING: return "heard";
  default: return "sensed";
  }
}

// The tellers after the first, back to the witness.
static void word_chain(const lk_perception *p, const lk_origin *origin, char *text) {
  lk_phrase informant = name_of(p, origin->informant), witness = name_of(p, origin->witness);
  unsigned others = origin->tellings - 3;
  if (origin->tellings == 1)
    text[0] = '\0';
  else if (origin->tellings == 2)
    lk_format(text, ", who had it from %s", witness.text);
  else if (others == 0)
    lk_format(text, ", who had it from %s, who had it from %s", informant.text, witness.text);
  else
    lk_format(text, ", who had it from %s, who had it through %u more from %s", informant.text,
              others, witness.text);
}

void lk_word_origin(const lk_perception *p, uint32_t observer, uint32_t target, char *text) {
  static const char *const ways[] = {"in a straight line", "through a wall", "round a corner"};
  const lk_percept *percept = lk_find_percept(p, observer, target);
  lk_belief belief = percept ? lk_belief_of(p, *percept) : (lk_belief){0};
  if (!belief.origin) return;
  const lk_origin *origin = lk_origin_of(p, belief);
  lk_phrase age = lk_rounded(p->time - belief.sensed_at);
  char chain[LURK_TEXT_SIZE];
  if (origin->tellings == 0) {
    lk_append(text, "; heard it %s s ago %s, from %s away, and places it within %s of %s", age.text,
              ways[origin->way], lk_rounded(origin->distance).text, lk_rounded(origin->error).text,
              lk_place(belief.motion.position, p->bodies->space.is_3d).text);
    return;
  }
  word_chain(p, origin, chain);
  lk_append(text, "; was told by %s%s, who %s it %s s ago", name_of(p, origin->teller).text, chain,
            verb_of(origin->sense), age.text);
}
