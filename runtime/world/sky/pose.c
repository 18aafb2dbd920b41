/* Where an aircraft is, as a function of the frame number. */
#include "runtime/world/sky/sky.h"

typedef struct {
  double half_length, lift;
} airframe;

static const airframe AIRLINER = {30, 4.3}, LIGHT_AIRCRAFT = {10, 1};
static const double FAR_DISTANCE = 300;

/* An aircraft hangs between two points of its path. */
typedef struct {
  dodo_point rear, front;
  double rear_distance;
} span;

static const airframe *airframe_of(const aircraft *plane) {
  return plane->kind == DODO_AIRTRAIN ? &AIRLINER : &LIGHT_AIRCRAFT;
}

/* The ms into its fleet's period that an aircraft has reached in a frame. */
static int64_t clock_in(const game_world *world, const aircraft *plane, int64_t frame) {
  const flight_fleet *fleet = world->fleets[plane->kind];
  int frame_ms = world->options->frame_ms;
  if (!fleet->limit)
    return (frame * frame_ms + (int64_t)(plane->index - 1) * fleet->spacing) % fleet->period;
  const mission_flight *flight = &world->state.missions[fleet->kind];
  return ((frame < flight->stop ? frame : flight->stop) - flight->start) * frame_ms;
}

/* Both points wrap round, even on an open path: near either end of one, they lie at both ends. */
static span span_at(const game_world *world, const aircraft *plane, int64_t clock) {
  const flight_route *route = &world->routes[plane->kind];
  double half_length = airframe_of(plane)->half_length;
  double rear = dodo_route_distance(route, clock) - half_length;
  if (rear < 0) rear += route->length;
  double front = rear + 2 * half_length;
  if (front > route->length) front -= route->length;
  size_t segment = 0;
  dodo_point tail = route_point(route, rear, &segment);
  return (span){tail, route_point(route, front, &segment), rear};
}

static bool is_far(const game_world *world, const aircraft *plane, int64_t frame) {
  dodo_point front = span_at(world, plane, clock_in(world, plane, frame)).front;
  return point_map_distance(front, world->options->camera) >= FAR_DISTANCE;
}

/* The frame of the latest refresh, up to `frame`. Near or far, every aircraft refreshes in each
 * eighth frame, so nothing before that one matters. */
static int64_t last_refresh(const game_world *world, const aircraft *plane, int64_t frame) {
  if (!world->options->has_camera || plane->kind == DODO_AIRTRAIN) return frame;
  int64_t refresh = frame - frame % FAR_INTERVAL;
  if (refresh < plane->since) refresh = plane->since;
  while (refresh < frame && !is_far(world, plane, refresh)) refresh++;
  return refresh;
}

static int64_t shown_clock(const game_world *world, const aircraft *plane) {
  if (world->state.frame <= plane->since) return plane->held;
  return clock_in(world, plane, last_refresh(world, plane, world->state.frame - 1));
}

bool pose_refreshes(const game_world *world, const aircraft *plane) {
  return last_refresh(world, plane, world->state.frame) == world->state.frame;
}

void pose_hold(const game_world *world, aircraft *plane) {
  int64_t wait =
      pose_refreshes(world, plane) ? 0 : FAR_INTERVAL - world->state.frame % FAR_INTERVAL;
  plane->held = shown_clock(world, plane);
  plane->since = world->state.frame + wait;
}

/* From 0 to 1: how far an Airtrain at this distance has raised its nose. */
static double flare(const flight_route *route, double distance) {
  double landed = distance - route->landing, airborne = distance - route->takeoff;
  if (landed > -200 && landed <= 0) return 1 + landed / 200;
  if (landed > 0 && landed < 70) return 1 - landed / 70;
  if (airborne > -70 && airborne <= 0) return 1 + airborne / 70;
  if (airborne > 0 && airborne < 100) return 1 - airborne / 100;
  return 0;
}

dodo_pose pose_of(const game_world *world, const aircraft *plane) {
  dodo_pose pose = {plane->kind, plane->index, .forward = {0, 1, 0}, .hit = plane->doom != NEVER};
  int64_t clock = shown_clock(world, plane);
  if (clock == NEVER) return pose;
  span body = span_at(world, plane, clock);
  dodo_point length = point_minus(body.front, body.rear);
  pose.position = point_along(body.rear, length, 0.5);
  pose.position.z += airframe_of(plane)->lift;
  pose.forward = point_unit(length);
  if (pose.kind == DODO_AIRTRAIN) {
    double middle = body.rear_distance + AIRLINER.half_length;
    pose.forward.z += 0.4 * flare(&world->routes[pose.kind], middle);
    pose.forward = point_unit(pose.forward);
  }
  return pose;
}
