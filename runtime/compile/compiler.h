/* What the stages of the GTA3script compiler share. The source is read twice:
 *
 *   tokenize.c  turns a line into tokens, leaving out comments and what #ifdef excludes.
 *   declare.c   is the first reading. It finds the files, and all that may be used before it is
 *               declared. It reports nothing, so that errors come in the order of their lines.
 *   parse.c     is the second reading. It has the grammar, and emits code as it goes.
 *   command.c   emits one command, and value.c says what a word in it stands for.
 *   emit.c      holds the code, and at the end fills in the labels and writes the header.
 *
 * After an error each stage carries on as best it can, so most functions return nothing. */
#ifndef DODO_COMPILE_COMPILER_H
#define DODO_COMPILE_COMPILER_H

#include "runtime/compile/compile.h"
#include "runtime/scm/constant.h"
#include "runtime/scm/script.h"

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

typedef struct {
  int file, line, column;
} location;

/* A number is a word too, since only its place tells 4x4.sc from a mistyped number. */
typedef enum { TOKEN_END, TOKEN_WORD, TOKEN_STRING, TOKEN_OPERATOR } token_kind;

typedef struct {
  token_kind kind;
  const char *text; /* as it was typed, without any quotes; it lasts until the next line is read */
  location at;
} token;

typedef struct {
  location at;
  bool is_taken, has_else;
} directive;

typedef struct {
  int file, line;
  int comment_depth, directive_depth;
  location comment_start;
  directive directives[MAX_NESTING];
  int skipped_from; /* the depth of the #ifdef that leaves these lines out, or 0 */
  token tokens[MAX_TOKENS + 1];
  char texts[MAX_TOKENS * (MAX_TOKEN_SIZE + 1)];
} tokenizer;

/* What the first word of a line can be. Selectors choose a command by the types of its arguments.
 * For a command the meaning is FIRST_COMMAND plus its number. */
/* clang-format off */
#define KEYWORDS(X) \
  X(IF) X(IFNOT) X(ELSE) X(ENDIF) X(WHILE) X(WHILENOT) X(ENDWHILE) X(REPEAT) X(ENDREPEAT) \
  X(SWITCH) X(CASE) X(DEFAULT) X(ENDSWITCH) X(BREAK) X(CONTINUE) X(AND) X(OR) X(NOT) \
  X(VAR_INT) X(VAR_FLOAT) X(LVAR_INT) X(LVAR_FLOAT) X(CONST_INT) X(CONST_FLOAT) \
  X(GOSUB_FILE) X(LAUNCH_MISSION) X(LOAD_AND_LAUNCH_MISSION) X(REQUIRE) \
  X(MISSION_START) X(MISSION_END) X(SCRIPT_START) X(SCRIPT_END) \
  X(VAR_TEXT_LABEL) X(LVAR_TEXT_LABEL) X(VAR_TEXT_LABEL16) X(LVAR_TEXT_LABEL16) X(DUMP) X(ENDDUMP) \
  X(SET) X(CSET) X(ABS) X(ADD_THING_TO_THING) X(SUB_THING_FROM_THING) X(MULT_THING_BY_THING) \
  X(DIV_THING_BY_THING) X(ADD_THING_TO_THING_TIMED) X(SUB_THING_FROM_THING_TIMED) \
  X(IS_THING_EQUAL_TO_THING) X(IS_THING_GREATER_THAN_THING) X(IS_THING_GREATER_OR_EQUAL_TO_THING)
#define AS_MEANING(name) KW_##name,
enum {
  UNKNOWN_WORD, MISTAKE, EXPRESSION, END_OF_FILE, OPEN_BRACE, CLOSE_BRACE,
  KEYWORDS(AS_MEANING)
  FIRST_COMMAND,
  FIRST_KEYWORD = KW_IF, FIRST_SELECTOR = KW_SET
};
/* clang-format on */

