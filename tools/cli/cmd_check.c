/* dodo check: what the real game would misread or crash on. */
#include "bindings/text/json.h"
#include "runtime/base/diagnostics.h"
#include "tools/cli/command.h"
#include "tools/report/output.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
  diagnostics found;
  size_t checked;
  bool as_json, unreadable;
} check_result;

/* A file that cannot be read is reported at once, and on stderr. */
static void hear(void *user, const dodo_diagnostic *finding) {
  check_result *result = user;
  if (strcmp(finding->rule, "unreadable") != 0) {
    diagnostics_add(&result->found, finding);
    return;
  }
  dodo_error error;
  (void)FAIL_AT(&error, finding->file, finding->line, DODO_NO_FILE, "%s", finding->message);
  report_error(&error);
  result->unreadable = true;
}

static int print_json(const diagnostics *found) {
  buffer out = {0};
  json_writer json = {&out, .spaced = true};
  json_lines(&json, NULL);
  for (size_t i = 0; i < found->count; i++) {
    const dodo_diagnostic *finding = &found->items[i];
    json_object(&json, NULL);
    json_text(&json, "file", finding->file);
    json_integer(&json, "line", finding->line);
    if (finding->offset >= 0) json_integer(&json, "offset", finding->offset);
    if (finding->column) json_integer(&json, "column", finding->column);
    json_text(&json, "severity", finding->is_error ? "error" : "warning");
    json_text(&json, "rule", finding->rule);
    json_text(&json, "message", finding->message);
    json_end(&json);
  }
  json_end(&json);
  buffer_char(&out, '\n');
  return write_result(&out, NULL);
}

static void print_count(size_t count, const char *what, const char *after) {
  if (count) fprintf(stderr, "%zu %s%s%s", count, what, count == 1 ? "" : "s", after);
}

static void print_findings(const check_result *result, size_t errors) {
  report_diagnostics(stdout, result->found.items, result->found.count);
  if (!result->checked) return;
  size_t warnings = result->found.count - errors;
  fflush(stdout);
  print_count(result->checked, "file",
              result->found.count ? " checked: " : " checked: no faults\n");
  print_count(errors, "error", warnings ? ", " : "\n");
  print_count(warnings, "warning", "\n");
}

static int conclude(const check_result *result) {
  size_t errors = 0;
  for (size_t i = 0; i < result->found.count; i++) errors += result->found.items[i].is_error;
  int status = EXIT_FINE;
  if (result->as_json)
    status = print_json(&result->found);
  else
    print_findings(result, errors);
  if (status != EXIT_FINE || result->unreadable) return EXIT_USAGE;
  return errors ? EXIT_FAILED : EXIT_FINE;
}

static int run(const invocation *call) {
  check_result result = {.as_json = flag_is(call, "format", "json")};
  dodo_error error;
  bool ok = dodo_check(call->opcodes.table, call->arguments, (size_t)call->argument_count,
                       &call->options, &(dodo_reporter){hear, &result}, &result.checked, &error) &&
            (!result.found.failed || FAIL_MEMORY(&error));
  int status = ok ? conclude(&result) : report_error(&error);
  diagnostics_free(&result.found);
  return status;
}

static const command_flag flags[] = {
    {"format", 0, "NAME", "text (default), or json with every finding in full", text_or_json}, {0}};

const command check_command = {
    .name = "check",
    .usage = "PATH...",
    .summary = "Find what the real game would misread or crash on",
    .details =
        "Each PATH is a flight*.dat, weapon.dat or .ide file, a .scm, .cs or .sasm script, or a game or mod folder. The "
        "game is told from the nearest weapon.dat. Models are looked up in the .ide files "
        "named or nearby, and in those of --data. Exits 1 if there is an error, and 0 for "
        "warnings alone.",
    .example = "dodo check mymod\ndodo check main.scm\ndodo check data/paths/flight.dat --game vc",
    .flags = flags,
    .game_flags = "game data opcodes ground",
    .min_arguments = 1,
    .max_arguments = -1,
    .run = run};
