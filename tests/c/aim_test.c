/* The solvers, against the simulation. */
#include "tests/c/sky_fixture.h"

/* Spread evenly over the sphere, about 0.11 radians apart. */
enum { SEARCHED_DIRECTIONS = 1000 };

static dodo_point direction;
static int64_t ms;

/* A copy that can be played forward and thrown away. */
static game_world branch(const game_world *world) {
  game_world copy = *world;
  copy.events.muted = true;
  return copy;
}

/* The ms until this very rocket hits that aircraft, or -1. */
static int64_t try_shot(const game_world *world, dodo_kind kind, int index, dodo_point from,
                        dodo_point way) {
  game_world with = branch(world);
  size_t slot;
  REQUIRE(rocket_prepare(&with, &slot, &error) && world_fire_rocket(&with, from, way, &error));
  while (with.state.rockets[slot].deadline) {
    sky_progress(&with);
    rockets_fly(&with, 0, slot);
    const aircraft *plane = aircraft_find(&with, kind, index);
    if (!plane || plane->doom != NEVER) break;
    rockets_fly(&with, slot, slot + 1);
    if (plane->doom != NEVER) return world_time(&with) - world_time(world);
    rockets_fly(&with, slot + 1, MAX_ROCKETS);
    sky_move(&with);
  }
  return -1;
}

static bool any_direction_hits(const game_world *world, dodo_kind kind, dodo_point from) {
  for (int i = 0; i < SEARCHED_DIRECTIONS; i++) {
    double z = 1 - (2.0 * i + 1) / SEARCHED_DIRECTIONS, r = sqrt(1 - z * z), turn = i * 2.39996323;
    if (try_shot(world, kind, 1, from, P(r * cos(turn), r * sin(turn), z)) >= 0) return true;
  }
  return false;
}

typedef struct {
  int hits, last_frame_hits, refusals, obstructed;
} tally;

static void check_aim(game_world *world, dodo_kind kind, dodo_point from, tally *seen) {
  if (aim_at(world, kind, 1, from, &direction, &ms, &error)) {
    REQUIRE(try_shot(world, kind, 1, from, direction) == ms);
    seen->hits++;
    seen->last_frame_hits += ms / world->options->frame_ms == rocket_tests(world) - 1;
  } else {
    REQUIRE(error.status == DODO_ABSENT);
    seen->refusals++;
    seen->obstructed += strstr(error.message, "in the way") != NULL;
    REQUIRE(!any_direction_hits(world, kind, from));
  }
}

/* Halves its way to the farthest spot on a line from which there is still a shot. */
static void check_edge_of_range(game_world *world, dodo_kind kind, tally *seen) {
  dodo_point centre = position_of(world, kind, 1), way = any_direction();
  double near = 0, far = 3000;
  while (far - near > 0.001) {
    double middle = (near + far) / 2;
    bool hits = aim_at(world, kind, 1, point_along(centre, way, middle), &direction, &ms, &error);
    *(hits ? &near : &far) = middle;
  }
  check_aim(world, kind, point_along(centre, way, near), seen);
  check_aim(world, kind, point_along(centre, way, far), seen);
}

START_TEST(offered_shots_hit_and_refused_ones_cannot) {
  tally seen = {0};
  for (int round = 0; round < 30; round++) {
    const dodo_kind kinds[] = {DODO_DRUG_RUN, DODO_DROP_OFF, DODO_AIRTRAIN, DODO_DODO};
    bool vc = round % 3 == 0;
    dodo_kind kind = kinds[vc ? 2 + below(2) : below(4)];
    fixture sky = sky_of(vc ? DODO_VC : DODO_GTA3, 30 + below(31));
    sky.options.destroyable_airtrain = kind == DODO_AIRTRAIN;
    sky.options.has_camera = !below(3);
    game_world *world = open_sky(&sky);
    REQUIRE(world_set_player_flying(world, true, &error));
    if (kind >= DODO_DRUG_RUN) REQUIRE(world_start_flight(world, kind, &error));
    advance(world, (11000 + below(110000)) / sky.options.frame_ms);
    check_edge_of_range(world, kind, &seen);
    for (int i = 0; i < 4; i++)
      check_aim(world, kind, somewhere_near(position_of(world, kind, 1), 0, 110), &seen);
    close_sky(&sky);
  }
  ck_assert_int_gt(seen.hits, 100);
  ck_assert_int_gt(seen.last_frame_hits, 15);
  ck_assert_int_gt(seen.refusals, 29);
}

/* The drop-off Dodo is newer, so takes a rocket first, and flies level with the drug run's. */
static game_world *open_formation(fixture *sky, const char *beside) {
  give_file(sky, "flight3.dat", "2\n0 0 50\n1000 0 50\n");
  give_file(sky, "flight4.dat", beside);
  game_world *world = open_sky(sky);
  REQUIRE(world_start_flight(world, DODO_DRUG_RUN, &error));
  REQUIRE(world_start_flight(world, DODO_DROP_OFF, &error));
  advance(world, 500);
  return world;
}

