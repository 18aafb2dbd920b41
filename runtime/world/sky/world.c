/* The clock: what makes aircraft come and go, and the order of a frame. */
#include "runtime/world/sky/sky.h"

enum { COMPANY_DELAY = 10000 }; /* ms before Vice City's light aircraft come or go */

void world_open(game_world *world, const dodo_options *options, game_data *data) {
  *world = (game_world){.state = {.frame = 1, .busy = NEVER}, .options = options, .data = data};
  for (int kind = 0; kind < KIND_COUNT; kind++)
    world->fleets[kind] = dodo_fleet_of(options->game, (dodo_kind)kind);
  if (options->game != DODO_SA) fleet_create(world, DODO_AIRTRAIN);
  if (options->game == DODO_GTA3) fleet_create(world, DODO_DODO);
}

void world_close(game_world *world) {
  for (int kind = 0; kind < KIND_COUNT; kind++) route_free(&world->routes[kind]);
  free(world->events.items);
}

/* ---- GTA III's two mission flights ---- */

const flight_fleet *mission_fleet(const game_world *world, dodo_kind kind, dodo_error *error) {
  const flight_fleet *fleet = fleet_find(world, kind, DODO_MISUSE, error);
  if (!fleet || fleet->limit) return fleet;
  error_set(error, DODO_MISUSE, "%s is not a mission flight: expected drug_run or drop_off",
            kind_names[kind]);
  return NULL;
}

int mission_frames(const game_world *world, const flight_fleet *fleet) {
  return (fleet->limit + world->options->frame_ms - 1) / world->options->frame_ms;
}

static void mission_end(game_world *world, dodo_kind kind, dodo_flight_state state) {
  mission_flight *flight = &world->state.missions[kind];
  if (flight->state == DODO_FLYING) flight->stop = world->state.frame;
  flight->state = state;
}

/* A Dodo that outlives its flight, as one far from the camera can, flies again beside the next as a
 * twin. This makes the current one such a twin, if it is still there. */
static void mission_lose_dodo(game_world *world, dodo_kind kind) {
  aircraft *current = aircraft_find(world, kind, 1);
  if (!current) return;
  int index = 2;
  while (aircraft_find(world, kind, index)) index++;
  current->index = index;
}

bool world_start_flight(game_world *world, dodo_kind kind, dodo_error *error) {
  const flight_fleet *fleet = mission_fleet(world, kind, error);
  if (!fleet || !fleet_load(world, kind, error)) return false;
  if (world_flight(world, kind) == DODO_FLYING)
    aircraft_delete(world, aircraft_find(world, kind, 1));
  else if (world->state.plane_count == MAX_AIRCRAFT)
    return FAIL(error, DODO_MISUSE, "the sky is full: twins of earlier flights make %d aircraft",
                MAX_AIRCRAFT);
  mission_lose_dodo(world, kind);
  for (size_t i = 0; i < world->state.plane_count; i++)
    if (world->state.planes[i].kind == kind) pose_hold(world, &world->state.planes[i]);
  world->state.missions[kind] =
      (mission_flight){DODO_FLYING, .start = world->state.frame, .stop = NEVER};
  fleet_create(world, kind);
  sky_announce(world, DODO_EVENT_SPAWN, aircraft_find(world, kind, 1));
  world->state.busy = world->state.frame;
  return true;
}

/* ---- Vice City's light aircraft ---- */

bool world_set_player_flying(game_world *world, bool flying, dodo_error *error) {
  if (!sky_exists(world, error)) return false;
  if (world->options->game != DODO_VC) return true;
  if (flying && !(fleet_load_if_there(world, DODO_DODO, error) &&
                  fleet_load_if_there(world, DODO_MAVERICK, error)))
    return false;
  world->state.player.flying = flying;
  world->state.busy = world->state.frame;
  return true;
}

