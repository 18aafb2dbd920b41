#include "runtime/vm/state.h"

#include <stdlib.h>

script_thread *thread_start(dodo_game *game, uint32_t address, dodo_error *error) {
  if (game->thread_count == MAX_THREADS) {
    error_set(error, DODO_FAULT,
              "this would be thread number %d, and the game has room for %d threads",
              MAX_THREADS + 1, MAX_THREADS);
    return NULL;
  }
  script_thread *thread = malloc(sizeof *thread);
  if (!thread) {
    (void)FAIL_MEMORY(error);
    return NULL;
  }
  *thread = (script_thread){.next = game->threads,
                            .pc = {address},
                            .first_frame = game->frame + (game->current != NULL),
                            .death_check = true,
                            .name = "noname"};
  game->threads = thread;
  game->thread_count++;
  return thread;
}

script_thread *thread_start_host(dodo_game *game, const char *name, thread_resume *resume,
                                 thread_release *release, void *user, dodo_error *error) {
  script_thread *thread = thread_start(game, 0, error);
  if (!thread) return NULL;
  thread_set_name(thread, name);
  thread->hosted = true;
  thread->resume = resume;
  thread->release = release;
  thread->user = user;
  return thread;
}

void thread_set_name(script_thread *thread, const char *name) {
  memset(thread->name, 0, sizeof thread->name);
  for (int i = 0; i < TEXT_SIZE && name[i]; i++) thread->name[i] = name_lower(name[i]);
}

void thread_stop(dodo_game *game, script_thread *thread) {
  game->thread_count -= !thread->ended;
  thread->ended = true;
  if (thread == game->current) return; /* it is stopped again when its turn is over */
  if (thread == game->faulted) game->faulted = NULL;
  script_thread **link = &game->threads;
  while (*link != thread) link = &(*link)->next;
  *link = thread->next;
  if (thread->release) thread->release(thread->user);
  free(thread);
}

script_thread *thread_next(const dodo_game *game, const script_thread *after) {
  script_thread *thread = after ? after->next : game->threads;
  return thread && thread->ended ? thread->next : thread;
}

thread_ref thread_refer(const script_thread *thread) {
  return (thread_ref){thread, thread ? thread->first_frame : 0};
}

bool thread_is(const script_thread *thread, thread_ref ref) {
  return thread == ref.address && thread->first_frame == ref.first_frame;
}

script_thread *thread_find(const dodo_game *game, thread_ref ref) {
  script_thread *thread = thread_next(game, NULL);
  while (thread && !thread_is(thread, ref)) thread = thread_next(game, thread);
  return thread;
}

static bool locals_are_moved(const dodo_game *game, const script_thread *thread) {
  return thread == game->current && !thread->resume;
}

cell thread_local_value(const dodo_game *game, const script_thread *thread, int index) {
  return (locals_are_moved(game, thread) ? game->locals : thread->locals)[index];
}

void thread_set_local(dodo_game *game, script_thread *thread, int index, cell value) {
  (locals_are_moved(game, thread) ? game->locals : thread->locals)[index] = value;
}
