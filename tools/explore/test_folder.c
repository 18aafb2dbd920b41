/* Saves the tests of a report in a folder, with one file for each rule. */
#include "tools/explore/search.h"
#include "tools/report/output.h"

/* Tests name files from their own folder, so that they can move with the project. */
static bool path_from(const char *folder, const char *path, disk_path *result, dodo_error *error) {
  buffer *out = BUFFER_OVER(result->text);
  char *from = platform_full_path(folder), *to = from ? platform_full_path(path) : NULL;
  bool ok = to != NULL;
  if (!ok) platform_fail(from ? path : folder, "find it", error);
  size_t shared = 0; /* the length of the folders that both start with */
  for (size_t i = 0; ok && (i == 0 || (from[i - 1] && from[i - 1] == to[i - 1])); i++)
    if ((!from[i] || platform_is_separator(from[i])) && platform_is_separator(to[i]))
      shared = i + 1;
  for (size_t i = shared - 1; shared && from[i]; i++)
    if (platform_is_separator(from[i]) && from[i + 1]) buffer_text(out, "../");
  for (size_t i = shared; ok && to[i]; i++)
    buffer_char(out, platform_is_separator(to[i]) ? '/' : to[i]);
  free(from);
  free(to);
  return ok;
}

/* As write_quoted, to the tests' opening. It does nothing if `path` is NULL. */
static bool write_path(explore_plan *plan, const char *before, const char *path, const char *after,
                       dodo_error *error) {
  if (!path) return true;
  disk_path relative = {""};
  bool is_sample = !strcmp(path, DODO_SAMPLE);
  if (!is_sample && !path_from(plan->test_folder, path, &relative, error)) return false;
  write_quoted(&plan->test_opening, before, is_sample ? path : relative.text, after);
  return true;
}

/* Every test file opens with the options under which the moves were found. */
bool test_folder_open(explore_plan *plan, dodo_error *error) {
  const dodo_options *options = &plan->chosen.options;
  buffer *out = &plan->test_opening;
  bool ok = platform_make_folder(plan->test_folder, error) &&
            path_from(plan->test_folder, plan->path, &plan->script_path, error);
  buffer_printf(out,
                "-- Written by dodo explore. To watch it: dodo run FILE --replay replay.html\n"
                "local dodo = require \"dodo\"\n\n"
                "local options = { frame_ms = %d, max_instructions = %lld",
                options->frame_ms, (long long)options->max_instructions);
  if (options->seed != dodo_defaults().seed)
    buffer_printf(out, ", seed = %lu", (unsigned long)options->seed);
  if (options->game) write_quoted(out, ", game = ", edition_name(options->game), "");
  buffer_text(out, options->enemy_fire_hits ? ", enemy_fire = \"hit\" }\n" : " }\n");
  for (size_t i = 0, count = options->define_count; i < count; i++)
    write_quoted(out, i ? "" : "options.defines = { ", options->defines[i],
                 i + 1 < count ? ", " : " }\n");
  for (size_t i = 0, count = options->data_count; ok && i < count; i++)
    ok = write_path(plan, i ? "" : "if not dodo.data_given then options.data = { ",
                    options->data[i], i + 1 < count ? ", " : " } end\n", error);
  for (size_t i = 0, count = plan->chosen.signature_count; i < count; i++)
    write_quoted(out, i ? "  " : "options.opcodes = {\n  ", plan->chosen.signatures[i],
                 i + 1 < count ? ",\n" : ",\n}\n");
  return ok && write_path(plan, "local main = ", plan->main_path, "\n", error) &&
         write_path(plan,
                    "local with = debug.getinfo(1, \"S\").source:match \"^@(.-)[^/\\\\]*$\" .. ",
                    plan->with_path, "\n", error) &&
         buffer_ok(out, error);
}

disk_path test_folder_path(const explore_plan *plan, int mission, const char *rule) {
  return path_in(plan->test_folder, phrase_of("%d_%s_test.lua", mission, rule).text);
}

bool test_folder_write(const explore_plan *plan, const explore_report *report) {
  bool ok = true;
  for (size_t i = 0; i < report->results.count; i++) {
    const explore_result *it = &report->results.items[i];
    if (!it->tests.size) continue;
    disk_path path = test_folder_path(plan, report->mission, it->finding.rule);
    /* A search that was cut short has worse tests than one that finished. */
    if (!report->is_complete && !plan->force && platform_kind(path.text) != ENTRY_MISSING) continue;
    buffer text = {0};
    buffer_printf(&text, "%s%s", plan->test_opening.bytes, it->tests.bytes);
    output_file to = {path.text, OUTPUT_LUA, plan->force, plan->script_path.text};
    ok &= !output_write_buffer(&to, &text);
  }
  return ok;
}
