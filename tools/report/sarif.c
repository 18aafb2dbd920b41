#include "tools/report/sarif.h"

#include <ctype.h>

void sarif_begin(json_writer *json, bool is_complete) {
  json_object(json, NULL);
  json_text(json, "$schema", "https://json.schemastore.org/sarif-2.1.0.json");
  json_text(json, "version", "2.1.0");
  json_array(json, "runs");
  json_object(json, NULL);
  json_raw(json, "tool", "{\"driver\": {\"name\": \"dodo\", \"version\": \"" DODO_VERSION "\"}}");
  json_raw(json, "invocations",
           is_complete ? "[{\"executionSuccessful\": true}]"
                       : "[{\"executionSuccessful\": false}]");
  json_lines(json, "results");
}

/* A relative path stays relative, so that a service can find it in the repository. */
static void add_uri(buffer *out, const char *path) {
  size_t drive = platform_drive_size(path);
  if (drive || platform_is_separator(*path)) buffer_text(out, drive ? "file:///" : "file://");
  if (*path == '.' && platform_is_separator(path[1])) path += 2;
  for (const char *c = path; *c; c++) {
    bool is_plain = isalnum((unsigned char)*c) || strchr(c < path + drive ? "-._~:" : "-._~", *c);
    if (platform_is_separator(*c))
      buffer_char(out, '/');
    else
      buffer_printf(out, is_plain ? "%c" : "%%%02X", (unsigned char)*c);
  }
}

/* A URI has nothing that JSON escapes, so this is written as plain text. */
static void add_location(json_writer *json, const dodo_diagnostic *finding) {
  json_raw(json, "locations", "[{\"physicalLocation\": {\"artifactLocation\": {\"uri\": \"");
  add_uri(json->out, finding->file);
  buffer_text(json->out, "\"}");
  if (finding->line || finding->offset >= 0)
    buffer_printf(json->out, ", \"region\": {\"%s\": %d}",
                  finding->line ? "startLine" : "byteOffset",
                  finding->line ? finding->line : (int)finding->offset);
  buffer_text(json->out, "}}]");
}

void sarif_add(json_writer *json, const dodo_diagnostic *finding, const char *fingerprint,
               const char *state) {
  json_object(json, NULL);
  json_text(json, "ruleId", finding->rule);
  json_text(json, "level", finding->is_error ? "error" : "warning");
  json_object(json, "message");
  json_text(json, "text", finding->message + finding->cause_at);
  json_end(json);
  add_location(json, finding);
  json_object(json, "partialFingerprints");
  json_text(json, "dodoBaseline/v1", fingerprint);
  json_end(json);
  if (state) json_text(json, "baselineState", state);
  json_end(json);
}

void sarif_end(json_writer *json) {
  while (json->depth) json_end(json);
  buffer_char(json->out, '\n');
}
