/* A world with no VM round it, and seeded chance, for the suites of runtime/world. */
#ifndef DODO_TESTS_SKY_FIXTURE_H
#define DODO_TESTS_SKY_FIXTURE_H

#include "runtime/world/sky/sky.h"
#include "tests/c/suite.h"

#include <stdlib.h>

#define ASSERT_FAILS(call, wanted, part) \
  do { \
    ck_assert_msg(!(call), "%s did not fail", #call); \
    ck_assert_msg(error.status == (wanted), "wrong status for: %s", error.message); \
    ASSERT_HAS(error.message, part); \
  } while (0)

/* Check writes to a file for each assertion that passes, which is too slow in a loop. */
#define REQUIRE(condition) ((condition) ? (void)0 : (void)ck_abort_msg("%s", #condition))

#define P(x, y, z) ((dodo_point){x, y, z})

static dodo_error error;

typedef struct {
  dodo_options options;
  dodo_file files[4];
  diagnostics found;
  game_data *data;
  game_world *world;
} fixture;

static inline fixture sky_of(dodo_edition game, int frame_ms) {
  return (fixture){{.game = game, .frame_ms = frame_ms, .ground = 10}};
}

/* A world with any such file has no others. */
static inline void give_file(fixture *sky, const char *name, const char *text) {
  static const char *const no_paths[] = {"tests/c"};
  sky->files[sky->options.file_count++] = (dodo_file){name, text, strlen(text)};
  sky->options.files = sky->files;
  sky->options.data = no_paths;
  sky->options.data_count = 1;
}

static inline game_world *open_sky(fixture *sky) {
  sky->data = data_new(&sky->options, &sky->found, &error);
  REQUIRE(sky->data && data_set_edition(sky->data, sky->options.game));
  sky->world = malloc(sizeof *sky->world);
  REQUIRE(sky->world);
  world_open(sky->world, &sky->options, sky->data);
  return sky->world;
}

static inline void close_sky(fixture *sky) {
  world_close(sky->world);
  free(sky->world);
  data_free(sky->data);
  diagnostics_free(&sky->found);
}

static inline void advance(game_world *world, int64_t frames) {
  for (int64_t done; frames > 0; frames -= done) {
    done = world_advance(world, frames);
    REQUIRE(done > 0);
  }
}

static inline dodo_point position_of(game_world *world, dodo_kind kind, int index) {
  dodo_pose pose;
  REQUIRE(world_aircraft(world, kind, index, &pose, &error));
  return pose.position;
}

static inline bool same_point(dodo_point a, dodo_point b) {
  return a.x == b.x && a.y == b.y && a.z == b.z;
}

static uint64_t chance_state = 1;

static inline double between(double low, double high) {
  chance_state = chance_state * 6364136223846793005U + 1442695040888963407U;
  return low + (high - low) * (double)(chance_state >> 11) / 9007199254740992.0;
}

static inline int below(int count) {
  return (int)between(0, count);
}

static inline dodo_point any_direction(void) {
  for (;;) {
    dodo_point p;
    p.x = between(-1, 1);
    p.y = between(-1, 1);
    p.z = between(-1, 1);
    if (point_length(p) <= 1) return point_unit(p);
  }
}

static inline dodo_point somewhere_near(dodo_point centre, double least, double most) {
  double distance = between(least, most);
  return point_along(centre, any_direction(), distance);
}

#endif
