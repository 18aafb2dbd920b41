/* The queue in which events wait until the game tells its listeners. */
#include "runtime/base/buffer.h"
#include "runtime/world/sky/sky.h"

/* Only a crowded frame makes the queue grow, and world_advance reports if it could not. */
void world_emit(game_world *world, const dodo_event *happened) {
  if (world->events.muted) return;
  if (!ARRAY_GROW(world->events.items, world->events.capacity, world->events.count)) {
    world->events.lost = true;
    return;
  }
  dodo_event *queued = &world->events.items[world->events.count++];
  *queued = *happened;
  queued->frame = world->state.frame;
  queued->time = sky_now(world);
}

bool world_has_events(const game_world *world) {
  return world->events.count > 0;
}

bool world_next_event(game_world *world, dodo_event *next) {
  if (world->events.count == 0) return false;
  *next = world->events.items[world->events.next++];
  if (world->events.next == world->events.count) world->events.next = world->events.count = 0;
  return true;
}

void sky_announce(game_world *world, dodo_event_kind kind, const aircraft *plane) {
  if (!world->in_use[plane->kind]) return;
  dodo_pose pose = pose_of(world, plane);
  world_emit(
      world,
      &(dodo_event){.kind = kind, .aircraft = pose.kind, .index = pose.index, .at = pose.position});
}
