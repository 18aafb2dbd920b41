#include "tools/replay/replay.h"

#include "runtime/base/edition.h"
#include "runtime/base/file.h"
#include "tools/replay/recording.h"
#include "tools/report/output.h"

#include <stdlib.h>
#include <string.h>

extern const dodo_file web_files[];

typedef struct replay_game {
  recording record;
  replay *recorder;
  struct replay_game *earlier;
  buffer text;
  json_writer json; /* its object, which is open until the page is made */
  size_t bytes_counted, numbers_counted;
  bool cut;
} replay_game;

struct replay {
  session_observer observer; /* first, so that its callbacks can find the rest */
  const char *script;
  output_file page;
  replay_game *latest;
  replay_game *last_ended; /* until its result is known */
  size_t left_out, bytes, numbers;
  buffer failure;     /* that belongs to no game */
  open_list problems; /* the warnings and failures as fields, which the playground reads */
};

static bool is_full(const replay *recorder) {
  return recorder->bytes > MAX_REPLAY_BYTES || recorder->numbers > MAX_REPLAY_NUMBERS;
}

/* Adds what a game's recording has grown by to the totals that is_full looks at. */
static void count_growth(replay_game *entry) {
  const recording *record = &entry->record;
  size_t bytes = entry->text.size + record->forms.text.size + record->files.text.size +
                 record->code.text.size + record->records.digits.size;
  entry->recorder->bytes += bytes - entry->bytes_counted;
  entry->recorder->numbers += record->records.length - entry->numbers_counted;
  entry->bytes_counted = bytes;
  entry->numbers_counted = record->records.length;
}

/* Never fails the game: a want of memory is reported when the page is made. */
static bool hear(void *user, const dodo_event *happened, dodo_error *error) {
  replay_game *entry = user;
  recording *record = &entry->record;
  if (is_full(entry->recorder)) {
    entry->cut = true;
    return dodo_listen(record->game, 0, hear, entry, error);
  }
  /* Any other event is of the frame that was recorded last, unless the game has been restored. */
  if (happened->kind == DODO_EVENT_FRAME || happened->frame != record->frame) {
    record_frame(record);
    record_globals(record);
  }
  if (DODO_HEAR(happened->kind) & DODO_HEAR_WORLD)
    record_event(record, happened);
  else if (happened->kind != DODO_EVENT_FRAME)
    record_opcode(record, happened);
  count_growth(entry);
  return true;
}

static void begin_list(open_list *list) {
  list->json.out = &list->text;
  json_lines(&list->json, NULL);
}

replay *replay_new(dodo_error *error) {
  replay *recorder = calloc(1, sizeof *recorder);
  if (!recorder) return (void)FAIL_MEMORY(error), NULL;
  begin_list(&recorder->problems);
  return recorder;
}

bool replay_begin(replay *recorder, dodo_game *game, const char *title, dodo_error *error) {
  if (is_full(recorder)) {
    recorder->left_out++;
    return true;
  }
  replay_game *entry = calloc(1, sizeof *entry);
  if (!entry) return FAIL_MEMORY(error);
  uint32_t hears = DODO_HEAR_WORLD | DODO_HEAR(DODO_EVENT_OPCODE) | DODO_HEAR(DODO_EVENT_REFUSED) |
                   DODO_HEAR(DODO_EVENT_FRAME);
  if (!dodo_listen(game, hears, hear, entry, error)) {
    free(entry);
    return false;
  }
  recording *record = &entry->record;
  *record = (recording){game, recorder->observer.L, .turn = NO_TURN};
  begin_list(&record->forms);
  begin_list(&record->files);
  begin_list(&record->code);
  entry->json.out = &entry->text;
  json_object(&entry->json, NULL);
  json_text(&entry->json, "title", title);
  entry->recorder = recorder;
  entry->earlier = recorder->latest;
  recorder->latest = entry;
  record_frame(record);
  return true;
}

static void write_list(json_writer *json, const char *key, json_writer *list) {
  json_end(list);
  json_raw(json, key, buffer_string(list->out));
  json->out->failed |= list->out->failed;
}

static const char *outcome_of(const dodo_game *game) {
  dodo_thread_id ids[DODO_MAX_THREADS];
  if (dodo_outcome(game) == DODO_PASSED) return "passed";
  if (dodo_outcome(game) == DODO_FAILED) return "failed";
  return dodo_threads(game, ids) ? "running" : "ended";
}

static void write_game(replay_game *entry) {
  recording *record = &entry->record;
  json_writer *json = &entry->json;
  dodo_options options = dodo_game_options(record->game);
  json_text(json, "edition", edition_title(options.game));
  json_integer(json, "frameMs", options.frame_ms);
  json_bool(json, "airtrainsFall", options.destroyable_airtrain);
  json_bool(json, "usesSample", dodo_samples_read(record->game));
  json_bool(json, "cut", entry->cut);
  json_integer(json, "endMs", dodo_time(record->game));
  json_text(json, "outcome", outcome_of(record->game));
  const dodo_error *fault = dodo_fault(record->game, NULL);
  if (fault && fault->offset >= 0) json_text(json, "crash", fault->message + fault->why_at);
  json_text(json, "staleKind", dodo_entity_kind_name(record->stale.kind));
  json_integer(json, "staleHandle", record->stale.handle);
  write_routes(record, json);
  write_list(json, "files", &record->files.json);
  write_list(json, "code", &record->code.json);
  write_list(json, "forms", &record->forms.json);
  tape_write(&record->records, json, "tape");
  json->out->failed |= record->failed;
}

