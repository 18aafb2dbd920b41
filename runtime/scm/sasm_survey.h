/* What the disassembler learns of a file before it writes: which bytes are code, where jumps
 * land, and which thread each stretch belongs to. */
#ifndef DODO_SCM_SASM_SURVEY_H
#define DODO_SCM_SASM_SURVEY_H

#include "runtime/scm/decode.h"
#include "runtime/scm/script.h"

/* A byte that neither starts an instruction nor is inside one is data. */
enum { BYTE_STARTS = 1, BYTE_INSIDE = 2, BYTE_TARGET = 4 };

/* The main code, a mission, or a whole CLEO script. */
typedef struct {
  uint32_t start, end;
  bool relative; /* negative labels count from its start */
} code_part;

typedef struct {
  uint32_t start;
  char name[sizeof "mission-2147483648"];
} stretch;

typedef struct {
  opcode_set set;
  script file;
  uint8_t *marks; /* for each byte, and one more */
  stretch *stretches;
  size_t stretch_count, stretch_capacity;
} survey;

/* Set `set` and `file`, and leave the rest zero. Call survey_free even after a failure. */
bool survey_file(survey *map, dodo_error *error);
void survey_free(survey *map);

code_part survey_part(const survey *map, int mission); /* -1 for the main code */
bool survey_decode(const survey *map, uint32_t at, uint32_t end, instruction *out);
/* The file offset that a label operand in `from` means; false if .sasm could not name it. */
bool survey_target(const survey *map, code_part from, int32_t label, uint32_t *offset);
const char *survey_name(const survey *map, uint32_t offset); /* of the stretch there */

#endif
