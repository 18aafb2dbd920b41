/* dodo fix: a copy of a data file that the game reads as its author meant. */
#include "tools/cli/command.h"

/* On how many lines the first `count` findings break a rule. */
static size_t count_lines(const diagnostics *found, size_t count, const char *rule) {
  size_t lines = 0;
  int last = -1;
  for (size_t i = 0; i < count; i++) {
    if (strcmp(found->items[i].rule, rule) != 0) continue;
    lines += found->items[i].line != last;
    last = found->items[i].line;
  }
  return lines;
}

/* One line for each rule that fewer lines break now. */
static void list_mended(FILE *to, const diagnostics *before, const diagnostics *after) {
  const char *cut_short = "too-many-findings";
  const char *bound = count_lines(before, before->count, cut_short) ? "at least " : "";
  for (size_t i = 0; i < before->count; i++) {
    const char *rule = before->items[i].rule;
    if (!strcmp(rule, cut_short) || count_lines(before, i, rule)) continue;
    size_t had = count_lines(before, before->count, rule);
    size_t left = count_lines(after, after->count, rule);
    if (had <= left) continue;
    if (!before->items[i].line)
      fprintf(to, "mended %s\n", rule);
    else if (had == 1)
      fprintf(to, "mended %s on line %d\n", rule, before->items[i].line);
    else
      fprintf(to, "mended %s on %s%zu line%s\n", rule, bound, had - left,
              had - left > 1 ? "s" : "");
  }
}

static int run(const invocation *call) {
  diagnostics before = {0}, after = {0};
  dodo_reporter to_before = diagnostics_reporter(&before), to_after = diagnostics_reporter(&after);
  dodo_error error;
  bool changed;
  dodo_file *copy =
      dodo_fix(call->arguments[0], &call->options, &to_before, &to_after, &changed, &error);
  bool ok = copy && ((!before.failed && !after.failed) || FAIL_MEMORY(&error));
  output_file to = flag_output(call, "output");
  /* The mended copy has all that the file itself says. */
  to.force |= platform_is_same_file(to.path, call->arguments[0]);
  int status = ok ? output_write(&to, copy) : report_error(&error);
  if (status == EXIT_FINE) {
    bool is_piped = is_stdout(to.path);
    if (!changed) fputs("nothing was changed\n", is_piped ? stderr : stdout);
    list_mended(is_piped ? stderr : stdout, &before, &after);
    /* The line numbers are those of the copy, so the findings name the copy. */
    for (size_t i = 0; i < after.count; i++) {
      dodo_diagnostic *it = &after.items[i], old = *it;
      SET_TEXT(it->file, is_piped ? "(output)" : to.path);
      snprintf(it->message, sizeof it->message, "not mended: %.1000s", old.message);
      if (it->is_error) status = EXIT_FAILED;
    }
    report_diagnostics(stderr, after.items, after.count);
  }
  diagnostics_free(&before);
  diagnostics_free(&after);
  dodo_free_file(copy);
  return status;
}

static const command_flag flags[] = {{"output", 'o', "OUT",
                                      "where the copy goes; it may be FILE itself, or - for stdout",
                                      .writes = OUTPUT_DATA},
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
    .run = run};
