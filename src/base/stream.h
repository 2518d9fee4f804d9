// Writing little-endian numbers quickly, and hashing them on the way.
#ifndef LK_STREAM_H
#define LK_STREAM_H

#include "base/context.h"

#include <string.h>

enum { LK_CHUNK = 2048 };

// It counts and hashes every byte, and keeps those that fit.
typedef struct lk_stream {
  uint8_t *bytes;
  uint64_t capacity, flushed;
  uint64_t lanes[4];
  uint32_t held;
  uint8_t chunk[2 * LK_CHUNK + 16]; // The last are there to be read past the end.
} lk_stream;

void lk_open_stream(lk_stream *stream, void *bytes, uint64_t capacity);
void lk_flush_chunk(lk_stream *stream);

// Returns the hash. Nothing more can be written.
uint64_t lk_close_stream(lk_stream *stream);

// What a stream of these bytes would give. A change within any aligned eight of them changes it.
uint64_t lk_hash_bytes(const void *bytes, size_t count);

static inline uint64_t lk_stream_size(const lk_stream *stream) {
  return stream->flushed + stream->held;
}

// Compilers make one load or store of each of these.

static inline uint32_t lk_load_u32(const uint8_t *at) {
  return (uint32_t)at[0] | (uint32_t)at[1] << 8 | (uint32_t)at[2] << 16 | (uint32_t)at[3] << 24;
}

static inline uint64_t lk_load_u64(const uint8_t *at) {
  return lk_load_u32(at) | (uint64_t)lk_load_u32(at + 4) << 32;
}

static inline void lk_store_u32(uint8_t *at, uint32_t value) {
  const uint8_t bytes[] = {(uint8_t)value, (uint8_t)(value >> 8), (uint8_t)(value >> 16),
                           (uint8_t)(value >> 24)};
  memcpy(at, bytes, sizeof bytes);
}

static inline void lk_store_u64(uint8_t *at, uint64_t value) {
  lk_store_u32(at, (uint32_t)value);
  lk_store_u32(at + 4, (uint32_t)(value >> 32));
}

// Call after writing up to LK_CHUNK bytes at `chunk + held`.
static inline void lk_advance_stream(lk_stream *stream, uint32_t size) {
  if ((stream->held += size) >= LK_CHUNK) lk_flush_chunk(stream);
}

static inline void lk_put_u32(lk_stream *stream, uint32_t value) {
  lk_store_u32(stream->chunk + stream->held, value);
  lk_advance_stream(stream, 4);
}

static inline void lk_put_u64(lk_stream *stream, uint64_t value) {
  lk_store_u64(stream->chunk + stream->held, value);
  lk_advance_stream(stream, 8);
}

void lk_put_bytes(lk_stream *stream, const void *bytes, size_t count);

// Of floats or 32-bit integers.
void lk_put_words(lk_stream *stream, const void *words, size_t count);
void lk_load_words(void *words, const uint8_t *bytes, size_t count);

#endif
