/* Script threads: bytecode ones, and those that the host runs. */
#ifndef DODO_VM_THREAD_H
#define DODO_VM_THREAD_H

#include "runtime/scm/decode.h"

/* The game has room for MAX_THREADS, and CLEO keeps its own threads beside those. */
enum { MAX_THREADS = 128, MAX_CLEO_THREADS = 128, STACK_SIZE = DODO_RETURNS, FIRST_TIMER = 16 };

/* A thread's state. It holds no pointers. */
typedef struct script_thread {
  dodo_thread_id id;
  int64_t first_frame;
  cell locals[LOCAL_COUNT];       /* use thread_locals: a running thread's are elsewhere */
  uint32_t pc, stack[STACK_SIZE]; /* addresses: see state.h */
  int depth;
  uint32_t wake; /* clock time */
  bool flag;
  uint8_t chain, chain_left; /* a dodo_chain, and the conditions it still takes */
  bool ended;                /* it has stopped itself, and is only finishing its turn */
  bool hosted;               /* the host runs it, so it has no bytecode */
  bool cleo, mission, loaded, death_check, died;
  bool finished;    /* it has run MISSION_HAS_FINISHED */
  bool alone;       /* a mission that was started without the main script's set-up */
  bool overwritten; /* another mission has been loaded over its code */
  char name[TEXT_SIZE + 1];
} script_thread;

/* The fast interpreter's steps for the places to which a thread comes back, where it knows them.
 * They are good until the cache is cleared. */
typedef struct {
  uint32_t wait_address;
  struct step *after_wait, *returns[STACK_SIZE];
} thread_shortcuts;

/* Where a thread is kept, with what is no part of its state. */
typedef struct thread_slot {
  script_thread thread;
  struct thread_slot *next, *next_spare; /* `next` is in running order */
  thread_shortcuts shortcuts;
  dodo_resume *resume;
  dodo_release *release;
  void *user;
} thread_slot;

static inline thread_slot *thread_slot_of(const script_thread *thread) {
  return (thread_slot *)thread;
}

/* Puts a new thread at the front. It first runs in this frame, or in the next if a thread made it.
 * The pointer is good until the thread is stopped. */
script_thread *thread_start(dodo_game *game, uint32_t address, bool cleo, dodo_error *error);
thread_slot *thread_take_slot(dodo_game *game);                /* moves a spare one to the front */
void thread_set_name(script_thread *thread, const char *name); /* in lower case */
/* A thread that stops itself runs on to its next wait. */
void thread_stop(dodo_game *game, script_thread *thread);

/* The live threads in running order: pass NULL for the first. NULL after the last. `after` may
 * be one that has just been stopped. */
script_thread *thread_next(const dodo_game *game, const script_thread *after);
script_thread *thread_find(const dodo_game *game, dodo_thread_id id); /* NULL once it has ended */

cell *thread_locals(const dodo_game *game, const script_thread *thread);
/* The address of its next instruction, or of the one that it is running. */
uint32_t thread_address(const dodo_game *game, const script_thread *thread);

#endif
