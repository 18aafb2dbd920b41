/* dodo path: what flies on a path file, how fast and how high, and when it can be shot down. */
#include "bindings/cli/command.h"
#include "bindings/report/output.h"
#include "bindings/report/path_chart.h"
#include "runtime/base/edition.h"
#include "runtime/base/file.h"
#include "runtime/base/names.h"
#include "runtime/base/number.h"
#include "runtime/check/check.h"
#include "runtime/game/game.h"

#include <stdlib.h>
#include <string.h>

#define TENTHS(value) number_fixed(value, 1).text
#define SECONDS(ms) number_fixed((double)(ms) / 1000, 3).text

static void print_point(dodo_point at) {
  printf("%s, %s, %s", TENTHS(at.x), TENTHS(at.y), TENTHS(at.z));
}

static void print_runway_end(const char *label, const flight_route *route, size_t node) {
  printf("%-10s node %zu, %s units along, at ", label, node + 1, TENTHS(route->distances[node]));
  print_point(route->points[node]);
  putchar('\n');
}

static void print_airtrains(const flight_route *route) {
  /* The timetable is stretched to the period, and its speeds with it. */
  double pace = route->legs[ROUTE_LEGS - 1].ends / route->fleet->period * 1000;
  printf("speed      %s units/s taxiing", TENTHS(route->legs[0].speed * pace));
  if (route->landing > route->takeoff)
    printf(", %s cruising", TENTHS(route->legs[ROUTE_LEGS / 2].speed * pace));
  printf("\nground     %zu of the nodes\n", route->ground_nodes);
  if (!route->takeoffs) {
    puts("take-off   none\nlanding    none");
    return;
  }
  print_runway_end("take-off", route, route->takeoff_node);
  print_runway_end("landing", route, route->landing_node);
}

static void print_flight(const flight_route *route) {
  const flight_fleet *fleet = route->fleet;
  printf("duration   %s s%s\n", SECONDS(fleet->limit ? fleet->limit : fleet->period),
         fleet->limit ? "" : " a lap");
  if (fleet->runway > 0)
    print_airtrains(route);
  else
    printf("speed      %s units/s\n", TENTHS(route->length / fleet->period * 1000));
  if (!fleet->limit) return;
  double flown = route_distance(route, fleet->limit);
  printf("landing    %s units short of the last node, at ", TENTHS(route->length - flown));
  print_point(route_point(route, flown));
  putchar('\n');
}

/* Tells someone whose spot has no window where to look for a better one. */
static void print_nearest(const flight_route *route, dodo_point spot) {
  dodo_point nearest = route->points[0];
  for (int ms = 0; ms <= route->fleet->limit; ms += 10) {
    dodo_point at = route_point(route, route_distance(route, ms));
    if (point_distance(at, spot) < point_distance(nearest, spot)) nearest = at;
  }
  printf("  the flight comes nearest, %s units away, at ", TENTHS(point_distance(nearest, spot)));
  print_point(nearest);
  putchar('\n');
}

static void print_windows(const path_survey *path) {
  fputs("\nfiring windows from ", stdout);
  print_point(path->spot);
  puts(path->window_count ? ", after the start:" : ": none");
  if (!path->window_count) print_nearest(&path->route, path->spot);
  for (size_t i = 0; i < path->window_count; i++) {
    firing_window window = path->windows[i];
    bool hangs = route_distance(&path->route, window.last) < 10;
    printf("  %7s s to %7s s%s\n", SECONDS(window.first), SECONDS(window.last),
           hangs ? " (a new Dodo is at 0, 0, 0, then midway between its path's ends)" : "");
  }
}

static void print_survey(const path_survey *path) {
  const flight_route *route = &path->route;
  const flight_fleet *fleet = route->fleet;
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
  if (!fleet) return;
  print_flight(route);
  if (path->has_spot) print_windows(path);
}

static bool choose_fleet(const invocation *call, dodo_edition game, const flight_fleet **fleet,
                         dodo_error *error) {
  const char *as = flag_value(call, "as");
  int number = path_number(as ? as : call->arguments[0]);
  *fleet = fleet_of_file(game, number);
  if (number && !*fleet)
    return FAIL(error, DODO_MISUSE, "%s does not read %s; for GTA III, use --game gta3",
                edition_title(game), path_file_name(number));
  if (flag_value(call, "from") && !(*fleet && (*fleet)->limit))
    return FAIL(error, DODO_MISUSE,
                "--from needs a mission Dodo's path: GTA III's flight3.dat or flight4.dat; "
                "%s",
                game == DODO_VC ? "this is taken for Vice City's, unless you use --game gta3"
                                : "for a file of another name, add --as flight3.dat");
  return true;
}

