/* dodo path: what flies on a path file, how fast and how high, and when it can be shot down. */
#include "bindings/cli/command.h"
#include "bindings/report/output.h"
#include "bindings/report/path_chart.h"
#include "runtime/base/diagnostics.h"
#include "runtime/base/edition.h"
#include "runtime/base/names.h"
#include "runtime/base/number.h"
#include "runtime/base/platform.h"
#include "runtime/base/point.h"

#include <string.h>

#define TENTHS(value) number_fixed(value, 1).text
#define SECONDS(ms) number_fixed((double)(ms) / 1000, 3).text

static void print_point(dodo_point at) {
  printf("%s, %s, %s", TENTHS(at.x), TENTHS(at.y), TENTHS(at.z));
}

static void print_runway_end(const char *label, const dodo_route *route, size_t node) {
  printf("%-10s node %zu, %s units along, at ", label, node + 1, TENTHS(route->distances[node]));
  print_point(route->points[node]);
  putchar('\n');
}

static void print_airtrains(const dodo_route *route) {
  printf("speed      %s units/s taxiing", TENTHS(route->taxi_speed));
  if (route->cruise_speed > 0) printf(", %s cruising", TENTHS(route->cruise_speed));
  printf("\nground     %zu of the nodes\n", route->ground_nodes);
  if (!route->takeoffs) {
    puts("take-off   none\nlanding    none");
    return;
  }
  print_runway_end("take-off", route, route->takeoff_node);
  print_runway_end("landing", route, route->landing_node);
}

static void print_flight(const dodo_route *route) {
  const dodo_fleet *fleet = route->fleet;
  printf("duration   %s s%s\n", SECONDS(fleet->limit ? fleet->limit : fleet->period),
         fleet->limit ? "" : " a lap");
  if (fleet->runway > 0)
    print_airtrains(route);
  else
    printf("speed      %s units/s\n", TENTHS(route->length / fleet->period * 1000));
  if (!fleet->limit) return;
  double flown = dodo_route_distance(route, fleet->limit);
  printf("landing    %s units short of the last node, at ", TENTHS(route->length - flown));
  print_point(dodo_route_point(route, flown));
  putchar('\n');
}

/* Tells someone whose spot has no window where to look for a better one. */
static void print_nearest(const dodo_route *route, dodo_point spot) {
  dodo_point nearest = route->points[0];
  for (int ms = 0; ms <= route->fleet->limit; ms += 10) {
    dodo_point at = dodo_route_point(route, dodo_route_distance(route, ms));
    if (point_distance(at, spot) < point_distance(nearest, spot)) nearest = at;
  }
  printf("  the flight comes nearest, %s units away, at ", TENTHS(point_distance(nearest, spot)));
  print_point(nearest);
  putchar('\n');
}

static void print_windows(const path_report *path) {
  fputs("\nfiring windows from ", stdout);
  print_point(path->spot);
  puts(path->window_count ? ", after the start:" : ": none");
  if (!path->window_count) print_nearest(path->route, path->spot);
  for (size_t i = 0; i < path->window_count; i++) {
    dodo_window window = path->windows[i];
    bool hangs = dodo_route_distance(path->route, window.last) < 10;
    printf("  %7s s to %7s s%s\n", SECONDS(window.first), SECONDS(window.last),
           hangs ? " (a new Dodo is at 0, 0, 0, then midway between its path's ends)" : "");
  }
}

/* The first ms at which an aircraft has come this far. */
static int time_at(const dodo_route *route, double distance) {
  int early = 0, late = route->fleet->period;
  while (early < late) {
    int middle = early + (late - early) / 2;
    if (dodo_route_distance(route, middle) < distance)
      early = middle + 1;
    else
      late = middle;
  }
  return early;
}

static void print_waypoints(const dodo_route *route, const dodo_path *path) {
  const dodo_fleet *fleet = route->fleet;
  puts(fleet ? "\nwaypoints, and when they are passed:" : "\nwaypoints:");
  for (size_t i = 0; i < path->waypoint_count; i++) {
    size_t node = path->waypoints[i];
    int ms = fleet ? time_at(route, route->distances[node]) : 0;
    printf("%4zu  ", i + 1);
    if (fleet && fleet->limit && ms > fleet->limit)
      printf("%9s  ", "never");
    else if (fleet)
      printf("%7s s  ", SECONDS(ms));
    print_point(route->points[node]);
    puts(fleet && fleet->limit && ms > fleet->limit ? " (it counts as landed before this)" : "");
  }
}

static void print_report(const path_report *path) {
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
}

static bool find_windows(const dodo_path *path, dodo_options options, path_report *report,
                         dodo_error *error) {
  const dodo_fleet *fleet = report->route->fleet;
  if (!fleet || !fleet->limit)
    return FAIL(error, DODO_MISUSE,
                "--from needs a mission Dodo's path: GTA III's flight3.dat or flight4.dat; %s",
                path->game == DODO_VC ? "this is taken for Vice City's, unless you use --game gta3"
                                      : "for a file of another name, add --as flight3.dat");
  options.game = path->game;
  options.files =
      &(dodo_file){dodo_data_name(fleet->number - 1), path->file.bytes, path->file.size};
  options.file_count = 1;
  dodo_game *game = dodo_new(NULL, &options, error);
  bool ok = game && dodo_firing_windows(game, fleet->kind, report->spot, &report->windows,
                                        &report->window_count, error);
  dodo_close(game);
  return ok;
}

