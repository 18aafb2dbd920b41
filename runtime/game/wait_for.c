/* Stepping until a script runs an instruction that is named by its text, as dodo disasm or the
 * source has it. Unlike a time or an offset, the text still means the same after an edit elsewhere
 * in the script. */
#include "runtime/game/game.h"

typedef struct {
  const char *words;
  const dodo_opcode *op;
  bool has_run;
} awaited;

/* Whether a line of GTA3script has these words in a row. */
static bool has_words(const char *line, const char *words) {
  static const char blanks[] = " \t,()";
  for (const char *start = line; *start; start += strcspn(start, blanks)) {
    start += strspn(start, blanks);
    const char *given = words, *actual = start;
    for (size_t size; (size = strcspn(given, blanks));
         given += size + strspn(given + size, blanks)) {
      if (!words_equal((word){given, size}, (word){actual, strcspn(actual, " \t,()/")})) break;
      actual += size + strspn(actual + size, blanks);
    }
    if (!*given) return true;
  }
  return false;
}

static bool hear(void *user, const dodo_event *event, dodo_error *error) {
  awaited *it = user;
  dodo_place place = event->call->op == it->op ? dodo_call_place(event->call) : (dodo_place){0};
  char text[512];
  if (!place.script || it->has_run) return true;
  if (!dodo_spell(place.script, place.offset, -1, NULL, text, sizeof text, error)) return false;
  const char *given = it->words + strcspn(it->words, " ");
  const char *actual = text + strlen(it->op->name) + (event->call->negated ? strlen("NOT ") : 0);
  for (; *given && name_lower(*given) == name_lower(*actual); given++) actual++;
  const char *line = dodo_script_origin(place.script, place.offset).text;
  it->has_run = (!*given && (!*actual || *actual == ' ')) || (line && has_words(line, it->words));
  return true;
}

/* Once a mission has been loaded, only its own thread and CLEO's count. */
static bool is_running(const dodo_game *game) {
  for (const script_thread *it = NULL; (it = thread_next(game, it));)
    if (it->loaded || it->cleo || !game->state.mission.end) return true;
  return false;
}

bool dodo_wait_for(dodo_game *game, const char *words, int64_t ms, dodo_error *error) {
  CHECK_GAME(game, error, words);
  char name[96];
  snprintf(name, sizeof name, "%.*s", (int)strcspn(words, " "), words);
  awaited it = {words, dodo_opcode_by_name(&game->opcodes, name, error)};
  if (!it.op) return false;
  if (it.op->opcode_class == DODO_CLASS_LANGUAGE)
    return FAIL(error, DODO_MISUSE, "%s is of the language class, so it cannot be waited for",
                name);
  int64_t start = dodo_time(game);
  bool ok = dodo_step(game, 0, error) && dodo_listen(game, DODO_HEAR_CALLS, hear, &it, error);
  while (ok && !it.has_run && is_running(game) && dodo_time(game) - start < ms)
    ok = dodo_step(game, 1, error);
  dodo_listen(game, 0, hear, &it, NULL);
  if (ok && !is_running(game))
    return FAIL(error, DODO_ABSENT, "the situation did not come: the mission ended %s %s",
                it.has_run ? "as it ran" : "before it ran", words);
  return ok && (it.has_run || FAIL_RULE(error, "not-reached", DODO_MISUSE,
                                        "the situation did not come: no script ran %s in %lld s",
                                        words, (long long)ms / 1000));
}
