/* GTA III's two mission flights. A Dodo that outlives its flight, as one far from the camera can,
 * flies again beside the next as a twin. */
#include "runtime/world/sky/sky.h"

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

void mission_end(game_world *world, dodo_kind kind, dodo_flight_state state) {
  mission_flight *flight = &world->state.missions[kind];
  if (flight->state == DODO_FLYING) flight->stop = world->state.frame;
  flight->state = state;
}

/* The current Dodo, if it is still there, becomes a twin. */
void mission_lose_dodo(game_world *world, dodo_kind kind) {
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