/* The commands that the language itself emits, or has a rule for. */
enum {
  GOTO = 0x0002,
  GOTO_IF_FALSE = 0x004D,
  TERMINATE_THIS_SCRIPT = 0x004E,
  START_NEW_SCRIPT = 0x004F,
  ANDOR = 0x00D6,
  LAUNCH_MISSION = 0x00D7,
  GOSUB_FILE = 0x02CD,
  CREATE_COLLECTABLE1 = 0x02EC,
  SET_COLLECTABLE1_TOTAL = 0x02ED,
  PLAYER_MADE_PROGRESS = 0x030C,
  SET_PROGRESS_TOTAL = 0x030D,
  REGISTER_MISSION_PASSED = 0x0318,
  SCRIPT_NAME = 0x03A4,
  LOAD_AND_LAUNCH_MISSION = 0x0417,
  SET_TOTAL_NUMBER_OF_MISSIONS = 0x042C,
  REGISTER_ODDJOB_MISSION_PASSED = 0x0595,
  TERMINATE_THIS_CUSTOM_SCRIPT = 0x0A93,
  CLEO_CALL = 0x0AB1,
  CLEO_RETURN = 0x0AB2,
  SET_CLEO_SHARED_VAR = 0x0AB3,
  GET_CLEO_SHARED_VAR = 0x0AB4,
  TEST_CHEAT = 0x0ADC,
  GET_TEXT_LABEL_STRING = 0x0ADE,
  REMOVE_TEXT_LABEL = 0x0AE0
};

/* What a word in an argument stands for. A NAMED value is a constant outside the global groups. */
typedef enum { NO_VALUE, LITERAL, NAMED, GLOBAL, LOCAL } value_kind;

typedef struct {
  value_kind kind;
  bool is_float;
  cell number; /* for a variable, its offset or its index */
} value;

/* A variable, a CONST_INT or a CONST_FLOAT. */
typedef struct {
  value value;
  location at;
  bool is_also_constant; /* the game has a constant of the same name */
} declaration;

typedef struct {
  name_map locals; /* to indexes of `declarations` */
  int outer;       /* the scope that it is wrongly nested in, or -1 */
  int results;     /* how many values its first CLEO_RETURN gives, or -1 */
  int start, end;  /* labels */
} scope;

typedef struct {
  location at;
  int scope;       /* or -1 */
  uint32_t offset; /* known only at the end */
} label;

/* A place in the code where a label stands, or where its offset has to be filled in. */
typedef struct {
  uint32_t offset;
  int label;
  location used_at; /* its line is 0 where the label stands */
} label_mark;

/* In the order of the finished file, and of the keywords from GOSUB_FILE to REQUIRE. */
typedef enum { MAIN_FILE, EXTENSION_FILE, SUBSCRIPT_FILE, MISSION_FILE, REQUIRED_FILE } file_role;

/* Files have the same numbers here as in the script's symbols. */
typedef struct {
  file_role role;
  int owner;   /* the file that it is a part of: itself, unless it is a REQUIRED_FILE */
  int mission; /* or -1 */
  int start;   /* a label */
  int first_scope;
  size_t first_declaration, declaration_end;
} source_file;

/* An array that grows. Its items move, so the stages refer to them by index. */
#define LIST(type) \
  struct { \
    type *items; \
    size_t count, capacity; \
  }
#define APPEND(c, list, ...) \
  (has_memory(c, ARRAY_GROW((list).items, (list).capacity, (list).count)) && \
   ((list).items[(list).count++] = __VA_ARGS__, true))

typedef struct {
  const compile_request *request;
  opcode_set set;
  const constant_table *constants;
  assembly *out;
  script_target target;

  /* Errors. */
  dodo_error *error;
  int error_count;
  bool has_unshown_errors;
  location last_error;
  name_map unknown;    /* the names that have had their error */
  bool is_scanning;    /* this is the first reading */
  bool lacks_names;    /* an error has hidden declarations, so unknown names are to be expected */
  bool has_stopped;    /* nothing more is read or reported */
  bool has_broken_off; /* for a cause that is in `error`, and is no mistake in a line */

  /* What the first reading finds. */
  name_map meanings; /* of the keywords, and of the commands seen so far */
  name_map folder;   /* the name of each .sc file in the folder, to an index of `paths` */
  LIST(char *) paths;
  bool has_listed_folder;
  name_map file_numbers;
  LIST(source_file) files;
  LIST(int) order; /* of the files in the finished one */
  size_t source_size;
  name_map names; /* globals and constants, to indexes of `declarations` */
  LIST(declaration) declarations;
  LIST(scope) scopes;
  name_map label_numbers;
  LIST(label) labels;
  name_map progress; /* each argument of PLAYER_MADE_PROGRESS, and how often it is given */
  int32_t passes, collectables;
  uint32_t globals_size;
  int mission_count;
  int first_statement; /* its meaning, in the main file */

  /* From the data folder, if it lists them. */
  name_map default_models, known_level_models;

  /* Where the reading is. */
  tokenizer in;
  const token *token;
  int scope, next_scope;
  struct block *block; /* the innermost that is open */
  bool ended_in_break;
  int frame;          /* which of MISSION_START and MISSION_END, or their like, came last */
  name_map used_once; /* the names of scripts, and the commands that set a total */

  buffer code; /* without the header */
  LIST(label_mark) marks;
  name_map level_models;
} compiler;