static bool read_route(const dodo_file *file, const flight_fleet *fleet,
                       const dodo_options *options, path_survey *survey, dodo_error *error) {
  flight_path path = {0};
  diagnostics found = {0};
  bool ok = path_read(file, options->game, &path, &found, error) &&
            route_measure(&path, fleet, options, &survey->route, error) &&
            route_inspect(&survey->route, &path, options, &found, error);
  if (ok) report_diagnostics(stderr, found.items, found.count);
  diagnostics_free(&found);
  path_free(&path);
  if (!ok) return false;
  survey->low = survey->high = survey->route.points[0];
  for (size_t i = 1; i < survey->route.count; i++) {
    survey->low = point_least(survey->low, survey->route.points[i]);
    survey->high = point_most(survey->high, survey->route.points[i]);
  }
  return true;
}

static bool find_windows(dodo_file file, dodo_options options, path_survey *survey,
                         dodo_error *error) {
  const flight_fleet *fleet = survey->route.fleet;
  file.name = path_file_name(fleet->number);
  options.files = &file;
  options.file_count = 1;
  dodo_game *game = dodo_new(NULL, &options, error);
  bool ok = game && aim_windows(game_sky(game), fleet->kind, survey->spot, &survey->windows,
                                &survey->window_count, error);
  dodo_close(game);
  return ok;
}

static bool survey_file(const invocation *call, path_survey *survey, dodo_error *error) {
  const char *from = flag_value(call, "from");
  survey->has_spot = from != NULL;
  const flight_fleet *fleet;
  dodo_options options = call->options;
  buffer bytes = {0};
  bool ok = (!from || parse_point(from, &survey->spot, error)) &&
            path_edition(survey->file, &options.game, error) &&
            choose_fleet(call, options.game, &fleet, error) &&
            file_read(survey->file, &bytes, error);
  dodo_file file = {survey->file, buffer_string(&bytes), bytes.size};
  ok = ok && read_route(&file, fleet, &options, survey, error) &&
       (!from || find_windows(file, options, survey, error));
  buffer_free(&bytes);
  return ok;
}

static int present(const path_survey *survey, const char *svg) {
  if (svg) {
    buffer chart = {0};
    path_chart(&chart, survey);
    int status = deliver(&chart, svg);
    if (status != EXIT_FINE || strcmp(svg, "-") == 0) return status;
  }
  print_survey(survey);
  return EXIT_FINE;
}

static int run(const invocation *call) {
  path_survey survey = {call->arguments[0]};
  const char *svg = flag_value(call, "svg");
  if (svg && (strcmp(svg, survey.file) == 0 || name_ends_with(svg, ".dat")))
    return report_message(DODO_MISUSE, "the picture would replace a path; give --svg a .svg file");
  dodo_error error;
  int status = survey_file(call, &survey, &error) ? present(&survey, svg) : report_error(&error);
  route_free(&survey.route);
  free(survey.windows);
  return status;
}

static const char *const roles[] = {"flight.dat", "flight2.dat", "flight3.dat", "flight4.dat",
                                    NULL};

static const command_flag flags[] = {
    {"svg", 0, "OUT", "draw the map and the height profile; - for stdout"},
    {"from", 0, "X,Y,Z", "list when a rocket from there brings the mission Dodo down"},
    {"as", 0, "NAME", "fly the file as if it had this name", roles},
    {0}};

const command path_command = {
    .name = "path",
    .usage = "FILE",
    .summary = "Measure and draw a flight path, and find its firing windows",
    .details = "The file's name says what flies on it: flight.dat has the Airtrains, flight2.dat "
               "the ambient Dodos, flight3.dat the drug run (in Vice City, the Mavericks) and "
               "flight4.dat the drop-off. The game is told from the nearest weapon.dat.",
    .example = "dodo path data/paths/flight3.dat --from 150,-400,12 --svg flight3.svg\n"
               "dodo path harbour.dat --as flight4.dat",
    .flags = flags,
    .game_flags = "game frame_ms ground camera",
    .min_arguments = 1,
    .max_arguments = 1,
    .run = run};
