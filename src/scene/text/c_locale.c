#define _POSIX_C_SOURCE 200809L

#include "c_locale.h"

#include <locale.h>
#include <stdio.h>
#ifdef __APPLE__
#include <xlocale.h>
#endif

#ifdef _WIN32
void lks_in_c_locale(void (*work)(void *context), void *context) {
  int mode = _configthreadlocale(_ENABLE_PER_THREAD_LOCALE);
  char before[256];
  snprintf(before, sizeof before, "%s", setlocale(LC_NUMERIC, NULL));
  setlocale(LC_NUMERIC, "C");
  work(context);
  setlocale(LC_NUMERIC, before);
  if (mode != -1) _configthreadlocale(mode);
}
#elif defined(__wasi__)
// A module has its own C library, whose locale no host can set.
void lks_in_c_locale(void (*work)(void *context), void *context) { work(context); }
#else
void lks_in_c_locale(void (*work)(void *context), void *context) {
  locale_t plain = newlocale(LC_ALL_MASK, "C", (locale_t)0);
  locale_t before = uselocale(plain);
  work(context);
  uselocale(before);
  if (plain) freelocale(plain);
}
#endif

typedef struct wording {
  lurk_message *message;
  const char *format;
  va_list arguments;
} wording;

static void write_message(void *context) {
  wording *w = context;
  vsnprintf(w->message->text, sizeof w->message->text, w->format, w->arguments);
}

void lks_format(lurk_message *message, const char *format, va_list arguments) {
  wording w = {.message = message, .format = format};
  va_copy(w.arguments, arguments);
  lks_in_c_locale(write_message, &w);
  va_end(w.arguments);
}
