/* Faults in a path's shape: the file can be read, but the game would fly it badly or hang. */
#include "runtime/base/number.h"
#include "runtime/data/route.h"

#define UNITS(length) number_fixed(length, 0).text

typedef struct {
  const flight_route *route;
  const flight_path *path;
  diagnostics *found;
} inspection;

#define DIAGNOSE(in, line, ...) diagnose((in)->found, (in)->path->file, line, __VA_ARGS__)
#define LINE_OF(in, node) ((in)->path->nodes[node].line)

/* Each function that returns a bool gives false if the route cannot be flown at all. */
static bool check_coordinates(const inspection *in) {
  for (size_t i = 0; i < in->path->count; i++) {
    if (point_is_valid(in->path->nodes[i].at)) continue;
    DIAGNOSE(in, LINE_OF(in, i), true, "huge-coordinate",
             "a coordinate is beyond %s units: the game gives invalid positions or hangs; "
             "the map is about 4000 units across, so look for a lost decimal point",
             UNITS(MAX_COORDINATE));
    return false;
  }
  return true;
}

static bool check_length(const inspection *in) {
  const flight_route *route = in->route;
  double least = route->fleet && route->fleet->runway > 0 ? 60 : 30;
  if (route->length >= least) return true;
  DIAGNOSE(
      in, LINE_OF(in, 0), true, "path-too-short",
      "the path is %s units long (height does not count): the game can hang on one shorter than "
      "%s; add nodes or move them apart",
      number_fixed(floor(route->length * 10) / 10, 1).text, UNITS(least));
  return false;
}

static void check_first_segment(const inspection *in) {
  if (in->route->distances[1] > 0) return;
  DIAGNOSE(in, LINE_OF(in, 1), true, "first-nodes-coincide",
           "the first two nodes have the same X and Y: the game divides by zero, and can give the "
           "aircraft an invalid position; move or remove one of them");
}