START_TEST(shots_find_a_way_past_other_aircraft_and_rockets) {
  fixture sky = sky_of(DODO_GTA3, 60);
  const game_world *formation = open_formation(&sky, "2\n0 12 50\n4000 12 50\n");
  tally seen = {0};
  for (int round = 0; round < 120; round++) {
    game_world world = branch(formation);
    dodo_point target = position_of(&world, DODO_DRUG_RUN, 1);
    for (int others = below(4); others > 0; others--) {
      dodo_point from = somewhere_near(target, 40, 70);
      REQUIRE(world_fire_rocket(&world, from, point_minus(target, from), &error));
    }
    if (below(2))
      world_rockets_in_box(&world, world.state.rockets[0].at, world.state.rockets[0].at, true);
    check_aim(&world, DODO_DRUG_RUN, somewhere_near(target, 20, 70), &seen);
  }
  ck_assert_int_gt(seen.hits, 40);
  ck_assert_int_gt(seen.obstructed, 5);
  close_sky(&sky);
}

#define ASSERT_NO_SHOT(kind, from, reason) \
  ASSERT_FAILS(aim_at(world, kind, 1, from, &direction, &ms, &error), DODO_ABSENT, reason)

START_TEST(a_sliver_of_the_target_is_enough) {
  for (int sliver = 0; sliver < 2; sliver++) {
    fixture sky = sky_of(DODO_GTA3, 60);
    game_world *world =
        open_formation(&sky, sliver ? "2\n0 0 51\n4000 0 51\n" : "2\n0 0 50\n4000 0 50\n");
    dodo_point from = point_minus(position_of(world, DODO_DRUG_RUN, 1), P(0, 60, -10));
    if (sliver) {
      ASSERT_OK(aim_at(world, DODO_DRUG_RUN, 1, from, &direction, &ms, &error), error);
      ck_assert_int_eq(try_shot(world, DODO_DRUG_RUN, 1, from, direction), ms);
    } else {
      ASSERT_NO_SHOT(DODO_DRUG_RUN, from, "drop_off 1 takes the rocket");
    }
    close_sky(&sky);
  }
}

START_TEST(a_refusal_gives_its_reason) {
  fixture sky = sky_of(DODO_GTA3, 33);
  game_world *world = open_sky(&sky);
  ASSERT_NO_SHOT(DODO_DRUG_RUN, P(0, 0, 0), "has not been started");
  ASSERT_NO_SHOT(DODO_AIRTRAIN, P(0, 0, 0), "destroyable_airtrain");
  ASSERT_NO_SHOT(DODO_DODO, P(0, 0, 9000), "out of range");
  ASSERT_FAILS(aim_at(world, DODO_DODO, 1, P(NAN, 0, 0), &direction, &ms, &error), DODO_MISUSE,
               "finite");
  REQUIRE(world_start_flight(world, DODO_DRUG_RUN, &error));
  advance(world, 3878);
  dodo_point at = position_of(world, DODO_DRUG_RUN, 1);
  ASSERT_NO_SHOT(DODO_DRUG_RUN, point_minus(at, P(0, 0, 60)), "Dodo lands before");
  REQUIRE(world_fire_rocket(world, at, at, &error));
  ASSERT_NO_SHOT(DODO_DRUG_RUN, at, "Dodo is hit by another rocket before");
  advance(world, 1);
  ASSERT_NO_SHOT(DODO_DRUG_RUN, at, "already hit");
  for (int i = 0; i < MAX_ROCKETS; i++) REQUIRE(world_fire_rocket(world, at, at, &error));
  ASSERT_NO_SHOT(DODO_DODO, position_of(world, DODO_DODO, 1), "32 rocket slots");
  close_sky(&sky);
}

START_TEST(a_vice_city_dodo_leaves_before_the_rocket_comes) {
  fixture sky = sky_of(DODO_VC, 50);
  game_world *world = open_sky(&sky);
  REQUIRE(world_set_player_flying(world, true, &error));
  advance(world, 300);
  REQUIRE(world_set_player_flying(world, false, &error));
  advance(world, 195);
  ASSERT_NO_SHOT(DODO_DODO, point_minus(position_of(world, DODO_DODO, 1), P(0, 0, 60)),
                 "Dodo leaves the sky before");
  close_sky(&sky);
}

