/* Keeps translated blocks, and finds them by address. */
#include "runtime/vm/state.h"

#include <stdalign.h>
#include <stdlib.h>

/* One block: its steps, and after them the instructions that they call. */
struct cache_page {
  struct cache_page *next;
  step steps[];
};

static code_pointer *find_entry(const step_cache *cache, uint32_t address) {
  for (uint32_t hash = address * 2654435761U >> 8;; hash++) {
    code_pointer *entry = &cache->entries[hash & (cache->capacity - 1)];
    if (!entry->step || entry->address == address) return entry;
  }
}

static bool make_room(step_cache *cache) {
  if (cache->count * 2 < cache->capacity) return true;
  step_cache grown = *cache;
  grown.capacity = cache->capacity ? cache->capacity * 2 : 64;
  grown.entries = calloc(grown.capacity, sizeof *grown.entries);
  if (!grown.entries) return false;
  for (size_t i = 0; i < cache->capacity; i++)
    if (cache->entries[i].step) *find_entry(&grown, cache->entries[i].address) = cache->entries[i];
  free(cache->entries);
  *cache = grown;
  return true;
}

/* Few instructions have many operands, so each is kept without room for more than it has. */
static size_t kept_size(const instruction *in) {
  size_t size = offsetof(instruction, operands) + in->count * sizeof(operand);
  return (size + alignof(instruction) - 1) / alignof(instruction) * alignof(instruction);
}

static step *keep(step_cache *cache, const draft_block *draft) {
  size_t size = sizeof(struct cache_page) + (size_t)draft->step_count * sizeof(step);
  for (int i = 0; i < draft->call_count; i++) size += kept_size(&draft->calls[i]);
  struct cache_page *page = malloc(size);
  if (!page) return NULL;
  page->next = cache->pages;
  cache->pages = page;
  cache->bytes += size + 4 * sizeof(code_pointer); /* with its share of the table */
  if (cache->bytes > CACHE_LIMIT) cache->stale = true;
  char *calls = (char *)(page->steps + draft->step_count);
  for (int i = 0; i < draft->step_count; i++) {
    step *it = &page->steps[i];
    *it = draft->steps[i];
    if (!it->a) it->a = &it->literals[0];
    if (!it->b) it->b = &it->literals[1];
    if (!it->call || it->kind == STEP_COUNTED) continue;
    it->call = memcpy(calls, it->call, kept_size(it->call));
    calls += kept_size(it->call);
  }
  return page->steps;
}

step *cache_block(dodo_game *game, uint32_t address) {
  step_cache *cache = &game->cache;
  if (!make_room(cache)) return NULL;
  code_pointer *entry = find_entry(cache, address);
  if (entry->step) return entry->step;
  draft_block draft;
  translate(game, address, &draft);
  *entry = (code_pointer){address, keep(cache, &draft)};
  cache->count++;
  return entry->step;
}

void cache_clear(dodo_game *game) {
  step_cache *cache = &game->cache;
  for (struct cache_page *page = cache->pages, *next; page; page = next) {
    next = page->next;
    free(page);
  }
  free(cache->entries);
  *cache = (step_cache){0};
  for (thread_slot *slot = game->threads; slot; slot = slot->next) {
    slot->after_wait.step = NULL;
    for (int i = 0; i < STACK_SIZE; i++) slot->returns[i] = NULL;
  }
}