/* The frame in which they next come or go, if the player carries on as now. */
static int64_t company_changes(const game_world *world) {
  if (world->state.player.has_company == world->state.player.flying) return NEVER;
  return (world->state.player.changed + COMPANY_DELAY) / world->options->frame_ms + 1;
}

static void follow_player(game_world *world) {
  if (world->state.player.flying != world->state.player.was_flying)
    world->state.player.changed = world_time(world) - world->options->frame_ms;
  world->state.player.was_flying = world->state.player.flying;
  if (world->state.frame < company_changes(world)) return;
  world->state.player.has_company = world->state.player.flying;
  if (world->state.player.has_company) {
    size_t first = world->state.plane_count;
    fleet_create(world, DODO_DODO);
    fleet_create(world, DODO_MAVERICK);
    for (size_t i = first; i < world->state.plane_count; i++)
      sky_announce(world, DODO_EVENT_SPAWN, &world->state.planes[i]);
  } else {
    for (size_t i = world->state.plane_count; i-- > 0;)
      if (world->state.planes[i].kind != DODO_AIRTRAIN)
        aircraft_delete(world, &world->state.planes[i]);
  }
}

/* ---- A frame ---- */

static int64_t landing_frame(const game_world *world, const aircraft *plane) {
  const mission_flight *flight = &world->state.missions[plane->kind];
  if (flight->state != DODO_FLYING || plane->gone || plane->index != 1) return NEVER;
  return flight->start + mission_frames(world, world->fleets[plane->kind]);
}

static bool has_landed(const game_world *world, const aircraft *plane) {
  return world->state.missions[plane->kind].state == DODO_LANDED;
}

void sky_progress(game_world *world) {
  for (size_t i = 0; i < world->state.plane_count; i++) {
    const aircraft *plane = &world->state.planes[i];
    if (world->state.frame < landing_frame(world, plane)) continue;
    mission_end(world, plane->kind, DODO_LANDED);
    sky_announce(world, DODO_EVENT_LANDED, plane);
  }
  follow_player(world);
}

static void move_aircraft(game_world *world, aircraft *plane) {
  if (world->state.frame >= plane->doom) {
    sky_announce(world, DODO_EVENT_SHOT_DOWN, plane);
    plane->gone = true;
    if (world->fleets[plane->kind]->limit) mission_end(world, plane->kind, DODO_SHOT_DOWN);
  } else if (has_landed(world, plane) && pose_refreshes(world, plane)) {
    plane->gone = true;
  }
  if (plane->gone && world->fleets[plane->kind]->limit) mission_lose_dodo(world, plane->kind);
}

void sky_move(game_world *world) {
  for (size_t i = world->state.plane_count; i-- > 0;)
    if (world->state.planes[i].gone) aircraft_delete(world, &world->state.planes[i]);
  for (size_t i = 0; i < world->state.plane_count; i++)
    move_aircraft(world, &world->state.planes[i]);
  world->state.frame++;
}

void sky_run_frame(game_world *world) {
  sky_progress(world);
  rockets_fly(world, 0, MAX_ROCKETS);
  sky_move(world);
}

/* ---- Skipping ---- */

static int64_t earlier(int64_t a, int64_t b) {
  return a < b ? a : b;
}

static int64_t next_busy_frame(const game_world *world) {
  if (world->state.rocket_count) return world->state.frame;
  int64_t next = company_changes(world);
  for (size_t i = 0; i < world->state.plane_count; i++) {
    const aircraft *plane = &world->state.planes[i];
    if (plane->gone || has_landed(world, plane)) return world->state.frame;
    next = earlier(next, earlier(plane->doom, landing_frame(world, plane)));
  }
  return next;
}

int64_t world_advance(game_world *world, int64_t frames) {
  int64_t first = world->state.frame, end = first + frames;
  size_t events = world->events.count;
  while (world->state.busy < end && world->events.count == events) {
    world->state.frame = world->state.busy;
    sky_run_frame(world);
    world->state.busy = next_busy_frame(world);
  }
  if (world->events.count == events) world->state.frame = end;
  return world->state.frame - first;
}
