/* Hashing. Files that users have stored hold these values, so they must never change. */
#ifndef DODO_BASE_HASH_H
#define DODO_BASE_HASH_H

#include <stdint.h>

/* FNV-1a: begin with HASH_START, and add one byte or one number at a time. */
#define HASH_START UINT64_C(14695981039346656037)
static inline uint64_t hash_add(uint64_t hash, uint64_t value) {
  return (hash ^ value) * UINT64_C(1099511628211);
}

/* One step of SplitMix64, after which every bit of the result depends on every bit of `state`. */
#define HASH_STEP UINT64_C(0x9E3779B97F4A7C15)
static inline uint64_t hash_mix(uint64_t state) {
  state += HASH_STEP;
  state = (state ^ state >> 30) * UINT64_C(0xBF58476D1CE4E5B9);
  state = (state ^ state >> 27) * UINT64_C(0x94D049BB133111EB);
  return state ^ state >> 31;
}

#endif
