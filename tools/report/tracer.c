#include "tools/report/tracer.h"
#include "bindings/text/json.h"
#include "bindings/text/trace.h"

void tracer_add_filter(tracer *printer, const char *list) {
  for (list += strspn(list, ", "); *list; list += strspn(list, ", ")) {
    for (; *list && !strchr(", ", *list); list++) buffer_char(&printer->terms, *list);
    buffer_char(&printer->terms, 0);
  }
}

bool tracer_open(tracer *printer, dodo_error *error) {
  printer->to = printer->json ? reserve_stdout(error) : stdout;
  return printer->to && buffer_ok(&printer->terms, error);
}

void tracer_free(tracer *printer) {
  buffer_free(&printer->terms);
  buffer_free(&printer->line);
}

static bool names_call(const char *term, const dodo_opcode_call *call) {
  char *end = NULL;
  unsigned long number = strtoul(term, &end, 16);
  if (!*end && (number | NOT_BIT_OF_ID) == (id_of_call(call) | NOT_BIT_OF_ID)) return true;
  return name_contains(call->op->name, term);
}

/* A word of a filter names a kind of event, or else something that takes part in the event. */
static bool names_event(const char *term, const dodo_event *happened) {
  for (dodo_event_kind kind = 0; kind <= DODO_EVENT_OPCODE; kind++)
    if (name_equal(term, dodo_event_name(kind))) return kind == happened->kind;
  dodo_thread thread;
  if (trace_has_thread(happened, &thread) && name_equal(term, thread.name)) return true;
  if (happened->kind == DODO_EVENT_OPCODE) return names_call(term, happened->call);
  const dodo_entity *entity = &happened->entity;
  dodo_name name = dodo_entity_name(entity);
  const char *aircraft[] = {dodo_kind_name(happened->aircraft), NULL};
  const char *of_entity[] = {dodo_entity_kind_name(entity->kind), name.text, NULL};
  if (trace_has_aircraft(happened)) return name_find(aircraft, term) >= 0;
  return entity->id && name_find(of_entity, term) >= 0;
}

static bool is_wanted(const buffer *terms, const dodo_event *happened) {
  for (size_t at = 0; at < terms->size; at += strlen(terms->bytes + at) + 1)
    if (names_event(terms->bytes + at, happened)) return true;
  return !terms->size;
}

/* Fails on a full disk, so that a long run does not go on for nobody. */
static bool end_line(tracer *printer, dodo_error *error) {
  buffer_char(&printer->line, '\n');
  if (!buffer_ok(&printer->line, error)) return false;
  fwrite(printer->line.bytes, 1, printer->line.size, printer->to);
  *printer->printed += (int64_t)printer->line.size;
  buffer_clear(&printer->line);
  return !ferror(printer->to) || FAIL(error, DODO_NO_FILE, "the trace cannot be written");
}

/* A loop that prints and never waits would give millions of lines before it is stopped. */
static bool show_screen(traced_game *listener, const dodo_event *happened, dodo_error *error) {
  enum { MAX_LINES_A_FRAME = 1000 };
  if (happened->frame != listener->frame) listener->shown = 0;
  listener->frame = happened->frame;
  if (listener->shown > MAX_LINES_A_FRAME || !trace_is_news(&listener->texts, happened))
    return true;
  buffer *line = &listener->printer->line;
  buffer_printf(line, TRACE_TIME, happened->time);
  if (listener->shown++ < MAX_LINES_A_FRAME)
    trace_describe(line, happened);
  else
    buffer_printf(line, "this frame has more than %d lines; the rest are not shown",
                  MAX_LINES_A_FRAME);
  return end_line(listener->printer, error);
}

static bool hear(void *user, const dodo_event *happened, dodo_error *error) {
  traced_game *listener = user;
  tracer *printer = listener->printer;
  if (!is_wanted(&printer->terms, happened)) return true;
  printer->matched = true;
  *printer->printed += COST_OF_A_WRITE;
  if (!printer->traces) return show_screen(listener, happened, error);
  (printer->json ? trace_json : trace_text)(&printer->line, happened);
  return end_line(printer, error);
}

static bool print_title(tracer *printer, const dodo_game *game, const char *mission,
                        dodo_error *error) {
  buffer *line = &printer->line;
  if (printer->json) {
    json_writer json = {line};
    json_object(&json, NULL);
    json_integer(&json, "time", dodo_time(game));
    json_integer(&json, "frame", dodo_frame(game));
    json_text(&json, "event", "mission");
    json_text(&json, "name", mission);
    json_end(&json);
  } else {
    escape_word(line, "mission: ", mission);
  }
  return end_line(printer, error);
}

bool tracer_begin(traced_game *listener, const char *mission, dodo_error *error) {
  tracer *printer = listener->printer;
  dodo_game *game = listener->game;
  if (!printer->traces && !printer->shows_screen) return true;
  unsigned mask = printer->traces
                      ? DODO_HEAR_WORLD | DODO_HEAR(DODO_EVENT_OPCODE) | DODO_HEAR_NESTED
                      : DODO_HEAR(DODO_EVENT_TEXT) | DODO_HEAR(DODO_EVENT_PACKAGE);
  bool titled = printer->traces && mission && !printer->terms.size;
  return dodo_listen(game, mask, hear, listener, error) &&
         (!titled || print_title(printer, game, mission, error));
}
