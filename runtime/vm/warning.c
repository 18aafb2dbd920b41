/* Mistakes that a script makes as it runs, and that stop nothing. */
#include "runtime/vm/state.h"

#include <stdio.h>

static size_t warning_count(const dodo_game *game) {
  return game->blocks[BLOCK_WARNINGS].size / sizeof(dodo_diagnostic);
}

/* A warning with no offset is about a call from the host, and is told apart by its message. */
static bool is_known(const dodo_game *game, const dodo_diagnostic *new) {
  const dodo_diagnostic *all = game->blocks[BLOCK_WARNINGS].bytes;
  for (size_t i = 0; i < warning_count(game); i++)
    if (all[i].offset == new->offset && !strcmp(all[i].rule, new->rule) &&
        !strcmp(all[i].file, new->file) &&
        (new->offset >= 0 || !strcmp(all[i].message, new->message)))
      return true;
  return false;
}

void warning_start(const dodo_game *game, dodo_diagnostic *warning, const char *rule) {
  error_clear(warning);
  warning->is_error = false;
  SET_TEXT(warning->rule, rule);
  SET_TEXT(warning->file, "dodo");
  if (!game->current || game->current->hosted) return;
  dodo_place place = program_place(game, game->address);
  SET_TEXT(warning->file, place.file);
  SET_TEXT(warning->script, game->current->name);
  warning->offset = (int)place.offset;
  warning->line = place.line;
  if (place.line) SET_TEXT(warning->source, dodo_script_origin(place.script, place.offset).text);
}

bool game_warn(dodo_game *game, dodo_error *error, const char *rule, const char *format, ...) {
  dodo_diagnostic new;
  warning_start(game, &new, rule);
  if (is_known(game, &new)) return true; /* so a loop need not word it each time */
  va_list values;
  va_start(values, format);
  vsnprintf(new.message, sizeof new.message, format, values);
  va_end(values);
  if (warning_count(game) == MAX_WARNINGS || is_known(game, &new)) return true;
  dodo_diagnostic *kept = block_add(&game->blocks[BLOCK_WARNINGS], sizeof new, error);
  if (kept) *kept = new;
  return kept;
}

const dodo_diagnostic *warning_at(const dodo_game *game, size_t *index) {
  if (*index < warning_count(game))
    return (const dodo_diagnostic *)game->blocks[BLOCK_WARNINGS].bytes + *index;
  *index -= warning_count(game);
  return NULL;
}
