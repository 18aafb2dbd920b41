/* The layout of a .scm or .cs file: how to read it, and how to write a header. */
#ifndef DODO_SCM_SCRIPT_H
#define DODO_SCM_SCRIPT_H

#include "runtime/scm/decode.h"

enum { SEGMENT_HEADER = 8, HEADER_MARK_AT = 7, MODEL_NAME_SIZE = 24 };
enum { GLOBALS_LIMIT = 0x10000 }; /* an operand has 16 bits for a global's offset */

#define NO_SAN_ANDREAS "dodo has no San Andreas bytecode; it takes GTA III's and Vice City's"
#define FROM_SAN_ANDREAS "this script is for San Andreas, and " NO_SAN_ANDREAS

/* Ends a Sanny Builder trailer, with its zero. The four bytes before it say where the code ends. */
#define TRAILER_MARK "__SBFTR"
enum { TRAILER_END_SIZE = 4 + sizeof TRAILER_MARK };

/* A view, which owns nothing. Offsets are from the start of the file. */
typedef struct {
  const uint8_t *bytes;
  uint32_t size;
  bool cleo;            /* it has no header, so of the numbers below only the two ends are set */
  uint32_t models_at;   /* the second segment; the globals lie from 8 to here */
  uint32_t missions_at; /* the third segment */
  uint32_t code_at;
  uint32_t main_end; /* where the first mission starts, or else code_end */
  uint32_t code_end; /* where a Sanny Builder trailer starts, or the size */
  uint32_t model_count, mission_count, exclusive_count;
  const char *name; /* of the file */
} script;

bool is_cleo_file(const dodo_file *file); /* its extension tells; failing that, its bytes do */
/* Checks the header. San Andreas scripts are refused. Messages start with the name. */
bool script_read(const dodo_file *bytes, bool cleo, script *file, dodo_error *error);

/* The main code, a mission, or a whole CLEO script. */
typedef struct {
  uint32_t start, end;
  bool relative; /* negative labels count from its start */
  int mission;   /* or -1 */
} code_part;

/* Fails if there is no such mission. `layout` is NULL if no main script is loaded. */
bool check_mission(const script *layout, int32_t mission, dodo_error *error);
code_part script_part(const script *file, int mission); /* -1 for the main code */
code_part script_part_at(const script *file, uint32_t offset);

/* The offset in the file that a label in this part stands for; -1 if it leads into another file, or
 * is negative where it cannot be. The second also gives -1 if the offset is not in the code that
 * the label counts from, or at its very end. */
int64_t script_label(const script *file, code_part from, int32_t label);
int64_t script_label_in_code(const script *file, code_part from, int32_t label);

const char *script_model(const script *file, uint32_t number); /* its entry in the header */
/* The name that the model operand -number stands for; false if there is none. */
bool script_model_name(const script *file, uint32_t number, char name[MODEL_NAME_SIZE + 1]);

/* What the assembler and the compiler gather for a .scm file's header. The disassembler does so
 * too, to find where a file differs from what the assembler would write. All zero is empty. */
typedef struct {
  uint32_t globals_size;
  buffer models;           /* MODEL_NAME_SIZE bytes each, from entry 0, which the game never uses */
  name_map model_numbers;  /* the first later entry with each name, which is what #NAME means */
  LIST(uint32_t) missions; /* where each starts */
  bool is_placed; /* those offsets count from the start of the file, not from the header's end */
} script_header;

bool header_add_model(script_header *it, const char *name, size_t size, dodo_error *error);
/* Fills an empty buffer. `code_end` counts as the offsets of the missions do. */
void header_write(buffer *out, const script_header *it, dodo_edition edition, uint32_t code_end);
void header_free(script_header *it);

#endif
