#include "tools/replay/replay.h"

#include "tools/replay/recording.h"

extern const dodo_file web_files[];

typedef struct {
  session_observer observer; /* first, so that its callbacks can find the rest */
  const char *script;
  output_file page;
  page_size size;
  recording *latest;
  recording *last_closed; /* until its result is known */
  int64_t left_out;       /* the games that began when the page was full */
  buffer failure;         /* that belongs to no game */
  open_json problems;     /* the warnings and failures as fields, which the playground reads */
} replay;

/* ---- The page ---- */

static void add_games(replay *self, buffer *out) {
  json_writer json = {out};
  json_object(&json, NULL);
  json_integer(&json, "leftOut", self->left_out);
  json_text(&json, "report", buffer_string(&self->failure));
  open_json_add(&json, "problems", &self->problems);
  json_lines(&json, "games");
  for (recording *it = self->latest; it; it = it->earlier) open_json_add(&json, NULL, &it->object);
  json_end(&json);
  json_end(&json);
  out->failed |= self->failure.failed;
}

/* Copies a web file. In HTML, {{data}} stands for the games, and any other {{NAME}} for that file.
 */
static void add_file(replay *self, const char *name, size_t name_size, buffer *out) {
  const dodo_file *file = web_files;
  while (file->name && strncmp(file->name, name, name_size) != 0) file++;
  if (!file->name) {
    add_games(self, out);
    return;
  }
  const char *at = file->bytes, *open;
  for (; name_ends_with(file->name, ".html") && (open = strstr(at, "{{"));
       at = strstr(open, "}}") + 2) {
    buffer_add(out, at, (size_t)(open - at));
    add_file(self, open + 2, strcspn(open + 2, "}"), out);
  }
  buffer_text(out, at);
}

void replay_page(session_observer *recorder, buffer *out) {
  add_file((replay *)recorder, "page.html", strlen("page.html"), out);
}

/* ---- The session ---- */

static bool opened(session_observer *observer, dodo_game *game, const char *mission,
                   dodo_error *error) {
  replay *self = (replay *)observer;
  self->left_out += page_is_full(&self->size);
  if (self->left_out) return true;
  const char *lua_file = session_is_lua(self->script) ? self->script : NULL;
  recording *it = recording_begin(game, observer->L, lua_file, &self->size, error);
  if (!it) return false;
  it->earlier = self->latest;
  self->latest = it;
  json_text(&it->object.json, "title", mission ? mission : file_base_name(self->script));
  json_bool(&it->object.json, "isTest", mission);
  return true;
}

static void closing(session_observer *observer, dodo_game *game) {
  replay *self = (replay *)observer;
  for (size_t i = 0; !self->left_out && dodo_diagnostic_at(game, i); i++)
    json_finding(&self->problems.json, dodo_diagnostic_at(game, i));
  recording *it = self->latest;
  while (it && it->game != game) it = it->earlier;
  self->last_closed = it;
  if (it) recording_end(it);
}

/* A failure is shown with the game that has just closed; or, if none has, with the whole run. */
static void finished(session_observer *observer, const mission_result *result) {
  replay *self = (replay *)observer;
  recording *it = self->last_closed;
  self->last_closed = NULL;
  if (!result->failure) return;
  if (it) json_text(&it->object.json, "report", result->failure);
  if (!it && !self->failure.size) buffer_text(&self->failure, result->failure);
  if (result->error) json_finding(&self->problems.json, result->error);
}

static int ended(session_observer *observer, int status) {
  buffer page = {0};
  replay_page(observer, &page);
  int written = output_write_buffer(&((replay *)observer)->page, &page);
  return written ? written : status;
}

session_observer *replay_new(const char *path, output_file page, dodo_error *error) {
  replay *self = malloc(sizeof *self);
  if (!self) return AS_NULL(FAIL_MEMORY(error));
  *self = (replay){
      {.opened = opened, .closing = closing, .finished = finished, .ended = ended}, path, page};
  open_json_begin(&self->problems, json_lines);
  return &self->observer;
}

void replay_free(session_observer *recorder) {
  replay *self = (replay *)recorder;
  for (recording *it; (it = self->latest); free(it)) {
    self->latest = it->earlier;
    buffer_free(&it->object.text);
  }
  buffer_free(&self->failure);
  buffer_free(&self->problems.text);
  free(self);
}
