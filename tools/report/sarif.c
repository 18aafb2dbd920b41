#include "tools/report/sarif.h"
#include "runtime/base/platform.h"

#include <ctype.h>
#include <string.h>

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
static void add_uri(json_writer *json, const char *path) {
  buffer uri = {0};
  size_t drive = platform_drive_size(path);
  if (drive || platform_is_separator(*path))
    buffer_printf(&uri, "file://%s%.*s", drive ? "/" : "", (int)drive, path);
  if (*path == '.' && platform_is_separator(path[1])) path += 2;
  for (const char *c = path + drive; *c; c++) {
    bool is_plain = isalnum((unsigned char)*c) || strchr("-._~", *c);
    buffer_printf(&uri,
                  platform_is_separator(*c) ? "/"
                  : is_plain                ? "%c"
                                            : "%%%02X",
                  (unsigned char)*c);
  }
  json_text(json, "uri", buffer_string(&uri));
  json->out->failed |= uri.failed;
  buffer_free(&uri);
}

static void add_location(json_writer *json, const dodo_diagnostic *finding) {
  json_array(json, "locations");
  json_object(json, NULL);
  json_object(json, "physicalLocation");
  json_object(json, "artifactLocation");
  add_uri(json, finding->file);
  json_end(json);
  if (finding->line || finding->offset >= 0) {
    json_object(json, "region");
    json_integer(json, finding->line ? "startLine" : "byteOffset",
                 finding->line ? finding->line : finding->offset);
    json_end(json);
  }
  for (int level = 0; level < 3; level++) json_end(json);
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
