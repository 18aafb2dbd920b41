/* The clock, the order of a frame, and the queue of events. */
#include "runtime/base/buffer.h"
#include "runtime/world/sky/sky.h"

#include <stdlib.h>

const char *const kind_names[] = {"airtrain", "dodo", "maverick", "drug_run", "drop_off", NULL};
const char *const flight_state_names[] = {"idle", "flying", "landed", "shot_down", NULL};
const char *const event_names[] = {"spawn", "rocket",  "hit",    "shot_down", "landed",
                                   "text",  "package", "opcode", NULL};

enum {
  FIRST_EVENTS = 4,     /* more than one call can add */
  COMPANY_DELAY = 10000 /* ms before Vice City's light aircraft come or go */
};

game_world *world_new(const dodo_options *options, game_data *data, diagnostics *found,
                      dodo_error *error) {
  game_world *world = calloc(1, sizeof *world);
  event *events = malloc(FIRST_EVENTS * sizeof *events);
  if (!world || !events) {
    free(world);
    free(events);
    (void)FAIL_MEMORY(error);
    return NULL;
  }
  world->options = options;
  world->data = data;
  world->found = found;
  world->frame = 1;
  world->busy = NEVER;
  world->events.items = events;
  world->events.capacity = FIRST_EVENTS;
  if (options->game != DODO_SA) fleet_create(world, DODO_AIRTRAIN);
  if (options->game == DODO_GTA3) fleet_create(world, DODO_DODO);
  return world;
}

void world_free(game_world *world) {
  if (!world) return;
  for (int kind = 0; kind < KIND_COUNT; kind++) route_free(&world->routes[kind]);
  free(world->events.items);
  free(world);
}

int64_t world_frame(const game_world *world) {
  return world->frame;
}

/* ---- Events ---- */

/* Only a crowded frame makes the queue grow, and world_advance reports if it could not. */
void world_emit(game_world *world, const event *happened) {
  if (world->events.muted) return;
  if (!ARRAY_GROW(world->events.items, world->events.capacity, world->events.count)) {
    world->events.lost = true;
    return;
  }
  event *queued = &world->events.items[world->events.count++];
  *queued = *happened;
  queued->frame = world->frame;
  queued->time = sky_now(world);
}

bool world_next_event(game_world *world, event *next) {
  if (world->events.count == 0) return false;
  *next = world->events.items[world->events.next++];
  if (world->events.next == world->events.count) world->events.next = world->events.count = 0;
  return true;
}

void sky_announce(game_world *world, event_kind kind, const aircraft *plane) {
  if (!sky_has_route(world, plane->fleet->kind)) return;
  dodo_pose pose = pose_of(world, plane);
  world_emit(
      world,
      &(event){.kind = kind, .aircraft = pose.kind, .index = pose.index, .at = pose.position});
}

/* ---- Vice City's light aircraft ---- */

bool world_set_player_flying(game_world *world, bool flying, dodo_error *error) {
  if (!sky_exists(world, error)) return false;
  if (world->options->game != DODO_VC) return true;
  if (flying && !(fleet_load_if_there(world, DODO_DODO, error) &&
                  fleet_load_if_there(world, DODO_MAVERICK, error)))
    return false;
  world->player.flying = flying;
  world->busy = world->frame;
  return true;
}

/* The frame in which they next come or go, if the player carries on as now. */
static int64_t company_changes(const game_world *world) {
  if (world->player.has_company == world->player.flying) return NEVER;
  return (world->player.changed + COMPANY_DELAY) / world->options->frame_ms + 1;
}

static void follow_player(game_world *world) {
  if (world->player.flying != world->player.was_flying)
    world->player.changed = sky_now(world) - world->options->frame_ms;
  world->player.was_flying = world->player.flying;
  if (world->frame < company_changes(world)) return;
  world->player.has_company = world->player.flying;
  if (world->player.has_company) {
    size_t first = world->plane_count;
    fleet_create(world, DODO_DODO);
    fleet_create(world, DODO_MAVERICK);
    for (size_t i = first; i < world->plane_count; i++)
      sky_announce(world, EVENT_SPAWN, &world->planes[i]);
  } else {
    for (size_t i = world->plane_count; i-- > 0;)
      if (world->planes[i].fleet->kind != DODO_AIRTRAIN) aircraft_delete(world, &world->planes[i]);
  }
}

/* ---- A frame ---- */

static int64_t landing_frame(const game_world *world, const aircraft *plane) {
  const mission *flight = &world->missions[plane->fleet->kind];
  if (flight->state != DODO_FLYING || plane->gone || plane->index != 1) return NEVER;
  return flight->start + mission_frames(world, plane->fleet);
}

static bool has_landed(const game_world *world, const aircraft *plane) {
  return world->missions[plane->fleet->kind].state == DODO_LANDED;
}

void sky_progress(game_world *world) {
  for (size_t i = 0; i < world->plane_count; i++) {
    const aircraft *plane = &world->planes[i];
    if (world->frame < landing_frame(world, plane)) continue;
    mission_end(world, plane->fleet->kind, DODO_LANDED);
    sky_announce(world, EVENT_LANDED, plane);
  }
  follow_player(world);
}

static void move_aircraft(game_world *world, aircraft *plane) {
  if (world->frame >= plane->doom) {
    sky_announce(world, EVENT_SHOT_DOWN, plane);
    plane->gone = true;
    if (plane->fleet->limit) mission_end(world, plane->fleet->kind, DODO_SHOT_DOWN);
  } else if (has_landed(world, plane) && pose_refreshes(world, plane)) {
    plane->gone = true;
  }
  if (plane->gone && plane->fleet->limit) mission_lose_dodo(world, plane->fleet->kind);
}

void sky_move(game_world *world) {
  for (size_t i = world->plane_count; i-- > 0;)
    if (world->planes[i].gone) aircraft_delete(world, &world->planes[i]);
  for (size_t i = 0; i < world->plane_count; i++) move_aircraft(world, &world->planes[i]);
  world->frame++;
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
  if (world->rocket_count) return world->frame;
  int64_t next = company_changes(world);
  for (size_t i = 0; i < world->plane_count; i++) {
    const aircraft *plane = &world->planes[i];
    if (plane->gone || has_landed(world, plane)) return world->frame;
    next = earlier(next, earlier(plane->doom, landing_frame(world, plane)));
  }
  return next;
}

int64_t world_advance(game_world *world, int64_t frames, dodo_error *error) {
  if (world->frame == MAX_FRAME)
    return FAIL(error, DODO_MISUSE, "the clock stops at frame %lld", (long long)MAX_FRAME);
  int64_t first = world->frame, end = first + earlier(frames > 1 ? frames : 1, MAX_FRAME - first);
  size_t events = world->events.count;
  while (world->busy < end && world->events.count == events) {
    world->frame = world->busy;
    sky_run_frame(world);
    world->busy = next_busy_frame(world);
  }
  if (world->events.lost) return FAIL_MEMORY(error);
  if (world->events.count == events) world->frame = end;
  return world->frame - first;
}
