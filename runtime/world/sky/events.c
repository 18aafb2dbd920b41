/* The queue in which events wait until the game tells its listeners. */
#include "runtime/world/sky/sky.h"

void world_emit(game_world *world, const dodo_event *happened) {
  if (world->events.muted) return;
  dodo_event stamped = *happened;
  stamped.frame = world->state.frame;
  stamped.time = world_time(world);
  world->events.lost |= !APPEND(world->events, stamped);
}

bool world_next_event(game_world *world, dodo_event *next) {
  if (world->events.count == 0) return false;
  *next = world->events.items[world->events.next++];
  if (world->events.next == world->events.count) world->events.next = world->events.count = 0;
  return true;
}

void sky_announce(game_world *world, dodo_event_kind kind, const aircraft *plane) {
  if (world->events.muted || !world->in_use[plane->kind]) return;
  dodo_pose pose = pose_of(world, plane);
  world_emit(
      world,
      &(dodo_event){.kind = kind, .aircraft = pose.kind, .index = pose.index, .at = pose.position});
}
