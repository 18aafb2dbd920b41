/* A script that has been read, from bytes or from text: the dodo_script of dodo_tools.h. */
#ifndef DODO_SCM_SCRIPT_FILE_H
#define DODO_SCM_SCRIPT_FILE_H

#include "runtime/scm/script.h"
#include "runtime/scm/symbols.h"

/* A float literal that GTA III cannot store as it was written. */
typedef struct {
  uint32_t offset; /* of its instruction */
  float written, stored;
} rounded_float;

struct dodo_script {
  char *name;
  buffer bytes; /* a whole .scm file, or a .cs file */
  script layout;
  symbols names;               /* of a compiled file, only the globals that its trailer names */
  LIST(rounded_float) rounded; /* in .sasm */
  /* In .sasm a thread starts at the first instruction and may simply run to the end of the text.
   * That is a rule of the language: any other script runs as its bytes do. */
  bool is_sasm;
  opcode_set set; /* its game is DODO_AUTO if the script would do for either */

  /* Worked out when they are first asked for, and NULL until then. */
  uint8_t *marks;       /* see code_map.h */
  size_t most_operands; /* the marked instructions have no more than this in all */
  dodo_code instructions;

  /* Set by the game that loads it. */
  /* The path of the file in whose folder it finds other scripts: its own, or that of the script
   * that started it. NULL if that came from memory. */
  const char *home;
  bool is_shared;    /* all that it points to belongs to another script: see dodo_load_shared */
  int number;        /* in its game */
  uint32_t area_end; /* where the main area, or this CLEO script's, ends */
};

/* Gives a new script the bytes and names of .sasm text. Its game and `layout.cleo` are what holds
 * unless the text says otherwise. Messages start with "name:line:column: ". */
bool assemble(const dodo_file *file, dodo_script *out, dodo_error *error);

/* Reads the notes that Sanny Builder leaves after the code, and adds the names of globals. Left out
 * are those that .sasm could not spell, or that lie outside a main script's globals. Sets `game` if
 * the notes name one, or have the on-mission flag of one. */
bool trailer_read(dodo_script *file, dodo_edition *game, dodo_error *error);

/* Decodes whatever bytes lie at an offset. The error names the place. */
bool script_fetch(const dodo_script *file, uint32_t offset, instruction *out, dodo_error *error);
/* Reads a mission, or for -1 the main code, from its start up to the first instruction that is
 * wanted. This cannot fail, and is far quicker than dodo_script_code, so loading uses it. */
typedef enum { SCAN_FOUND, SCAN_ABSENT, SCAN_MET_DATA } scan_result;
scan_result script_scan(const dodo_script *file, int mission, bool (*is_wanted)(const opcode *op),
                        instruction *out);
/* One operand of an instruction in this part, as dodo_tools.h shows it. */
dodo_argument argument_of(const script *file, code_part part, const instruction *in, int index);
/* The name of the variable that it is, in the instruction at this offset; "" if it has none. */
dodo_name argument_name(const dodo_script *file, uint32_t offset, dodo_argument it);

#endif
