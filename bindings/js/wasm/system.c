// What the libraries would ask of an operating system. With these the module imports no WASI.
#include <jansson.h>
#include <stdint.h>

// Jansson would seed its hash tables from the clock. Its objects keep their order with any seed.
volatile uint32_t hashtable_seed = 1;

void json_object_seed(size_t seed) { (void)seed; }

// snprintf links the rest of stdio, which needs these. Nothing opens a file or prints.
#define NEVER_CALLED(name, ...)                                                                    \
  int32_t __imported_wasi_snapshot_preview1_##name(__VA_ARGS__);                                   \
  int32_t __imported_wasi_snapshot_preview1_##name(__VA_ARGS__) { __builtin_trap(); }
#define UNUSED __attribute__((unused))

NEVER_CALLED(fd_close, UNUSED int32_t file)
NEVER_CALLED(fd_seek, UNUSED int32_t file, UNUSED int64_t offset, UNUSED int32_t from,
             UNUSED int32_t result)
NEVER_CALLED(fd_write, UNUSED int32_t file, UNUSED int32_t parts, UNUSED int32_t count,
             UNUSED int32_t result)
