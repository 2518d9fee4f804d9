#include "base/stream.h"

#include "base/maths.h"
#include "base/random.h"

enum { STRIPE = 32, FETCH_AHEAD = 4096 };

// Each step can be undone, so no change to one word is ever lost. The lanes wait on their
// multiplications, so a `copy`, which may be null, comes free. So does fetching what lies `ahead`
// of the copy, or with none, of the bytes.
static inline void absorb(uint64_t lanes[4], const uint8_t *bytes, size_t stripes, uint8_t *copy,
                          size_t ahead) {
  uint64_t own[] = {lanes[0], lanes[1], lanes[2], lanes[3]};
  for (; stripes > 0; stripes--, bytes += STRIPE) {
    LK_UNROLL
    for (size_t i = 0; i < 4; i++) {
      uint64_t mixed = (own[i] ^ lk_load_u64(bytes + 8 * i)) * 0x9E3779B97F4A7C15u;
      own[i] = mixed ^ mixed >> 29;
    }
    lk_prefetch((copy ? copy : bytes) + ahead);
    if (copy) copy = (uint8_t *)memcpy(copy, bytes, STRIPE) + STRIPE;
  }
  memcpy(lanes, own, sizeof own);
}

// The last stripe, which may be empty, is filled out with zeros.
static uint64_t conclude(uint64_t lanes[4], const uint8_t *rest, size_t count, uint64_t total) {
  uint8_t last[STRIPE] = {0};
  size_t early = (count - LK_MIN(count, FETCH_AHEAD)) / STRIPE;
  absorb(lanes, rest, early, NULL, FETCH_AHEAD);
  if (count >= STRIPE) absorb(lanes, rest + early * STRIPE, count / STRIPE - early, NULL, 0);
  if (count % STRIPE) memcpy(last, rest + count / STRIPE * STRIPE, count % STRIPE);
  absorb(lanes, last, 1, NULL, 0);
  uint64_t hash = total;
  for (size_t i = 0; i < 4; i++) hash = lk_mix(hash, lanes[i]);
  return hash;
}

uint64_t lk_hash_bytes(const void *bytes, size_t count) {
  return conclude((uint64_t[]){1, 2, 3, 4}, bytes, count, count);
}

void lk_open_stream(lk_stream *stream, void *bytes, uint64_t capacity) {
  stream->bytes = bytes;
  stream->capacity = capacity;
  stream->flushed = stream->held = 0;
  for (size_t i = 0; i < 4; i++) stream->lanes[i] = i + 1;
}

static void deliver(lk_stream *stream, uint32_t count) {
  if (stream->flushed < stream->capacity)
    memcpy(stream->bytes + stream->flushed, stream->chunk,
           (size_t)LK_MIN(count, stream->capacity - stream->flushed));
  stream->flushed += count;
  stream->held -= count;
}

// Takes every whole stripe, so that little is left to move to the front.
void lk_flush_chunk(lk_stream *stream) {
  const uint32_t stripes = stream->held / STRIPE, count = stripes * STRIPE;
  if (stream->flushed + count <= stream->capacity) {
    uint8_t *to = stream->bytes + stream->flushed;
    bool goes_on = stream->flushed + count + FETCH_AHEAD <= stream->capacity;
    absorb(stream->lanes, stream->chunk, stripes, to, goes_on ? FETCH_AHEAD : 0);
    stream->flushed += count;
    stream->held -= count;
  } else {
    absorb(stream->lanes, stream->chunk, stripes, NULL, 0);
    deliver(stream, count);
  }
  memcpy(stream->chunk, stream->chunk + count, stream->held);
}

uint64_t lk_close_stream(lk_stream *stream) {
  uint64_t hash = conclude(stream->lanes, stream->chunk, stream->held, lk_stream_size(stream));
  deliver(stream, stream->held);
  return hash;
}

void lk_put_bytes(lk_stream *stream, const void *bytes, size_t count) {
  for (size_t done = 0; done < count;) {
    size_t part = LK_MIN(count - done, LK_CHUNK - stream->held);
    memcpy(stream->chunk + stream->held, (const uint8_t *)bytes + done, part);
    lk_advance_stream(stream, (uint32_t)part);
    done += part;
  }
}

void lk_put_words(lk_stream *stream, const void *words, size_t count) {
  for (size_t i = 0; i < count; i++) {
    uint32_t word;
    memcpy(&word, (const uint8_t *)words + 4 * i, sizeof word);
    lk_put_u32(stream, word);
  }
}

void lk_load_words(void *words, const uint8_t *bytes, size_t count) {
  for (size_t i = 0; i < count; i++) {
    uint32_t word = lk_load_u32(bytes + 4 * i);
    memcpy((uint8_t *)words + 4 * i, &word, sizeof word);
  }
}
