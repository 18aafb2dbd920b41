/* The host's way to the threads, which it names by id. */
#include "runtime/vm/state.h"

size_t dodo_threads(const dodo_game *game, dodo_thread_id ids[DODO_MAX_THREADS]) {
  size_t count = 0;
  for (script_thread *it = NULL; game && ids && (it = thread_next(game, it));)
    ids[count++] = it->id;
  return count;
}

dodo_thread_id dodo_current_thread(const dodo_game *game) {
  return game && game->current ? game->current->id : 0;
}

/* A thread that has stopped itself can still be looked at until its turn is over. */
static script_thread *need_thread(const dodo_game *game, dodo_thread_id id, dodo_error *error) {
  script_thread *thread = id == dodo_current_thread(game) ? game->current : thread_find(game, id);
  if (!thread) error_set(error, DODO_ABSENT, "there is no thread with the id %lld", (long long)id);
  return thread;
}

bool dodo_get_thread(const dodo_game *game, dodo_thread_id id, dodo_thread *thread,
                     dodo_error *error) {
  CHECK_GAME(game, error, thread);
  const script_thread *it = need_thread(game, id, error);
  if (!it) return false;
  *thread = (dodo_thread){.id = id,
                          .is_host = it->hosted,
                          .is_mission = it->mission,
                          .is_cleo = it->cleo,
                          .flag = it->flag,
                          .chain = (dodo_chain)it->chain,
                          .chain_left = it->chain ? it->chain_left : 0,
                          .wake = it->wake,
                          .first_frame = it->first_frame,
                          .depth = it->depth};
  memcpy(thread->name, it->name, sizeof it->name);
  if (!it->hosted) thread->place = program_place(game, thread_address(game, it));
  for (int i = 0; i < it->depth; i++) thread->returns[i] = program_place(game, it->stack[i]);
  for (int i = 0; i < DODO_LOCALS; i++) thread->locals[i].i = thread_locals(game, it)[i].i;
  const state_block *calls = &game->blocks[BLOCK_CLEO_CALLS];
  for (size_t i = 0; i < calls->size / sizeof(cleo_call); i++)
    thread->cleo_calls += ((const cleo_call *)calls->bytes)[i].thread == id;
  return true;
}

bool dodo_set_local(dodo_game *game, dodo_thread_id id, int index, dodo_value value,
                    dodo_error *error) {
  CHECK_GAME(game, error, true);
  if (index < 0 || index >= DODO_LOCALS)
    return FAIL(error, DODO_MISUSE, "a thread's locals are 0 to %d, not %d", DODO_LOCALS - 1,
                index);
  const script_thread *thread = need_thread(game, id, error);
  if (thread) thread_locals(game, thread)[index].i = value.i;
  return thread;
}

bool dodo_set_flag(dodo_game *game, dodo_thread_id id, bool flag, dodo_error *error) {
  CHECK_GAME(game, error, true);
  script_thread *thread = need_thread(game, id, error);
  if (thread) thread->flag = flag;
  return thread;
}

dodo_thread_id dodo_start_thread(dodo_game *game, const char *name, dodo_resume *resume,
                                 dodo_release *release, void *user, dodo_error *error) {
  CHECK_GAME(game, error, name && resume);
  script_thread *thread = thread_start(game, 0, false, error);
  if (!thread) return 0;
  thread_set_name(thread, name);
  thread->hosted = true;
  thread_slot *slot = thread_slot_of(thread);
  slot->resume = resume;
  slot->release = release;
  slot->user = user;
  return thread->id;
}

bool dodo_stop_thread(dodo_game *game, dodo_thread_id id) {
  script_thread *thread = game && !game->asking_ground ? thread_find(game, id) : NULL;
  if (thread) thread_stop(game, thread);
  return thread;
}
