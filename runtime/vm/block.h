/* A part of a game's state whose size varies. It holds no pointers, so a copy of its bytes saves
 * it. Its storage never shrinks, so whatever was saved fits when it is restored. */
#ifndef DODO_VM_BLOCK_H
#define DODO_VM_BLOCK_H

#include "runtime/base/base.h"

/* All zero is empty. */
typedef struct {
  void *bytes;
  size_t size, capacity;
} state_block;

/* Makes room for this many bytes, which may move those that it has. */
bool block_reserve(state_block *block, size_t capacity, dodo_error *error);
/* Adds this many bytes at the end, all zero, and returns them; NULL if there is no memory. */
void *block_add(state_block *block, size_t size, dodo_error *error);
/* Takes out the `size` bytes at `item`, and closes the gap. */
void block_remove(state_block *block, void *item, size_t size);

#endif
