/* Faults in a path's shape: the file can be read, but the game would fly it badly or hang. */
#include "runtime/data/route.h"

#define UNITS(length) number_fixed(length, 0).text

typedef struct {
  const flight_route *route;
  const flight_path *path;
  diagnostics *found;
} inspection;

#define AT_NODE(in, node, level, ...) \
  diagnose((in)->found, (in)->path->file, (in)->path->lines.items[node], (level) != WARNING, \
           __VA_ARGS__)

/* Each function that returns a bool gives false if the route cannot be flown at all. */
static bool check_size(const inspection *in) {
  const flight_route *route = in->route;
  for (size_t i = 0; i < route->count; i++) {
    if (point_is_valid(in->path->nodes.items[i])) continue;
    AT_NODE(in, i, REFUSAL, "huge-coordinate",
            "a coordinate is beyond %s units: the game gives invalid positions or hangs; "
            "the map is about 4000 units across, so look for a lost decimal point",
            UNITS(MAX_COORDINATE));
    return false;
  }
  double least = route->fleet && route->fleet->runway > 0 ? 60 : 30;
  if (route->length >= least) return true;
  AT_NODE(in, 0, REFUSAL, "path-too-short",
          "the path is %s units long (height does not count): the game can hang on one shorter "
          "than %s; add nodes or move them apart",
          number_fixed(floor(route->length * 10) / 10, 1).text, UNITS(least));
  return false;
}

static void check_map_grid(const inspection *in) {
  for (size_t i = 0, listed = 0; i < in->route->count && listed < MAX_FINDINGS; i++) {
    dodo_point at = in->route->points[i];
    if (fmin(at.x, at.y) >= MAP_GRID_LOW && fmax(at.x, at.y) <= MAP_GRID_HIGH) continue;
    AT_NODE(in, i, MISREAD, "outside-map",
            "the node is off the map: GTA III looks for ground outside its grid, and may crash; "
            "keep X and Y from -2040 to 2000 (Vice City has no such limit)");
    if (++listed == MAX_FINDINGS)
      AT_NODE(in, i, MISREAD, "too-many-findings", "any further nodes off the map are not listed");
  }
}

/* An Airtrain's ground nodes have been raised by now. One finding serves the whole path. */
static void check_sea_level(const inspection *in) {
  const dodo_point *points = in->route->points;
  size_t count = 0, first = 0;
  double lowest = 0;
  for (size_t i = 0; i < in->route->count; i++) {
    if (points[i].z < 0 && !count++) first = i;
    lowest = fmin(lowest, points[i].z);
  }
  if (count)
    AT_NODE(in, first, WARNING, "below-sea",
            "the path is below the sea from here, at %zu node%s in all and down to Z = %s: the "
            "aircraft flies on under water or underground; keep Z above 0",
            count, count == 1 ? "" : "s", number_shortest((float)lowest).text);
}

static void check_runway(const inspection *in) {
  const flight_route *route = in->route;
  double runway = route->fleet->runway;
  if (route->takeoffs > 1)
    AT_NODE(
        in, route->takeoff_node, WARNING, "several-takeoffs",
        "the path takes off %zu times: the game counts only this take-off and the landing on "
        "line %d; keep the nodes of the taxiways on the ground, and those of the flight above it",
        route->takeoffs, in->path->lines.items[route->landing_node]);
  if (route->landing < route->takeoff) {
    AT_NODE(in, route->landing_node, WARNING, "landing-before-takeoff",
            "the landing comes before the take-off on line %d: the Airtrains never cruise, and "
            "jump from the take-off to a point past the landing; start the file on the ground",
            in->path->lines.items[route->takeoff_node]);
    return;
  }
  if (route->takeoff < runway)
    AT_NODE(in, route->takeoff_node, WARNING, "early-takeoff",
            "the take-off comes after %s units: the game needs a run of %s, so the Airtrains jump "
            "as each lap begins; start the file further back on the ground",
            UNITS(floor(route->takeoff)), UNITS(runway));
  if (route->landing > route->length - runway)
    AT_NODE(in, route->landing_node, WARNING, "late-landing",
            "only %s units follow the landing: the game needs %s to brake, so the Airtrains jump "
            "as each lap ends; end the file further on along the ground",
            UNITS(floor(route->length - route->landing)), UNITS(runway));
}

static bool check_airtrains(const inspection *in) {
  const flight_route *route = in->route;
  bool is_gta3 = route->fleet->game == DODO_GTA3, is_airborne = route->ground_nodes == 0;
  if (is_gta3) check_map_grid(in);
  if (route->takeoffs) check_runway(in);
  bool has_time = route->timetable->legs[ROUTE_LEGS - 1].ends > 0;
  if (!has_time)
    AT_NODE(in, 0, REFUSAL, "empty-timetable",
            "at %s units the path leaves the Airtrains' timetable no time at all: the game reads "
            "past its end, and may hang; give the path %s units on the ground before the take-off "
            "and after the landing",
            UNITS(route->length), UNITS(route->fleet->runway));
  else if (!route->takeoffs)
    AT_NODE(in, 0, WARNING, is_airborne ? "no-ground-node" : "no-airborne-node",
            "%s node is on the ground (%s): the Airtrains keep one speed and skip the first %s "
            "units; start and end on the ground, with one flight between",
            is_airborne ? "no" : "every",
            is_gta3 ? "Z at or below the ground, whose height is the ground option" : "Z below 14",
            UNITS(dodo_route_distance(route, 0)));
  return has_time;
}

/* The Dodo's nose, 10 units ahead, must not pass the end before the time is up. */
static void check_mission_length(const inspection *in) {
  const flight_fleet *fleet = in->route->fleet;
  double least = 10.0 * fleet->period / (fleet->period - fleet->limit);
  if (in->route->length < least)
    AT_NODE(in, in->route->count - 1, WARNING, "jump-before-landing",
            "the path is %s units long: on one shorter than %s the %s jumps halfway back to the "
            "start just before it lands; make the path longer",
            UNITS(floor(in->route->length)), UNITS(ceil(least)), fleet->title);
}

static bool check_shape(const inspection *in) {
  const flight_fleet *fleet = in->route->fleet;
  if (!check_size(in)) return false;
  if (in->route->distances[1] == 0)
    AT_NODE(in, 1, MISREAD, "first-nodes-coincide",
            "the first two nodes have the same X and Y: the game divides by zero, and can give the "
            "aircraft an invalid position; move or remove one of them");
  check_sea_level(in);
  if (fleet && fleet->limit) check_mission_length(in);
  return !fleet || fleet->runway == 0 || check_airtrains(in);
}

bool route_make(const flight_path *path, const flight_fleet *fleet, const dodo_options *options,
                flight_route *route, diagnostics *found, dodo_error *error) {
  if (!route_measure(path, fleet, options, route, error)) return false;
  if (check_shape(&(inspection){route, path, found})) return true;
  route_free(route);
  return diagnostics_clean(found, found->count - 1, error); /* the last finding says why */
}

void route_check(const flight_path *path, dodo_edition game, const dodo_options *options,
                 diagnostics *found) {
  int number = path_number(path->file);
  const flight_fleet *fleet = fleet_of_file(game, number);
  flight_route route;
  dodo_error error;
  if (number && !fleet)
    diagnose(found, path->file, 0, false, "unused-path",
             "this game never reads the file, so nothing flies on it; it is for GTA III");
  else if (route_make(path, fleet, options, &route, found, &error))
    route_free(&route);
  else
    found->failed |= error.status == DODO_NO_MEMORY;
}
