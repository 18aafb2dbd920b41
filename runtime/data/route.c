#include "runtime/data/route.h"

enum { LAP = 524288 };

static const flight_fleet fleets[] = {
    {DODO_GTA3, DODO_AIRTRAIN, 1, "Airtrain", 3, 174762, LAP, .closed = true, .runway = 600},
    {DODO_GTA3, DODO_DODO, 2, "Dodo", 3, 174762, LAP, .closed = true},
    {DODO_GTA3, DODO_DRUG_RUN, 3, "drug-run Dodo", 1, 0, 131072, .limit = 128072},
    {DODO_GTA3, DODO_DROP_OFF, 4, "drop-off Dodo", 1, 0, LAP, .limit = 521288},
    {DODO_VC, DODO_AIRTRAIN, 1, "Airtrain", 3, 174762, LAP, .closed = true, .runway = 500},
    {DODO_VC, DODO_DODO, 2, "Dodo", 5, 104857, LAP, .closed = true},
    {DODO_VC, DODO_MAVERICK, 3, "Maverick", 4, 131072, LAP},
};

static const double TAXI_SPEED = 5, CRUISE_SPEED = 50;
static const double VC_GROUND = 14;
static const double HIGHEST_GROUND = 1000; /* GTA III looks no further up from a node */

const dodo_fleet *dodo_fleet_of(dodo_edition game, dodo_kind kind) {
  if (game == DODO_AUTO) game = DODO_GTA3;
  for (size_t i = 0; i < COUNT(fleets); i++)
    if (fleets[i].game == game && fleets[i].kind == kind) return &fleets[i];
  return NULL;
}

const flight_fleet *fleet_of_file(dodo_edition game, int number) {
  if (game == DODO_AUTO) game = DODO_GTA3;
  for (size_t i = 0; i < COUNT(fleets); i++)
    if (fleets[i].game == game && fleets[i].number == number) return &fleets[i];
  return NULL;
}

/* Moves a node that is under the ground up to it. */
static bool raise_node(dodo_point *node, dodo_edition game, const dodo_options *options,
                       bool *on_ground, dodo_error *error) {
  double ground = VC_GROUND;
  if (game == DODO_VC) {
    *on_ground = node->z < ground;
  } else {
    ground = options->ground;
    if (options->ground_at && !options->ground_at(options->user, node->x, node->y, &ground, error))
      return false;
    if (isnan(ground)) return FAIL(error, DODO_MISUSE, "the ground's height is not a number");
    *on_ground = node->z <= ground && ground <= HIGHEST_GROUND;
  }
  if (*on_ground) node->z = ground;
  return true;
}

/* The last node counts as the one before the first, and the last take-off and landing win. */
static bool find_runway(flight_route *route, dodo_point *points, const dodo_options *options,
                        dodo_error *error) {
  size_t last = route->count - 1;
  bool ends_on_ground;
  if (!raise_node(&points[last], route->fleet->game, options, &ends_on_ground, error)) return false;
  bool was_on_ground = ends_on_ground;
  for (size_t i = 0; i <= last; i++) {
    bool on_ground = ends_on_ground;
    if (i < last && !raise_node(&points[i], route->fleet->game, options, &on_ground, error))
      return false;
    if (was_on_ground && !on_ground) {
      route->takeoffs++;
      route->takeoff_node = i;
      route->takeoff = route->distances[i];
    } else if (on_ground && !was_on_ground) {
      route->landing_node = i;
      route->landing = route->distances[i];
    }
    route->ground_nodes += on_ground;
    was_on_ground = on_ground;
  }
  points[route->count] = points[0];
  return true;
}

