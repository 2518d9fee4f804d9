// What JavaScript needs beyond the public API: C function pointers that lead back to it.
#include <lurk/lurk.h>

// The package's `call` is told which of these is calling.
typedef enum hook { ENTER, UPDATE, EXIT, FACT, GATHER, OCCLUDE, CLASSIFY, LOG, HOOK_COUNT } hook;

typedef void any_fn(void);

#ifdef __wasm__
__attribute__((import_module("env"), import_name("call")))
#endif
double
lurk_js_call(hook which, void *context, const void *argument);

// The function to put in a def for that hook, or null if there is no such hook.
LURK_API any_fn *lurk_js_callback(uint32_t which);

static void on_enter(const lurk_moment *now) { lurk_js_call(ENTER, now->context, now); }
static void on_update(const lurk_moment *now) { lurk_js_call(UPDATE, now->context, now); }
static void on_exit(const lurk_moment *now) { lurk_js_call(EXIT, now->context, now); }
static double on_fact(const lurk_moment *now) { return lurk_js_call(FACT, now->context, now); }
static void on_log(void *context, const char *line) { lurk_js_call(LOG, context, line); }

static void on_gather(void *context, lurk_world *world, const lurk_gather_batch *batch) {
  (void)world;
  lurk_js_call(GATHER, context, batch);
}

static bool on_occlude(void *context, lurk_world *world, const lurk_occlude_batch *batch) {
  (void)world;
  return lurk_js_call(OCCLUDE, context, batch) != 0;
}

static void on_classify(void *context, lurk_world *world, const lurk_classify_batch *batch) {
  (void)world;
  lurk_js_call(CLASSIFY, context, batch);
}

any_fn *lurk_js_callback(uint32_t which) {
  static any_fn *const hooks[HOOK_COUNT] = {
      [ENTER] = (any_fn *)on_enter,       [UPDATE] = (any_fn *)on_update,
      [EXIT] = (any_fn *)on_exit,         [FACT] = (any_fn *)on_fact,
      [GATHER] = (any_fn *)on_gather,     [OCCLUDE] = (any_fn *)on_occlude,
      [CLASSIFY] = (any_fn *)on_classify, [LOG] = (any_fn *)on_log};
  return which < HOOK_COUNT ? hooks[which] : NULL;
}
