/* Games share nothing. `make test-tsan` runs this under ThreadSanitizer. */
#include "tests/c/scenarios.h"
#include "tests/c/suite.h"

#include <pthread.h>

typedef struct {
  pthread_t thread;
  buffer results[COUNT(scenarios)];
  bool ok;
  dodo_error error;
} player;

static void *play_all(void *user) {
  player *self = user;
  self->ok = true;
  for (size_t i = 0; self->ok && i < COUNT(scenarios); i++)
    self->ok = play_scenario(&scenarios[i], &self->results[i], &self->error);
  return NULL;
}

/* The threads go first, so that anything the library set up on first use would be raced for. */
START_TEST(games_in_threads_give_what_one_alone_gives) {
  static player players[4], alone;
  for (size_t i = 0; i < COUNT(players); i++)
    ck_assert_int_eq(pthread_create(&players[i].thread, NULL, play_all, &players[i]), 0);
  for (size_t i = 0; i < COUNT(players); i++) pthread_join(players[i].thread, NULL);
  play_all(&alone);
  ASSERT_OK(alone.ok, alone.error);
  for (size_t i = 0; i < COUNT(players); i++) ASSERT_OK(players[i].ok, players[i].error);
  for (size_t s = 0; s < COUNT(scenarios); s++) {
    buffer *expected = &alone.results[s];
    ck_assert_msg(expected->size, "scenario %zu found nothing", s);
    for (size_t i = 0; i < COUNT(players); i++) {
      buffer *got = &players[i].results[s];
      ck_assert_uint_eq(got->size, expected->size);
      ck_assert_mem_eq(got->bytes, expected->bytes, got->size);
      buffer_free(got);
    }
    buffer_free(expected);
  }
}

SUITE(games_in_threads_give_what_one_alone_gives)
