/* dodo path: what flies on a path file, how fast and how high, and when it can be shot down. */
#include "tools/cli/command.h"
#include "tools/report/path_report.h"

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

/* The caller frees `path`, whether or not this succeeds. A smoothed path is named after where it
 * goes, and may have no fault that is an error. */
static bool read_route(const invocation *call, dodo_path **path, path_report *report,
                       dodo_error *error) {
  const char *file = call->arguments[0], *out = flag_value(call, "output");
  const char *as = flag_value(call, "as");
  bool smooths = flag_value(call, "smooth");
  diagnostics found = {0};
  dodo_reporter reporter = diagnostics_reporter(&found);
  report->file = out && !is_stdout(out) ? out : file;
  *path = smooths ? dodo_smooth_path(file, as ? as : report->file, &call->options, error)
                  : dodo_read_path(file, &call->options, &reporter, error);
  if (*path) report->route = dodo_path_route(*path, as, &call->options, &reporter, error);
  bool ok = report->route && (!smooths || diagnostics_clean(&found, 0, error));
  if (ok) report_diagnostics(stderr, found.items, found.count);
  diagnostics_free(&found);
  if (ok) return true;
  if (smooths && *path && error->status == DODO_BAD_DATA)
    return FAIL_AT(error, file, 0, DODO_BAD_DATA, "the smoothed path is not written: %s",
                   error_cause(error));
  if (!strcmp(error->rule, "unused-path")) error_append(error, ", so use --game gta3");
  if (!strcmp(error->rule, "no-count"))
    error_append(error, ". If these are waypoints, --smooth makes a path through them");
  return false;
}

static void find_bounds(path_report *report) {
  report->low = report->high = report->route->points[0];
  for (size_t i = 1; i < report->route->count; i++) {
    report->low = point_least(report->low, report->route->points[i]);
    report->high = point_most(report->high, report->route->points[i]);
  }
}

static int write_results(const invocation *call, const dodo_path *path, const path_report *report) {
  output_file svg = flag_output(call, "svg"), out = flag_output(call, "output");
  dodo_error error;
  if (!output_may_replace(&svg, NULL, &error)) return report_error(&error);
  int status = out.path ? output_write(&out, &path->file) : EXIT_FINE;
  if (svg.path && status == EXIT_FINE) {
    buffer text = {0};
    path_chart(&text, report);
    status = output_write_buffer(&svg, &text);
  }
  if (status == EXIT_FINE && !is_stdout(svg.path) && !is_stdout(out.path)) path_print(report, path);
  return status;
}

static int run(const invocation *call) {
  const char *svg = flag_value(call, "svg"), *out = flag_value(call, "output");
  const char *from = flag_value(call, "from");
  if (out && !flag_value(call, "smooth"))
    return report_message(DODO_MISUSE, "-o is for the path that --smooth makes");
  if (out && svg && !strcmp(out, svg))
    return report_message(DODO_MISUSE, "-o and --svg name the same place");
  path_report report = {.has_spot = from};
  dodo_error error;
  dodo_path *path = NULL;
  bool ok = (!from || parse_point(from, &report.spot, &error)) &&
            read_route(call, &path, &report, &error) &&
            (!from || find_windows(path, call->options, &report, &error));
  if (ok) find_bounds(&report);
  int status = ok ? write_results(call, path, &report) : report_error(&error);
  dodo_free_path(path);
  dodo_free(report.windows);
  return status;
}

static const char *const path_names[] = {"flight.dat", "flight2.dat", "flight3.dat", "flight4.dat",
                                         NULL};

static const command_flag flags[] = {
    {"svg", 0, "OUT", "draw the map and the height profile; - for stdout", .writes = OUTPUT_SVG},
    {"from", 0, "X,Y,Z", "list when a rocket from there brings the mission Dodo down"},
    {"as", 0, "NAME", "fly the file as if it had this name", path_names},
    {"smooth", 0, NULL, "FILE holds waypoints, one X Y Z a line: make a smooth path through them"},
    {"output", 'o', "OUT", "where the smooth path goes, such as flight3.dat; - for stdout",
     .writes = OUTPUT_PATH},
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
    .run = run};
