/* The frame: threads take their turns, the world moves, and quiet frames are skipped. */
#include "runtime/vm/state.h"

#define LAST_TIME ((int64_t)1 << 50) /* 35,000 years, and still exact as a double */
enum { EXACT_IN_SINGLES = 1 << 24 };

int64_t dodo_frame(const dodo_game *game) {
  return game->frame;
}

int64_t dodo_time(const dodo_game *game) {
  return game->frame * game->options.frame_ms;
}

bool game_is_busy(const dodo_game *game) {
  return game->busy > 0;
}

script_thread *game_current_thread(const dodo_game *game) {
  return game->current;
}

const dodo_error *game_fault(const dodo_game *game) {
  return game->fault.status == DODO_OK ? NULL : &game->fault;
}

script_thread *game_fault_thread(const dodo_game *game) {
  return game->faulted;
}

void game_set_deadline(dodo_game *game, int64_t time) {
  game->deadline = time;
}

void game_kill_player(dodo_game *game) {
  game->state.dead_until = game->frame + (game->current != NULL);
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

static void run_timers(const dodo_game *game, script_thread *thread, int64_t frames) {
  for (int i = FIRST_TIMER; i < LOCAL_COUNT; i++)
    thread->locals[i].i = timer_after(thread->locals[i].i, game->timer_gain, frames);
}

/* A timer that counts down lets go of its global when that would turn negative. */
static void run_onscreen_timer(dodo_game *game, int64_t frames) {
  onscreen_timer *timer = &game->state.timer;
  if (!timer->global || timer->frozen) return;
  void *place = globals_find(&game->globals, timer->global);
  int64_t change = frames * game->timer_gain;
  int64_t value = cell_load(place).i + (timer->counts_up ? change : -change);
  if (value < 0 && !timer->counts_up) value = timer->global = 0;
  cell_store(place, (cell){.u = (uint32_t)value});
}

static bool check_death(dodo_game *game, script_thread *thread, dodo_error *error) {
  if (game->frame > game->state.dead_until || !thread->death_check) return true;
  void *on_mission = globals_find(&game->globals, game->state.on_mission);
  if (!on_mission || cell_load(on_mission).i != 1) return true;
  if (!thread->depth) {
    error_set(error, DODO_FAULT,
              "the player died while this mission's return stack was empty, so the death check has "
              "nowhere to return to; run the mission's body through GOSUB");
    return interpret_blame(game, thread, thread->pc.address, error);
  }
  thread->pc = thread->stack[0];
  thread->depth = 0;
  thread->wake = 0;
  thread->died = true;
  cell_store(on_mission, (cell){0});
  if (game->options.game == DODO_GTA3) game_random(game);
  return true;
}

static void check_failure(const dodo_game *game, script_thread *thread) {
  if (game->state.fail_countdown == 1 && thread->loaded && thread->depth == 1)
    thread->pc = thread->stack[--thread->depth];
}

static bool resume_host(dodo_game *game, script_thread *thread, dodo_error *error) {
  int32_t wait_ms = -1;
  bool ok = thread->resume(thread->user, &wait_ms, error);
  thread->wake = game_clock(game) + (uint32_t)wait_ms;
  if (wait_ms < 0) thread_stop(game, thread);
  return ok;
}

/* Bytecode compares unsigned, as the game does, and so wakes early when the clock wraps. A host
 * thread's wait lasts in full. */
static int64_t sleep_left(const dodo_game *game, const script_thread *thread) {
  if (thread->resume && thread->wake) return (int32_t)(thread->wake - game_clock(game));
  return (int64_t)thread->wake - game_clock(game);
}

static bool run_thread(dodo_game *game, script_thread *thread, dodo_error *error) {
  if (thread->first_frame > game->frame) return true;
  run_timers(game, thread, 1);
  if (thread->mission) {
    if (!check_death(game, thread, error)) return false;
    check_failure(game, thread);
  }
  if (sleep_left(game, thread) > 0) return true;
  game->current = thread;
  bool ok = thread->resume ? resume_host(game, thread, error) : interpret_turn(game, thread, error);
  game->current = NULL;
  return ok;
}

static bool run_threads(dodo_game *game, dodo_error *error) {
  bool ok = true;
  game->threads_over = false;
  for (script_thread *thread = game->threads, *next; ok && thread && !game->threads_over;
       thread = next) {
    ok = run_thread(game, thread, error);
    if (!ok) game->faulted = thread;
    next = thread->next;
    if (thread->ended) thread_stop(game, thread);
  }
  return ok;
}

/* How many frames lie between this one and the next that a thread or a listener needs. */
static int64_t frames_until_needed(const dodo_game *game, int64_t most) {
  if (game->state.fail_countdown || game->state.dead_until > game->frame ||
      game->heard & HEAR(EVENT_FRAME))
    return 1;
  int64_t ms = game->options.frame_ms;
  for (const script_thread *thread = game->threads; thread && most > 1; thread = thread->next) {
    int64_t sleep = sleep_left(game, thread);
    if (sleep <= ms) return 1;
    if (sleep < most * ms) most = (sleep + ms - 1) / ms;
  }
  return most;
}

/* Completes this frame and as many quiet ones as it can, up to `*frames` in all. */
static bool advance(dodo_game *game, int64_t *frames, bool until_idle, dodo_error *error) {
  if (!run_threads(game, error)) return false;
  int64_t span = until_idle && !game->threads ? 1 : frames_until_needed(game, *frames);
  span = world_advance(game->world, span, error);
  if (!span) return false;
  for (script_thread *thread = game->threads; thread && span > 1; thread = thread->next)
    run_timers(game, thread, span - 1);
  run_onscreen_timer(game, span);
  inventory_update(&game->state.player);
  game->frame += span;
  game->state.fail_countdown -= game->state.fail_countdown > 0;
  *frames -= span;
  return announce_world(game, error) && announce(game, EVENT_FRAME, NULL, error);
}

static bool can_step(const dodo_game *game, int64_t frames, dodo_error *error) {
  if (frames < 0) return FAIL(error, DODO_MISUSE, "the number of frames cannot be negative");
  if (game->busy)
    return FAIL(error, DODO_MISUSE,
                "the game cannot be stepped from one of its threads or handlers");
  if (game_fault(game))
    return FAIL(error, DODO_FAULT, "the game cannot be stepped after a fault: %s",
                game->fault.message);
  return true;
}

static bool run_frames(dodo_game *game, int64_t frames, bool until_idle, dodo_error *error) {
  if (!can_step(game, frames, error)) return false;
  int64_t limit = game->deadline > 0 && game->deadline < LAST_TIME ? game->deadline : LAST_TIME;
  int64_t ms = game->options.frame_ms;
  bool too_many = frames > LAST_TIME || (frames && (game->frame + frames - 1) * ms > limit);
  if (too_many && limit == LAST_TIME && !until_idle)
    return FAIL(error, DODO_MISUSE, "that is too far ahead: game time ends at 2^50 ms");
  if (too_many) frames = limit / ms + 1 - game->frame;
  bool ok = true;
  game->busy++;
  while (ok && frames > 0 && !(until_idle && !game->threads))
    ok = advance(game, &frames, until_idle, error);
  game->busy--;
  if (!ok) game->fault = *error;
  if (!ok || !too_many || (until_idle && !game->threads)) return ok;
  return FAIL(error, DODO_FAULT,
              "the mission has not ended after %lld ms of game time; if it needs longer, raise "
              "timeout_ms (--timeout)",
              (long long)limit);
}

bool dodo_step(dodo_game *game, int64_t frames, dodo_error *error) {
  return run_frames(game, frames, false, error);
}

bool game_join(dodo_game *game, int64_t frames, dodo_error *error) {
  return run_frames(game, frames, true, error);
}
