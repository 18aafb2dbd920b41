/* When to fire at a mission Dodo. Each frame of the flight is looked at once: the Dodo's distance
 * then tells how long before a rocket must have left. */
#include "runtime/world/sky/aim.h"
#include "runtime/world/sky/sky.h"

/* Flies the Dodo from the frame `start`. In `hits`, which has a byte for each of the flight's first
 * `frames`, it sets the bit number `start` - 1 wherever a rocket fired then hits it in time. */
static void mark_hits(const game_world *world, dodo_kind kind, dodo_point from, int start,
                      uint8_t *hits, int frames) {
  double reach[MAX_ROCKET_TESTS] = {0}; /* of a rocket, by its age in frames */
  int ages = rocket_tests(world);
  sky_rocket probe = rocket_probe(world);
  for (int age = 0; age < ages; age++, rocket_move(world, &probe)) reach[age] = probe.at.z;
  game_world future = *world;
  future.state = (sky_state){.frame = start};
  future.state.missions[kind] = (mission_flight){DODO_FLYING, .start = start, .stop = NEVER};
  fleet_create(&future, kind);
  for (int frame = 0; frame < frames; frame++, future.state.frame++) {
    double distance = point_distance(pose_of(&future, future.state.planes).position, from);
    for (int age = ages - 1; age >= 0 && reach[age] > distance - HIT_RADIUS; age--)
      if (age <= frame && reach[age] < distance + HIT_RADIUS)
        hits[frame - age] |= 1U << (start - 1);
  }
}

bool aim_windows(game_world *world, dodo_kind kind, dodo_point from, dodo_window **windows,
                 size_t *count, dodo_error *error) {
  *windows = NULL;
  *count = 0;
  const flight_fleet *fleet = mission_fleet(world, kind, error);
  if (!fleet || !rocket_check_origin(from, error) || !fleet_load(world, kind, error)) return false;
  int frames = mission_frames(world, fleet) - rocket_countdown(kind) + 1;
  uint8_t *hits = calloc((size_t)frames + 1, 1);
  if (!hits) return FAIL_MEMORY(error);
  /* Under the camera rule the starting frame matters, and a window must hold for any. */
  int starts = world->options->has_camera ? FAR_INTERVAL : 1, all = (1 << starts) - 1;
  for (int start = 1; start <= starts; start++) mark_hits(world, kind, from, start, hits, frames);
  LIST(dodo_window) found = {0};
  bool ok = true;
  for (int64_t frame = 0, ms = world->options->frame_ms; ok && frame < frames; frame++) {
    if (hits[frame] != all) continue;
    int64_t first = frame;
    while (hits[frame + 1] == all) frame++;
    ok = APPEND(found, (dodo_window){first * ms, frame * ms});
  }
  free(hits);
  if (!ok) free(found.items);
  *windows = ok ? found.items : NULL;
  *count = ok ? found.count : 0;
  return ok || FAIL_MEMORY(error);
}
