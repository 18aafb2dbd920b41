/* A rocket's reach in each frame is the same in every direction, so it can hit a target in that
 * frame only if the target is within the hit radius of the sphere of that reach. */
#include "runtime/world/sky/sky.h"

/* An aircraft that the rocket could touch in some frame, if it were fired the right way. */
typedef struct {
  dodo_kind kind;
  int index;
  bool wanted;
  dodo_point offset; /* from where the rocket starts */
  int64_t ms;
  double reach, ahead; /* how far out the rocket is, and the point tested against the edge */
} sighting;

typedef struct {
  const game_world *world;
  const aircraft *target;
  dodo_point from;
  double first_ahead;
  LIST(sighting) seen; /* in the order in which the rocket is tested against them */
  double gap;          /* the least distance between the target and the rocket's reach */
  const char *fate;    /* what becomes of the target before the rocket is spent, or NULL */
} forecast;

static bool is_target(const forecast *sky, const aircraft *plane) {
  return plane->serial == sky->target->serial && !plane->gone;
}

/* NULL while the target is there to be hit. */
static const char *fate_in(const forecast *sky, const game_world *future) {
  for (const aircraft *it = future->state.planes;
       it < future->state.planes + future->state.plane_count; it++)
    if (is_target(sky, it)) return it->doom == NEVER ? NULL : "is hit by another rocket";
  return sky->world->fleets[sky->target->kind]->limit ? "lands" : "leaves the sky";
}

static bool look(forecast *sky, game_world *future, const sky_rocket *probe, dodo_error *error) {
  rocket_target targets[MAX_AIRCRAFT];
  size_t count = rocket_targets(future, targets);
  for (size_t i = 0; i < count; i++) {
    const aircraft *plane = targets[i].plane;
    sighting seen = {plane->kind,
                     plane->index,
                     .wanted = is_target(sky, plane),
                     .offset = point_minus(targets[i].at, sky->from),
                     .ms = world_time(future) - world_time(sky->world),
                     .reach = probe->at.z,
                     .ahead = rocket_ahead(future, probe).z};
    double gap = fabs(point_length(seen.offset) - seen.reach);
    if (seen.wanted) sky->gap = fmin(sky->gap, gap);
    if (gap < HIT_RADIUS && !APPEND(sky->seen, seen)) return FAIL_MEMORY(error);
  }
  return true;
}

/* Until a rocket hits something it changes nothing, so one run of a copy of the world without it
 * serves for every direction. */
static bool foresee(forecast *sky, size_t slot, dodo_error *error) {
  game_world future = *sky->world;
  future.events.muted = true;
  sky_rocket probe = rocket_probe(&future);
  sky->first_ahead = rocket_ahead(&future, &probe).z;
  for (int left = rocket_tests(&future); left > 0; left--) {
    sky_progress(&future);
    rockets_fly(&future, 0, slot);
    sky->fate = fate_in(sky, &future);
    if (sky->fate) break;
    if (!look(sky, &future, &probe, error)) return false;
    rockets_fly(&future, slot, MAX_ROCKETS);
    sky_move(&future);
    rocket_move(&future, &probe);
  }
  return true;
}

static bool leaves_world(const forecast *sky, dodo_point direction, double spread, double ahead) {
  return rocket_past_edge(sky->world, point_along(sky->from, direction, ahead)) >= spread * ahead;
}

/* What stops a rocket fired this way, or NULL. With a spread, in radians, it is the target unless
 * no direction that near can hit the target. */
static const sighting *trace(const forecast *sky, dodo_point direction, double spread) {
  if (leaves_world(sky, direction, spread, sky->first_ahead)) return NULL;
  for (size_t i = 0; i < sky->seen.count; i++) {
    const sighting *seen = &sky->seen.items[i];
    if (leaves_world(sky, direction, spread, seen->ahead)) return NULL;
    double slack = (seen->wanted ? spread : -spread) * seen->reach;
    if (point_distance(point_times(direction, seen->reach), seen->offset) < HIT_RADIUS + slack)
      return seen;
  }
  return NULL;
}

static bool hits(const sighting *stop) {
  return stop && stop->wanted;
}

/* Searches the directions through a square on a cube's face, and drops each quarter of it as soon
 * as it is hopeless. */
static bool search(const forecast *sky, int face, double u, double v, double half,
                   dodo_point *direction) {
  double w = face % 2 ? -1 : 1;
  const dodo_point on_face[] = {{w, u, v}, {u, w, v}, {u, v, w}};
  *direction = point_unit(on_face[face / 2]);
  if (hits(trace(sky, *direction, 0))) return true;
  if (2 * half <= AIM_RESOLUTION || !hits(trace(sky, *direction, half * sqrt(2)))) return false;
  half /= 2;
  for (int corner = 0; corner < 4; corner++)
    if (search(sky, face, corner % 2 ? u + half : u - half, corner / 2 ? v + half : v - half, half,
               direction))
      return true;
  return false;
}

static bool explain_range(const forecast *sky, dodo_error *error) {
  const char *title = sky->world->fleets[sky->target->kind]->title;
  if (sky->fate)
    return FAIL(error, DODO_ABSENT, "the %s %s before this rocket can reach it", title, sky->fate);
  return FAIL(error, DODO_ABSENT,
              "the %s is out of range: a rocket comes no nearer than %s units, and must come "
              "within 25",
              title, number_fixed(sky->gap, 1).text);
}

/* Straight at where the target will be, soonest first; failing that, round what is in the way. */
static bool solve(const forecast *sky, dodo_point *direction, dodo_error *error) {
  if (sky->gap >= HIT_RADIUS) return explain_range(sky, error);
  const sighting *obstacle = NULL;
  for (size_t i = 0; i < sky->seen.count; i++) {
    if (!sky->seen.items[i].wanted) continue;
    *direction = point_unit(sky->seen.items[i].offset);
    const sighting *stop = trace(sky, *direction, 0);
    if (hits(stop)) return true;
    if (!obstacle) obstacle = stop;
  }
  for (int face = 0; face < 6; face++)
    if (search(sky, face, 0, 0, 1, direction)) return true;
  if (obstacle)
    return FAIL(error, DODO_ABSENT, "another aircraft is in the way: %s %d takes the rocket",
                kind_names[obstacle->kind], obstacle->index);
  return FAIL(error, DODO_ABSENT, "the edge of the world removes the rocket before it gets there");
}

bool aim_at(game_world *world, dodo_kind kind, int index, dodo_point from, dodo_point *direction,
            int64_t *ms, dodo_error *error) {
  dodo_pose pose;
  if (!rocket_check_origin(from, error) || !world_aircraft(world, kind, index, &pose, error))
    return false;
  const aircraft *target = aircraft_find(world, kind, index);
  if (!rocket_can_hit(world, kind))
    return FAIL(error, DODO_ABSENT, "rockets pass through %ss%s", world->fleets[kind]->title,
                kind == DODO_AIRTRAIN ? ", unless the option destroyable_airtrain is set" : "");
  if (pose.hit)
    return FAIL(error, DODO_ABSENT, "the %s is already hit", world->fleets[kind]->title);
  size_t slot;
  forecast sky = {world, target, from, .gap = INFINITY};
  bool ok = rocket_prepare(world, &slot, error) && foresee(&sky, slot, error) &&
            solve(&sky, direction, error);
  if (ok) *ms = trace(&sky, *direction, 0)->ms;
  free(sky.seen.items);
  return ok;
}

/* ---- When to fire at a mission Dodo ---- */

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