/* ---- report.c ---- */

/* A line gets one error at most, since a second is mostly a result of the first. */
PRINTF(3) void refuse(compiler *c, location at, const char *format, ...);
PRINTF(4) void warn(compiler *c, location at, const char *rule, const char *format, ...);
/* Ends the compilation with an error that is not about a line, unless `ok`. Both return `ok`. */
bool succeeded(compiler *c, bool ok, const dodo_error *error);
bool has_memory(compiler *c, bool ok);
bool remember(compiler *c, name_map *map, const char *name, size_t number);
/* False if an unknown name needs no error: it has had one, or another error explains it. */
bool is_news(compiler *c, const char *name);

typedef struct {
  char text[160];
} phrase;

phrase advice_for(const compiler *c, const suggestion *nearest); /* "; did you mean ...?", or "" */
phrase line_of(const compiler *c, location at); /* "line 4", or "line 4 of main.sc" */
phrase other_game_hint(const compiler *c);
opcode_set other_game(const compiler *c);

/* ---- tokenize.c ---- */

void open_file(compiler *c, int file);
/* Moves to the next line that has a token. At the end of the file it gives false, and no tokens. */
bool next_line(compiler *c);
int count_tokens(const token *first);
bool is_label(const token *it);
/* If the line goes on with "name:", this passes it and gives the name. */
bool take_label(compiler *c, char name[MAX_TOKEN_SIZE + 1]);
void learn_keywords(compiler *c);
const char *keyword_name(int keyword);
int meaning_of(compiler *c, const token *first); /* of the statement that starts there */

/* ---- files.c ---- */

void add_file(compiler *c, const dodo_file *file, file_role role);
/* The number of the file that a line names, which is read if it is new. -1 if there is none. */
int find_file(compiler *c, const char *name, file_role role);
void refuse_missing_file(compiler *c, const token *name);
void order_files(compiler *c);
void read_model_lists(compiler *c);

/* ---- declare.c ---- */

void declare_all(compiler *c);
file_role role_named_by(int keyword);
bool may_name_file(const compiler *c, int keyword);

/* ---- value.c ---- */

bool is_number(const token *it);
bool is_identifier(const char *text);
value literal_value(compiler *c, const token *it);
const declaration *find_declaration(const compiler *c, const char *name);
/* Each reports a word that stands for nothing, and then gives NO_VALUE. */
value operand_value(compiler *c, const token *it, const opcode *op, int index);
value free_value(compiler *c, const token *it); /* where no operand says which constants fit */
const char *value_description(value it);
void offer_names(suggestion *nearest, const name_map *names);

/* ---- command.c ---- */

/* `name` is followed by the arguments. `not_bit` is 0 or NOT_BIT. */
void emit_command(compiler *c, const token *name, int meaning, unsigned not_bit);
/* Both emit the selector's command that fits, and ABS ignores the second argument. If none fits,
 * the first gives false and the second reports why. */
bool emit_operation(compiler *c, int selector, unsigned not_bit, value a, value b, location at);
void emit_selected(compiler *c, int selector, unsigned not_bit, const token *first,
                   const token *second);
int label_named(compiler *c, const token *name); /* -1, after an error, if there is none */
bool is_in_game(compiler *c, const token *name, const opcode *op); /* reports it if not */

/* ---- parse.c ---- */

void parse_file(compiler *c, int file);

/* ---- emit.c ---- */

int new_label(compiler *c);
void place_label(compiler *c, int number);
void emit_opcode(compiler *c, unsigned id, location at);
void emit_integer(compiler *c, int32_t number);
void emit_value(compiler *c, value it, location at);
void emit_label(compiler *c, int number, location at);
void emit_jump(compiler *c, unsigned id, int target, location at);
void add_upper_case(buffer *out, const char *text, size_t size); /* padded with zeros */

/* How much has been emitted. */
typedef struct {
  size_t bytes, marks, lines;
} code_position;

code_position position_now(const compiler *c);
void move_to_end(compiler *c, code_position start, code_position end);
void link_script(compiler *c);

#endif
