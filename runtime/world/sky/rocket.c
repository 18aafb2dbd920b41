/* Rockets fly straight, and hit whatever is near enough at the one point tested in each frame. */
#include "runtime/world/sky/sky.h"

static const struct {
  double speed, boost; /* units a step of 20 ms, and what each frame multiplies that by */
  int lifetime;
} launchers[] = {[DODO_GTA3] = {1.25, 1, 1400}, [DODO_VC] = {0.35, 1.07, 2000}};

static double step_of(const game_world *world) {
  return world->options->frame_ms / 20.0;
}

/* 0.99999 to the power of the step, by the binomial series: pow differs between platforms. */
static double drag(double step) {
  const double loss = 0.00001;
  return 1 - step * loss * (1 - (step - 1) / 2 * loss * (1 - (step - 2) / 3 * loss));
}

int rocket_countdown(dodo_kind kind) {
  return kind == DODO_AIRTRAIN ? 82 : 62;
}

int rocket_tests(const game_world *world) {
  return launchers[world->options->game].lifetime / world->options->frame_ms + 1;
}

bool rocket_can_hit(const game_world *world, dodo_kind kind) {
  return kind == DODO_AIRTRAIN ? world->options->destroyable_airtrain : kind != DODO_MAVERICK;
}

static sky_rocket launch(const game_world *world, dodo_point from, dodo_point direction) {
  return (sky_rocket){from, point_times(direction, launchers[world->options->game].speed),
                      world->state.frame + rocket_tests(world)};
}

sky_rocket rocket_probe(const game_world *world) {
  return launch(world, (dodo_point){0, 0, 0}, (dodo_point){0, 0, 1});
}

dodo_point rocket_ahead(const game_world *world, const sky_rocket *shot) {
  return point_along(shot->at, shot->velocity, step_of(world));
}

double rocket_past_edge(const game_world *world, dodo_point at) {
  if (world->options->game != DODO_VC) return -INFINITY;
  return fmax(fmax(-2390 - at.x, at.x - 1590), fabs(at.y) - 1990);
}

void rocket_move(const game_world *world, sky_rocket *shot) {
  double boost = launchers[world->options->game].boost;
  shot->velocity = point_times(shot->velocity, boost * drag(step_of(world)));
  shot->at = rocket_ahead(world, shot);
}

/* ---- A frame ---- */

size_t rocket_targets(game_world *world, rocket_target targets[MAX_AIRCRAFT]) {
  size_t count = 0;
  for (size_t i = world->state.plane_count; i-- > 0;) {
    aircraft *plane = &world->state.planes[i];
    dodo_kind kind = plane->kind;
    if (plane->doom == NEVER && rocket_can_hit(world, kind) && world->in_use[kind])
      targets[count++] = (rocket_target){plane, pose_of(world, plane).position};
  }
  return count;
}

static bool strike(game_world *world, dodo_point at, const rocket_target *targets, size_t count) {
  for (size_t i = 0; i < count; i++) {
    aircraft *plane = targets[i].plane;
    if (plane->doom != NEVER || point_distance(at, targets[i].at) >= HIT_RADIUS) continue;
    plane->doom = world->state.frame + rocket_countdown(plane->kind);
    if (!plane->gone) sky_announce(world, DODO_EVENT_HIT, plane);
    return true;
  }
  return false;
}

void world_remove_rocket(game_world *world, sky_rocket *shot) {
  shot->deadline = 0;
  world->state.rocket_count--;
}

/* Each rocket is tested where the last frame left it, and then moves. */
void rockets_fly(game_world *world, size_t first_slot, size_t end_slot) {
  if (world->state.rocket_count == 0) return;
  rocket_target targets[MAX_AIRCRAFT];
  size_t count = rocket_targets(world, targets);
  for (size_t slot = first_slot; slot < end_slot; slot++) {
    sky_rocket *shot = &world->state.rockets[slot];
    if (!shot->deadline) continue;
    bool spent = rocket_past_edge(world, rocket_ahead(world, shot)) >= 0 ||
                 world->state.frame >= shot->deadline;
    if (spent || strike(world, shot->at, targets, count))
      world_remove_rocket(world, shot);
    else
      rocket_move(world, shot);
  }
}

/* ---- Calls from a script ---- */

bool rocket_check_origin(dodo_point from, dodo_error *error) {
  if (point_is_valid(from)) return true;
  return FAIL(error, DODO_MISUSE, "a rocket must start at finite coordinates, within %lld of 0",
              (long long)MAX_COORDINATE);
}

bool rocket_prepare(game_world *world, size_t *slot, dodo_error *error) {
  for (dodo_kind kind = DODO_AIRTRAIN; kind <= DODO_DODO; kind++)
    if (rocket_can_hit(world, kind) && !fleet_load_if_there(world, kind, error)) return false;
  for (*slot = 0; *slot < MAX_ROCKETS; ++*slot)
    if (!world->state.rockets[*slot].deadline) return true;
  return FAIL(error, DODO_ABSENT, "all %d rocket slots are taken", MAX_ROCKETS);
}

/* Dividing by the largest part first keeps the squares from overflowing or vanishing. */
static bool make_unit(dodo_point *p, dodo_error *error) {
  if (!isfinite(p->x) || !isfinite(p->y) || !isfinite(p->z))
    return FAIL(error, DODO_MISUSE, "a rocket's direction must be finite");
  double largest = fmax(fabs(p->x), fmax(fabs(p->y), fabs(p->z)));
  if (largest == 0) return FAIL(error, DODO_MISUSE, "a rocket's direction must not be zero");
  *p = point_unit((dodo_point){p->x / largest, p->y / largest, p->z / largest});
  return true;
}

sky_rocket *world_fire_rocket(game_world *world, dodo_point from, dodo_point direction,
                              dodo_error *error) {
  size_t slot;
  if (!sky_exists(world, error) || !rocket_check_origin(from, error) ||
      !make_unit(&direction, error) || !rocket_prepare(world, &slot, error))
    return NULL;
  world->state.rockets[slot] = launch(world, from, direction);
  world->state.rocket_count++;
  world->state.busy = world->state.frame;
  world_emit(world, &(dodo_event){.kind = DODO_EVENT_ROCKET, .at = from, .direction = direction});
  return &world->state.rockets[slot];
}

bool world_rocket_would_hit(game_world *world, dodo_point at) {
  rocket_target targets[MAX_AIRCRAFT];
  for (size_t i = rocket_targets(world, targets); i-- > 0;)
    if (point_distance(at, targets[i].at) < HIT_RADIUS) return true;
  return false;
}

double world_rocket_range(const game_world *world) {
  sky_rocket probe = rocket_probe(world);
  for (int left = rocket_tests(world); left > 0; left--) rocket_move(world, &probe);
  return probe.at.z;
}

size_t world_rockets(const game_world *world, dodo_point positions[MAX_ROCKETS]) {
  size_t count = 0;
  for (size_t slot = 0; count < world->state.rocket_count; slot++)
    if (world->state.rockets[slot].deadline) positions[count++] = world->state.rockets[slot].at;
  return count;
}

bool world_rockets_in_box(game_world *world, dodo_point a, dodo_point b, bool remove) {
  bool any = false;
  for (size_t slot = 0; slot < MAX_ROCKETS && world->state.rocket_count; slot++) {
    sky_rocket *shot = &world->state.rockets[slot];
    if (!shot->deadline || !point_in_box(shot->at, a, b)) continue;
    any = true;
    if (remove) world_remove_rocket(world, shot);
  }
  return any;
}
