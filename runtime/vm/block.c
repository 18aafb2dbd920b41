#include "runtime/vm/block.h"

bool block_reserve(state_block *block, size_t capacity, dodo_error *error) {
  return capacity <= block->capacity ||
         array_grow(&block->bytes, &block->capacity, capacity - 1, 1) || FAIL_MEMORY(error);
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
