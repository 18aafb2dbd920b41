/* Games with a script in them, for the suites of the VM. */
#ifndef DODO_TESTS_SCRIPT_FIXTURE_H
#define DODO_TESTS_SCRIPT_FIXTURE_H

#include "runtime/vm/state.h"
#include "tests/c/suite.h"

static dodo_error error;

static inline bool load_text(dodo_game *game, const char *name, const char *source, int mission) {
  return dodo_load_bytes(game, &(dodo_file){name, source, strlen(source)}, mission,
                         DODO_LOAD_SOURCE, &error);
}

static inline dodo_game *game_with(dodo_options options, const char *source) {
  dodo_game *game = dodo_new(dodo_opcodes(), &options, &error);
  ASSERT_OK(game, error);
  if (source) ASSERT_OK(load_text(game, "test.sasm", source, -1), error);
  return game;
}

static inline dodo_game *game_of(const char *source) {
  dodo_options options = dodo_defaults();
  options.frame_ms = 20;
  return game_with(options, source);
}

static inline dodo_value global(dodo_game *game, const char *name) {
  uint32_t offset;
  dodo_value value;
  ASSERT_OK(dodo_find_global(game, name, false, &offset, &error), error);
  ASSERT_OK(dodo_global(game, offset, &value, &error), error);
  return value;
}

static inline void step_ok(dodo_game *game, int64_t frames) {
  ASSERT_OK(dodo_step(game, frames, &error), error);
}

static inline bool hear_nothing(void *user, const dodo_event *happened, dodo_error *problem) {
  (void)user, (void)happened, (void)problem;
  return true;
}

/* Hearing every opcode and frame takes the plain interpreter, and no skipping of time. */
static inline void go_slowly(dodo_game *game) {
  ASSERT_OK(dodo_listen(game, DODO_HEAR(DODO_EVENT_OPCODE) | DODO_HEAR(DODO_EVENT_FRAME),
                        hear_nothing, NULL, &error),
            error);
}

#endif
