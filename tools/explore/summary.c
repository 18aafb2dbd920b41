/* One mission's report, as text and as JSON. */
#include "bindings/text/escape.h"
#include "bindings/text/trace.h"
#include "tools/explore/explore.h"
#include "tools/explore/map.h"

#include <string.h>

enum { SHOWN_BRANCHES = 20 };

static void json_results(json_writer *json, const test_folder *folder, const explore_report *report,
                         bool endings) {
  json_array(json, endings ? "endings" : "findings");
  for (const explore_result *it = report->results; it < report->results + report->result_count;
       it++) {
    const dodo_diagnostic *found = &it->finding;
    if (it->is_ending != endings) continue;
    json_object(json, NULL);
    json_text(json, endings ? "ending" : "rule", found->rule);
    json_bool(json, "assumed", it->assumed);
    if (!endings) {
      json_text(json, "reason", found->reason);
      json_text(json, "severity", found->is_error ? "error" : "warning");
      json_text(json, "file", found->file);
      json_integer(json, "line", found->line);
      json_text(json, "source", found->source);
      json_integer(json, "offset", found->offset);
      json_text(json, "message", found->message);
      json_text(json, "cause", found->message + found->why_at);
    }
    buffer path = {0};
    if (it->test.size) test_folder_path(folder, report, it, &path);
    if (path.size) json_text(json, "test", path.bytes);
    buffer_free(&path);
    json_end(json);
  }
  json_end(json);
}

void explore_report_json(json_writer *json, const explore_plan *plan, const test_folder *folder,
                         const explore_report *report) {
  json_object(json, NULL);
  json_integer(json, "mission", report->mission);
  json_text(json, "name", report->name.text);
  json_bool(json, "passed", report->passed);
  json_bool(json, "failed", report->failed);
  json_integer(json, "branches", (int64_t)report->branches);
  json_integer(json, "branches_taken", (int64_t)report->branches_taken);
  json_results(json, folder, report, true);
  json_results(json, folder, report, false);
  json_array(json, "sample_data");
  for (int i = 0; report->samples >> i; i++)
    if (report->samples >> i & 1) json_text(json, NULL, dodo_data_name(i));
  json_end(json);
  json_array(json, "never_taken");
  for (size_t i = 0; i < report->branches - report->branches_taken; i++) {
    json_object(json, NULL);
    dodo_origin from = dodo_script_origin(plan->script, report->untaken[i].offset);
    json_text(json, "file", from.file ? from.file : plan->file.name);
    json_integer(json, "line", from.line);
    json_integer(json, "offset", report->untaken[i].offset);
    json_bool(json, "jumps", report->untaken[i].jumps);
    buffer conditions = {0};
    add_conditions(&conditions, plan->script, report->untaken[i].offset);
    json_text(json, "conditions", buffer_string(&conditions));
    buffer_free(&conditions);
    json_end(json);
  }
  json_end(json);
  json_end(json);
}

static void text_ending(buffer *out, const explore_report *report, const char *ending,
                        const char *missing) {
  for (const explore_result *it = report->results; it < report->results + report->result_count;
       it++) {
    if (strcmp(it->finding.rule, ending) != 0) continue;
    buffer_printf(out, "%s%s", ending, it->assumed ? " (with an assumption)" : "");
    return;
  }
  buffer_text(out, missing);
}

static void text_finding(buffer *out, const explore_result *it) {
  const dodo_diagnostic *found = &it->finding;
  buffer line = {0};
  trace_place(&line, found->file, found->line, found->offset);
  buffer_printf(&line, ": %s: %s%s [%s]", found->is_error ? "error" : "warning", found->message,
                it->assumed ? " (found with an assumption)" : "", found->rule);
  buffer_text(out, "  ");
  escape_line(out, buffer_string(&line), line.size);
  if (*found->source) buffer_printf(out, "\n%8d | ", found->line);
  escape_line(out, found->source, strlen(found->source));
  buffer_char(out, '\n');
  out->failed |= line.failed;
  buffer_free(&line);
}

void explore_report_text(buffer *out, const explore_plan *plan, const explore_report *report,
                         bool in_full) {
  buffer_printf(out, "mission %d%s", report->mission, *report->name.text ? " " : "");
  escape_line(out, report->name.text, strlen(report->name.text));
  buffer_text(out, ": ");
  text_ending(out, report, "passed", "no pass found");
  buffer_text(out, ", ");
  text_ending(out, report, "failed", "no failure found");
  size_t taken = report->branches_taken, left = report->branches - taken;
  if (report->branches)
    buffer_printf(out, "; %zu of %zu branches taken (%zu%%)", taken, report->branches,
                  taken * 100 / report->branches);
  else
    buffer_text(out, "; no branches");
  buffer_text(out, report->is_complete ? "\n" : "; interrupted\n");
  for (const explore_result *it = report->results; it < report->results + report->result_count;
       it++)
    if (!it->is_ending) text_finding(out, it);
  for (size_t i = 0; in_full && i < left && i < SHOWN_BRANCHES; i++) {
    const untaken_branch *it = &report->untaken[i];
    buffer_printf(out, "  never taken: the %s at ", it->jumps ? "jump" : "way past the jump");
    dodo_origin from = dodo_script_origin(plan->script, it->offset);
    if (from.file && strcmp(from.file, plan->file.name) != 0)
      trace_place(out, from.file, from.line, it->offset);
    else
      trace_line_or_offset(out, from.line, it->offset);
    buffer_text(out, ", after ");
    add_conditions(out, plan->script, it->offset);
    buffer_char(out, '\n');
  }
  if (in_full && left > SHOWN_BRANCHES)
    buffer_printf(out, "  and %zu more, which --format json lists\n", left - SHOWN_BRANCHES);
}
