/* One game on its way to the page. recording.js describes the forms on its tape. */
#ifndef DODO_REPLAY_RECORDING_H
#define DODO_REPLAY_RECORDING_H

#include "bindings/lua/host.h"
#include "runtime/base/names.h"
#include "runtime/dodo_tools.h"
#include "tools/replay/tape.h"

/* In place of a thread's number: no turn has begun in this frame; or only the world has had one. */
enum { NO_TURN = -2, WORLD_TURN = -1 };

typedef enum {
  SKY_FORM,
  AIRCRAFT_FORM,
  ROCKET_FORM,
  ENTITY_FORM,
  GLOBAL_FORM,
  LOCAL_FORM,
  TURN_FORM,
  INSTRUCTION_FORM,
  CALL_FORM,
  EVENT_FORM,
  FORM_KINDS
} form_kind;

enum { EVENT_VALUES = 6 };

/* A list for the page, which stays open until the page is made. */
typedef struct {
  buffer text;
  json_writer json;
} open_list;

typedef struct {
  dodo_game *game; /* NULL once it has ended */
  lua_State *L;    /* the state that drives it, or NULL */
  tape records;
  open_list forms, files, code; /* the page's lists of those names */
  bool failed;                  /* memory has run out */
  buffer text;                  /* scratch */
  name_map names;               /* numbers the texts that tell forms apart */
  name_map file_numbers;        /* the index of each of `files` */
  name_map listed;              /* the instructions that are in `code` */
  name_map texts;               /* for trace_note_text */

  int64_t frame;       /* the game's, as last recorded */
  int32_t frame_count; /* those on the tape, which after a restore is another number */
  dodo_entity_id ids[DODO_MAX_ENTITIES]; /* those that exist; a count of 0 means to ask again */
  size_t id_count;
  /* The page knows an entity by its id plus `first_number`, since a restore gives ids out again. */
  int32_t first_number, last_number;

  int32_t turn; /* the number of the thread whose turn was recorded last in this frame */
  char turn_name[12];
  uint32_t *globals; /* the offsets of those that an instruction has used, or Lua has made */
  size_t global_count, global_capacity;
  bool has_failed;   /* the latest opcode was refused, and has been recorded so */
  dodo_entity stale; /* the kind and handle of its operand that leads nowhere, if any */
  size_t names_seen; /* of the game's named globals */
} recording;

/* ---- recording.c ---- */

/* Adds a record. `key` tells its form from the others of that kind. If the form is new, returns
 * the writer of its object, for the caller to add to and end; else NULL. */
json_writer *record(recording *self, form_kind kind, uint64_t key, const int32_t *values,
                    int count);
/* The same, unless the form's latest record starts with the same `compared` values. */
json_writer *record_change(recording *self, form_kind kind, uint64_t key, const int32_t *values,
                           int count, int compared);

/* Gives the text in `self->text`, which it empties, a number in a map: 0 for the first, and so on.
 * Returns whether the text is new there. */
bool number_text_in(recording *self, name_map *map, uint32_t *number);

/* Starts a thread's turn, unless it is under way. Lua outside any thread has the id 0. */
void record_turn(recording *self, const dodo_thread *thread);

/* A call or an event. The numbers in its text become further values of the record, so that lines
 * which differ only in those share a form. */
typedef struct {
  form_kind kind;
  const char *name; /* of the event */
  bool is_from_lua; /* if so, the line that is running is recorded with it */
  int32_t values[EVENT_VALUES];
} text_record;

/* Takes its text from `self->text`, which it empties. */
void record_text(recording *self, text_record line);

/* These add a file to the page unless it is there, and return its index. A script's file is one of
 * its sources, or if `source` is NULL the script itself. */
uint32_t list_lua_file(recording *self, const char *path);
uint32_t list_script_file(recording *self, const dodo_script *script, const dodo_source *source);

/* ---- record_world.c ---- */

void record_frame(recording *self);    /* starts one, with the world as it stands */
void record_entities(recording *self); /* all that have changed */
void record_operands(recording *self, const dodo_opcode_call *call); /* or only those it names */
bool update_entity(recording *self, dodo_entity_id id); /* or one; false if it has gone */
void record_event(recording *self, const dodo_event *happened);
void write_routes(recording *self, json_writer *json);

/* ---- record_script.c ---- */

/* Called after an opcode has run or failed. */
void record_opcode(recording *self, const dodo_event *happened);
void record_fault(recording *self); /* an instruction that has stopped the game without being run */
void record_globals(recording *self); /* those that have changed with no instruction naming them */

#endif
