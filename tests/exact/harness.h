// cmocka, after the headers that it needs.
#ifndef EXACT_HARNESS_H
#define EXACT_HARNESS_H

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#endif
