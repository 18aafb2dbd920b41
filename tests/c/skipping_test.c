/* The two short cuts of the world change nothing: skipping frames, and working out poses late. */
#include "tests/c/sky_fixture.h"

static void require_same_events(game_world *a, game_world *b, int *seen) {
  dodo_event x, y;
  while (world_next_event(a, &x)) {
    REQUIRE(world_next_event(b, &y));
    REQUIRE(x.kind == y.kind && x.frame == y.frame && same_point(x.at, y.at));
    REQUIRE(x.aircraft == y.aircraft && x.index == y.index);
    seen[x.kind]++;
  }
  REQUIRE(!world_next_event(b, &y));
}

static void require_same_sky(game_world *a, game_world *b) {
  dodo_pose x[MAX_AIRCRAFT], y[MAX_AIRCRAFT];
  size_t count, other;
  REQUIRE(world_all_aircraft(a, x, &count, &error) && world_all_aircraft(b, y, &other, &error));
  REQUIRE(world_frame(a) == world_frame(b) && count == other);
  for (size_t i = 0; i < count; i++) {
    REQUIRE(same_point(x[i].position, y[i].position) && same_point(x[i].forward, y[i].forward));
    REQUIRE(x[i].hit == y[i].hit && world_flight(a, x[i].kind) == world_flight(b, y[i].kind));
  }
  dodo_point p[MAX_ROCKETS], q[MAX_ROCKETS];
  count = world_rockets(a, p);
  REQUIRE(world_rockets(b, q) == count);
  for (size_t i = 0; i < count; i++) REQUIRE(same_point(p[i], q[i]));
}

static void act_at_random(game_world *a, game_world *b) {
  dodo_pose poses[MAX_AIRCRAFT];
  size_t count;
  REQUIRE(world_all_aircraft(a, poses, &count, &error));
  if (count && below(3)) {
    dodo_point from = somewhere_near(poses[below((int)count)].position, 0, 50);
    dodo_point direction = any_direction();
    REQUIRE(world_fire_rocket(a, from, direction, &error));
    REQUIRE(world_fire_rocket(b, from, direction, &error));
  } else if (a->options->game == DODO_VC) {
    bool flying = below(2);
    REQUIRE(world_set_player_flying(a, flying, &error) &&
            world_set_player_flying(b, flying, &error));
  } else {
    dodo_kind kind = below(2) ? DODO_DRUG_RUN : DODO_DROP_OFF;
    REQUIRE(world_start_flight(a, kind, &error) && world_start_flight(b, kind, &error));
  }
}

START_TEST(skipping_equals_running_every_frame) {
  int seen[DODO_EVENT_FRAME] = {0};
  for (int round = 0; round < 60; round++) {
    fixture fast = sky_of(below(3) ? DODO_GTA3 : DODO_VC, 20);
    fast.options.frame_ms = 10 + below(51);
    fast.options.destroyable_airtrain = below(2);
    fast.options.has_camera = below(2);
    fast.options.camera = somewhere_near(P(0, 0, 0), 0, 1000);
    fixture slow = fast;
    open_sky(&fast);
    open_sky(&slow);
    for (int turn = 0; turn < 30; turn++) {
      act_at_random(fast.world, slow.world);
      int frames = below(below(4) ? 100 : 6000);
      advance(fast.world, frames);
      while (frames--) sky_run_frame(slow.world);
      require_same_sky(fast.world, slow.world);
      require_same_events(fast.world, slow.world, seen);
    }
    close_sky(&fast);
    close_sky(&slow);
  }
  for (int kind = DODO_EVENT_SPAWN; kind <= DODO_EVENT_LANDED; kind++)
    ck_assert_int_gt(seen[kind], 30);
}

/* The drug run as the game keeps it, with every position stored and updated frame by frame, on a
 * straight path along X. */
enum { LENGTH = 2048 };

typedef struct {
  bool exists, far, gone;
  int countdown;
  double x;
} plain_dodo;

typedef struct {
  dodo_flight_state state;
  int64_t start;
  double distance, camera;
  plain_dodo dodos[1000], *current;
  int count;
} plain_mission;

static void plain_start(plain_mission *run, int64_t now) {
  if (run->state == DODO_FLYING) run->current->exists = false;
  run->current = &run->dodos[run->count++];
  *run->current = (plain_dodo){true};
  run->state = DODO_FLYING;
  run->start = now;
}

