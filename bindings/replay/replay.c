#include "bindings/replay/replay.h"

#include "bindings/replay/recording.h"
#include "bindings/report/escape.h"
#include "bindings/report/trace.h"

#include <stdlib.h>
#include <string.h>

extern const dodo_file web_files[];

typedef struct replay_game {
  recording take;
  replay *recorder;
  struct replay_game *next_open;
  buffer json; /* its object, still open for a failure to be added */
  size_t bytes_counted, numbers_counted;
  bool cut;
} replay_game;

struct replay {
  replay_game **games, *open, *last_ended;
  size_t count, capacity, left_out;
  size_t bytes, numbers;
};

static bool is_full(const replay *recorder) {
  return recorder->bytes > MAX_REPLAY_BYTES || recorder->numbers > MAX_REPLAY_NUMBERS;
}

static void count_growth(replay_game *entry) {
  const recording *take = &entry->take;
  size_t bytes = entry->json.size;
  if (take->game) bytes += take->forms.size + take->reel.bytes.size / 3 * 4;
  entry->recorder->bytes += bytes - entry->bytes_counted;
  entry->recorder->numbers += take->reel.length - entry->numbers_counted;
  entry->bytes_counted = bytes;
  entry->numbers_counted = take->reel.length;
}

static void record_event(recording *take, const event *happened) {
  dodo_error ignored;
  bool is_news = false;
  take->forms.failed |= !trace_note_text(&take->texts, happened, &is_news, &ignored);
  if (!is_news) return;
  /* These two change the sky in the middle of a frame. */
  if (happened->kind == EVENT_SPAWN || happened->kind == EVENT_ROCKET) record_sky(take);
  trace_describe(&take->text, take->game, happened);
  record_text(take, "event", event_names[happened->kind], (int32_t)happened->frame);
}

/* Never fails the game: a want of memory is reported when the page is made. */
static bool hear(void *user, const event *happened, dodo_error *error) {
  replay_game *entry = user;
  recording *take = &entry->take;
  if (is_full(entry->recorder)) {
    entry->cut = true;
    return game_listen(take->game, 0, hear, entry, error);
  }
  if (happened->kind == EVENT_OPCODE) {
    record_opcode(take, happened);
  } else if (happened->kind == EVENT_FRAME) {
    record_sky(take);
    record_globals(take);
  } else {
    record_event(take, happened);
  }
  count_growth(entry);
  return true;
}

replay *replay_new(dodo_error *error) {
  replay *recorder = calloc(1, sizeof *recorder);
  if (!recorder) (void)FAIL_MEMORY(error);
  return recorder;
}

bool replay_begin(replay *recorder, dodo_game *game, const char *title, dodo_error *error) {
  if (is_full(recorder)) {
    recorder->left_out++;
    return true;
  }
  if (!ARRAY_GROW(recorder->games, recorder->capacity, recorder->count)) return FAIL_MEMORY(error);
  replay_game *entry = calloc(1, sizeof *entry);
  if (!entry) return FAIL_MEMORY(error);
  if (!game_listen(game, HEAR_WORLD | HEAR(EVENT_OPCODE) | HEAR(EVENT_FRAME), hear, entry, error)) {
    free(entry);
    return false;
  }
  entry->take.game = game;
  entry->recorder = recorder;
  entry->next_open = recorder->open;
  recorder->games[recorder->count++] = recorder->open = entry;
  buffer_text(&entry->json, "{\"title\":");
  escape_json(&entry->json, title, strlen(title));
  record_sky(&entry->take);
  return true;
}

static void describe_game(replay_game *entry, buffer *out) {
  recording *take = &entry->take;
  const dodo_options *options = game_options(take->game);
  buffer_printf(out, ",\"edition\":\"%s\",\"frameMs\":%d,\"airtrainsFall\":%d,\"cut\":%d",
                edition_title(options->game), options->frame_ms, options->destroyable_airtrain,
                entry->cut);
  buffer_text(out, ",\n\"routes\":[");
  describe_routes(take, out);
  buffer_text(out, "],\n\"globals\":{");
  describe_global_names(take, out);
  buffer_printf(out, "},\n\"forms\":[%s],\n\"tape\":", buffer_string(&take->forms));
  out->failed |= take->forms.failed;
  tape_finish(&take->reel, out);
}

static void release(recording *take) {
  take->game = NULL;
  dodo_close(take->twin);
  tape_free(&take->reel);
  buffer_free(&take->forms);
  buffer_free(&take->key);
  buffer_free(&take->text);
  name_map_free(&take->texts);
  free(take->globals);
}

void replay_end(replay *recorder, dodo_game *game) {
  replay_game **link = &recorder->open;
  while (*link && (*link)->take.game != game) link = &(*link)->next_open;
  replay_game *entry = recorder->last_ended = *link;
  if (!entry) return;
  *link = entry->next_open;
  dodo_error ignored;
  game_listen(game, 0, hear, entry, &ignored);
  if (!entry->cut) {
    record_globals(&entry->take);
    record_fault(&entry->take);
  }
  describe_game(entry, &entry->json);
  release(&entry->take);
  count_growth(entry);
}

void replay_fail(replay *recorder, const char *message) {
  if (!recorder->last_ended) return;
  buffer_text(&recorder->last_ended->json, ",\n\"failure\":");
  escape_json(&recorder->last_ended->json, message, strlen(message));
  recorder->last_ended = NULL;
}

static void add_games(const replay *recorder, buffer *out) {
  buffer_printf(out, "{\"leftOut\":%zu,\"games\":[", recorder->left_out);
  for (size_t i = 0; i < recorder->count; i++) {
    const buffer *json = &recorder->games[i]->json;
    buffer_printf(out, "%s\n%s}", i ? "," : "", buffer_string(json));
    out->failed |= json->failed;
  }
  buffer_text(out, "]}");
}

/* Copies a web file, with each {{NAME}} in it replaced by that file, and {{data}} by the games. */
static void add_file(const replay *recorder, const char *name, size_t name_size, buffer *out) {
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
  while (recorder->open) replay_end(recorder, recorder->open->take.game);
  add_file(recorder, "page.html", strlen("page.html"), out);
  return buffer_ok(out, error);
}

void replay_free(replay *recorder) {
  if (!recorder) return;
  for (size_t i = 0; i < recorder->count; i++) {
    if (recorder->games[i]->take.game) release(&recorder->games[i]->take);
    buffer_free(&recorder->games[i]->json);
    free(recorder->games[i]);
  }
  free(recorder->games);
  free(recorder);
}
