#!/bin/sh
# Prints Lurk's version.
sed -n 's/^#define LURK_VERSION "\([^"]*\)".*/\1/p' "$(dirname "$0")/../include/lurk/base.h"
