// Compressed layers. Each goes straight into its cells, so data that swells further costs nothing.
#include "reader.h"

#include <string.h>

#ifdef LKS_HAS_ZLIB
#define ZLIB_CONST
#include <zlib.h>
#endif
#ifdef LKS_HAS_ZSTD
#include <zstd.h>
#include <zstd_errors.h>
#endif

typedef enum result { UNPACKED, TOO_LONG, CORRUPT, NO_MEMORY, NO_LIBRARY } result;

// `size` is the room on the way in, and what was used on the way out.
static result inflate_zlib(lks_span packed, void *bytes, size_t *size) {
#ifdef LKS_HAS_ZLIB
  enum { EITHER_HEADER = 32 };
  z_stream stream = {.next_in = (const Bytef *)packed.start,
                     .avail_in = (uInt)packed.length,
                     .next_out = bytes,
                     .avail_out = (uInt)*size};
  if (inflateInit2(&stream, MAX_WBITS + EITHER_HEADER) != Z_OK) return NO_MEMORY;
  int status = inflate(&stream, Z_FINISH);
  *size = stream.total_out;
  inflateEnd(&stream);
  if (status == Z_STREAM_END) return stream.avail_in ? CORRUPT : UNPACKED;
  if (status == Z_MEM_ERROR) return NO_MEMORY;
  return status == Z_BUF_ERROR && stream.avail_in ? TOO_LONG : CORRUPT;
#else
  (void)packed, (void)bytes, (void)size;
  return NO_LIBRARY;
#endif
}

static result inflate_zstd(lks_span packed, void *bytes, size_t *size) {
#ifdef LKS_HAS_ZSTD
  *size = ZSTD_decompress(bytes, *size, packed.start, packed.length);
  switch (ZSTD_getErrorCode(*size)) {
  case ZSTD_error_no_error: return UNPACKED;
  case ZSTD_error_dstSize_tooSmall: return TOO_LONG;
  case ZSTD_error_memory_allocation: return NO_MEMORY;
  default: return CORRUPT;
  }
#else
  (void)packed, (void)bytes, (void)size;
  return NO_LIBRARY;
#endif
}

bool lks_decompress_cells(lks_reader *reader, size_t line, const char *method, lks_span packed,
                          void *bytes, size_t size) {
  bool is_zstd = strcmp(method, "zstd") == 0;
  if (!is_zstd && strcmp(method, "zlib") != 0 && strcmp(method, "gzip") != 0)
    return LKS_REFUSE_LINE(reader, line,
                           "the compression must be zlib, gzip or zstd, not \"%.40s\"", method);
  size_t got = size;
  switch (is_zstd ? inflate_zstd(packed, bytes, &got) : inflate_zlib(packed, bytes, &got)) {
  case UNPACKED: break;
  case TOO_LONG:
    return LKS_REFUSE_LINE(reader, line,
                           "the %s data has more than the %zu cells that its size needs", method,
                           size / 4);
  case CORRUPT: return LKS_REFUSE_LINE(reader, line, "the %s data is corrupt or cut short", method);
  case NO_MEMORY: return lks_out_of_memory(reader->loader);
  case NO_LIBRARY:
    reader->loader->status = LURK_ERROR_UNSUPPORTED;
    return LKS_REFUSE_LINE(reader, line, "%s data needs a library: install %s and build Lurk again",
                           method, is_zstd ? "libzstd-dev" : "zlib1g-dev");
  }
  return got == size ||
         LKS_REFUSE_LINE(reader, line, "the %s data has %zu cells, but its size needs %zu", method,
                         got / 4, size / 4);
}
