/* The layout of a .scm or .cs file. A view: it owns nothing. */
#ifndef DODO_SCM_SCRIPT_H
#define DODO_SCM_SCRIPT_H

#include "runtime/scm/opcode.h"

enum { SEGMENT_HEADER = 8, MODEL_NAME_SIZE = 24 };

#define NO_SAN_ANDREAS "dodo has no San Andreas bytecode; it takes GTA III's and Vice City's"
#define FROM_SAN_ANDREAS "this script is for San Andreas, and " NO_SAN_ANDREAS

/* Ends a Sanny Builder trailer, with its zero. The four bytes before it say where the code ends. */
#define TRAILER_MARK "__SBFTR"

/* Offsets are from the start of the file. */
typedef struct {
  const uint8_t *bytes;
  uint32_t size;
  bool cleo;            /* bare code: all that follows is 0, but for main_end and code_end */
  uint32_t models_at;   /* the second segment; the globals lie from 8 to here */
  uint32_t missions_at; /* the third segment */
  uint32_t code_at;
  uint32_t main_end; /* where the first mission starts, or else code_end */
  uint32_t code_end; /* where a Sanny Builder trailer starts, or the size */
  uint32_t model_count, mission_count, exclusive_count;
} script;

/* Checks the header. The name's extension tells .scm from .cs; failing that, the bytes do.
 * San Andreas scripts are refused. Messages start with the name. */
bool script_read(const dodo_file *file, script *out, dodo_error *error);

/* The game that the file is for. Where that is not certain it is the set's game; and if that is
 * DODO_AUTO, the likelier one, or DODO_AUTO still. Only a CLEO script can turn out DODO_SA. */
dodo_edition script_detect(const script *file, const opcode_set *set);

void script_mission(const script *file, uint32_t number, uint32_t *start, uint32_t *end);

/* The name that the model operand -number stands for; false if there is none. */
bool script_model_name(const script *file, uint32_t number, char name[MODEL_NAME_SIZE + 1]);

#endif
