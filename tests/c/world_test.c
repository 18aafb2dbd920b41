/* The rules that no recorded vector can show: exact thresholds, events, files and misuse. */
#include "tests/c/sky_fixture.h"

#define LINE "2\n0 0 50\n4096 0 50\n" /* the drug run makes one unit in 32 ms on this */
#define UP P(0, 0, 1)

static dodo_pose pose, poses[MAX_AIRCRAFT];
static dodo_point rockets[MAX_ROCKETS];
static size_t count;

static game_world *start_on_line(fixture *sky) {
  give_file(sky, "flight3.dat", LINE);
  ASSERT_OK(world_start_flight(open_sky(sky), DODO_DRUG_RUN, &error), error);
  return sky->world;
}

static void fire(game_world *world, dodo_point from, dodo_point direction) {
  ASSERT_OK(world_fire_rocket(world, from, direction, &error), error);
}

static void expect_event(game_world *world, dodo_event_kind kind, int64_t frame) {
  dodo_event next;
  ck_assert(world_next_event(world, &next));
  ck_assert_str_eq(dodo_event_name(next.kind), dodo_event_name(kind));
  ck_assert_int_eq(next.frame, frame);
  ck_assert_int_eq(next.time, frame * world->options->frame_ms);
}

START_TEST(advancing_stops_after_each_event) {
  fixture sky = sky_of(DODO_GTA3, 20);
  game_world *world = start_on_line(&sky);
  expect_event(world, DODO_EVENT_SPAWN, 1);
  ck_assert_int_eq(world_advance(world, 99), 99);
  fire(world, position_of(world, DODO_DRUG_RUN, 1), UP);
  expect_event(world, DODO_EVENT_ROCKET, 100);
  ck_assert_int_eq(world_advance(world, 9999), 1);
  expect_event(world, DODO_EVENT_HIT, 100);
  ck_assert_int_eq(world_advance(world, 9999), 62);
  expect_event(world, DODO_EVENT_SHOT_DOWN, 162);
  ASSERT_FAILS(world_aircraft(world, DODO_DRUG_RUN, 1, &pose, &error), DODO_ABSENT, "shot down");
  ASSERT_OK(world_start_flight(world, DODO_DRUG_RUN, &error), error);
  expect_event(world, DODO_EVENT_SPAWN, 163);
  ck_assert_int_eq(world_advance(world, 9999), 6405);
  expect_event(world, DODO_EVENT_LANDED, 163 + 6404);
  ASSERT_FAILS(world_aircraft(world, DODO_DRUG_RUN, 1, &pose, &error), DODO_ABSENT, "has landed");
  ck_assert_int_eq(world_advance(world, INT64_C(1) << 50), INT64_C(1) << 50);
  ck_assert(!world_next_event(world, &(dodo_event){0}));
  close_sky(&sky);
}

START_TEST(a_queue_that_nobody_empties_loses_nothing) {
  fixture sky = sky_of(DODO_GTA3, 20);
  game_world *world = open_sky(&sky);
  for (int i = 0; i < 500; i++) {
    world_emit(world, &(dodo_event){DODO_EVENT_TEXT});
    advance(world, 1);
  }
  for (int i = 0; i < 500; i++) expect_event(world, DODO_EVENT_TEXT, i + 1);
  close_sky(&sky);
}

START_TEST(exactly_25_units_is_a_miss) {
  fixture sky = sky_of(DODO_GTA3, 32);
  game_world *world = start_on_line(&sky);
  advance(world, 101);
  ck_assert(same_point(position_of(world, DODO_DRUG_RUN, 1), P(100, 0, 51)));
  fire(world, P(100, 0, 76), UP);
  fire(world, P(100, 0, 75.999), UP);
  advance(world, 1);
  ck_assert_uint_eq(world_rockets(world, rockets), 1);
  ck_assert_double_eq_tol(rockets[0].z, 76 + 2 * pow(0.99999, 1.6), 1e-12);
  close_sky(&sky);
}

START_TEST(exactly_300_units_from_the_camera_is_far) {
  fixture sky = sky_of(DODO_GTA3, 32);
  sky.options.has_camera = true;
  sky.options.camera = P(-189, 0, 5000);
  game_world *world = start_on_line(&sky);
  advance(world, 103);
  ck_assert(position_of(world, DODO_DRUG_RUN, 1).x == 101);
  close_sky(&sky);
}

START_TEST(a_rocket_lasts_through_its_deadline) {
  for (dodo_edition game = DODO_GTA3; game <= DODO_VC; game++) {
    fixture sky = sky_of(game, 1);
    game_world *world = open_sky(&sky);
    fire(world, P(0, 0, 900), UP);
    advance(world, game == DODO_VC ? 2001 : 1401);
    ck_assert_uint_eq(world_rockets(world, rockets), 1);
    advance(world, 1);
    ck_assert_uint_eq(world_rockets(world, rockets), 0);
    close_sky(&sky);
  }
}

