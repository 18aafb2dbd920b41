/* The frame: threads take their turns, the world moves, and quiet frames are skipped. */
#include "runtime/game/game.h"

#define LAST_TIME ((int64_t)1 << 50) /* 35,000 years, and still exact as a double */
enum { EXACT_IN_SINGLES = 1 << 24 };

int64_t dodo_frame(const dodo_game *game) {
  return game ? world_frame(game->world) : 0;
}

int64_t dodo_time(const dodo_game *game) {
  return game ? world_time(game->world) : 0;
}

bool dodo_is_busy(const dodo_game *game) {
  return game && (game->busy || game->asking_ground);
}

const dodo_error *dodo_fault(const dodo_game *game, dodo_thread_id *thread) {
  static const dodo_error unkept = {DODO_NO_MEMORY, "out of memory", .is_error = true, .offset = -1,
                                    .opcode = -1};
  if (thread) *thread = game ? game->state.faulted : 0;
  if (!game || !game->state.has_fault) return NULL;
  return game->blocks[BLOCK_FAULT].size ? game->blocks[BLOCK_FAULT].bytes : &unkept;
}

bool dodo_kill_player(dodo_game *game, dodo_error *error) {
  CHECK_GAME(game, error, true);
  game->state.dead_until = world_frame(game->world) + (game->current != NULL);
  return true;
}

/* The game adds to a timer in singles, so a large one rounds, and in the end stands still. */
static int32_t timer_after(int32_t timer, int32_t gain, int64_t frames) {
  for (; frames > 0; frames--) {
    int64_t exact = timer + gain * frames;
    if (timer >= -EXACT_IN_SINGLES && exact <= EXACT_IN_SINGLES) return (int32_t)exact;
    int32_t next = float_to_int((float)timer + (float)gain);
    if (next == timer) break;
    timer = next;
  }
  return timer;
}

/* Both are written at once, as the copy of the locals that follows would otherwise stall. */
static inline void run_timers(const dodo_game *game, script_thread *thread, int64_t frames) {
  cell *timers = &thread->locals[FIRST_TIMER];
  int64_t gain = game->timer_gain * frames;
  if ((timers[0].u | timers[1].u) + gain <= EXACT_IN_SINGLES) {
    cell both[] = {{timers[0].i + (int32_t)gain}, {timers[1].i + (int32_t)gain}};
    memcpy(timers, both, sizeof both);
  } else {
    for (int i = 0; i < 2; i++) timers[i].i = timer_after(timers[i].i, game->timer_gain, frames);
  }
}

/* A timer that counts down lets go of its global when that would turn negative. */
static void run_onscreen_timer(dodo_game *game, int64_t frames) {
  onscreen_timer *timer = &game->state.timer;
  if (!timer->global || timer->frozen) return;
  void *place = globals_find(game, timer->global);
  int64_t change = frames * game->timer_gain;
  int64_t value = cell_load(place).i + (timer->counts_up ? change : -change);
  if (value < 0 && !timer->counts_up) value = timer->global = 0;
  cell_store(place, (cell){.u = (uint32_t)value});
}

static bool resume_host(dodo_game *game, script_thread *thread, dodo_error *error) {
  int32_t wait_ms = -1;
  error_clear(error);
  bool ok = thread_slot_of(thread)->resume(thread_slot_of(thread)->user, &wait_ms, error);
  thread->wake = game->clock + (uint32_t)wait_ms;
  if (wait_ms < 0 && ok) thread_end(game);
  if (wait_ms < 0 && !ok) thread_stop(game, thread);
  return ok;
}

/* Bytecode compares unsigned, as the game does, and so wakes early when the clock wraps. A host
 * thread's wait lasts in full. */
static int64_t sleep_left(const dodo_game *game, const script_thread *thread) {
  if (thread->hosted && thread->wake) return (int32_t)(thread->wake - game->clock);
  return (int64_t)thread->wake - game->clock;
}

static bool run_thread(dodo_game *game, script_thread *thread, dodo_error *error) {
  run_timers(game, thread, 1);
  if (!thread->hosted) return game->bytecode_turn(game, thread, error);
  return sleep_left(game, thread) > 0 || resume_host(game, thread, error);
}

