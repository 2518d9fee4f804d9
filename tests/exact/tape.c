// Carries the oracle's answers to a processor that has no GMP. Both must be little-endian.
#include "judge.h"

#include <stdio.h>
#include <stdlib.h>

typedef struct tape {
  FILE *file;
  judge source;
} tape;

typedef struct entry {
  question question;
  uint32_t solid_count;
  answer answer;
} entry;

static void insist(bool holds, const char *otherwise) {
  if (holds) return;
  fprintf(stderr, "tape: %s\n", otherwise);
  exit(2);
}

static answer record(void *context, const level *lv, const question *q) {
  tape *t = context;
  entry e = {*q, (uint32_t)lv->count, t->source.ask(t->source.context, lv, q)};
  insist(fwrite(&e, sizeof e, 1, t->file) == 1, "cannot write");
  return e.answer;
}

static bool same_question(const question *a, const question *b) {
  return same_point(a->line.from, b->line.from) && same_point(a->line.to, b->line.to) &&
         a->layers == b->layers && a->looker == b->looker && a->target == b->target;
}

static answer play(void *context, const level *lv, const question *q) {
  tape *t = context;
  entry e;
  insist(fread(&e, sizeof e, 1, t->file) == 1, "it ends early; is LURK_RAYS as it was recorded?");
  insist(same_question(&e.question, q) && e.solid_count == (uint32_t)lv->count,
         "it was recorded from other scenes; is LURK_SEED as it was recorded?");
  return e.answer;
}

static tape *open_tape(const char *path, const char *mode) {
  tape *t = zeroed(1, sizeof *t);
  t->file = fopen(path, mode);
  if (!t->file) perror(path);
  insist(t->file != NULL, "cannot open");
  return t;
}

judge open_recorder(const char *path, judge source) {
  tape *t = open_tape(path, "wb");
  t->source = source;
  return (judge){record, t};
}

judge open_player(const char *path) { return (judge){play, open_tape(path, "rb")}; }

void close_tape(judge closing) {
  tape *t = closing.context;
  insist(fclose(t->file) == 0, "cannot close");
  free(t);
}
