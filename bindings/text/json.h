/* Writes JSON, and places its commas, quotes and brackets.
 *
 *   json_writer json = {&out};
 *   json_object(&json, NULL);
 *   json_integer(&json, "frame", 7);
 *   json_end(&json);
 *
 * `key` names a member of an object. It is NULL for an item of an array, and at the top. */
#ifndef DODO_REPORT_JSON_H
#define DODO_REPORT_JSON_H

#include "bindings/text/escape.h"

enum { JSON_MAX_DEPTH = 16 };

/* Set `out`, and `spaced` if you like; the rest starts as zero. */
typedef struct {
  buffer *out;
  bool spaced;    /* a space follows each comma and colon */
  bool has_items; /* whether the innermost open value holds anything yet */
  int depth, indent;
  struct {
    char closer;
    bool in_lines;
  } open[JSON_MAX_DEPTH];
} json_writer;

/* Each of these opens a value, which json_end closes. json_lines is an array that has each item
 * on a line of its own. */
void json_object(json_writer *json, const char *key);
void json_array(json_writer *json, const char *key);
void json_lines(json_writer *json, const char *key);
void json_end(json_writer *json);

void json_text(json_writer *json, const char *key, const char *text); /* NULL gives null */
void json_bytes(json_writer *json, const char *key, const char *text, size_t size);
void json_integer(json_writer *json, const char *key, int64_t value);
void json_bool(json_writer *json, const char *key, bool value);
/* JSON has no number for an infinity or a NaN, so these write "inf", "-inf" or "nan". */
void json_float(json_writer *json, const char *key, float value);
void json_point(json_writer *json, const char *key, dodo_point at); /* three floats */
/* Adds a finding or an error to an array. Its message leaves out its place. */
void json_finding(json_writer *json, const dodo_diagnostic *finding);
/* Adds a value that is JSON already. */
void json_raw(json_writer *json, const char *key, const char *value);

#endif
