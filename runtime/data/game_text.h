/* The texts that scripts name by their keys: american.gxt, and CLEO's .fxt files. */
#ifndef DODO_DATA_GAME_TEXT_H
#define DODO_DATA_GAME_TEXT_H

#include "runtime/base/base.h"

/* All zero is empty. Each map leads from a key to the place of its text in `store`. */
typedef struct {
  name_map fxt, gxt;
  name_map missions;   /* of Vice City's mission tables, both as "TABLE KEY" and as "KEY" */
  buffer store;        /* UTF-8, with the codes between tildes as they are */
  diagnostics refused; /* warnings, since a script runs without its texts */
} game_texts;

bool is_text_file(const char *path); /* by its name */
/* Visits the files of a game or mod folder that lie where texts are kept. */
bool texts_walk(const char *folder, const folder_visitor *visitor, dodo_error *error);

/* Adds a .gxt or a .fxt file. A .gxt file replaces any earlier one. */
bool texts_read(const dodo_file *file, game_texts *texts, dodo_error *error);
/* Reads all that the `data` and `files` of the options hold. A bad file only adds to `refused`. */
bool texts_load(const dodo_options *where, game_texts *texts, dodo_error *error);
void texts_free(game_texts *texts);

/* NULL if there is none. `table` is the mission table that is loaded, or "" to search them all. */
const char *texts_find(const game_texts *texts, const char *table, const char *key);
/* Adds an event's text as a player reads it: with its numbers and inner text, and without colours.
 * False if there is no such text. */
bool texts_show(const game_texts *texts, const char *table, const dodo_text *shown, buffer *out);

#endif
