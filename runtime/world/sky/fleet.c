/* Which aircraft are in the sky, and the files that they need. */
#include "runtime/world/sky/sky.h"

const char *const kind_names[] = {"airtrain", "dodo", "maverick", "drug_run", "drop_off", NULL};

dodo_flight_state world_flight(const game_world *world, dodo_kind kind) {
  return (unsigned)kind < KIND_COUNT ? world->state.missions[kind].state : DODO_IDLE;
}

bool sky_exists(const game_world *world, dodo_error *error) {
  if (world->options->game != DODO_SA) return true;
  return FAIL(error, DODO_MISUSE,
              "San Andreas has weapon data only: aircraft and rockets need the game gta3 or vc");
}

const flight_fleet *fleet_find(const game_world *world, dodo_kind kind, dodo_status otherwise,
                               dodo_error *error) {
  dodo_edition game = world->options->game;
  const flight_fleet *fleet = dodo_fleet_of(game, kind);
  if (fleet || !sky_exists(world, error)) return fleet;
  if ((unsigned)kind >= KIND_COUNT)
    error_set(error, DODO_MISUSE, "%d is not a kind of aircraft", (int)kind);
  else
    error_set(error, otherwise, "%s has no %s; only %s has", edition_title(game), kind_names[kind],
              edition_title(game == DODO_VC ? DODO_GTA3 : DODO_VC));
  return NULL;
}

bool fleet_load(game_world *world, dodo_kind kind, dodo_error *error) {
  if (world->in_use[kind]) return true;
  flight_route route;
  if (!data_route(world->data, world->fleets[kind], world->options, &route, error)) return false;
  route_free(&world->routes[kind]); /* a preview */
  world->routes[kind] = route;
  return world->in_use[kind] = true;
}

bool fleet_load_if_there(game_world *world, dodo_kind kind, dodo_error *error) {
  if (world->missing[kind] || fleet_load(world, kind, error)) return true;
  world->missing[kind] = error->status == DODO_NO_FILE;
  return world->missing[kind];
}

void fleet_create(game_world *world, dodo_kind kind) {
  for (int index = 1; index <= world->fleets[kind]->count; index++)
    world->state.planes[world->state.plane_count++] =
        (aircraft){kind,          index,        world->state.created++, .since = world->state.frame,
                   .held = NEVER, .doom = NEVER};
}

aircraft *aircraft_find(game_world *world, dodo_kind kind, int index) {
  for (size_t i = world->state.plane_count; i-- > 0;) {
    aircraft *plane = &world->state.planes[i];
    if (plane->kind == kind && plane->index == index && !plane->gone) return plane;
  }
  return NULL;
}

void aircraft_delete(game_world *world, aircraft *plane) {
  world->state.plane_count--;
  memmove(plane, plane + 1,
          (size_t)(world->state.planes + world->state.plane_count - plane) * sizeof *plane);
}

static bool explain_absence(game_world *world, dodo_kind kind, int index, dodo_error *error) {
  static const char *const reasons[] = {[DODO_IDLE] = "has not been started",
                                        [DODO_LANDED] = "has landed",
                                        [DODO_SHOT_DOWN] = "has been shot down"};
  const flight_fleet *fleet = fleet_find(world, kind, DODO_ABSENT, error);
  if (!fleet) return false;
  if (index < 1 || index > fleet->count)
    return FAIL(error, index < 1 ? DODO_MISUSE : DODO_ABSENT,
                "there is no %s %d: the index is %s%d", kind_names[kind], index,
                fleet->count > 1 ? "from 1 to " : "", fleet->count);
  if (fleet->limit)
    return FAIL(error, DODO_ABSENT, "the %s %s", fleet->title, reasons[world_flight(world, kind)]);
  if (!fleet_load(world, kind, error)) return false;
  if (fleet->game == DODO_VC && kind != DODO_AIRTRAIN && !world->state.player.has_company)
    return FAIL(error, DODO_ABSENT, "%ss appear once the player has flown for more than 10 seconds",
                fleet->title);
  return FAIL(error, DODO_ABSENT, "%s %d has been shot down", fleet->title, index);
}

bool world_aircraft(game_world *world, dodo_kind kind, int index, dodo_pose *pose,
                    dodo_error *error) {
  const aircraft *plane = aircraft_find(world, kind, index);
  if (!plane) return explain_absence(world, kind, index, error);
  if (!fleet_load(world, kind, error)) return false;
  *pose = pose_of(world, plane);
  return true;
}

static bool comes_before(const dodo_pose *a, const dodo_pose *b) {
  return a->kind != b->kind ? a->kind < b->kind : a->index < b->index;
}

bool world_all_aircraft(game_world *world, dodo_pose poses[MAX_AIRCRAFT], size_t *count,
                        dodo_error *error) {
  *count = 0;
  if (!sky_exists(world, error)) return false;
  for (size_t i = 0; i < world->state.plane_count; i++) {
    const aircraft *plane = &world->state.planes[i];
    if (!fleet_load_if_there(world, plane->kind, error)) return false;
    if (plane->gone || !world->in_use[plane->kind]) continue;
    dodo_pose pose = pose_of(world, plane);
    size_t at = (*count)++;
    for (; at > 0 && comes_before(&pose, &poses[at - 1]); at--) poses[at] = poses[at - 1];
    poses[at] = pose;
  }
  return true;
}
