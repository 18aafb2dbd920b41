/* One game on its way to the page. recording.js describes the forms on its tape. */
#ifndef DODO_REPLAY_RECORDING_H
#define DODO_REPLAY_RECORDING_H

#include "bindings/lua/host.h"
#include "tools/replay/tape.h"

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

typedef struct recording {
  dodo_game *game; /* NULL once it has ended */
  lua_State *L;    /* the state that drives it, or NULL */
  struct recording *earlier;
  open_json object; /* the page's Game, which stays open for the report of a failure */

  /* The rest is recording.c's own. */
  page_size *page, counted; /* the page's size, and this game's share of it */
  bool is_cut;              /* the page became full before the game ended */
  bool failed;              /* memory has run out */
  tape records;
  open_json forms, files, code; /* the page's lists of those names */
  buffer text;                  /* that of the call or the event that is being recorded */
  buffer name;                  /* is_new_name's own */
  name_map names;               /* the texts that tell forms apart, and what is in `code` */
  name_map file_numbers;        /* the index of each of `files` */
  name_map texts;               /* for trace_is_news */

  int64_t frame;       /* the game's, as last recorded */
  int32_t frame_count; /* those on the tape, which after a restore is another number */
  dodo_entity_id ids[DODO_MAX_ENTITIES]; /* those that exist; a count of 0 means to ask again */
  size_t id_count;
  /* The page knows an entity by its id plus `first_number`, since a restore gives ids out again. */
  int32_t first_number, last_number;

  int32_t turn; /* the number of the thread whose turn was recorded last in this frame */
  char turn_name[12];
  LIST(uint32_t) globals; /* the offsets of those that an instruction has used, or Lua has made */
  size_t names_seen;      /* of the game's named globals */
  bool was_refused;       /* the latest opcode has failed, and has been recorded so */
  dodo_entity stale;      /* the kind and handle of its operand that leads nowhere, if any */
} recording;

/* Listens to a new game, and never changes what it does. `lua_file` is listed even if it calls no
 * opcode; it may be NULL. The caller frees the result, and its `object`. */
recording *recording_begin(dodo_game *game, lua_State *L, const char *lua_file, page_size *page,
                           dodo_error *error);
void recording_end(recording *self); /* before the game closes; it fills `object` */

#endif