static void check_map_grid(const inspection *in) {
  for (size_t i = 0, listed = 0; i < in->path->count && listed < MAX_FINDINGS; i++) {
    dodo_point at = in->path->nodes[i].at;
    if (fmin(at.x, at.y) >= MAP_GRID_LOW && fmax(at.x, at.y) <= MAP_GRID_HIGH) continue;
    DIAGNOSE(in, LINE_OF(in, i), true, "outside-map",
             "the node is off the map: GTA III looks for ground outside its grid, and may crash; "
             "keep X and Y from -2040 to 2000 (Vice City has no such limit)");
    if (++listed == MAX_FINDINGS)
      DIAGNOSE(in, LINE_OF(in, i), true, "too-many-findings",
               "any further nodes off the map are not listed");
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
    DIAGNOSE(
        in, LINE_OF(in, first), false, "below-sea",
        "the path is below the sea from here, at %zu node%s in all and down to Z = %s: the aircraft "
        "flies on under water or underground; keep Z above 0",
        count, count == 1 ? "" : "s", number_shortest((float)lowest).text);
}

static bool check_timetable(const inspection *in) {
  if (in->route->timetable->legs[ROUTE_LEGS - 1].ends > 0) return true;
  DIAGNOSE(
      in, LINE_OF(in, 0), true, "empty-timetable",
      "at %s units the path leaves the Airtrains' timetable no time at all: the game reads past "
      "its end, and may hang; give the path %s units on the ground before the take-off and after "
      "the landing",
      UNITS(in->route->length), UNITS(in->route->fleet->runway));
  return false;
}

static void check_no_takeoff(const inspection *in) {
  const flight_route *route = in->route;
  const char *ground = route->fleet->game == DODO_VC
                           ? "Z below 14"
                           : "Z at or below the ground, whose height is the ground option";
  bool airborne = route->ground_nodes == 0;
  DIAGNOSE(
      in, LINE_OF(in, 0), false, airborne ? "no-ground-node" : "no-airborne-node",
      "%s node is on the ground (%s): the Airtrains keep one speed and skip the first %s units; "
      "start and end on the ground, with one flight between",
      airborne ? "no" : "every", ground, UNITS(route_distance(route, 0)));
}

static void check_runway(const inspection *in) {
  const flight_route *route = in->route;
  double runway = route->fleet->runway;
  int takeoff = LINE_OF(in, route->takeoff_node), landing = LINE_OF(in, route->landing_node);
  if (route->takeoffs > 1)
    DIAGNOSE(
        in, takeoff, false, "several-takeoffs",
        "the path takes off %zu times: the game counts only this take-off and the landing on "
        "line %d; keep the nodes of the taxiways on the ground, and those of the flight above it",
        route->takeoffs, landing);
  if (route->landing < route->takeoff) {
    DIAGNOSE(
        in, landing, false, "landing-before-takeoff",
        "the landing comes before the take-off on line %d: the Airtrains never cruise, and jump "
        "from the take-off to a point past the landing; start the file on the ground",
        takeoff);
    return;
  }
  if (route->takeoff < runway)
    DIAGNOSE(
        in, takeoff, false, "early-takeoff",
        "the take-off comes after %s units: the game needs a run of %s, so the Airtrains jump as "
        "each lap begins; start the file further back on the ground",
        UNITS(floor(route->takeoff)), UNITS(runway));
  if (route->landing > route->length - runway)
    DIAGNOSE(
        in, landing, false, "late-landing",
        "only %s units follow the landing: the game needs %s to brake, so the Airtrains jump as "
        "each lap ends; end the file further on along the ground",
        UNITS(floor(route->length - route->landing)), UNITS(runway));
}

/* The Dodo's nose, 10 units ahead, must not pass the end before the time is up. */
static void check_mission_length(const inspection *in) {
  const flight_fleet *fleet = in->route->fleet;
  double least = 10.0 * fleet->period / (fleet->period - fleet->limit);
  if (in->route->length < least)
    DIAGNOSE(in, LINE_OF(in, in->path->count - 1), false, "jump-before-landing",
             "the path is %s units long: on one shorter than %s the %s jumps halfway back to the "
             "start just before it lands; make the path longer",
             UNITS(floor(in->route->length)), UNITS(ceil(least)), fleet->title);
}

static bool check_shape(const inspection *in) {
  if (!check_coordinates(in) || !check_length(in)) return false;
  check_first_segment(in);
  check_sea_level(in);
  const flight_fleet *fleet = in->route->fleet;
  if (fleet && fleet->limit) check_mission_length(in);
  if (!fleet || fleet->runway == 0) return true;
  if (fleet->game == DODO_GTA3) check_map_grid(in);
  if (in->route->takeoffs) check_runway(in);
  if (!check_timetable(in)) return false;
  if (!in->route->takeoffs) check_no_takeoff(in);
  return true;
}

bool route_inspect(const flight_route *route, const flight_path *path, const dodo_options *options,
                   diagnostics *found, dodo_error *error) {
  size_t first = found->count;
  bool flies = check_shape(&(inspection){route, path, found});
  if (found->failed) return FAIL_MEMORY(error);
  if (!flies) return diagnostics_clean(found, found->count - 1, error); /* the last says why */
  if (!options->strict || diagnostics_clean(found, first, error)) return true;
  error_append(error, " (refused, as strict is set)");
  return false;
}

void route_check(const flight_path *path, int number, const dodo_options *options,
                 diagnostics *found) {
  const flight_fleet *fleet = fleet_of_file(options->game, number);
  if (number && !fleet) {
    diagnose(found, path->file, 0, false, "unused-path",
             "this game never reads the file, so nothing flies on it; it is for GTA III");
    return;
  }
  flight_route route;
  dodo_error error;
  if (route_measure(path, fleet, options, &route, &error)) {
    check_shape(&(inspection){&route, path, found});
    route_free(&route);
  } else if (error.status == DODO_NO_MEMORY) {
    found->failed = true;
  }
}
