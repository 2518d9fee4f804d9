// Numbers are read and written with a point, whatever locale the host has set.
#ifndef LURK_SCENE_C_LOCALE_H
#define LURK_SCENE_C_LOCALE_H

#include <lurk/base.h>
#include <stdarg.h>

// Calls `work` with this thread, and no other, in the C locale.
void lks_in_c_locale(void (*work)(void *context), void *context);

// vsnprintf into a message, in the C locale.
void lks_format(lurk_message *message, const char *format, va_list arguments);

#endif