/* A smoothed path is named after where it goes, and may have no fault that is an error. */
static dodo_path *smooth(const invocation *call, path_report *report, dodo_error *error) {
  const char *out = flag_value(call, "output"), *as = flag_value(call, "as");
  if (out && strcmp(out, "-") != 0) report->file = out;
  return dodo_smooth_path(call->arguments[0], as ? as : report->file, &call->options, error);
}

/* The caller frees `path`, whether or not this succeeds. */
static bool measure_file(const invocation *call, dodo_path **path, path_report *report,
                         dodo_error *error) {
  const char *from = flag_value(call, "from");
  report->has_spot = from != NULL;
  if (from && !parse_point(from, &report->spot, error)) return false;
  diagnostics found = {0};
  dodo_reporter reporter = diagnostics_reporter(&found);
  bool is_new = flag_value(call, "smooth") != NULL;
  *path = is_new ? smooth(call, report, error)
                 : dodo_read_path(report->file, &call->options, &reporter, error);
  if (*path)
    report->route =
        dodo_path_route(*path, flag_value(call, "as"), &call->options, &reporter, error);
  if (is_new && report->route && !diagnostics_clean(&found, 0, error)) report->route = NULL;
  const dodo_route *route = report->route;
  if (route) report_diagnostics(stderr, found.items, found.count);
  diagnostics_free(&found);
  if (is_new && *path && !route && error->status == DODO_BAD_DATA)
    (void)FAIL_AT(error, call->arguments[0], 0, DODO_BAD_DATA,
                  "the smoothed path is not written: %s", dodo_error_fields(error).cause);
  if (!*path || !route) {
    if (!strcmp(dodo_error_fields(error).rule, "unused-path"))
      error_append(error, ", so use --game gta3");
    return false;
  }
  report->low = report->high = route->points[0];
  for (size_t i = 1; i < route->count; i++) {
    report->low = point_least(report->low, route->points[i]);
    report->high = point_most(report->high, route->points[i]);
  }
  return !from || find_windows(*path, call->options, report, error);
}

static bool is_stdout(const char *path) {
  return path && !strcmp(path, "-");
}

static int present(const invocation *call, const dodo_path *path, const path_report *report) {
  const char *svg = flag_value(call, "svg"), *out = flag_value(call, "output");
  buffer text = {0};
  int status = EXIT_FINE;
  if (out) {
    buffer_add(&text, path->file.bytes, path->file.size);
    status = deliver(&text, out);
  }
  if (svg && status == EXIT_FINE) {
    path_chart(&text, report);
    status = deliver(&text, svg);
  }
  if (status != EXIT_FINE || is_stdout(svg) || is_stdout(out)) return status;
  print_report(report);
  if (path->waypoint_count) print_waypoints(report->route, path);
  if (report->has_spot) print_windows(report);
  return EXIT_FINE;
}

static const char *misuse_of(const invocation *call) {
  const char *svg = flag_value(call, "svg"), *out = flag_value(call, "output");
  if (svg && (platform_is_same_file(svg, call->arguments[0]) || name_ends_with(svg, ".dat")))
    return "the picture would replace a path; give --svg a .svg file";
  if (out && !flag_value(call, "smooth")) return "-o is for the path that --smooth makes";
  if (out && platform_is_same_file(out, call->arguments[0]))
    return "the path would replace its waypoints; give -o another file";
  return out && svg && !strcmp(out, svg) ? "-o and --svg name the same place" : NULL;
}

static int run(const invocation *call) {
  if (misuse_of(call)) return report_message(DODO_MISUSE, misuse_of(call));
  path_report report = {call->arguments[0]};
  dodo_error error;
  dodo_path *path = NULL;
  int status = measure_file(call, &path, &report, &error) ? present(call, path, &report)
                                                          : report_error(&error);
  dodo_free_path(path);
  dodo_free(report.windows);
  return status;
}

static const char *const roles[] = {"flight.dat", "flight2.dat", "flight3.dat", "flight4.dat",
                                    NULL};

static const command_flag flags[] = {
    {"svg", 0, "OUT", "draw the map and the height profile; - for stdout"},
    {"from", 0, "X,Y,Z", "list when a rocket from there brings the mission Dodo down"},
    {"as", 0, "NAME", "fly the file as if it had this name", roles},
    {"smooth", 0, NULL, "FILE holds waypoints, one X Y Z a line: make a smooth path through them"},
    {"output", 'o', "OUT", "where the smooth path goes, such as flight3.dat; - for stdout"},
    {0}};

const command path_command = {
    .name = "path",
    .usage = "FILE",
    .summary = "Measure, draw or make a flight path, and find its firing windows",
    .details = "The file's name says what flies on it: flight.dat has the Airtrains, flight2.dat "
               "the ambient Dodos, flight3.dat the drug run (in Vice City, the Mavericks) and "
               "flight4.dat the drop-off. The game is told from the nearest weapon.dat.",
    .example = "dodo path data/paths/flight3.dat --from 150,-400,12 --svg flight3.svg\n"
               "dodo path harbour.dat --as flight4.dat\n"
               "dodo path waypoints.txt --smooth -o flight3.dat",
    .flags = flags,
    .game_flags = "game frame_ms ground camera",
    .min_arguments = 1,
    .max_arguments = 1,
    .run = run};
