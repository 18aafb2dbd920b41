/* Looking at the sky changes nothing in a game. */
#include "runtime/dodo_tools.h"
#include "tests/c/suite.h"

static dodo_game *game_with_path(const char *path) {
  dodo_options options = dodo_defaults();
  options.files = &(dodo_file){"flight2.dat", path, strlen(path)};
  options.file_count = 1;
  return dodo_new(dodo_opcodes(), &options, NULL);
}

START_TEST(a_view_shows_what_the_game_will_fly_and_adds_no_diagnostic) {
  dodo_game *game = game_with_path("3\n0 0 50\n\n900 0 50\n900 900 50\n");
  dodo_fleet_view view;
  dodo_pose pose;
  ck_assert(dodo_step(game, 100, NULL) && dodo_view_fleet(game, DODO_DODO, &view, NULL));
  ck_assert(view.route && view.count > 0 && !view.is_in_use && !dodo_diagnostic_at(game, 0));
  ck_assert(dodo_aircraft(game, DODO_DODO, 1, &pose, NULL) && dodo_diagnostic_at(game, 0));
  ck_assert_double_eq(view.poses[0].position.x, pose.position.x);
  ck_assert(dodo_view_fleet(game, DODO_DODO, &view, NULL) && view.is_in_use);
  dodo_close(game);
}

START_TEST(a_view_leaves_out_a_wrong_file_and_does_not_settle_the_game) {
  static const char script[] = ".game vc\nNOP";
  dodo_game *game = game_with_path("not a path");
  dodo_fleet_view view;
  ck_assert(dodo_view_fleet(game, DODO_DODO, &view, NULL) && !view.route && !view.count);
  ck_assert(dodo_view_fleet(game, (dodo_kind)99, &view, NULL) && !view.route);
  ck_assert(dodo_view_fleet(game, DODO_AIRTRAIN, &view, NULL) && view.count);
  ck_assert(dodo_load_bytes(game, &(dodo_file){"a.sasm", script, sizeof script - 1}, -1, 0, NULL));
  ck_assert_int_eq(dodo_game_options(game).game, DODO_VC);
  dodo_close(game);
}

SUITE(a_view_shows_what_the_game_will_fly_and_adds_no_diagnostic,
      a_view_leaves_out_a_wrong_file_and_does_not_settle_the_game)