/* The current Dodo loses its index when its twin's countdown ends, but can still be hit. */
START_TEST(the_target_is_followed_when_its_index_changes) {
  fixture sky = sky_of(DODO_GTA3, 60); /* a flight lasts 2135 frames */
  sky.options.has_camera = true;
  sky.options.camera = P(0, 5000, 0);
  give_file(&sky, "flight3.dat", "2\n0 0 50\n1000 0 50\n");
  game_world *world = open_sky(&sky);
  advance(world, 2);
  REQUIRE(world_start_flight(world, DODO_DRUG_RUN, &error));
  advance(world, 2130);
  REQUIRE(world_fire_rocket(world, position_of(world, DODO_DRUG_RUN, 1), P(0, 0, 1), &error));
  advance(world, 6);
  REQUIRE(world_start_flight(world, DODO_DRUG_RUN, &error));
  advance(world, 52);
  dodo_point from = point_minus(position_of(world, DODO_DRUG_RUN, 1), P(0, 0, 70));
  ASSERT_OK(aim_at(world, DODO_DRUG_RUN, 1, from, &direction, &ms, &error), error);
  REQUIRE(world_fire_rocket(world, from, direction, &error));
  advance(world, ms / 60);
  ck_assert(!aircraft_find(world, DODO_DRUG_RUN, 1) && world->state.rocket_count == 1);
  const aircraft *target = &world->state.planes[world->state.plane_count - 1];
  ck_assert(target->doom == NEVER);
  advance(world, 1);
  ck_assert(target->doom != NEVER);
  close_sky(&sky);
}

START_TEST(the_edge_of_vice_city_is_in_the_way) {
  fixture sky = sky_of(DODO_VC, 50);
  give_file(&sky, "flight2.dat", "2\n1610 0 50\n1610 1900 50\n");
  game_world *world = open_sky(&sky);
  REQUIRE(world_set_player_flying(world, true, &error));
  advance(world, 300);
  dodo_point at = position_of(world, DODO_DODO, 1);
  ASSERT_NO_SHOT(DODO_DODO, at, "edge of the world");
  tally seen = {0};
  for (int i = 0; i < 80; i++)
    check_aim(world, DODO_DODO, somewhere_near(P(1570, at.y, 50), 0, 60), &seen);
  ck_assert_int_gt(seen.hits, 5);
  ck_assert_int_gt(seen.refusals, 5);
  close_sky(&sky);
}

static bool in_window(const dodo_window *windows, size_t count, int64_t time) {
  for (size_t i = 0; i < count; i++)
    if (windows[i].first <= time && time <= windows[i].last) return true;
  return false;
}

static bool brings_it_down(game_world *world, dodo_point from) {
  if (!aim_at(world, DODO_DRUG_RUN, 1, from, &direction, &ms, &error)) return false;
  game_world with = branch(world);
  REQUIRE(world_fire_rocket(&with, from, direction, &error));
  advance(&with, 200);
  return world_flight(&with, DODO_DRUG_RUN) == DODO_SHOT_DOWN;
}

START_TEST(windows_are_the_frames_in_which_a_shot_brings_it_down) {
  const dodo_point spots[] = {{0, 0, 0}, {470, 70, 40}, {940, 170, 30}, {100, 0, 900}};
  const size_t wanted[] = {1, 2, 1, 0};
  for (size_t round = 0; round < 2 * COUNT(spots); round++) {
    dodo_point from = spots[round / 2];
    fixture sky = sky_of(DODO_GTA3, 50 + below(11));
    sky.options.has_camera = round % 2;
    sky.options.camera = P(0, 5000, 0);
    give_file(&sky, "flight3.dat", "3\n0 0 50\n940 0 50\n940 200 10\n");
    game_world *world = open_sky(&sky);
    dodo_window *windows;
    size_t count;
    ASSERT_OK(aim_windows(world, DODO_DRUG_RUN, from, &windows, &count, &error), error);
    ck_assert(sky.options.has_camera ? !count == !wanted[round / 2] : count == wanted[round / 2]);
    advance(world, below(99));
    REQUIRE(world_start_flight(world, DODO_DRUG_RUN, &error));
    for (int64_t time = 0; time < 129000; time += sky.options.frame_ms, advance(world, 1)) {
      bool offered = in_window(windows, count, time), works = brings_it_down(world, from);
      REQUIRE(sky.options.has_camera ? works || !offered : works == offered);
    }
    ASSERT_FAILS(aim_windows(world, DODO_DODO, from, &(dodo_window *){0}, &count, &error),
                 DODO_MISUSE, "not a mission flight");
    free(windows);
    close_sky(&sky);
  }
}

SUITE(offered_shots_hit_and_refused_ones_cannot, shots_find_a_way_past_other_aircraft_and_rockets,
      a_sliver_of_the_target_is_enough, a_refusal_gives_its_reason,
      a_vice_city_dodo_leaves_before_the_rocket_comes,
      the_target_is_followed_when_its_index_changes, the_edge_of_vice_city_is_in_the_way,
      windows_are_the_frames_in_which_a_shot_brings_it_down)
