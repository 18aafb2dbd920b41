/* Saving and restoring. The state holds no pointers, so a snapshot is a copy of its bytes. They are
 * restored in place, where translated code expects to find the variables. */
#include "runtime/vm/state.h"

struct dodo_snapshot {
  size_t *identity;
  game_state state;
  sky_state sky;
  size_t block_sizes[BLOCK_COUNT], thread_count, stage_size;
  script_thread threads[]; /* in running order; then each block, and the stage if there is one */
};

/* A snapshot cannot know its game by its address, which a later game may get. So the game and its
 * snapshots share a count of themselves, whose address is theirs alone until the last has gone. */
void identity_release(size_t *identity) {
  if (identity && !--*identity) free(identity);
}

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

dodo_snapshot *snapshot_take(dodo_game *game, dodo_error *error) {
  size_t size = sizeof(dodo_snapshot) + (game->stage ? stage_copy(game->stage, NULL, NULL) : 0);
  for (const thread_slot *it = game->threads; it; it = it->next) size += sizeof it->thread;
  for (int i = 0; i < BLOCK_COUNT; i++) size += game->blocks[i].size;
  if (!game->identity && (game->identity = malloc(sizeof *game->identity))) *game->identity = 1;
  dodo_snapshot *saved = game->identity ? malloc(size) : NULL;
  if (!saved) return AS_NULL(FAIL_MEMORY(error));
  game->edition_open = false;
  ++*game->identity;
  saved->identity = game->identity;
  saved->state = game->state;
  saved->sky = game->world->state;
  saved->thread_count = 0;
  for (const thread_slot *it = game->threads; it; it = it->next)
    saved->threads[saved->thread_count++] = it->thread;
  char *end = (char *)(saved->threads + saved->thread_count);
  for (int i = 0; i < BLOCK_COUNT; end += saved->block_sizes[i++]) {
    saved->block_sizes[i] = game->blocks[i].size;
    if (saved->block_sizes[i]) memcpy(end, game->blocks[i].bytes, saved->block_sizes[i]);
  }
  saved->stage_size = game->stage ? stage_copy(game->stage, end, NULL) : 0;
  return saved;
}

void snapshot_rewind(dodo_game *game, const dodo_snapshot *saved) {
  game->cache.stale |= game->state.code_version != saved->state.code_version;
  game->state = saved->state;
  game->world->state = saved->sky;
  game_set_clock(game);
  const script_thread *thread = saved->threads;
  for (thread_slot *it = game->threads; it; it = it->next) {
    it->thread = *thread++;
    it->shortcuts = (thread_shortcuts){0};
  }
  const char *next = (const char *)thread;
  for (int i = 0; i < BLOCK_COUNT; next += saved->block_sizes[i++]) {
    game->blocks[i].size = saved->block_sizes[i];
    if (saved->block_sizes[i]) memcpy(game->blocks[i].bytes, next, saved->block_sizes[i]);
  }
  game->stage = saved->stage_size ? game->stage_memory : NULL;
  if (game->stage) stage_copy(game->stage, NULL, next);
}

dodo_snapshot *dodo_save(dodo_game *game, dodo_error *error) {
  CHECK_GAME(game, error, true);
  return is_at_rest(game, "saved", error) ? snapshot_take(game, error) : NULL;
}

bool dodo_restore(dodo_game *game, const dodo_snapshot *saved, dodo_error *error) {
  CHECK_GAME(game, error, saved);
  if (saved->identity != game->identity)
    return FAIL(error, DODO_MISUSE, "this snapshot was saved from another game");
  if (!is_at_rest(game, "restored", error)) return false;
  game->frames_undone += world_frame(game->world) - saved->sky.frame;
  /* The game has had this many threads before, so it has the slots. */
  while (game->threads) thread_stop(game, &game->threads->thread);
  for (size_t i = 0; i < saved->thread_count; i++) thread_take_slot(game);
  snapshot_rewind(game, saved);
  game->restores++;
  if (game->stage) game->stage->timeline = game->restores;
  return true;
}

void dodo_free_snapshot(dodo_snapshot *saved) {
  if (saved) identity_release(saved->identity);
  free(saved);
}
