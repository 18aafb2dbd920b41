#include "runtime/vm/block.h"

#include <stdlib.h>
#include <string.h>

bool block_reserve(state_block *block, size_t capacity, dodo_error *error) {
  if (capacity <= block->capacity) return true;
  if (capacity < 2 * block->capacity) capacity = 2 * block->capacity;
  void *bytes = realloc(block->bytes, capacity);
  if (!bytes) return FAIL_MEMORY(error);
  block->bytes = bytes;
  block->capacity = capacity;
  return true;
}

void *block_add(state_block *block, size_t size, dodo_error *error) {
  if (!block_reserve(block, block->size + size, error)) return NULL;
  block->size += size;
  return memset((char *)block->bytes + block->size - size, 0, size);
}

void block_remove(state_block *block, void *item, size_t size) {
  block->size -= size;
  memmove(item, (char *)item + size, (size_t)((char *)block->bytes + block->size - (char *)item));
}
