/* The list of threads. The slot of one that ends is kept for the next, so that a restore never
 * needs memory. */
#include "runtime/vm/state.h"

thread_slot *thread_take_slot(dodo_game *game) {
  thread_slot *slot = game->spare_slots;
  game->spare_slots = slot->next_spare;
  slot->next = game->threads;
  slot->release = NULL;
  slot->shortcuts = (thread_shortcuts){0};
  return game->threads = slot;
}

script_thread *thread_start(dodo_game *game, uint32_t address, bool cleo, dodo_error *error) {
  if (game->looking_ahead)
    return AS_NULL(FAIL(error, DODO_ABSENT, "no thread can start while a turn is only tried"));
  int room = cleo ? MAX_CLEO_THREADS : MAX_THREADS;
  if (game->state.thread_counts[cleo] == room)
    return AS_NULL(FAULT(error, "too-many-threads",
                         "this would be thread number %d, and %s has room for %d threads", room + 1,
                         cleo ? "dodo's CLEO" : "the game", room));
  if (!game->spare_slots) game->spare_slots = calloc(1, sizeof *game->spare_slots);
  if (!game->spare_slots) return AS_NULL(FAIL_MEMORY(error));
  script_thread *thread = &thread_take_slot(game)->thread;
  *thread = (script_thread){.id = ++game->state.last_thread_id, .pc = address, .cleo = cleo};
  thread->first_frame = world_frame(game->world) + (game->current != NULL);
  thread->death_check = true;
  thread_set_name(thread, "noname");
  game->state.thread_counts[cleo]++;
  return thread;
}

void thread_set_name(script_thread *thread, const char *name) {
  memset(thread->name, 0, sizeof thread->name);
  for (int i = 0; i < TEXT_SIZE && name[i]; i++) thread->name[i] = name_lower(name[i]);
}

/* Drops a thread's records from a block whose records each start with a thread's id. */
static void forget(state_block *block, size_t record_size, dodo_thread_id id) {
  size_t kept = 0;
  for (size_t at = 0; at < block->size; at += record_size) {
    char *record = (char *)block->bytes + at;
    if (!memcmp(record, &id, sizeof id)) continue;
    memmove((char *)block->bytes + kept, record, record_size);
    kept += record_size;
  }
  block->size = kept;
}

void thread_stop(dodo_game *game, script_thread *thread) {
  if (game->looking_ahead) { /* that could not be undone, so the trial ends here */
    game->turn_over = true;
    return;
  }
  game->state.thread_counts[thread->cleo] -= !thread->ended;
  thread->ended = true;
  if (thread == game->current) return; /* it is stopped again when its turn is over */
  thread_slot *slot = thread_slot_of(thread), **link = &game->threads;
  while (*link != slot) link = &(*link)->next;
  *link = slot->next;
  forget(&game->blocks[BLOCK_CLEO_CALLS], sizeof(cleo_call), thread->id);
  forget(&game->blocks[BLOCK_CLEO_ARRAYS], sizeof(cleo_array), thread->id);
  if (slot->release) slot->release(slot->user);
  slot->next_spare = game->spare_slots;
  game->spare_slots = slot;
}

script_thread *thread_next(const dodo_game *game, const script_thread *after) {
  thread_slot *slot = after ? thread_slot_of(after)->next : game->threads;
  if (slot && slot->thread.ended) slot = slot->next;
  return slot ? &slot->thread : NULL;
}

script_thread *thread_find(const dodo_game *game, dodo_thread_id id) {
  script_thread *thread = thread_next(game, NULL);
  while (thread && thread->id != id) thread = thread_next(game, thread);
  return thread;
}

cell *thread_locals(const dodo_game *game, const script_thread *thread) {
  return (cell *)(thread == game->current && !thread->hosted ? game->locals : thread->locals);
}

uint32_t thread_address(const dodo_game *game, const script_thread *thread) {
  return thread == game->current ? game->address : thread->pc;
}
