/* When to fire at a mission Dodo. Each frame of the flight is looked at once: the Dodo's distance
 * then tells how long before a rocket must have left. */
#include "runtime/base/buffer.h"
#include "runtime/world/sky/aim.h"
#include "runtime/world/sky/sky.h"

#include <stdlib.h>

/* One for each frame of the flight in which a hit is still in time, and one after. */
typedef struct {
  int opens; /* the ranges of good firing frames that begin here, less those that have ended */
  bool misses;
} chance;

typedef struct {
  double *reach; /* of a rocket, by its age in frames */
  int ages;
  chance *chances;
  int frames;
} survey;

static int first_age_beyond(const survey *plan, double distance) {
  int low = 0, high = plan->ages;
  while (low < high) {
    int middle = (low + high) / 2;
    if (plan->reach[middle] > distance)
      high = middle;
    else
      low = middle + 1;
  }
  return low;
}

/* Marks the firing frames that cannot hit a flight that starts in the frame `start`. */
static void survey_flight(survey *plan, game_world *future, dodo_kind kind, int start,
                          dodo_point from) {
  future->state.frame = start;
  future->state.plane_count = 0;
  future->state.missions[kind] = (mission){DODO_FLYING, .start = start, .stop = NEVER};
  fleet_create(future, kind);
  for (int frame = 0; frame < plan->frames; frame++, future->state.frame++) {
    double distance = point_distance(pose_of(future, &future->state.planes[0]).position, from);
    int youngest = first_age_beyond(plan, distance - HIT_RADIUS);
    int too_old = first_age_beyond(plan, nextafter(distance + HIT_RADIUS, 0));
    if (youngest > frame) continue;
    plan->chances[too_old > frame ? 0 : frame - too_old + 1].opens++;
    plan->chances[frame - youngest + 1].opens--;
  }
  for (int frame = 0, open = 0; frame <= plan->frames; frame++) {
    open += plan->chances[frame].opens;
    plan->chances[frame].opens = 0;
    if (open == 0) plan->chances[frame].misses = true;
  }
}

static bool list_windows(const survey *plan, int64_t frame_ms, dodo_window **windows,
                         size_t *count) {
  size_t capacity = 0;
  for (int frame = 0; frame < plan->frames; frame++) {
    if (plan->chances[frame].misses) continue;
    int first = frame;
    while (!plan->chances[frame + 1].misses) frame++;
    if (!ARRAY_GROW(*windows, capacity, *count)) return false;
    (*windows)[(*count)++] = (dodo_window){first * frame_ms, frame * frame_ms};
  }
  return true;
}

static void survey_flights(survey *plan, const game_world *world, dodo_kind kind, dodo_point from) {
  rocket probe = rocket_probe(world);
  for (int age = 0; age < plan->ages; age++, rocket_move(world, &probe))
    plan->reach[age] = probe.at.z;
  /* Under the camera rule the starting frame matters, and a window must hold for any. */
  game_world future = *world;
  for (int start = 1; start <= (world->options->has_camera ? FAR_INTERVAL : 1); start++)
    survey_flight(plan, &future, kind, start, from);
}

bool aim_windows(game_world *world, dodo_kind kind, dodo_point from, dodo_window **windows,
                 size_t *count, dodo_error *error) {
  *windows = NULL;
  *count = 0;
  const flight_fleet *fleet = mission_fleet(world, kind, error);
  if (!fleet || !rocket_check_origin(from, error) || !fleet_load(world, kind, error)) return false;
  survey plan = {.ages = rocket_tests(world),
                 .frames = mission_frames(world, fleet) - rocket_countdown(kind) + 1};
  plan.reach = malloc((size_t)plan.ages * sizeof *plan.reach);
  plan.chances = calloc((size_t)plan.frames + 1, sizeof *plan.chances);
  bool ok = plan.reach && plan.chances;
  if (ok) survey_flights(&plan, world, kind, from);
  ok = ok && list_windows(&plan, world->options->frame_ms, windows, count);
  free(plan.reach);
  free(plan.chances);
  if (ok) return true;
  free(*windows);
  *windows = NULL;
  *count = 0;
  return FAIL_MEMORY(error);
}
