/* The layout of a .scm or .cs file. A view: it owns nothing. */
#ifndef DODO_VM_SCRIPT_H
#define DODO_VM_SCRIPT_H

#include "runtime/vm/opcode.h"

enum { SEGMENT_HEADER = 8, MODEL_NAME_SIZE = 24 };

/* Offsets are from the start of the file. */
typedef struct {
  const uint8_t *bytes;
  uint32_t size;
  bool cleo;            /* bare code: all that follows is 0, but for main_end and code_end */
  uint32_t models_at;   /* the second segment; the globals lie from 8 to here */
  uint32_t missions_at; /* the third segment */
  uint32_t code_at, main_end;
  uint32_t code_end; /* where a Sanny Builder trailer starts, or the size */
  uint32_t model_count, mission_count, exclusive_count;
} script;

/* Checks the header. The name's extension tells .scm from .cs; failing that, the bytes do.
 * San Andreas scripts are refused. Messages start with the name. */
bool script_read(const dodo_file *file, script *out, dodo_error *error);

/* DODO_AUTO if the file would do for either game. */
dodo_edition script_detect(const script *file, const dodo_opcode_table *table);

void script_mission(const script *file, uint32_t number, uint32_t *start, uint32_t *end);

/* The name that the model operand -number stands for; false if there is none. */
bool script_model_name(const script *file, uint32_t number, char name[MODEL_NAME_SIZE + 1]);

#endif
