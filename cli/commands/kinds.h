#ifndef LURK_CLI_CHARTS_H
#define LURK_CLI_CHARTS_H

#include "session.h"

// The "kinds" part of lurk info. It is left out if no kind has a brain.
void print_kinds(const session *s);

#endif
