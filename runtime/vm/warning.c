/* Mistakes that a script makes as it runs, and that stop nothing. */
#include "runtime/vm/state.h"

#include <stdarg.h>
#include <stdio.h>

static size_t warning_count(const dodo_game *game) {
  return game->blocks[BLOCK_WARNINGS].size / sizeof(script_warning);
}

static bool is_known(const dodo_game *game, const script_warning *new) {
  const script_warning *all = game->blocks[BLOCK_WARNINGS].bytes;
  for (size_t i = 0; i < warning_count(game); i++)
    if (all[i].offset == new->offset && all[i].script == new->script &&
        !strcmp(all[i].rule, new->rule) && (new->script || !strcmp(all[i].message, new->message)))
      return true;
  return false;
}

bool game_warn(dodo_game *game, dodo_error *error, const char *rule, const char *format, ...) {
  script_warning new = {.offset = -1};
  strncpy(new.rule, rule, sizeof new.rule - 1);
  if (game->current && !game->current->hosted) {
    dodo_place place = program_place(game, game->address);
    new.script = place.script->number;
    new.offset = (int32_t)place.offset;
    new.line = place.line;
    if (is_known(game, &new)) return true; /* so a loop need not word it each time */
  }
  va_list values;
  va_start(values, format);
  vsnprintf(new.message, sizeof new.message, format, values);
  va_end(values);
  if (warning_count(game) == MAX_WARNINGS || is_known(game, &new)) return true;
  if (!ARRAY_GROW(game->warning_views, game->warning_room, warning_count(game)))
    return FAIL_MEMORY(error);
  script_warning *kept = block_add(&game->blocks[BLOCK_WARNINGS], sizeof new, error);
  if (kept) *kept = new;
  return kept;
}

const dodo_diagnostic *warning_at(const dodo_game *game, size_t *index, int64_t *offset) {
  if (*index >= warning_count(game)) {
    *index -= warning_count(game);
    return NULL;
  }
  const script_warning *it = (const script_warning *)game->blocks[BLOCK_WARNINGS].bytes + *index;
  const char *file = it->script ? game->scripts[it->script - 1]->name : "dodo";
  game->warning_views[*index] = (dodo_diagnostic){file, it->line, false, it->rule, it->message};
  *offset = it->offset;
  return &game->warning_views[*index];
}
