// Streams of little-endian fields, under the CRC-32 that a saved navmesh has.
#ifndef LK_BYTES_H
#define LK_BYTES_H

#include "base/context.h"

// It counts and sums every byte, and keeps those that fit.
typedef struct lk_writer {
  uint8_t *bytes;
  uint64_t capacity, count;
  uint32_t checksum;
} lk_writer;

// Past the end it gives zeros, and is `spent`.
typedef struct lk_reader {
  const uint8_t *bytes;
  size_t left;
  bool spent;
} lk_reader;

// CRC-32, as zlib has it. Start from 0.
uint32_t lk_checksum(uint32_t so_far, const uint8_t *bytes, size_t count);

void lk_write_bytes(lk_writer *writer, const void *bytes, size_t count);
void lk_write_u32(lk_writer *writer, uint32_t value);
void lk_write_i32(lk_writer *writer, int32_t value);
void lk_write_float(lk_writer *writer, float value);

uint32_t lk_read_u32(lk_reader *reader);
int32_t lk_read_i32(lk_reader *reader);
float lk_read_float(lk_reader *reader);

#endif
