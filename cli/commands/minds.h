// What lurk why adds about brains.
#ifndef LURK_CLI_MINDS_H
#define LURK_CLI_MINDS_H

#include "session.h"

// Each of these prints whole lines, or with `as_json`, more members of an object.

// The actor's state and its latest transitions, if it has a brain.
void print_mind(const session *s, lurk_id actor, bool as_json);

// Whether the observer, or else the target, is a watched angel. Nothing if neither is an angel.
void print_watch(const session *s, lurk_id observer, lurk_id target, bool as_json);

#endif
