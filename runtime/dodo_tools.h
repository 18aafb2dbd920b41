/* dodo's tools: read, check and mend the games' files, without a game.
 *
 * The rules of dodo.h hold here too. Nothing prints, exits or aborts, and a function that can fail
 * returns false or NULL and fills the dodo_error that it is given. */
#ifndef DODO_TOOLS_H
#define DODO_TOOLS_H

#include "dodo.h"

#ifdef __cplusplus
extern "C" {
#endif

/* ---- Data files ---- */

/* The functions below take these arguments in the same way:
 *
 *   path      A file. If `options->files` has an entry of exactly this name, that is read in place
 *             of the disk.
 *   options   The game, `data`, `files`, `strict` and the ground, as for dodo_new; or NULL. With
 *             DODO_AUTO the game is that of the nearest weapon.dat.
 *   reporter  Is told each finding; or NULL. */

typedef struct {
  void (*hear)(void *user, const dodo_diagnostic *finding); /* it lasts for this call only */
  void *user;
} dodo_reporter;

/* Stands for the built-in data in the option `data`. */
#define DODO_SAMPLE "@sample"

/* The built-in data, which is invented. Names are like "gta3/paths/flight3.dat", and the entry
 * after the last has none. */
DODO_API const dodo_file *dodo_sample_files(void);

/* The names of the files that a game reads besides .ide files, from index 0; NULL past the last.
 * The first four are the paths, flight.dat to flight4.dat. */
DODO_API const char *dodo_data_name(int index);

/* The files that a game has so far read from the built-in data, on which its results rest. Bit i
 * stands for dodo_data_name(i). */
DODO_API unsigned dodo_samples_read(const dodo_game *game);
enum { DODO_SAMPLE_WEAPONS = 1 << 4 };
DODO_API bool dodo_weapons_are_sample(const dodo_weapons *weapons);

/* Reads a weapon.dat, with the .ide files and gtasa_weapon_config.dat around it. `path` may also be
 * a folder, which lies over those of `data` as a mod does, or NULL for `data` alone. */
DODO_API dodo_weapons *dodo_read_weapons(const char *path, const dodo_options *options,
                                         const dodo_reporter *reporter, dodo_error *error);
DODO_API void dodo_free_weapons(dodo_weapons *weapons);

/* Whether the file has a row for this weapon that was left out, as it cannot be read. */
DODO_API bool dodo_row_is_left_out(const dodo_weapons *weapons, const char *name, int skill);

/* A flight*.dat file. */
typedef struct {
  dodo_file file; /* its name and its text */
  dodo_edition game;
  const dodo_point *nodes;
  size_t count;
  const size_t *waypoints; /* for a smoothed path, the index of each waypoint's node */
  size_t waypoint_count;
} dodo_path;

DODO_API dodo_path *dodo_read_path(const char *path, const dodo_options *options,
                                   const dodo_reporter *reporter, dodo_error *error);
/* Makes a smooth path through the waypoints in a file, one X Y Z a line, that the game can hold.
 * `as` is the name that it will have. For flight.dat and flight2.dat it is closed into a loop. */
DODO_API dodo_path *dodo_smooth_path(const char *path, const char *as, const dodo_options *options,
                                     dodo_error *error);
DODO_API void dodo_free_path(dodo_path *path);

/* Lays the path out as its game would if the file had the name `as`, or its own name if that is
 * NULL. Fails if the game would hang on it. The route lasts until the path is freed or laid out
 * again. */
DODO_API const dodo_route *dodo_path_route(dodo_path *path, const char *as,
                                           const dodo_options *options,
                                           const dodo_reporter *reporter, dodo_error *error);

/* Reports what the real game would misread or crash on, in files and in whole folders.
 * docs/reference/data.md lists the rules. A malformed file is a finding, not a failure, and so is
 * one that cannot be read: its rule is "unreadable". `checked`, if not NULL, gets the number of the
 * others. `opcodes` may be NULL for dodo's own. */
DODO_API bool dodo_check(const dodo_opcode_table *opcodes, const char *const *paths, size_t count,
                         const dodo_options *options, const dodo_reporter *reporter,
                         size_t *checked, dodo_error *error);

/* Returns a copy of a data file that is mended wherever its meaning is certain, and that mending
 * again would not change. `before` is told the findings of the file, and `after` those of the
 * copy. `changed`, if not NULL, learns whether they differ in any byte. Fails for a file that holds
 * no data. Free the copy with dodo_free_file. */
DODO_API dodo_file *dodo_fix(const char *path, const dodo_options *options,
                             const dodo_reporter *before, const dodo_reporter *after, bool *changed,
                             dodo_error *error);

/* Merges weapon.dat files, or folders that hold one: `paths` is the base and then the mods. The
 * result is the base's text with every field and row that a mod changes, adds or removes. Where two
 * mods disagree, the reporter is told of each conflict, and the call fails with the rule
 * "merge-conflict". Otherwise it is told how many changes each mod made, under the rule "merged".
 * Free the result with dodo_free_file. */
DODO_API dodo_file *dodo_merge(const char *const *paths, size_t count, const dodo_options *options,
                               const dodo_reporter *reporter, dodo_error *error);

DODO_API void dodo_free_file(dodo_file *file);

/* How strong a weapon is by the rules of the stage, each figure in turn from index 0:
 * "interval_ms", "damage_per_second", "char_shots" and the others of docs/reference/weapons.md.
 * Gives false past the last, and leaves out those that the row cannot give. */
DODO_API bool dodo_row_balance_at(const dodo_row *row, size_t index, dodo_field *field);

/* ---- Scripts ---- */

enum {
  DODO_READ_SOURCE = 1,     /* it is .sasm text, unless its name ends in .sc */
  DODO_READ_GTA3SCRIPT = 8, /* it is GTA3script, whatever its name */
  DODO_READ_AS_ASKED = 4,   /* a compiled file is for the game given, however badly it fits */
  /* What a text is to become. Without one of these, the text itself says. */
  DODO_READ_CLEO = 2,
  DODO_READ_CLEO_MISSION = 16,
  DODO_READ_MAIN = 32
};

/* Translates .sc or .sasm text, or reads a .scm or .cs file and works out which game it is for.
 * That is the game of `opcodes` if the file can be read so. `opcodes` may be NULL for dodo's own
 * and any game; its table has to outlive the script. The file is copied. */
DODO_API dodo_script *dodo_read_script(const dodo_opcode_set *opcodes, const dodo_file *file,
                                       unsigned flags, dodo_error *error);
/* The same for a path, with arguments as for data files. A .sc file is compiled with the `defines`
 * and `data` of the options, and its other files come from `files` or from its own folder. The
 * reporter is told each of the compiler's errors and warnings. */
DODO_API dodo_script *dodo_open_script(const dodo_opcode_set *opcodes, const char *path,
                                       unsigned flags, const dodo_options *options,
                                       const dodo_reporter *reporter, dodo_error *error);
DODO_API void dodo_free_script(dodo_script *script);

/* As dodo_load_script, so that many games can run a script that is compiled only once. It must have
 * been read with the same opcodes as theirs. It stays yours: free it once they are all closed. If
 * they run on several threads of your program, call dodo_script_code on it first. */
DODO_API bool dodo_load_shared(dodo_game *game, const dodo_script *script, const char *mission,
                               unsigned flags, dodo_error *error);

/* Where one instruction comes from. */
typedef struct {
  uint32_t offset;
  int line;   /* from 1; it need not rise with the offset, and several instructions may share it */
  int source; /* the file's index, for dodo_script_source */
} dodo_line;

/* Offsets count from the start of the file. The pointers last as long as the script. */
typedef struct {
  dodo_file file;          /* the bytecode, also of a script that was text */
  dodo_opcode_set opcodes; /* its game is DODO_AUTO if it would do for either */
  bool is_cleo, from_source;
  uint32_t globals_end;          /* its globals lie from offset 8 to here; 0 for a CLEO script */
  uint32_t code_start, code_end; /* between the header and any Sanny Builder trailer */
  int mission_count;
  const dodo_line *lines; /* for a script that was text, each instruction's, in order of offset */
  size_t line_count;
} dodo_layout;

DODO_API dodo_layout dodo_script_layout(const dodo_script *script);

/* Where a mission's code is, or for -1 the main code. False if there is no such mission. */
DODO_API bool dodo_script_part(const dodo_script *script, int mission, uint32_t *start,
                               uint32_t *end);

/* The .sasm text that assembles to the same bytes; or, if `mission` is not negative, only that
 * mission's part of it. Free it with dodo_free_file. */
DODO_API dodo_file *dodo_disassemble(const dodo_script *script, int mission, dodo_error *error);
/* The same, with each instruction's offset in a comment. */
DODO_API dodo_file *dodo_disassemble_offsets(const dodo_script *script, int mission,
                                             dodo_error *error);
/* The offset of a label as that text names it, such as "main_3". */
DODO_API bool dodo_find_listed_label(const dodo_script *script, const char *name, uint32_t *offset,
                                     dodo_error *error);

/* Reports a script's mistakes in the order of their offsets, as dodo_check does for its file.
 * docs/reference/faults.md lists the rules. */
DODO_API bool dodo_check_script(const dodo_script *script, const dodo_reporter *reporter,
                                dodo_error *error);

/* ---- Constants ---- */

/* A named integer of GTA3script, such as WEAPONTYPE_UZI in the group WEAPONTYPE. */
typedef struct {
  char name[44], group[16];
  int32_t value;
} dodo_constant;

/* Finds a constant that operand `index` of `op` takes, or one of any group if `op` is NULL. The
 * name may be in any letter case, and may lack its prefix: "uzi". The error has the nearest one. */
DODO_API const dodo_constant *dodo_constant_by_name(const dodo_opcode_set *set,
                                                    const dodo_opcode *op, int index,
                                                    const char *name, dodo_error *error);
/* What a value of that operand is called, such as "PONY"; or NULL. */
DODO_API const char *dodo_constant_name(const dodo_opcode_set *set, const dodo_opcode *op,
                                        int index, int32_t value);
/* A game's constants from index 0, group by group; NULL past the last. */
DODO_API const dodo_constant *dodo_constant_at(const dodo_opcode_set *set, size_t index);

/* ---- Symbols ---- */

/* A script that was text knows its files, lines, labels and variables, and a Sanny Builder trailer
 * names globals. All of it lasts as long as the script. Letter case never matters in a search. */

typedef struct {
  const char *name;         /* the path by which it was read */
  const char *const *lines; /* line 1 is lines[0]; they have no line ends */
  int line_count;
} dodo_source;

/* The source files from index 0, which is the main one; NULL past the last. */
DODO_API const dodo_source *dodo_script_source(const dodo_script *script, size_t index);
/* The index of the first file whose path ends in this name, such as "smuggle.sc"; or -1. */
DODO_API int dodo_find_source(const dodo_script *script, const char *name);

typedef struct {
  const char *file;
  int line;
  const char *text; /* of that line, without its indentation */
  bool starts_line; /* the instruction before it, if there is one, comes from another line */
} dodo_origin;

/* The source of the instruction that starts at an offset. All is zero if none is known. */
DODO_API dodo_origin dodo_script_origin(const dodo_script *script, uint32_t offset);
DODO_API int dodo_script_line(const dodo_script *script, uint32_t offset); /* its line alone */
/* The first instruction of a line, or of the next line of that file that has any; or NULL. */
DODO_API const dodo_line *dodo_find_line(const dodo_script *script, int source, int line);

/* The labels and the named globals, from index 0. Each gives a name without its sign and an offset,
 * or NULL past the last. */
DODO_API const char *dodo_script_label_at(const dodo_script *script, size_t index,
                                          uint32_t *offset);
DODO_API const char *dodo_script_global_at(const dodo_script *script, size_t index,
                                           uint32_t *offset);
/* The name of a label at an offset, or NULL. */
DODO_API const char *dodo_script_label(const dodo_script *script, uint32_t offset);

typedef struct {
  const char *name; /* without a $ */
  bool is_local;
  uint32_t number;     /* a global's byte offset, or a local's number */
  bool is_float;       /* the source declares it as one */
  uint32_t start, end; /* a local's scope: it has this name in the code from `start` up to `end` */
} dodo_variable;

/* A named variable, as the instruction at `offset` sees it; or NULL. A local hides a global. */
DODO_API const dodo_variable *dodo_script_variable(const dodo_script *script, uint32_t offset,
                                                   bool is_local, uint32_t number);
DODO_API const dodo_variable *dodo_find_variable(const dodo_script *script, uint32_t offset,
                                                 const char *name);

/* Any variable as its author would write it: "smug_van", "$van", or if unnamed "$13" or "3@". */
DODO_API dodo_name dodo_variable_name(const dodo_script *script, uint32_t offset, bool is_local,
                                      uint32_t number);

/* A mission's SCRIPT_NAME, or ""; and its source file, or NULL if it has none of its own. */
DODO_API dodo_name dodo_mission_name(const dodo_script *script, int mission);
DODO_API const char *dodo_mission_file(const dodo_script *script, int mission);
/* Finds a mission by either of those; the file's folder and ending may be left out. A name of
 * digits is a number, which is passed on unchecked. The error has the nearest name. */
DODO_API bool dodo_find_mission(const dodo_script *script, const char *name, int *mission,
                                dodo_error *error);

/* ---- Instructions ---- */

/* How the bytes give an operand, whatever the opcode takes it for. */
typedef enum {
  DODO_FORM_INT,
  DODO_FORM_FLOAT,
  DODO_FORM_TEXT,
  DODO_FORM_GLOBAL,
  DODO_FORM_LOCAL
} dodo_form;

typedef struct {
  const dodo_operand *operand; /* all arguments at the end share one of the type REST */
  dodo_form form;
  union {
    int32_t i; /* an integer, a global's offset or a local's number */
    float f;
  } value;
  const char *text; /* in the script's bytes, with no zero after it */
  uint16_t text_size;
  int16_t variable; /* a number below DODO_VARIABLES for each global and each local; or -1 */
  int64_t target;   /* the offset in this script that a label leads to, or -1 */
} dodo_argument;

enum { DODO_FIRST_LOCAL = 0x4000, DODO_VARIABLES = DODO_FIRST_LOCAL + DODO_LOCALS };

typedef struct dodo_instruction {
  const dodo_script *script;
  uint32_t offset, size;
  const dodo_opcode *op;
  unsigned id; /* as in the bytes, with bit 15 if it is negated */
  int count;
  const dodo_argument *arguments;
  int mission;     /* the one that it is in, or -1 */
  bool is_reached; /* control can come here from the start of the main code or of a mission */
  bool is_target;  /* it is such a start, or control can come here by a label */
  /* Its edges, each NULL if there is none: the instruction that can follow it, and the one that its
   * label leads to. `op->flow` says how control takes them. */
  const struct dodo_instruction *next, *target;
  const char *bad_label; /* why the game would go wrong on its label, or NULL */
} dodo_instruction;

/* Instructions in order of offset, from `first` up to `end`. Data among the code is left out. */
typedef struct {
  const dodo_instruction *first, *end;
} dodo_code;

/* All of a script's instructions, which last as long as it does. The first call works them out, and
 * only that can fail. Make it before several threads share the script. */
DODO_API const dodo_code *dodo_script_code(const dodo_script *script, dodo_error *error);
/* Those of one mission, or for -1 of the main code. Empty if there is no such mission. */
DODO_API dodo_code dodo_mission_code(const dodo_script *script, int mission);
/* The one that starts at an offset. dodo_decode gives a copy of it. */
DODO_API const dodo_instruction *dodo_instruction_at(const dodo_script *script, uint32_t offset,
                                                     dodo_error *error);
DODO_API bool dodo_decode(const dodo_script *script, uint32_t offset, dodo_instruction *instruction,
                          dodo_error *error);

/* How a running call was given one of its operands, so that a listener can tell which variable it
 * is. In a call from outside bytecode every operand is a literal. */
DODO_API dodo_argument dodo_call_argument(const dodo_opcode_call *call, int index);

/* Writes the instruction at an offset as .sasm has it: "NOT IS_INT_VAR_EQUAL_TO_NUMBER $stage 2".
 * If `index` is not negative, it writes that operand alone. `game` may be NULL; if not, globals and
 * models have the names that they have in it. What does not fit in `size` bytes is cut off. */
DODO_API bool dodo_spell(const dodo_script *script, uint32_t offset, int index,
                         const dodo_game *game, char *text, size_t size, dodo_error *error);

/* A run of an instruction's bytes that means one thing. */
typedef struct {
  int at, size;      /* counted from the instruction's first byte */
  char meaning[120]; /* "opcode 033A, low byte first", "tag 4: a 1-byte integer follows" */
} dodo_byte_run;

#define DODO_MAX_BYTE_RUNS (3 * DODO_MAX_OPERANDS + 2)

/* Explains every byte of the instruction at an offset. Returns the number of runs; 0 on failure. */
DODO_API size_t dodo_explain_bytes(const dodo_script *script, uint32_t offset,
                                   dodo_byte_run runs[DODO_MAX_BYTE_RUNS], dodo_error *error);

/* ---- What a program that plays missions needs to know of the stage ---- */

/* About one entity, and the player's situation. All zero if the entity has gone. */
typedef struct {
  bool in_safe_mode;     /* the player is not in control */
  bool is_proof;         /* no weapon of his can harm it */
  bool is_bribe;         /* it is a pickup that takes off a wanted level */
  dodo_entity_id holder; /* what it is attached to */
  dodo_entity_id toy;    /* what the player steers from afar */
  int32_t frenzy_model;  /* the first that a running frenzy counts: -1 any char, -2 any car; or 0 */
} dodo_play_facts;

DODO_API dodo_play_facts dodo_facts_for_play(const dodo_game *game, dodo_entity_id id);

#ifdef __cplusplus
}
#endif
#endif