static void plain_move(plain_mission *run, plain_dodo *dodo, int64_t frame) {
  if (dodo->countdown && --dodo->countdown == 0) {
    dodo->gone = true;
    run->state = DODO_SHOT_DOWN;
    run->current = NULL;
  }
  if (dodo->far && frame % 8) return;
  double rear = run->distance - 10 + (run->distance < 10 ? LENGTH : 0);
  double front = rear + 20 - (rear + 20 > LENGTH ? LENGTH : 0);
  dodo->x = (rear + front) / 2;
  dodo->far = fabs(front - run->camera) >= 300;
  if (run->state != DODO_LANDED) return;
  dodo->gone = true;
  run->current = NULL;
}

/* A rocket at `rocket_x`, if that is above 0, always has a Dodo within reach. */
static void plain_frame(plain_mission *run, int64_t frame, int64_t now, double rocket_x) {
  if (run->state == DODO_FLYING) {
    run->distance = LENGTH * (double)(now - run->start) / 131072;
    if (now - run->start >= 128072) run->state = DODO_LANDED;
  }
  for (int i = run->count - 1; rocket_x > 0 && i >= 0; i--) {
    plain_dodo *dodo = &run->dodos[i];
    if (!dodo->exists || dodo->countdown || fabs(dodo->x - rocket_x) >= 25) continue;
    dodo->countdown = 63;
    break;
  }
  for (int i = 0; i < run->count; i++) {
    if (run->dodos[i].gone) run->dodos[i].exists = false;
    if (run->dodos[i].exists) plain_move(run, &run->dodos[i], frame);
  }
}

/* Returns how many Dodos are in the sky. */
static size_t require_as_plain(game_world *world, const plain_mission *run) {
  dodo_pose poses[MAX_AIRCRAFT];
  size_t count, plain_count = 0;
  double sum = 0;
  REQUIRE(world_all_aircraft(world, poses, &count, &error));
  for (size_t i = 0; i < count; i++) sum += poses[i].position.x + 1e4 * poses[i].hit;
  for (const plain_dodo *dodo = run->dodos; dodo < run->dodos + run->count; dodo++) {
    if (!dodo->exists || dodo->gone) continue;
    plain_count++;
    sum -= dodo->x + 1e4 * (dodo->countdown > 0);
  }
  REQUIRE(count == plain_count && fabs(sum) < 1e-6);
  REQUIRE(world_flight(world, DODO_DRUG_RUN) == run->state);
  REQUIRE((count && poses[0].index == 1) == (run->current != NULL));
  REQUIRE(!run->current || fabs(poses[0].position.x - run->current->x) < 1e-6);
  return count;
}

START_TEST(late_poses_equal_stored_ones_even_for_twins) {
  int frames_with_twins = 0, twins_left_hanging = 0;
  for (int round = 0; round < 12; round++) {
    plain_mission run = {.camera = between(0, LENGTH)};
    fixture sky = sky_of(DODO_GTA3, 50 + below(11));
    sky.options.has_camera = true;
    sky.options.camera = P(run.camera, 0, 0);
    give_file(&sky, "flight3.dat", "2\n0 0 -1\n2048 0 -1\n");
    game_world *world = open_sky(&sky);
    for (int64_t frame = 1; frame < 20000; frame++) {
      int64_t now = frame * sky.options.frame_ms;
      if (!below(run.state == DODO_FLYING ? 9000 : run.state == DODO_LANDED ? 2 : 30)) {
        REQUIRE(world_start_flight(world, DODO_DRUG_RUN, &error));
        plain_start(&run, now);
      }
      size_t dodos = require_as_plain(world, &run);
      frames_with_twins += dodos > 1;
      twins_left_hanging += dodos && run.state == DODO_SHOT_DOWN;
      bool late = now - run.start > 123000;
      bool shoot = run.current && !run.current->countdown && !below(late ? 200 : 5000);
      double rocket_x = shoot ? run.current->x : 0;
      if (rocket_x > 0) REQUIRE(world_fire_rocket(world, P(rocket_x, 0, 0), P(0, 0, 1), &error));
      plain_frame(&run, frame, now, rocket_x);
      advance(world, 1);
    }
    close_sky(&sky);
  }
  ck_assert(frames_with_twins > 1000 && twins_left_hanging > 10);
}

SUITE(skipping_equals_running_every_frame, late_poses_equal_stored_ones_even_for_twins)
