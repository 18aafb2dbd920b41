/* What the parts of the GTA3script compiler share. Each part calls only those above it:
 *
 *   report.c      tells of errors and warnings.
 *   tokenize.c    turns a line into tokens, leaving out comments and what #ifdef excludes.
 *   emit.c        holds the code, and at the end fills in the labels and writes the header.
 *   files.c       finds the script's other files.
 *   value.c       declares names, and says what a word in an argument stands for.
 *   expression.c  chooses the command for an operator by the types of its arguments.
 *   command.c     checks a command's arguments against the catalogue.
 *   parse.c       has the grammar of statements.
 *
 * Files, variables and labels may be used before they are declared, so compile.c parses the source
 * twice. The first reading only collects them: it reports nothing, and its code is thrown away.
 * After an error the compiler carries on as best it can, so most functions return nothing. */
#ifndef DODO_COMPILE_COMPILER_H
#define DODO_COMPILE_COMPILER_H

#include "runtime/compile/compile.h"
#include "runtime/scm/constant.h"
#include "runtime/scm/sasm_spell.h"

enum {
  MAX_TOKENS = 256, /* on one line */
  MAX_TOKEN_SIZE = 255,
  MAX_NESTING = 100, /* of blocks, and of #ifdef */
  MAX_SOURCE_FILES = 2000,
  MAX_SOURCE_MB = 64, /* of all the files together */
  MAX_ERRORS = 20,
  MAX_LOCALS = 16, /* the two timers come after them */
  MAX_CONDITIONS = 8
};

/* The opcodes that MISSION_END and SCRIPT_END stand for. */
enum { TERMINATE_THIS_SCRIPT = 0x4E, TERMINATE_THIS_CUSTOM_SCRIPT = 0xA93 };

typedef struct {
  int file, line, column;
} location;

/* A number is a word too, since only its place tells 4x4.sc from a mistyped number. */
typedef struct {
  enum { TOKEN_END, TOKEN_WORD, TOKEN_STRING, TOKEN_OPERATOR, TOKEN_LABEL } kind;
  const char *text; /* without quotes or a label's colon; it lasts until the next line is read */
  location at;
} token;

typedef struct {
  location at;
  bool is_taken, has_else;
} directive;

typedef struct {
  location at; /* of the line */
  int comment_depth, directive_depth;
  location comment_start;
  directive directives[MAX_NESTING];
  int skipped_from;             /* the depth of the #ifdef that leaves these lines out, or 0 */
  token tokens[MAX_TOKENS + 3]; /* three are TOKEN_END, so a rule may look ahead without counting */
  char texts[MAX_TOKENS * (MAX_TOKEN_SIZE + 1)];
} tokenizer;

/* What a word in an argument stands for. A NAMED value is a constant outside the global groups. */
typedef struct {
  enum { NO_VALUE, LITERAL, NAMED, GLOBAL, LOCAL } kind;
  bool is_float;
  cell number; /* for a variable or a label, its offset or its index */
} value;

/* A variable, a constant or a label. The labels that blocks jump to have no name. */
typedef struct {
  value value;
  location at;
  int scope;
  bool is_also_constant; /* the game has a constant of the same name */
} symbol;

/* Scope 0 stands for all that is outside braces, and its names are the globals and constants. */
typedef struct {
  name_map names; /* to indexes of `symbols` */
  int results;    /* how many values its first CLEO_RETURN gives, or -1 */
  int start, end; /* labels */
} scope;

/* The first four are in the order of the finished file. */
typedef enum { MAIN_FILE, EXTENSION_FILE, SUBSCRIPT_FILE, MISSION_FILE, REQUIRED_FILE } file_role;

/* Files have the same numbers here as in the script's symbols. */
typedef struct {
  file_role role;
  int owner; /* the file that it is a part of: itself, unless it is a REQUIRED_FILE */
  int mission, start, first_scope; /* `start` is a label */
  uint32_t globals_at, globals_size;
} source_file;

#define KEEP(c, list, ...) has_memory(c, APPEND(list, __VA_ARGS__))

/* A place in the code where an instruction starts, a label stands, or a label is an operand. */
typedef struct {
  enum { INSTRUCTION, LABEL_HERE, LABEL_OPERAND } kind;
  uint32_t offset;
  int label;
  location at;
} mark;

typedef struct {
  buffer bytes;
  LIST(mark) marks;
} fragment;

