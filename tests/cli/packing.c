#include "packing.h"

#include <stdbool.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#define ZLIB_CONST
#include <zlib.h>
#include <zstd.h>

static size_t deflate_bytes(bool is_gzip, const void *bytes, size_t size, void *out, size_t room) {
  z_stream stream = {
      .next_in = bytes, .avail_in = (uInt)size, .next_out = out, .avail_out = (uInt)room};
  if (deflateInit2(&stream, 1, Z_DEFLATED, is_gzip ? 31 : 15, 8, 0) != Z_OK) abort();
  if (deflate(&stream, Z_FINISH) != Z_STREAM_END) abort();
  deflateEnd(&stream);
  return stream.total_out;
}

char *pack_bytes(const char *method, const void *bytes, size_t size) {
  static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
  size_t room = size + 256;
  uint8_t *packed = calloc(room, 1);
  char *text = calloc(room, 2), *to = text;
  if (!packed || !text) abort();
  if (!*method)
    memcpy(packed, bytes, size);
  else if (strcmp(method, "zstd") == 0)
    size = ZSTD_compress(packed, room, bytes, size, 1);
  else
    size = deflate_bytes(strcmp(method, "gzip") == 0, bytes, size, packed, room);
  for (size_t i = 0; i < size; i += 3) {
    uint32_t bits = (uint32_t)packed[i] << 16 | (uint32_t)packed[i + 1] << 8 | packed[i + 2];
    for (size_t k = 0; k < 4; k++)
      *to++ = (char)(i + k > size ? '=' : digits[bits >> (18 - 6 * k) & 63]);
  }
  free(packed);
  return text;
}
