/* One game on its way to the page. recording.js describes the forms on its tape. */
#ifndef DODO_REPLAY_RECORDING_H
#define DODO_REPLAY_RECORDING_H

#include "bindings/lua/host.h"
#include "bindings/text/json.h"

/* How much all the games of a page have recorded. Once it is full, they stop. */
typedef struct {
  size_t bytes, numbers;
} page_size;

bool page_is_full(const page_size *it);

/* A list or an object for the page, which is written bit by bit. */
typedef struct {
  buffer text;
  json_writer json;
} open_json;

/* `open` is json_lines or json_object. */
void open_json_begin(open_json *it, void (*open)(json_writer *json, const char *key));
void open_json_add(json_writer *to, const char *key, open_json *it); /* closes it, and frees it */

typedef struct recording recording;

/* Listens to a new game, and never changes what it does. `L` is the state that drives it, or NULL.
 * `lua_file` is listed even if it calls no opcode; it may be NULL too. */
recording *recording_begin(dodo_game *game, lua_State *L, const char *lua_file, page_size *page,
                           dodo_error *error);
/* Before the game closes: adds all that was recorded to an open object, and frees `self`. */
void recording_end(recording *self, json_writer *json);

#endif