typedef struct {
  const compile_request *request;
  opcode_set set, other_game;
  phrase other_game_hint; /* its title, and how to ask for it */
  const constant_table *constants;
  name_map default_models, known_level_models; /* from the data folder, if it lists them */
  script_target target;
  dodo_script *out;

  /* Errors. */
  dodo_error *error, cause; /* `cause` is for calls out of the compiler: see succeeded */
  int error_count;
  location last_error;
  name_map unknown; /* the names that have had their error */
  bool has_unshown_errors;
  bool is_scanning;    /* this is the first reading */
  bool lacks_names;    /* an error has hidden declarations, so unknown names are to be expected */
  bool has_stopped;    /* nothing more is read or reported */
  bool has_broken_off; /* for a cause that is in `error`, and is no mistake in a line */

  /* What the first reading finds. */
  buffer paths;    /* of the .sc files in the script's folder, each ended by a zero */
  name_map folder; /* the name of each, to its place in `paths` */
  name_map file_numbers;
  source_file files[MAX_SOURCE_FILES];
  int file_count, mission_count;
  size_t source_size;
  LIST(symbol) symbols; /* until link_script, the script's map of labels has indexes of these */
  LIST(scope) scopes;
  name_map progress; /* each argument of PLAYER_MADE_PROGRESS, and how often it is given */
  int32_t passes, collectables;
  bool has_listed_folder, has_variables;
  script_target framing; /* what the main file's first statement suggests */

  /* Where the reading is. */
  tokenizer in;
  const token *token;
  int word;          /* what the statement there is: see parse.c */
  name_map meanings; /* the same for each keyword, and each command seen so far */
  int scope, next_scope;
  struct block *block; /* the innermost that is open */
  size_t first_label;  /* the symbols from here on are the labels before this statement */
  bool keeps_line;     /* the statement has ended before the end of this line */
  bool ended_in_break;
  int frame;          /* which of MISSION_START and MISSION_END, or their like, came last */
  name_map used_once; /* the names of scripts, and the commands that set a total */

  fragment body;  /* all the code */
  fragment *code; /* where it goes now: there, or aside for the end of a SWITCH */
  script_header header;
} compiler;

/* ---- report.c ---- */

/* Reports a warning under its rule, or an error if there is none. A line gets one error at most,
 * since a second is mostly a result of the first. */
PRINTF(4) void complain(compiler *c, location at, const char *rule, const char *format, ...);
#define REFUSE(c, at, ...) complain(c, at, NULL, __VA_ARGS__)
/* Unless `ok`, ends the compilation with the error in `cause`. All three return `ok`. */
bool succeeded(compiler *c, bool ok);
bool has_memory(compiler *c, bool ok);
bool remember(compiler *c, name_map *map, const char *name, size_t number);
/* False if an unknown name needs no error: it has had one, or another error explains it. */
bool is_news(compiler *c, const char *name);

phrase advice_for(const compiler *c, const suggestion *nearest); /* "; did you mean ...?", or "" */
phrase line_of(const compiler *c, location at); /* "line 4", or "line 4 of main.sc" */

/* ---- tokenize.c ---- */

void next_line(compiler *c); /* the next that has a token; at the end of the file there is none */
int count_tokens(const token *first);
void expect_end(compiler *c, const token *it);

/* ---- emit.c ---- */

int new_label(compiler *c);
void place_label(compiler *c, int label);
void emit_opcode(compiler *c, unsigned id, location at);
void emit_integer(compiler *c, int32_t number);
void emit_value(compiler *c, value it, location at);
void emit_label(compiler *c, int label, location at);
void emit_jump(compiler *c, unsigned id, int label, location at);
void emit_fragment(compiler *c, fragment *it); /* and frees it */
void fragment_free(fragment *it);
void link_script(compiler *c);

/* ---- files.c ---- */

void add_file(compiler *c, const dodo_file *file, file_role role);
/* The file that a line names, which is read if it is new; or NULL, after an error. */
source_file *find_file(compiler *c, const token *name, file_role role);

/* ---- value.c ---- */

/* Adds a name to the map, or reports where it stands already. Returns the symbol's index. */
int declare(compiler *c, name_map *map, const token *name, value it, const char *what);
const symbol *find_symbol(const compiler *c, const char *name); /* a variable or a constant */
int label_named(compiler *c, const token *name);
bool is_number(const token *it);
value literal_value(compiler *c, const token *it);
/* Reports a word that stands for nothing, and then gives NO_VALUE. `op` is NULL where no operand
 * says which constants fit. */
value value_of(compiler *c, const token *it, const opcode *op, int index);
const char *value_description(value it);

static inline bool is_a_variable(value it) {
  return it.kind >= GLOBAL;
}

/* ---- expression.c ---- */

/* Selectors choose a command by the types of its arguments. Those from EQUAL on compare. */
enum { SET, CSET, ABS, ADD, SUB, MULT, DIV, ADD_TIMED, SUB_TIMED, EQUAL, GREATER, AT_LEAST };

const char *selector_name(int selector);      /* NULL after the last */
value wanted_by(const opcode *op, int index); /* what an operand of one of their commands takes */
/* Both emit the selector's command that fits, and ABS ignores the second argument. If none fits,
 * the first gives false and the second reports why. `not_bit` is 0 or NOT_BIT. */
bool emit_operation(compiler *c, int selector, unsigned not_bit, value a, value b, location at);
void emit_selected(compiler *c, int selector, unsigned not_bit, const token *a, const token *b);
void comparison(compiler *c, unsigned not_bit);
void expression(compiler *c);

/* ---- command.c and parse.c ---- */

void command(compiler *c, unsigned id, unsigned not_bit);
bool is_in_game(compiler *c, const token *name, const opcode *op); /* reports it if not */
void parse_file(compiler *c, int file);

#endif
