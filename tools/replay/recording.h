/* One game on its way to the page. recording.js describes the forms on its tape. */
#ifndef DODO_REPLAY_RECORDING_H
#define DODO_REPLAY_RECORDING_H

#include "bindings/lua/host.h"
#include "runtime/dodo_tools.h"
#include "tools/replay/tape.h"

/* In place of a thread's number: no turn has begun in this frame; or only the world has had one. */
enum { NO_TURN = -2, WORLD_TURN = -1 };

enum { ENTITY_VALUES = 7, LABEL_SIZE = 32 };

/* An entity, as it was last recorded. */
typedef struct {
  dodo_entity_id id;
  char label[LABEL_SIZE];
  int32_t values[ENTITY_VALUES];
} known_entity;

typedef struct {
  dodo_game *game; /* NULL once it has ended */
  lua_State *L;    /* the state that drives it, or NULL */
  tape records;
  buffer form_text,
      code_text; /* the text of the next two; `form_text.failed` marks any want of memory */
  json_writer forms, code; /* open arrays: each form on the tape, and each line of code */
  buffer key, text;        /* scratch */
  name_map listed;         /* the instructions and Lua files that are in `code` */
  name_map texts;          /* for trace_note_text */

  int64_t frame;          /* the game's, as last recorded */
  int32_t frame_count;    /* those on the tape, which after a restore is another number */
  dodo_game *twin;        /* flies the fleets that the game itself has not asked for */
  bool conditions[3];     /* the flight conditions, as last recorded */
  known_entity *entities; /* those that exist, oldest first */
  size_t entity_count, entity_capacity;

  int32_t turn; /* the number of the thread whose turn was recorded last in this frame */
  char turn_name[12];
  int32_t inputs[DODO_MAX_OPERANDS]; /* what the running instruction's variables held before it */
  uint32_t *globals; /* the offsets of those that an instruction has used, or Lua has made */
  size_t global_count, global_capacity;
  const dodo_script **scripts; /* in the order in which they first ran */
  size_t script_count, script_capacity;
  bool has_failed;   /* the latest opcode was refused, and has been recorded so */
  size_t names_seen; /* of the game's named globals */
} recording;

/* ---- recording.c ---- */

/* Adds a record whose key is in `self->key`, which it empties. If its form is new, returns the
 * writer of the form's object, for the caller to add to and end; else NULL. */
json_writer *record(recording *self, const char *what, const int32_t *values, int count);
/* Whether a record with that key has been made, and its first `count` values were these. If so,
 * the key is emptied. */
bool record_repeats(recording *self, const char *what, const int32_t *values, int count);

/* Starts a thread's turn, unless it is under way. `number` is 0 for Lua outside any thread. */
void record_turn(recording *self, int32_t number, const char *name);

/* A call or an event. The numbers in its text become further values of the record, so that lines
 * which differ only in those share a form. */
typedef struct {
  const char *what, *name;
  const char *label; /* of the aircraft or entity that it is about, or NULL */
  int32_t value;
  bool is_from_lua; /* if so, the line that is running is recorded with it */
} text_record;

/* Takes its text from `self->text`, which it empties. */
void record_text(recording *self, text_record line);

/* Opens the object of a line of code, unless `file` has had that place before; else NULL. */
json_writer *add_code(recording *self, const char *file, uint32_t place);

/* ---- record_world.c ---- */

void record_frame(recording *self);    /* starts one, with the world as it stands */
void record_entities(recording *self); /* those that have changed */
void record_event(recording *self, const dodo_event *happened);
void write_routes(recording *self, json_writer *json);

/* ---- record_script.c ---- */

/* Called before an opcode runs, and again after it has run or failed. */
void record_opcode(recording *self, const dodo_event *happened);
void record_fault(recording *self); /* an instruction that has stopped the game without being run */
void record_globals(recording *self); /* those that have changed with no instruction naming them */

#endif
