/* Saving and restoring. The state holds no pointers, so a snapshot is a copy of its bytes. They are
 * restored in place, where translated code expects to find the variables. */
#include "runtime/vm/state.h"

#include <stdlib.h>

struct dodo_snapshot {
  game_identity *owner;
  game_state state;
  size_t block_sizes[BLOCK_COUNT];
  size_t thread_count, stage_size;
  /* The threads in running order, then the sky, each block, and the stage and the fault if there
   * are any. */
  script_thread threads[];
};

static bool is_at_rest(const dodo_game *game, const char *done, dodo_error *error) {
  if (game->busy)
    return FAIL(error, DODO_MISUSE, "a game cannot be %s from one of its threads or handlers",
                done);
  for (const thread_slot *slot = game->threads; slot; slot = slot->next)
    if (slot->thread.hosted)
      return FAIL_RULE(error, "host-thread", DODO_MISUSE,
                       "a game cannot be %s while its thread '%s' lives, which is not bytecode: "
                       "stop that thread, or let it end",
                       done, slot->thread.name);
  return true;
}

static char *put(char *to, const void *from, size_t size) {
  if (size) memcpy(to, from, size);
  return to + size;
}

static const char *get(const char *from, void *to, size_t size) {
  if (size) memcpy(to, from, size);
  return from + size;
}

static size_t fault_size(const game_state *state) {
  return state->has_fault ? sizeof(dodo_error) : 0;
}

dodo_snapshot *snapshot_take(dodo_game *game, dodo_error *error) {
  size_t sky_size, count = 0;
  for (const thread_slot *slot = game->threads; slot; slot = slot->next) count++;
  const void *sky = world_state(game->world, &sky_size);
  size_t size = count * sizeof(script_thread) + sky_size + fault_size(&game->state);
  if (game->stage) size += stage_copy(game->stage, NULL, NULL);
  for (int i = 0; i < BLOCK_COUNT; i++) size += game->blocks[i].size;
  if (!game->identity) game->identity = calloc(1, sizeof *game->identity);
  dodo_snapshot *saved = game->identity ? malloc(sizeof *saved + size) : NULL;
  if (!saved) return AS_NULL(FAIL_MEMORY(error));
  game->edition_open = false;
  game->identity->snapshots++;
  *saved = (dodo_snapshot){game->identity, game->state};
  for (const thread_slot *slot = game->threads; slot; slot = slot->next)
    saved->threads[saved->thread_count++] = slot->thread;
  char *end = put((char *)(saved->threads + count), sky, sky_size);
  for (int i = 0; i < BLOCK_COUNT; i++) {
    saved->block_sizes[i] = game->blocks[i].size;
    end = put(end, game->blocks[i].bytes, game->blocks[i].size);
  }
  if (game->stage) saved->stage_size = stage_copy(game->stage, end, NULL);
  put(end + saved->stage_size, &game->fault, fault_size(&game->state));
  return saved;
}

dodo_snapshot *dodo_save(dodo_game *game, dodo_error *error) {
  CHECK_GAME(game, error, true);
  return is_at_rest(game, "saved", error) ? snapshot_take(game, error) : NULL;
}

/* The game has had this many threads before, so it has the slots. */
static void restore_threads(dodo_game *game, const dodo_snapshot *saved) {
  while (game->threads) thread_stop(game, &game->threads->thread);
  for (size_t i = saved->thread_count; i-- > 0;) {
    thread_slot *slot = game->spare_slots;
    game->spare_slots = slot->next;
    *slot = (thread_slot){saved->threads[i], .next = game->threads};
    game->threads = slot;
  }
}

static bool same_code(const game_state *a, const game_state *b) {
  return a->main_script == b->main_script && a->mission.start == b->mission.start &&
         a->mission.end == b->mission.end;
}

static void restore_all_but_threads(dodo_game *game, const dodo_snapshot *saved) {
  if (!same_code(&game->state, &saved->state) ||
      game->blocks[BLOCK_GLOBALS].size != saved->block_sizes[BLOCK_GLOBALS])
    game->cache.stale = true;
  game->state = saved->state;
  size_t sky_size;
  void *sky = world_state(game->world, &sky_size);
  const char *next = get((const char *)(saved->threads + saved->thread_count), sky, sky_size);
  for (int i = 0; i < BLOCK_COUNT; i++) {
    size_t size = saved->block_sizes[i];
    if (i == BLOCK_CLEO_FILES &&
        (size != game->blocks[i].size || (size && memcmp(next, game->blocks[i].bytes, size) != 0)))
      game->cache.stale = true;
    game->blocks[i].size = size;
    next = get(next, game->blocks[i].bytes, game->blocks[i].size);
  }
  game->stage = saved->stage_size ? game->stage_memory : NULL;
  if (game->stage) stage_copy(game->stage, NULL, next);
  get(next + saved->stage_size, &game->fault, fault_size(&game->state));
  game_set_clock(game);
}

bool dodo_restore(dodo_game *game, const dodo_snapshot *saved, dodo_error *error) {
  CHECK_GAME(game, error, saved);
  if (saved->owner != game->identity)
    return FAIL(error, DODO_MISUSE, "this snapshot was saved from another game");
  if (!is_at_rest(game, "restored", error)) return false;
  game->frames_undone += world_frame(game->world);
  restore_threads(game, saved);
  restore_all_but_threads(game, saved);
  game->frames_undone -= world_frame(game->world);
  game->restores++;
  if (game->stage) game->stage->timeline = game->restores;
  return true;
}

void snapshot_rewind(dodo_game *game, const dodo_snapshot *saved) {
  const script_thread *thread = saved->threads;
  for (thread_slot *slot = game->threads; slot; slot = slot->next) {
    slot->thread = *thread++;
    memset(slot->returns, 0, sizeof slot->returns); /* they are for the stack as it was left */
  }
  restore_all_but_threads(game, saved);
}

void dodo_free_snapshot(dodo_snapshot *saved) {
  if (!saved) return;
  if (!--saved->owner->snapshots && saved->owner->closed) free(saved->owner);
  free(saved);
}