START_TEST(only_vice_city_has_an_edge) {
  const dodo_point edges[] = {{-2390, 0, 900}, {1590, 0, 900}, {0, -1990, 900}, {0, 1990, 900}};
  for (dodo_edition game = DODO_GTA3; game <= DODO_VC; game++) {
    fixture sky = sky_of(game, 20);
    game_world *world = open_sky(&sky);
    for (size_t i = 0; i < COUNT(edges); i++) {
      fire(world, edges[i], UP);
      fire(world, point_times(edges[i], 0.9999), UP);
      fire(world, point_times(edges[i], 0.9999), edges[i]); /* its next step is outside */
    }
    advance(world, 1);
    ck_assert_uint_eq(world_rockets(world, rockets), game == DODO_VC ? 4 : 12);
    close_sky(&sky);
  }
}

START_TEST(a_box_takes_its_corners_in_any_order) {
  fixture sky = sky_of(DODO_GTA3, 20);
  game_world *world = open_sky(&sky);
  fire(world, P(1, 2, 3), UP);
  fire(world, P(9, 9, 9), UP);
  ck_assert(world_rockets_in_box(world, P(1, 5, 3), P(5, 2, 0), false));
  ck_assert(!world_rockets_in_box(world, P(1.1, 5, 3), P(5, 2, 0), true));
  ck_assert(!world_rockets_in_box(world, P(1, 5, 3), P(5, 2.1, 0), true));
  ck_assert(!world_rockets_in_box(world, P(1, 5, 2.9), P(5, 2, 0), true));
  ck_assert(world_rockets_in_box(world, P(1, 5, 3), P(5, 2, 0), true));
  ck_assert(world_rockets(world, rockets) == 1 && same_point(rockets[0], P(9, 9, 9)));
  close_sky(&sky);
}

START_TEST(vice_city_waits_for_more_than_ten_seconds) {
  fixture sky = sky_of(DODO_VC, 1);
  game_world *world = open_sky(&sky);
  for (int flying = 1; flying >= 0; flying--) {
    ASSERT_OK(world_set_player_flying(world, flying, &error), error);
    advance(world, 5000);
    ck_assert(world_set_player_flying(world, !flying, &error)); /* no frame sees this */
    ck_assert(world_set_player_flying(world, flying, &error));
    advance(world, 5000);
    ck_assert(world_all_aircraft(world, poses, &count, &error) && count == (flying ? 3 : 12));
    advance(world, 1);
    ck_assert(world_all_aircraft(world, poses, &count, &error) && count == (flying ? 12 : 3));
  }
  for (int i = 0; i < 9; i++) expect_event(world, DODO_EVENT_SPAWN, 10001);
  ASSERT_FAILS(world_aircraft(world, DODO_DODO, 5, &pose, &error), DODO_ABSENT, "10 seconds");
  close_sky(&sky);
}

START_TEST(vice_city_dodos_can_be_hit_in_the_frame_they_appear) {
  fixture sky = sky_of(DODO_VC, 20);
  game_world *world = open_sky(&sky);
  ASSERT_OK(world_set_player_flying(world, true, &error), error);
  advance(world, 500);
  fire(world, P(0, 0, 0), UP);
  advance(world, 1);
  ck_assert(world_aircraft(world, DODO_DODO, 5, &pose, &error) && pose.hit);
  close_sky(&sky);
}

START_TEST(any_finite_direction_will_do) {
  fixture sky = sky_of(DODO_GTA3, 20);
  game_world *world = open_sky(&sky);
  fire(world, P(0, 0, 900), P(0, 1e308, 1e308));
  fire(world, P(0, 0, 900), P(0, 5e-324, 5e-324));
  ASSERT_FAILS(world_fire_rocket(world, UP, P(0, 0, 0), &error), DODO_MISUSE, "zero");
  ASSERT_FAILS(world_fire_rocket(world, UP, P(1, NAN, 0), &error), DODO_MISUSE, "finite");
  ASSERT_FAILS(world_fire_rocket(world, P(0, 0, NAN), UP, &error), DODO_MISUSE, "finite");
  ASSERT_FAILS(world_fire_rocket(world, P(1e300, 0, 0), UP, &error), DODO_MISUSE, "within");
  advance(world, 1);
  ck_assert(world_rockets(world, rockets) == 2 && same_point(rockets[0], rockets[1]));
  ck_assert_double_eq_tol(point_distance(rockets[0], P(0, 0, 900)), 1.25 * 0.99999, 1e-9);
  close_sky(&sky);
}

