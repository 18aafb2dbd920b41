/* dodo check: what the real game would misread or crash on. */
#include "bindings/text/json.h"
#include "tools/cli/gate.h"

typedef struct {
  gate all;
  size_t checked;
  bool unreadable;
} check_result;

/* A file that cannot be read is reported at once, and on stderr. */
static void hear(void *user, const dodo_diagnostic *finding) {
  check_result *result = user;
  if (strcmp(finding->rule, "unreadable") != 0) {
    gate_add(&result->all, finding, NULL);
    return;
  }
  dodo_error error;
  (void)FAIL_AT(&error, finding->file, finding->line, DODO_NO_FILE, "%s", finding->message);
  report_error(&error);
  result->unreadable = true;
}

static void print_count(size_t count, const char *what, const char *after) {
  if (count) fprintf(stderr, "%zu %s%s%s", count, what, count == 1 ? "" : "s", after);
}

/* With a baseline, the gate prints the findings that are new. */
static void print_findings(const check_result *result) {
  const diagnostics *found = &result->all.found;
  if (!flag_value(result->all.call, "baseline"))
    report_diagnostics(stdout, found->items, found->count);
  size_t errors = 0;
  for (size_t i = 0; i < found->count; i++) errors += found->items[i].is_error;
  fflush(stdout);
  if (!result->checked) {
    if (!result->unreadable) fputs("nothing was checked\n", stderr);
    return;
  }
  print_count(result->checked, "file", found->count ? " checked: " : " checked: no faults\n");
  print_count(errors, "error", errors < found->count ? ", " : "\n");
  print_count(found->count - errors, "warning", "\n");
}

static int conclude(check_result *result) {
  const invocation *call = result->all.call;
  buffer out = {0};
  if (flag_is(call, "format", "json")) {
    json_writer json = {&out, .spaced = true};
    json_lines(&json, NULL);
    for (size_t i = 0; i < result->all.found.count; i++)
      json_finding(&json, &result->all.found.items[i]);
    json_end(&json);
    buffer_char(&out, '\n');
  } else if (!flag_is(call, "format", "sarif")) {
    print_findings(result);
  }
  int printed = write_result(&out);
  bool has_read = !result->unreadable && result->checked;
  int status = gate_judge(&result->all, has_read);
  return printed != EXIT_FINE || !has_read ? EXIT_USAGE : status;
}

static int run(const invocation *call) {
  check_result result = {{call}};
  dodo_error error;
  bool ok = gate_open(&result.all, &error) &&
            dodo_check(call->opcodes.table, call->arguments, (size_t)call->argument_count,
                       &call->options, &(dodo_reporter){hear, &result}, &result.checked, &error);
  int status = ok ? conclude(&result) : report_error(&error);
  gate_free(&result.all);
  return status;
}

static const command_flag flags[] = {GATE_FLAGS, {0}};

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
    .game_flags = "game data defines opcodes ground fail_on_warning",
    .run = run};
