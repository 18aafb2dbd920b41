/* dodo fix: a copy of a data file that the game reads as its author meant. */
#include "runtime/base/diagnostics.h"
#include "runtime/base/platform.h"
#include "tools/cli/command.h"

#include <string.h>

enum { MAX_RULES = 64 };

static size_t count_lines(const diagnostics *found, const char *rule) {
  size_t count = 0;
  int last = -1;
  for (size_t i = 0; i < found->count; i++) {
    if (strcmp(found->items[i].rule, rule) != 0) continue;
    count += found->items[i].line != last;
    last = found->items[i].line;
  }
  return count;
}

/* One line for each rule that fewer lines break now. */
static void list_mended(FILE *to, const diagnostics *before, const diagnostics *after) {
  const char *listed[MAX_RULES + 1] = {"too-many-findings"};
  const char *bound = count_lines(before, listed[0]) ? "at least " : "";
  size_t rules = 1;
  for (size_t i = 0; i < before->count && rules < MAX_RULES; i++) {
    const dodo_diagnostic *finding = &before->items[i];
    if (name_index(listed, finding->rule) >= 0) continue;
    listed[rules++] = finding->rule;
    size_t had = count_lines(before, finding->rule), left = count_lines(after, finding->rule);
    if (had <= left) continue;
    if (!finding->line)
      fprintf(to, "mended %s\n", finding->rule);
    else if (had == 1)
      fprintf(to, "mended %s on line %d\n", finding->rule, finding->line);
    else
      fprintf(to, "mended %s on %s%zu line%s\n", finding->rule, bound, had - left,
              had - left > 1 ? "s" : "");
  }
}

/* The line numbers are those of the copy, so the findings name the copy. */
static int list_unmended(const diagnostics *after, const char *name) {
  diagnostics renamed = {0};
  int status = EXIT_FINE;
  for (size_t i = 0; i < after->count; i++) {
    const dodo_diagnostic *it = &after->items[i];
    diagnose(&renamed, name, it->line, it->is_error, it->rule, "not mended: %s", it->message);
    if (!renamed.failed) SET_TEXT(renamed.items[i].subject, it->subject);
    if (it->is_error) status = EXIT_FAILED;
  }
  report_diagnostics(stderr, renamed.items, renamed.count);
  if (renamed.failed) status = report_message(DODO_NO_MEMORY, "out of memory");
  diagnostics_free(&renamed);
  return status;
}

static int run(const invocation *call) {
  const char *out = flag_value(call, "output");
  if (!out)
    return report_message(DODO_MISUSE, "say where the copy goes: -o OUT, or -o - for stdout");
  diagnostics before = {0}, after = {0};
  dodo_reporter to_before = diagnostics_reporter(&before), to_after = diagnostics_reporter(&after);
  dodo_error error;
  bool changed;
  dodo_file *copy =
      dodo_fix(call->arguments[0], &call->options, &to_before, &to_after, &changed, &error);
  bool ok = copy && ((!before.failed && !after.failed) || FAIL_MEMORY(&error));
  output_file to = flag_output(call, "output", OUTPUT_DATA);
  /* The mended copy has all that the file itself says. */
  to.force |= platform_is_same_file(out, call->arguments[0]);
  int status = ok ? output_write(&to, copy) : report_error(&error);
  if (status == EXIT_FINE) {
    bool is_piped = is_stdout(out);
    if (!changed) fputs("nothing was changed\n", is_piped ? stderr : stdout);
    list_mended(is_piped ? stderr : stdout, &before, &after);
    status = list_unmended(&after, is_piped ? "(output)" : out);
  }
  diagnostics_free(&before);
  diagnostics_free(&after);
  dodo_free_file(copy);
  return status;
}

static const command_flag flags[] = {
    {"output", 'o', "OUT", "where the copy goes; it may be FILE itself, or - for stdout"},
    FORCE_FLAG,
    {0}};

const command fix_command = {
    .name = "fix",
    .usage = "FILE -o OUT",
    .summary = "Mend a data file where its meaning is certain",
    .details = "Mends the node count, blank and comment lines, separators, decimal commas, letter "
               "case, the pound byte, the encoding and the wiki's mistakes, and keeps every other "
               "byte. What it cannot mend it lists, and exits 1 if that includes an error.",
    .example = "dodo fix weapon.dat -o mended/weapon.dat",
    .flags = flags,
    .game_flags = "game ground",
    .min_arguments = 1,
    .max_arguments = 1,
    .run = run};
