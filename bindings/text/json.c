#include "bindings/text/json.h"

static void break_line(json_writer *json) {
  buffer_printf(json->out, "\n%*s", json->indent, "");
}

/* Writes all that comes before a value. */
static void begin_value(json_writer *json, const char *key) {
  bool in_lines = json->depth && json->open[json->depth - 1].in_lines;
  if (json->depth && json->has_items)
    buffer_text(json->out, json->spaced && !in_lines ? ", " : ",");
  if (in_lines) break_line(json);
  json->has_items = true;
  if (!key) return;
  escape_text(json->out, FOR_JSON, key);
  buffer_text(json->out, json->spaced ? ": " : ":");
}

static void open_value(json_writer *json, const char *key, const char brackets[2], bool in_lines) {
  if (json->depth == JSON_MAX_DEPTH) {
    json->out->failed = true;
    return;
  }
  begin_value(json, key);
  buffer_char(json->out, brackets[0]);
  json->open[json->depth].closer = brackets[1];
  json->open[json->depth++].in_lines = in_lines;
  json->indent += in_lines ? 2 : 0;
  json->has_items = false;
}

void json_object(json_writer *json, const char *key) {
  open_value(json, key, "{}", false);
}

void json_array(json_writer *json, const char *key) {
  open_value(json, key, "[]", false);
}

void json_lines(json_writer *json, const char *key) {
  open_value(json, key, "[]", true);
}

void json_end(json_writer *json) {
  if (!json->depth) return;
  if (json->open[--json->depth].in_lines) {
    json->indent -= 2;
    if (json->has_items) break_line(json);
  }
  buffer_char(json->out, json->open[json->depth].closer);
  json->has_items = true;
}

void json_raw(json_writer *json, const char *key, const char *value) {
  begin_value(json, key);
  buffer_text(json->out, value);
}

void json_bytes(json_writer *json, const char *key, const char *text, size_t size) {
  begin_value(json, key);
  escape_bytes(json->out, FOR_JSON, text, size);
}

void json_text(json_writer *json, const char *key, const char *text) {
  if (text)
    json_bytes(json, key, text, strlen(text));
  else
    json_raw(json, key, "null");
}

void json_integer(json_writer *json, const char *key, int64_t value) {
  begin_value(json, key);
  buffer_printf(json->out, "%" PRId64, value);
}

void json_bool(json_writer *json, const char *key, bool value) {
  json_raw(json, key, value ? "true" : "false");
}

void json_float(json_writer *json, const char *key, float value) {
  (isfinite(value) ? json_raw : json_text)(json, key, number_shortest(value).text);
}

void json_point(json_writer *json, const char *key, dodo_point at) {
  json_array(json, key);
  json_float(json, NULL, (float)at.x);
  json_float(json, NULL, (float)at.y);
  json_float(json, NULL, (float)at.z);
  json_end(json);
}

void json_finding(json_writer *json, const dodo_diagnostic *finding) {
  json_object(json, NULL);
  json_text(json, "file", finding->file);
  json_integer(json, "line", finding->line);
  if (finding->offset >= 0) json_integer(json, "offset", finding->offset);
  if (finding->column) json_integer(json, "column", finding->column);
  json_text(json, "severity", finding->is_error ? "error" : "warning");
  json_text(json, "rule", finding->rule);
  json_text(json, "message", finding->message + finding->cause_at);
  json_end(json);
}
