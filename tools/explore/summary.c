/* One mission's report, as text and as JSON. */
#include "bindings/text/escape.h"
#include "tools/explore/play.h"

enum { SHOWN_EDGES = 20 };

static void json_result(json_writer *json, const explore_plan *plan, const explore_report *report,
                        const explore_result *it) {
  const dodo_diagnostic *found = &it->finding;
  json_object(json, NULL);
  json_text(json, it->is_ending ? "ending" : "rule", found->rule);
  json_bool(json, "assumed", it->assumed);
  if (!it->is_ending) {
    json_text(json, "reason", found->reason);
    json_text(json, "severity", found->is_error ? "error" : "warning");
    json_text(json, "file", found->file);
    json_integer(json, "line", found->line);
    json_text(json, "source", found->source);
    json_integer(json, "offset", found->offset);
    json_text(json, "message", found->message);
    json_text(json, "cause", found->message + found->why_at);
  }
  if (explore_find(report, found->rule)->tests.size)
    json_text(json, "test", test_folder_path(plan, report->mission, found->rule).text);
  json_end(json);
}

void explore_report_json(json_writer *json, const explore_plan *plan,
                         const explore_report *report) {
  json_object(json, NULL);
  json_integer(json, "mission", report->mission);
  json_text(json, "name", report->name.text);
  json_bool(json, "passed", explore_find(report, "passed"));
  json_bool(json, "failed", explore_find(report, "failed"));
  json_integer(json, "branches", (int64_t)report->edges);
  json_integer(json, "branches_taken", (int64_t)(report->edges - report->untaken.count));
  for (int endings = 1; endings >= 0; endings--) {
    json_array(json, endings ? "endings" : "findings");
    for (size_t i = 0; i < report->results.count; i++)
      if (report->results.items[i].is_ending == endings)
        json_result(json, plan, report, &report->results.items[i]);
    json_end(json);
  }
  json_array(json, "sample_data");
  for (int i = 0; report->samples >> i; i++)
    if (report->samples >> i & 1) json_text(json, NULL, dodo_data_name(i));
  json_end(json);
  json_array(json, "never_taken");
  for (size_t i = 0; i < report->untaken.count; i++) {
    untaken_edge it = report->untaken.items[i];
    dodo_origin from = dodo_script_origin(plan->script, it.offset);
    char conditions[4096] = "";
    add_conditions(BUFFER_OVER(conditions), plan->script, it.offset);
    json_object(json, NULL);
    json_text(json, "file", from.file ? from.file : plan->path);
    json_integer(json, "line", from.line);
    json_integer(json, "offset", it.offset);
    json_bool(json, "jumps", it.jumps);
    json_text(json, "conditions", conditions);
    json_end(json);
  }
  json_end(json);
  json_end(json);
}

static void text_finding(buffer *out, const explore_result *it) {
  const dodo_diagnostic *found = &it->finding;
  escape_word(out, "  ", found->file);
  buffer_text(out, place_phrase(found->line, found->offset).text);
  escape_word(out, found->is_error ? ": error: " : ": warning: ", found->message);
  buffer_printf(out, "%s [%s]", it->assumed ? " (found with an assumption)" : "", found->rule);
  if (*found->source) escape_word(out, phrase_of("\n%8d | ", found->line).text, found->source);
  buffer_char(out, '\n');
}

static phrase ending_phrase(const explore_result *it, const char *missing) {
  if (!it) return phrase_of("%s", missing);
  return phrase_of("%s%s", it->finding.rule, it->assumed ? " (with an assumption)" : "");
}

void explore_report_text(buffer *out, const explore_plan *plan, const explore_report *report,
                         bool in_full) {
  buffer_printf(out, "mission %d", report->mission);
  if (*report->name.text) escape_word(out, " ", report->name.text);
  buffer_printf(out, ": %s, %s",
                ending_phrase(explore_find(report, "passed"), "no pass found").text,
                ending_phrase(explore_find(report, "failed"), "no failure found").text);
  size_t left = report->untaken.count, taken = report->edges - left;
  if (report->edges)
    buffer_printf(out, "; %zu of %zu branches taken (%zu%%)", taken, report->edges,
                  taken * 100 / report->edges);
  else
    buffer_text(out, "; no branches");
  buffer_text(out, report->is_complete ? "\n" : "; interrupted\n");
  for (size_t i = 0; i < report->results.count; i++)
    if (!report->results.items[i].is_ending) text_finding(out, &report->results.items[i]);
  for (size_t i = 0; in_full && i < left && i < SHOWN_EDGES; i++) {
    untaken_edge it = report->untaken.items[i];
    buffer_printf(out, "  never taken: the %s at ", it.jumps ? "jump" : "way past the jump");
    dodo_origin from = dodo_script_origin(plan->script, it.offset);
    if (from.file && strcmp(from.file, plan->path) != 0)
      buffer_printf(out, "%s%s", from.file, place_phrase(from.line, it.offset).text);
    else
      trace_line_or_offset(out, from.line, it.offset);
    buffer_text(out, ", after ");
    add_conditions(out, plan->script, it.offset);
    buffer_char(out, '\n');
  }
  if (in_full && left > SHOWN_EDGES)
    buffer_printf(out, "  and %zu more, which --format json lists\n", left - SHOWN_EDGES);
}
