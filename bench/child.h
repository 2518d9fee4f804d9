// Another program, with pipes to its standard input and from its standard output.
#ifndef BENCH_CHILD_H
#define BENCH_CHILD_H

#include <stdio.h>
#include <sys/types.h>

typedef struct child {
  const char *name;
  pid_t process;
  FILE *to, *from;
} child;

// `words` ends with null. Its first is the program, which may be on PATH.
child start_child(const char *const *words);

// Closes the pipes and waits. The run fails if the program did.
void finish_child(child *self);

#endif