static void release(recording *record) {
  record->game = NULL;
  tape_free(&record->records);
  buffer_free(&record->forms.text);
  buffer_free(&record->files.text);
  buffer_free(&record->code.text);
  buffer_free(&record->text);
  name_map_free(&record->names);
  name_map_free(&record->file_numbers);
  name_map_free(&record->listed);
  name_map_free(&record->texts);
  free(record->globals);
}

void replay_end(replay *recorder, dodo_game *game) {
  replay_game *entry = recorder->latest;
  while (entry && entry->record.game != game) entry = entry->earlier;
  recorder->last_ended = entry;
  if (!entry) return;
  dodo_error ignored;
  dodo_listen(game, 0, hear, entry, &ignored);
  if (!entry->cut) {
    record_entities(&entry->record);
    record_globals(&entry->record);
    record_fault(&entry->record);
  }
  write_game(entry);
  release(&entry->record);
  count_growth(entry);
}

void replay_fail(replay *recorder, const char *message) {
  if (recorder->last_ended)
    json_text(&recorder->last_ended->json, "report", message);
  else if (!recorder->failure.size)
    buffer_text(&recorder->failure, message);
  recorder->last_ended = NULL;
}

/* ---- The page ---- */

static void add_games(replay *recorder, buffer *out) {
  json_writer json = {out};
  json_object(&json, NULL);
  json_integer(&json, "leftOut", (int64_t)recorder->left_out);
  json_text(&json, "report", buffer_string(&recorder->failure));
  write_list(&json, "problems", &recorder->problems.json);
  json_lines(&json, "games");
  for (replay_game *it = recorder->latest; it; it = it->earlier) write_list(&json, NULL, &it->json);
  json_end(&json);
  json_end(&json);
  out->failed |= recorder->failure.failed;
}

/* Copies a web file, with each {{NAME}} in it replaced by that file, and {{data}} by the games. */
static void add_file(replay *recorder, const char *name, size_t name_size, buffer *out) {
  const dodo_file *file = web_files;
  while (file->name && strncmp(file->name, name, name_size) != 0) file++;
  if (!file->name) {
    add_games(recorder, out);
    return;
  }
  bool is_template = name_ends_with(file->name, ".html");
  const char *at = file->bytes, *end = at + file->size;
  while (at < end) {
    const char *close = is_template && end - at > 2 && !memcmp(at, "{{", 2)
                            ? memchr(at, '}', (size_t)(end - at))
                            : NULL;
    if (close)
      add_file(recorder, at + 2, (size_t)(close - at - 2), out);
    else
      buffer_char(out, *at);
    at = close ? close + 2 : at + 1;
  }
}

bool replay_page(replay *recorder, buffer *out, dodo_error *error) {
  for (replay_game *it = recorder->latest; it; it = it->earlier)
    if (it->record.game) replay_end(recorder, it->record.game);
  add_file(recorder, "page.html", strlen("page.html"), out);
  return buffer_ok(out, error);
}

void replay_free(replay *recorder) {
  if (!recorder) return;
  for (replay_game *it; (it = recorder->latest); free(it)) {
    recorder->latest = it->earlier;
    if (it->record.game) release(&it->record);
    buffer_free(&it->text);
  }
  buffer_free(&recorder->failure);
  buffer_free(&recorder->problems.text);
  free(recorder);
}

/* ---- A session ---- */

static bool opened(session_observer *observer, dodo_game *game, const char *mission,
                   dodo_error *error) {
  replay *recorder = (replay *)observer;
  if (!replay_begin(recorder, game, mission ? mission : file_base_name(recorder->script), error))
    return false;
  if (recorder->left_out) return true;
  json_bool(&recorder->latest->json, "isTest", mission);
  /* Lua may fail before it has called any opcode. */
  if (session_is_lua(recorder->script)) list_lua_file(&recorder->latest->record, recorder->script);
  return true;
}

static void closing(session_observer *observer, dodo_game *game) {
  replay *recorder = (replay *)observer;
  for (size_t i = 0; !recorder->left_out && dodo_diagnostic_at(game, i); i++)
    json_finding(&recorder->problems.json, dodo_diagnostic_at(game, i));
  replay_end(recorder, game);
}

static void finished(session_observer *observer, const mission_result *result) {
  replay *recorder = (replay *)observer;
  if (result->failure) replay_fail(recorder, result->failure);
  if (result->failure && result->error) json_finding(&recorder->problems.json, result->error);
  recorder->last_ended = NULL;
}

static int write_page(session_observer *observer, int status) {
  replay *recorder = (replay *)observer;
  dodo_error error;
  buffer page = {0};
  int written = replay_page(recorder, &page, &error) ? output_write_buffer(&recorder->page, &page)
                                                     : report_error(&error);
  buffer_free(&page);
  return written ? written : status;
}

session_observer *replay_observer(replay *recorder, const char *path, output_file page) {
  recorder->script = path;
  recorder->page = page;
  recorder->observer = (session_observer){
      .opened = opened, .closing = closing, .finished = finished, .ended = write_page};
  return &recorder->observer;
}
