/* A viewer can draw a game's sky without making it read a file. */
#include "runtime/dodo_tools.h"
#include "tests/c/suite.h"

START_TEST(a_game_like_another_reads_the_same_files_by_itself) {
  static const char path[] = "3\n0 0 50\n900 0 50\n900 900 50\n";
  dodo_options options = dodo_defaults();
  options.frame_ms = 20;
  options.files = &(dodo_file){"flight2.dat", path, sizeof path - 1};
  options.file_count = 1;
  dodo_game *game = dodo_new(dodo_opcodes(), &options, NULL), *twin = dodo_new_like(game, NULL);
  dodo_pose pose;
  ck_assert(dodo_aircraft(twin, DODO_DODO, 1, &pose, NULL));
  ck_assert_int_eq(dodo_time(twin), 20);
  ck_assert_uint_eq(dodo_loaded_route(twin, DODO_DODO)->count, 3);
  ck_assert(!dodo_loaded_route(game, DODO_DODO) && !dodo_loaded_route(twin, (dodo_kind)99));
  ck_assert(!dodo_loaded_route(NULL, DODO_DODO) && !dodo_new_like(NULL, NULL));
  dodo_close(twin);
  dodo_close(game);
}

SUITE(a_game_like_another_reads_the_same_files_by_itself)
