/* Keeps translated blocks, and finds them by address. */
#include "runtime/vm/state.h"

#include <stdalign.h>

enum { BUCKET_COUNT = 509 }; /* a prime, as code often repeats at even distances */

/* One block: its steps, and after them the instructions that they call. */
typedef struct cached_block {
  struct cached_block *next; /* in its bucket */
  uint32_t address;
  step steps[];
} cached_block;

/* Few instructions have many operands, so each is kept without room for more than it has. */
static size_t kept_size(const instruction *in) {
  size_t size = offsetof(instruction, operands) + in->count * sizeof(operand);
  return (size + alignof(instruction) - 1) / alignof(instruction) * alignof(instruction);
}

static step *translate_into(cached_block **bucket, dodo_game *game, uint32_t address,
                            const void *const *labels) {
  draft_block draft;
  translate(game, address, &draft);
  size_t size = sizeof(cached_block) + (size_t)draft.step_count * sizeof(step);
  for (int i = 0; i < draft.call_count; i++) size += kept_size(&draft.calls[i]);
  cached_block *block = malloc(size);
  if (!block) return NULL;
  *block = (cached_block){*bucket, address};
  *bucket = block;
  game->cache.bytes += size;
  if (game->cache.bytes > CACHE_LIMIT) game->cache.stale = true;
  char *calls = (char *)(block->steps + draft.step_count);
  for (int i = 0; i < draft.step_count; i++) {
    step *it = &block->steps[i];
    *it = draft.steps[i];
    if (labels) it->label = labels[it->kind];
    if (!it->a) it->a = &it->literals[0];
    if (!it->b) it->b = &it->literals[1];
    if (it->kind != STEP_CALL) continue;
    it->call = memcpy(calls, it->call, kept_size(it->call));
    calls += kept_size(it->call);
  }
  return block->steps;
}

step *cache_block(dodo_game *game, uint32_t address, const void *const *labels) {
  step_cache *cache = &game->cache;
  if (!cache->buckets) cache->buckets = calloc(BUCKET_COUNT, sizeof(cached_block *));
  if (!cache->buckets) return NULL;
  cached_block **bucket = &cache->buckets[address % BUCKET_COUNT];
  for (cached_block *it = *bucket; it; it = it->next)
    if (it->address == address) return it->steps;
  return translate_into(bucket, game, address, labels);
}

void cache_clear(dodo_game *game) {
  for (int i = 0; game->cache.buckets && i < BUCKET_COUNT; i++)
    for (cached_block *it = game->cache.buckets[i], *next; it; it = next) {
      next = it->next;
      free(it);
    }
  free((void *)game->cache.buckets);
  game->cache = (step_cache){0};
  for (thread_slot *it = game->threads; it; it = it->next) it->shortcuts = (thread_shortcuts){0};
}