static bool run_threads(dodo_game *game, int64_t frame, dodo_error *error) {
  bool ok = true;
  game->threads_over = false;
  for (thread_slot *slot = game->threads; ok && slot && !game->threads_over; slot = slot->next) {
    script_thread *thread = game->current = &slot->thread;
    ok = thread->first_frame > frame || run_thread(game, thread, error);
    game->current = NULL;
    if (!ok) game->state.faulted = thread->id;
    if (thread->ended) thread_stop(game, thread);
  }
  return ok;
}

/* How many frames lie between this one and the next that a thread or a listener needs. */
static int64_t frames_until_needed(const dodo_game *game, int64_t most) {
  if (game->state.fail_countdown || game->state.dead_until > world_frame(game->world) ||
      game->heard & DODO_HEAR(DODO_EVENT_FRAME))
    return 1;
  int64_t ms = game->options.frame_ms;
  for (const thread_slot *slot = game->threads; slot && most > 1; slot = slot->next) {
    int64_t sleep = sleep_left(game, &slot->thread);
    if (sleep <= ms) return 1;
    if (sleep < most * ms) most = (sleep + ms - 1) / ms;
  }
  return most;
}

/* Updates the stage if it has work in this frame. Returns how many of these frames it can spare. */
static int64_t run_stage(dodo_game *game, int64_t frame, int64_t most) {
  game_stage *stage = game->stage;
  if (stage->next_update > frame)
    return stage->next_update - frame < most ? stage->next_update - frame : most;
  game->update_stage(stage);
  return 1;
}

/* Completes this frame and as many quiet ones as it can, up to `*frames` in all. */
static bool advance(dodo_game *game, int64_t *frames, bool until_idle, dodo_error *error) {
  if (!run_threads(game, world_frame(game->world), error)) return false;
  int64_t span = until_idle && !game->threads ? 1 : frames_until_needed(game, *frames);
  if (game->stage) span = run_stage(game, world_frame(game->world), span);
  span = world_advance(game->world, span);
  for (thread_slot *slot = game->threads; slot && span > 1; slot = slot->next)
    run_timers(game, &slot->thread, span - 1);
  run_onscreen_timer(game, span);
  game_set_clock(game);
  game->state.fail_countdown -= game->state.fail_countdown > 0;
  *frames -= span;
  if (!game->heard) return true;
  return announce_world(game, NULL, error) &&
         (!(game->heard & DODO_HEAR(DODO_EVENT_FRAME)) ||
          announce(game, (dodo_event){DODO_EVENT_FRAME}, error));
}

static bool run_frames(dodo_game *game, int64_t frames, bool until_idle, dodo_error *error) {
  if (frames < 0) return FAIL(error, DODO_MISUSE, "the number of frames cannot be negative");
  if (game->busy)
    return FAIL(error, DODO_MISUSE,
                "the game cannot be stepped from one of its threads or handlers");
  if (game->state.has_fault)
    return FAIL(error, DODO_FAULT, "the game cannot be stepped after a fault: %s",
                dodo_fault(game, NULL)->message);
  int64_t limit = game->options.time_limit;
  if (!limit || limit > LAST_TIME) limit = LAST_TIME;
  int64_t ms = game->options.frame_ms;
  int64_t played = world_frame(game->world) + (limit < LAST_TIME ? game->frames_undone : 0);
  bool too_many = frames > LAST_TIME || (frames && (played + frames - 1) * ms > limit);
  if (too_many && limit == LAST_TIME && !until_idle)
    return FAIL(error, DODO_MISUSE, "that is too far ahead: game time ends at 2^50 ms");
  if (too_many) frames = limit / ms + 1 - played;
  bool ok = true;
  game->busy++;
  while (ok && frames > 0 && !(until_idle && !game->threads))
    ok = advance(game, &frames, until_idle, error);
  game->busy--;
  if (game->lost_warning) ok = FAIL_MEMORY(error);
  game->state.has_fault = !ok;
  dodo_error *fault = ok ? NULL : block_add(&game->blocks[BLOCK_FAULT], sizeof *fault, error);
  if (fault) *fault = *error;
  if (!ok || !too_many || (until_idle && !game->threads)) return ok;
  return FAULT(error, "time-limit", "the mission has not ended after %lld ms of game time",
               (long long)limit);
}

bool dodo_step(dodo_game *game, int64_t frames, dodo_error *error) {
  CHECK_GAME(game, error, true);
  return run_frames(game, frames, false, error);
}

bool dodo_join(dodo_game *game, int64_t frames, dodo_error *error) {
  CHECK_GAME(game, error, true);
  return run_frames(game, frames, true, error);
}
