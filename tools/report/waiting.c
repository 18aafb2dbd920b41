#include "tools/report/waiting.h"
#include "bindings/text/escape.h"
#include "bindings/text/trace.h"

/* Listening slows a script down, so the watch gives up after this many opcodes. */
enum { MAX_HEARD = 200000 };

/* The thread's own slot, or else the one that has been unused for longest. */
static thread_questions *slot_of(question_watch *watch, dodo_thread_id id) {
  thread_questions *oldest = watch->threads;
  for (thread_questions *slot = oldest; slot < watch->threads + DODO_MAX_THREADS; slot++) {
    if (slot->thread == id) return slot;
    if (slot->frame < oldest->frame) oldest = slot;
    if (!slot->thread) break;
  }
  *oldest = (thread_questions){id};
  return oldest;
}

static bool hear(void *user, const dodo_event *happened, dodo_error *error) {
  question_watch *watch = user;
  if (++watch->heard > MAX_HEARD) return dodo_listen(happened->game, 0, hear, watch, error);
  if (!happened->call->thread_id || !(happened->call->op->flags & DODO_OP_CONDITION)) return true;
  thread_questions *slot = slot_of(watch, happened->call->thread_id);
  if (slot->frame != happened->frame) {
    slot->repeated = slot->count > 0;
    slot->count = 0;
  }
  slot->frame = happened->frame;
  int64_t at = slot->count++ % QUESTIONS_KEPT;
  slot->places[at] = dodo_call_place(happened->call);
  trace_describe(BUFFER_OVER(slot->texts[at]), happened);
  return true;
}

bool waiting_watch(question_watch *watch, dodo_game *game, dodo_error *error) {
  watch->heard = 0;
  return dodo_listen(game, DODO_HEAR(DODO_EVENT_OPCODE), hear, watch, error);
}

static void add_questions(const thread_questions *asked, bool is_recent, buffer *out) {
  int64_t first = asked->count > QUESTIONS_KEPT ? asked->count - QUESTIONS_KEPT : 0;
  buffer_text(out, asked->repeated && is_recent ? ", and keeps asking " : ", and last asked ");
  if (first) buffer_printf(out, "%" PRId64 " conditions, the last being ", asked->count);
  for (int64_t i = first; i < asked->count; i++)
    buffer_printf(out, "%s%s", i > first ? "; " : "", asked->texts[i % QUESTIONS_KEPT]);
  for (int64_t i = first; i < asked->count; i++) {
    const dodo_place *place = &asked->places[i % QUESTIONS_KEPT];
    const char *text = dodo_script_origin(place->script, place->offset).text;
    if (!text) continue;
    buffer_printf(out, "\n%6d | ", place->line);
    escape_line(out, text, strlen(text));
  }
}

void waiting_report(const question_watch *watch, const dodo_game *game, buffer *out) {
  dodo_thread_id ids[DODO_MAX_THREADS];
  size_t count = dodo_threads(game, ids);
  enum { RECENT_MS = 3000 };
  int frame_ms = dodo_game_options(game).frame_ms;
  dodo_thread thread;
  for (size_t i = 0; i < count && dodo_get_thread(game, ids[i], &thread, NULL); i++) {
    buffer_text(out, "  ");
    escape_line(out, thread.name, strlen(thread.name));
    if (!thread.is_host) {
      buffer_text(out, " at ");
      const char *file = file_base_name(thread.place.file);
      escape_line(out, file, strlen(file));
      buffer_text(out, place_phrase(thread.place.line, thread.place.offset).text);
    }
    int32_t left = (int32_t)(thread.wake - (uint32_t)dodo_time(game));
    if (left > 0)
      buffer_printf(out, " waits until %" PRId64 " ms", dodo_time(game) + left);
    else
      buffer_text(out, " waits for the next frame");
    for (const thread_questions *asked = watch->threads; asked < watch->threads + DODO_MAX_THREADS;
         asked++)
      if (asked->thread == ids[i])
        add_questions(asked, left > 0 || (dodo_frame(game) - asked->frame) * frame_ms < RECENT_MS,
                      out);
    buffer_char(out, '\n');
  }
}
