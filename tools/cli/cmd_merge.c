/* dodo merge: one weapon.dat with the changes of several mods. */
#include "tools/cli/command.h"

static void keep_error(void *found, const dodo_diagnostic *finding) {
  if (finding->is_error) diagnostics_add(found, finding);
}

/* The base's own faults stay, and two good changes can make a bad row. */
static void warn_of_faults(const char *path, const dodo_options *options) {
  diagnostics found = {0};
  dodo_error error;
  if (dodo_check(NULL, &path, 1, options, &(dodo_reporter){keep_error, &found}, NULL, &error) &&
      found.count) {
    report_diagnostics(stderr, found.items, found.count);
    report_warning(path, "the merge is written, but has these faults; dodo fix may mend them");
  }
  diagnostics_free(&found);
}

/* The summary of each mod's changes is kept apart from the warnings, and is printed only after the
 * merge is written. */
typedef struct {
  diagnostics found;
  buffer summary;
} merge_report;

static void hear(void *user, const dodo_diagnostic *finding) {
  merge_report *report = user;
  if (strcmp(finding->rule, "merged") == 0)
    buffer_printf(&report->summary, "%s: %s\n", finding->file, finding->message);
  else
    diagnostics_add(&report->found, finding);
}

static int run(const invocation *call) {
  merge_report report = {0};
  dodo_error error;
  dodo_file *merged = dodo_merge(call->arguments, (size_t)call->argument_count, &call->options,
                                 &(dodo_reporter){hear, &report}, &error);
  report_diagnostics(stderr, report.found.items, report.found.count);
  output_file to = flag_output(call, "output");
  int status = merged ? output_write(&to, merged) : report_error(&error);
  if (status == EXIT_FINE) {
    fflush(stdout);
    print_text(stderr, buffer_string(&report.summary), report.summary.size);
    if (call->argument_count == 2)
      fputs("That is one mod. To combine two, first name the weapon.dat that both started from.\n",
            stderr);
    if (!is_stdout(to.path) && platform_kind(to.path) == ENTRY_FILE)
      warn_of_faults(to.path, &call->options);
  }
  if (!merged && !strcmp(error.rule, "merge-conflict")) status = EXIT_FAILED;
  dodo_free_file(merged);
  diagnostics_free(&report.found);
  buffer_free(&report.summary);
  return status;
}

static const command_flag flags[] = {
    {"output", 'o', "OUT", "where the merged file goes; - for stdout", .writes = OUTPUT_DATA}, {0}};

const command merge_command = {
    .name = "merge",
    .usage = "BASE MOD... -o OUT",
    .summary = "Combine the changes that several mods make to a weapon.dat",
    .details =
        "BASE is the weapon.dat that the mods started from, and each MOD is a weapon.dat or "
        "a folder that holds one. They are merged by weapon, skill and field, and the result "
        "keeps the comments, spacing and encoding of BASE. If two mods give one field "
        "different values, it names both lines, writes nothing and exits 1.",
    .example = "dodo merge stock/weapon.dat louder deeper -o weapon.dat",
    .flags = flags,
    .game_flags = "game",
    .run = run};
