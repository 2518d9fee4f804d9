// Packing a layer's bytes as Tiled does.
#ifndef LURK_TESTS_CLI_PACKING_H
#define LURK_TESTS_CLI_PACKING_H

#include <stddef.h>

// `method` is "", "zlib", "gzip" or "zstd". Gives base64, for the caller to free.
char *pack_bytes(const char *method, const void *bytes, size_t size);

#endif
