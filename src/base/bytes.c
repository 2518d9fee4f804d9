#include "base/bytes.h"

#include "base/maths.h"
#include "base/stream.h"

uint32_t lk_checksum(uint32_t so_far, const uint8_t *bytes, size_t count) {
  uint32_t sum = ~so_far;
  for (size_t i = 0; i < count; i++) {
    sum ^= bytes[i];
    for (int bit = 0; bit < 8; bit++) sum = sum >> 1 ^ (0xEDB88320u & (0 - (sum & 1)));
  }
  return ~sum;
}

void lk_write_bytes(lk_writer *writer, const void *bytes, size_t count) {
  uint64_t room = writer->count < writer->capacity ? writer->capacity - writer->count : 0;
  if (room > 0) memcpy(writer->bytes + writer->count, bytes, count < room ? count : (size_t)room);
  writer->count += count;
  writer->checksum = lk_checksum(writer->checksum, bytes, count);
}

void lk_write_u32(lk_writer *writer, uint32_t value) {
  uint8_t bytes[4];
  lk_store_u32(bytes, value);
  lk_write_bytes(writer, bytes, sizeof bytes);
}

void lk_write_i32(lk_writer *writer, int32_t value) { lk_write_u32(writer, (uint32_t)value); }

void lk_write_float(lk_writer *writer, float value) { lk_write_u32(writer, lk_bits_of(value)); }

uint32_t lk_read_u32(lk_reader *reader) {
  reader->spent |= reader->left < 4;
  if (reader->spent) return 0;
  uint32_t value = lk_load_u32(reader->bytes);
  reader->bytes += 4;
  reader->left -= 4;
  return value;
}

int32_t lk_read_i32(lk_reader *reader) {
  uint32_t bits = lk_read_u32(reader);
  int32_t value;
  memcpy(&value, &bits, sizeof value);
  return value;
}

float lk_read_float(lk_reader *reader) { return lk_float_of(lk_read_u32(reader)); }