START_TEST(misuse_says_what_was_expected) {
  fixture sky = sky_of(DODO_GTA3, 20), vc = sky_of(DODO_VC, 20), sa = sky_of(DODO_SA, 20);
  game_world *world = open_sky(&sky);
  ASSERT_FAILS(world_aircraft(world, DODO_DODO, 4, &pose, &error), DODO_ABSENT, "from 1 to 3");
  ASSERT_FAILS(world_aircraft(world, DODO_DROP_OFF, 0, &pose, &error), DODO_MISUSE, "index is 1");
  ASSERT_FAILS(world_aircraft(world, DODO_DROP_OFF, 1, &pose, &error), DODO_ABSENT, "not been");
  ASSERT_FAILS(world_aircraft(world, DODO_MAVERICK, 1, &pose, &error), DODO_ABSENT, "Vice City");
  ASSERT_FAILS(world_aircraft(world, (dodo_kind)7, 1, &pose, &error), DODO_MISUSE, "not a kind");
  ASSERT_FAILS(world_start_flight(world, DODO_DODO, &error), DODO_MISUSE, "drug_run or drop_off");
  ck_assert(world_flight(world, (dodo_kind)7) == DODO_IDLE);
  ASSERT_FAILS(world_start_flight(open_sky(&vc), DODO_DRUG_RUN, &error), DODO_MISUSE, "GTA III");
  world = open_sky(&sa);
  advance(world, 10);
  ASSERT_FAILS(world_start_flight(world, DODO_DRUG_RUN, &error), DODO_MISUSE, "San Andreas");
  ASSERT_FAILS(world_all_aircraft(world, poses, &count, &error), DODO_MISUSE, "San Andreas");
  ASSERT_FAILS(world_fire_rocket(world, UP, UP, &error), DODO_MISUSE, "San Andreas");
  ASSERT_FAILS(world_set_player_flying(world, true, &error), DODO_MISUSE, "San Andreas");
  close_sky(&sky);
  close_sky(&vc);
  close_sky(&sa);
}

START_TEST(a_missing_fleet_is_absent_until_it_is_asked_for) {
  fixture sky = sky_of(DODO_GTA3, 20);
  game_world *world = start_on_line(&sky);
  fire(world, P(0, 0, 900), UP);
  advance(world, 5);
  ck_assert(world_all_aircraft(world, poses, &count, &error) && count == 1);
  ASSERT_FAILS(world_aircraft(world, DODO_DODO, 1, &pose, &error), DODO_NO_FILE, "flight2.dat");
  ASSERT_FAILS(world_start_flight(world, DODO_DROP_OFF, &error), DODO_NO_FILE, "flight4.dat");
  close_sky(&sky);
}

START_TEST(a_path_that_hangs_the_game_fails_only_the_calls_that_need_it) {
  fixture sky = sky_of(DODO_GTA3, 20);
  give_file(&sky, "flight2.dat", "1\n0 0 50\n");
  sky.options.has_camera = true;
  game_world *world = start_on_line(&sky);
  advance(world, 50);
  for (int i = 0; i < 2; i++)
    ASSERT_FAILS(world_fire_rocket(world, UP, UP, &error), DODO_BAD_DATA,
                 "flight2.dat:2: the path");
  ck_assert_uint_eq(sky.found.count, 0);
  ck_assert_uint_eq(world_rockets(world, rockets), 0);
  close_sky(&sky);
}

START_TEST(strict_refuses_errors_and_not_warnings) {
  for (int strict = 0; strict < 2; strict++) {
    fixture sky = sky_of(DODO_GTA3, 20);
    give_file(&sky, "flight3.dat", "3\n0 0 50\n0 0 60\n900 0 50\n");
    give_file(&sky, "flight4.dat", "2\n0 0 50\n900 0 50\n");
    sky.options.strict = strict;
    ck_assert(world_start_flight(open_sky(&sky), DODO_DRUG_RUN, &error) == !strict);
    ASSERT_OK(world_start_flight(sky.world, DODO_DROP_OFF, &error), error);
    ck_assert_uint_eq(sky.found.count, strict ? 1 : 2);
    close_sky(&sky);
  }
}

START_TEST(twins_cannot_overfill_the_sky) {
  fixture sky = sky_of(DODO_GTA3, 60); /* a flight lasts 2135 frames */
  sky.options.has_camera = true;
  sky.options.camera = P(0, 5000, 0);
  game_world *world = start_on_line(&sky);
  advance(world, 2); /* so that no landing falls in an eighth frame */
  ck_assert(world_start_flight(world, DODO_DRUG_RUN, &error));
  for (int dodos = 1; dodos <= MAX_AIRCRAFT - 6; dodos++) {
    advance(world, 2136);
    ck_assert(world_all_aircraft(world, poses, &count, &error) && count == (size_t)dodos);
    ck_assert(world_start_flight(world, DODO_DRUG_RUN, &error) == (dodos < MAX_AIRCRAFT - 6));
  }
  ASSERT_HAS(error.message, "the sky is full");
  close_sky(&sky);
}

SUITE(advancing_stops_after_each_event, a_queue_that_nobody_empties_loses_nothing,
      exactly_25_units_is_a_miss, exactly_300_units_from_the_camera_is_far,
      a_rocket_lasts_through_its_deadline, only_vice_city_has_an_edge,
      a_box_takes_its_corners_in_any_order, vice_city_waits_for_more_than_ten_seconds,
      vice_city_dodos_can_be_hit_in_the_frame_they_appear, any_finite_direction_will_do,
      misuse_says_what_was_expected, a_missing_fleet_is_absent_until_it_is_asked_for,
      a_path_that_hangs_the_game_fails_only_the_calls_that_need_it,
      strict_refuses_errors_and_not_warnings, twins_cannot_overfill_the_sky)
