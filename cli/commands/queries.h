// Lines of "x y x y", or of six numbers in 3D, from standard input.
#ifndef LURK_CLI_QUERIES_H
#define LURK_CLI_QUERIES_H

#include <lurk/lines.h>

enum { MOST_QUERIES = 8192 };

// Prints the answers to 1 to MOST_QUERIES lines. False, once it has said why, to give up.
typedef bool answer_fn(void *context, const lurk_line *lines, uint32_t count);

// Passes on every line, in order and in batches. All that has arrived is answered and flushed
// before it waits for more, so one loop serves both a pipe and a person. At a bad line it answers
// those before, explains, and returns false.
bool answer_queries(bool is_3d, answer_fn *answer, void *context);

#endif