/* A badly placed runway gives legs of negative duration, which the game keeps. */
static void plan_timetable(flight_route *route) {
  double runway = route->fleet->runway, takeoff = route->takeoff, landing = route->landing;
  double run_time = runway / ((TAXI_SPEED + CRUISE_SPEED) / 2);
  double thrust = (CRUISE_SPEED - TAXI_SPEED) / run_time;
  route_leg *plan = route->timetable->legs;
  plan[0] = (route_leg){(takeoff - runway) / TAXI_SPEED, 0, TAXI_SPEED};
  plan[1] = (route_leg){run_time, takeoff - runway, TAXI_SPEED, thrust};
  plan[2] = (route_leg){(landing - takeoff) / CRUISE_SPEED, takeoff, CRUISE_SPEED};
  plan[3] = (route_leg){run_time, landing, CRUISE_SPEED, -thrust};
  plan[4] =
      (route_leg){(route->length - landing - runway) / TAXI_SPEED, landing + runway, TAXI_SPEED};
  double time = 0;
  for (int i = 0; i < ROUTE_LEGS; i++) {
    plan[i].begins = time;
    time = plan[i].ends = time + plan[i].duration;
  }
  /* The timetable is stretched to the period, and its speeds with it. */
  double pace = time / route->fleet->period * 1000;
  route->taxi_speed = TAXI_SPEED * pace;
  route->cruise_speed = landing > takeoff ? CRUISE_SPEED * pace : 0;
}

bool route_measure(const flight_path *path, const flight_fleet *fleet, const dodo_options *options,
                   flight_route *route, dodo_error *error) {
  size_t count = path->nodes.count;
  *route = (flight_route){.fleet = fleet, .count = count, .takeoff = -1, .landing = -1};
  route->timetable =
      calloc(1, sizeof *route->timetable + (count + 1) * (sizeof(dodo_point) + sizeof(double)));
  if (!route->timetable) return FAIL_MEMORY(error);
  dodo_point *points = (dodo_point *)(route->timetable + 1);
  double *distances = (double *)(points + count + 1);
  for (size_t i = 0; i <= count; i++) points[i] = path->nodes.items[i % count];
  route->points = points;
  route->distances = distances;
  size_t segments = fleet && fleet->closed ? count : count - 1;
  for (size_t i = 0; i < count; i++) {
    if (i < segments) route->length += point_map_distance(points[i], points[i + 1]);
    distances[i + 1] = route->length;
    if (route->length > distances[i]) route->timetable->segments = i + 1;
  }
  if (!fleet || fleet->runway == 0) return true;
  bool ok = find_runway(route, points, options, error);
  plan_timetable(route);
  if (!ok) route_free(route);
  return ok;
}

void route_free(flight_route *route) {
  free(route->timetable);
  *route = (flight_route){0};
}

dodo_point route_point(const dodo_route *route, double distance, size_t *segment) {
  const double *at = route->distances + *segment;
  if (distance >= at[1] && *segment + 1 < route->timetable->segments) at++;
  if (!(at[0] <= distance && distance < at[1])) {
    /* The last segment that begins at or before the distance, which is never one of no length. */
    at = route->distances;
    for (size_t span = route->timetable->segments; span > 1; span -= span / 2)
      if (at[span / 2] <= distance) at += span / 2;
  }
  *segment = (size_t)(at - route->distances);
  const dodo_point *from = &route->points[*segment];
  return point_along(from[0], point_minus(from[1], from[0]), (distance - at[0]) / (at[1] - at[0]));
}

dodo_point dodo_route_point(const dodo_route *route, double distance) {
  return route ? route_point(route, distance, &(size_t){0}) : (dodo_point){0};
}

double dodo_route_distance(const dodo_route *route, int64_t ms) {
  if (!route || !route->fleet) return 0;
  double share = (double)ms / route->fleet->period;
  if (route->fleet->runway == 0) return route->length * share;
  const route_leg *leg = route->timetable->legs, *last = &route->timetable->legs[ROUTE_LEGS - 1];
  double time = last->ends * share;
  while (leg < last && leg->ends < time) leg++;
  time -= leg->begins;
  return leg->distance + leg->speed * time + leg->acceleration / 2 * time * time;
}
