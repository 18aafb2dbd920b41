/* A script that has been read, from bytes or from text: the dodo_script of dodo_tools.h. */
#ifndef DODO_SCM_SCRIPT_FILE_H
#define DODO_SCM_SCRIPT_FILE_H

#include "runtime/scm/script.h"

/* What a script's author called things, and which line each instruction came from. The assembler,
 * the compiler and Sanny Builder's trailers fill this in, and dodo_tools.h reads it. It has no say
 * in how the script runs. All zero is empty. Offsets count from the start of the file. */
typedef struct {
  LIST(dodo_source) sources;
  LIST(dodo_line) lines;         /* one for each instruction, in order of offset */
  LIST(dodo_variable) variables; /* in order of declaration */
  name_map labels;               /* without the colon, to offsets; fill it with name_map_set */
  name_map globals;              /* without the $, to byte offsets; symbols_add_variable fills it */
  name_map local_names;          /* only owns the names that `variables` points to */
  bool bare_globals; /* the source writes a global with no $ before it, as GTA3script does */
} symbols;

/* Copies a text file's name and its lines. Files are numbered from 0. */
bool symbols_add_source(symbols *names, const dodo_file *file, dodo_error *error);
/* Copies the name. A global whose name is taken already is left out. */
bool symbols_add_variable(symbols *names, dodo_variable variable, dodo_error *error);

/* Whether both were made from the same text. */
bool symbols_equal(const symbols *a, const symbols *b);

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

/* Finds the game of a compiled script. The one in `set` stays if the script can be read that way,
 * or in no other. It stays DODO_AUTO if either will do. `named` is the game of the script's
 * trailer. Fails on a CLEO script that is for neither, and says where the reading stopped. */
bool detect_game(const script *file, opcode_set *set, dodo_edition named, dodo_error *error);

#define SANNY_BUILDER_TEXT \
  "this is Sanny Builder's language, which dodo does not compile; compile it in Sanny Builder " \
  "first, and give dodo the .scm or .cs file"

bool looks_like_sanny_builder(const dodo_file *file);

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
