/* The figures of a route, in words. */
#include "bindings/text/trace.h"
#include "tools/report/output.h"
#include "tools/report/path_report.h"

#define TENTHS(value) number_fixed(value, 1).text
#define POINT(at) point_phrase(at, 1).text
#define SECONDS(ms) number_fixed((double)(ms) / 1000, 3).text

static void print_runway_end(const char *label, const dodo_route *route, size_t node) {
  printf(route->takeoffs ? "%-10s node %zu, %s units along, at %s\n" : "%-10s none\n", label,
         node + 1, TENTHS(route->distances[node]), POINT(route->points[node]));
}

static void print_flight(const dodo_route *route) {
  const dodo_fleet *fleet = route->fleet;
  printf("duration   %s s%s\n", SECONDS(fleet->limit ? fleet->limit : fleet->period),
         fleet->limit ? "" : " a lap");
  if (fleet->runway > 0) {
    printf("speed      %s units/s taxiing", TENTHS(route->taxi_speed));
    if (route->cruise_speed > 0) printf(", %s cruising", TENTHS(route->cruise_speed));
    printf("\nground     %zu of the nodes\n", route->ground_nodes);
    print_runway_end("take-off", route, route->takeoffs ? route->takeoff_node : 0);
    print_runway_end("landing", route, route->takeoffs ? route->landing_node : 0);
    return;
  }
  printf("speed      %s units/s\n", TENTHS(route->length / fleet->period * 1000));
  if (!fleet->limit) return;
  double flown = dodo_route_distance(route, fleet->limit);
  printf("landing    %s units short of the last node, at %s\n", TENTHS(route->length - flown),
         POINT(dodo_route_point(route, flown)));
}

/* Tells someone whose spot has no window where to look for a better one. */
static void print_nearest(const dodo_route *route, dodo_point spot) {
  dodo_point nearest = route->points[0];
  for (int ms = 0; ms <= route->fleet->limit; ms += 10) {
    dodo_point at = dodo_route_point(route, dodo_route_distance(route, ms));
    if (point_distance(at, spot) < point_distance(nearest, spot)) nearest = at;
  }
  printf("  the flight comes nearest, %s units away, at %s\n",
         TENTHS(point_distance(nearest, spot)), POINT(nearest));
}

static void print_windows(const path_report *path) {
  printf("\nfiring windows from %s%s\n", POINT(path->spot),
         path->window_count ? ", after the start:" : ": none");
  if (!path->window_count) print_nearest(path->route, path->spot);
  for (size_t i = 0; i < path->window_count; i++) {
    dodo_window window = path->windows[i];
    bool is_at_start = dodo_route_distance(path->route, window.last) < 10;
    printf("  %7s s to %7s s%s\n", SECONDS(window.first), SECONDS(window.last),
           is_at_start ? " (a new Dodo is at 0, 0, 0, then midway between its path's ends)" : "");
  }
}

/* Moves `ms` on until an aircraft has come this far. False if it gets there by a jump, as an
 * Airtrain does on a path with a badly placed runway. */
static bool fly_to(const dodo_route *route, double distance, int *ms) {
  while (*ms < route->fleet->period && dodo_route_distance(route, *ms) < distance) ++*ms;
  return fabs(dodo_route_distance(route, *ms) - distance) <= 1 + route->length / 10000;
}

static void print_waypoints(const dodo_route *route, const dodo_path *path) {
  const dodo_fleet *fleet = route->fleet;
  puts(fleet ? "\nwaypoints, and when they are passed:" : "\nwaypoints:");
  int ms = 0;
  for (size_t i = 0; i < path->waypoint_count; i++) {
    size_t node = path->waypoints[i];
    const char *why_not = "";
    if (fleet && !fly_to(route, route->distances[node], &ms))
      why_not = " (it skips this part of the path)";
    if (fleet && fleet->limit && ms > fleet->limit) why_not = " (it counts as landed before this)";
    printf("%4zu  ", i + 1);
    if (*why_not)
      printf("%9s  ", "never");
    else if (fleet)
      printf("%7s s  ", SECONDS(ms));
    printf("%s%s\n", POINT(route->points[node]), why_not);
  }
}

void path_print(const path_report *path, const dodo_path *file) {
  const dodo_route *route = path->route;
  const dodo_fleet *fleet = route->fleet;
  print_text(stdout, path->file, strlen(path->file));
  if (!fleet)
    puts(": say with --as which of the game's files it is, for times and speeds");
  else if (fleet->limit)
    printf(": the %s of %s\n", fleet->title, edition_title(fleet->game));
  else
    printf(": the %d %ss of %s\n", fleet->count, fleet->title, edition_title(fleet->game));
  printf("nodes      %zu\n", route->count);
  printf("length     %s units, %s\n", TENTHS(route->length),
         fleet && fleet->closed ? "a closed loop" : "first node to last");
  printf("heights    %s to %s\n", TENTHS(path->low.z), TENTHS(path->high.z));
  if (fleet) print_flight(route);
  if (file->waypoint_count) print_waypoints(route, file);
  if (fleet && path->has_spot) print_windows(path);
}
