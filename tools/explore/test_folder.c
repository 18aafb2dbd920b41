/* Saves the tests of a report in a folder. */
#define _DEFAULT_SOURCE
#include "bindings/text/escape.h"
#include "runtime/base/edition.h"
#include "runtime/base/file.h"
#include "runtime/base/platform.h"
#include "tools/explore/explore.h"
#include "tools/report/output.h"
#include "tools/report/output_file.h"

#include <stdlib.h>
#include <string.h>

#ifdef _WIN32
#define realpath(path, full) _fullpath(full, path, 0)
#endif

/* Tests name files from their own folder, so that they can move with the project. */
static bool path_from(const char *folder, const char *path, buffer *out, dodo_error *error) {
  char *from = realpath(folder, NULL), *to = from ? realpath(path, NULL) : NULL;
  bool ok = to != NULL;
  if (!ok) platform_fail(from ? path : folder, "find it", error);
  size_t shared = 0;
  for (size_t i = 0; ok && (i == 0 || (from[i - 1] && from[i - 1] == to[i - 1])); i++)
    if ((!from[i] || platform_is_separator(from[i])) && platform_is_separator(to[i]))
      shared = i + 1;
  for (size_t i = shared - 1; shared && from[i]; i++)
    if (platform_is_separator(from[i]) && from[i + 1]) buffer_text(out, "../");
  for (size_t i = shared; ok && to[i]; i++)
    buffer_char(out, platform_is_separator(to[i]) ? '/' : to[i]);
  free(from);
  free(to);
  return ok && buffer_ok(out, error);
}

static bool write_path(const char *folder, const char *path, buffer *out, dodo_error *error) {
  buffer relative = {0};
  bool is_sample = !strcmp(path, DODO_SAMPLE),
       ok = is_sample || path_from(folder, path, &relative, error);
  const char *text = is_sample ? path : buffer_string(&relative);
  escape_lua(out, text, strlen(text));
  buffer_free(&relative);
  return ok;
}

/* What every test file opens with: the options under which the moves were found. */
static bool write_options(const explore_plan *plan, const char *folder, buffer *out,
                          dodo_error *error) {
  const dodo_options *options = &plan->options;
  buffer_printf(out,
                "-- Written by dodo explore. To watch it: dodo run FILE --replay replay.html\n"
                "local dodo = require \"dodo\"\n\n"
                "local options = { frame_ms = %d, max_instructions = %lld",
                options->frame_ms, (long long)options->max_instructions);
  if (options->seed != dodo_defaults().seed)
    buffer_printf(out, ", seed = %lu", (unsigned long)options->seed);
  if (options->game) buffer_printf(out, ", game = \"%s\"", edition_name(options->game));
  if (options->enemy_fire_hits) buffer_text(out, ", enemy_fire = \"hit\"");
  buffer_text(out, " }\n");
  for (size_t i = 0; i < options->define_count; i++) {
    buffer_text(out, i ? ", " : "options.defines = { ");
    escape_lua(out, options->defines[i], strlen(options->defines[i]));
  }
  if (options->define_count) buffer_text(out, " }\n");
  bool ok = true;
  for (size_t i = 0; ok && i < options->data_count; i++) {
    buffer_text(out, i ? ", " : "if not dodo.data_given then options.data = { ");
    ok = write_path(folder, options->data[i], out, error);
  }
  if (options->data_count) buffer_text(out, " } end\n");
  return ok;
}

bool test_folder_open(test_folder *folder, explore_plan *plan, const char *with,
                      const char *const *signatures, size_t signature_count, dodo_error *error) {
  const char *path = folder->path;
  buffer *out = &folder->opening;
  bool ok = platform_make_folder(path, error) &&
            path_from(path, plan->file.name, &folder->script, error) &&
            write_options(plan, path, out, error);
  for (size_t i = 0; i < signature_count; i++) {
    buffer_text(out, i ? "  " : "options.opcodes = {\n  ");
    escape_lua(out, signatures[i], strlen(signatures[i]));
    buffer_text(out, i + 1 < signature_count ? ",\n" : ",\n}\n");
  }
  const char *files[][2] = {
      {plan->main_path, "local main = "},
      {with, "local with = debug.getinfo(1, \"S\").source:match \"^@(.-)[^/\\\\]*$\" .. "}};
  for (size_t i = 0; ok && i < COUNT(files); i++) {
    if (!files[i][0]) continue;
    buffer_text(out, files[i][1]);
    ok = write_path(path, files[i][0], out, error);
    buffer_char(out, '\n');
  }
  plan->test_path = folder->script.bytes;
  return ok && buffer_ok(out, error);
}

void test_folder_free(test_folder *folder) {
  buffer_free(&folder->script);
  buffer_free(&folder->opening);
}

/* Findings of one rule share a file. */
void test_folder_path(const test_folder *folder, const explore_report *report,
                      const explore_result *it, buffer *out) {
  char name[sizeof it->finding.rule + 32];
  snprintf(name, sizeof name, "%d_%s_test.lua", report->mission, it->finding.rule);
  file_join(out, folder->path, name);
}

int test_folder_write(const test_folder *folder, const explore_report *report) {
  int status = EXIT_FINE;
  const explore_result *results = report->results, *end = results + report->result_count;
  for (const explore_result *it = results; it < end; it++) {
    const explore_result *first = results;
    while (strcmp(first->finding.rule, it->finding.rule) != 0) first++;
    if (first != it || !it->test.size) continue;
    buffer text = {0}, path = {0};
    buffer_text(&text, buffer_string(&folder->opening));
    for (const explore_result *like = it; like < end; like++)
      if (!strcmp(like->finding.rule, it->finding.rule))
        buffer_printf(&text, "\n%s", buffer_string(&like->test));
    test_folder_path(folder, report, it, &path);
    text.failed |= path.failed;
    output_file to = {buffer_string(&path), OUTPUT_LUA, folder->force, folder->script.bytes};
    /* A search that was cut short has worse tests than one that finished. */
    bool is_wanted =
        report->is_complete || folder->force || platform_kind(to.path) == ENTRY_MISSING;
    if (is_wanted && output_write_buffer(&to, &text) != EXIT_FINE) status = EXIT_USAGE;
    buffer_free(&text);
    buffer_free(&path);
  }
  return status;
}
