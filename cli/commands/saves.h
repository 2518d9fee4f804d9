// --save and --resume. A function that fails has said why.
#ifndef LURK_CLI_SAVES_H
#define LURK_CLI_SAVES_H

#include "session.h"

// Before the run, so that a long one is not wasted.
bool can_save(const session *s, const char *path);

bool save_session(const session *s, const char *path);

// Warns of each mismatch. `ticks` is where the run is to stop.
bool resume_session(session *s, const options *o, uint64_t ticks);

#endif
