/* How weapons are written, read and stored. Private to this folder and to merging. */
#ifndef DODO_DATA_WEAPON_TABLE_H
#define DODO_DATA_WEAPON_TABLE_H

#include "runtime/data/ide.h"
#include "runtime/data/weapon.h"

/* ---- weapon_format.c: what each game expects, in columns and in built-in names ---- */

enum { MAX_COLUMNS = 29, GAME_WORD_SIZE = 31, MAX_WEAPON_ROWS = 100000, NO_TYPE = -1 };

typedef struct {
  uint8_t field;
  char type;    /* s: a word, i: a decimal integer, x: a hexadecimal one, f: a float */
  uint8_t bits; /* if the game keeps fewer than 32 */
} weapon_column;

typedef struct {
  const char *title;
  const weapon_column *columns;
  size_t count, required;
} row_format;

extern const row_format gun_format, melee_format, aim_format; /* San Andreas */

/* Each list ends with NULL, and a name's place in it is the game's number for it. */
typedef struct {
  const row_format *row; /* NULL where a marker tells the kind of row */
  const char *const *types, *const *slots, *const *animations;
  const dodo_flag *flags; /* by bit; one with no meaning has no name */
  int flag_count, fire_type_count;
  int model_limit, first_stock_model, last_stock_model;
  size_t weap_limit; /* of rows in the weap sections of all .ide files */
} weapon_rules;

const weapon_rules *weapon_rules_of(dodo_edition edition);

extern const char *const fire_types[], *const base_combos[];

/* San Andreas's first animation groups are those with an aim row. */
enum { AIM_GROUPS = 21 };
enum { SA_TYPES = 47, SKILLS = 4, FIRST_SKILLED_TYPE = 22, LAST_SKILLED_TYPE = 32 };

/* ---- The table, and its reader ---- */

enum { ANY_SKILL = -1 };

typedef uint32_t word_offset; /* into the table's `words`; 0 is "" */

/* One column of a row. The column's type says which member holds it. */
typedef union {
  float real;
  int32_t integer;
  uint32_t bits;
  word_offset word;
} weapon_cell;

/* A row as it stands in the text. The words point into the file, which must not be UTF-16. */
typedef struct {
  word line;
  size_t count, place; /* the place is for merging to set */
  word words[];
} written_row;

struct dodo_row {
  const weapon_table *table;
  const row_format *format;
  written_row *written; /* only under `keeps_words` */
  /* A broken row is kept, so that a lookup can say why its weapon is missing. Only its name, type
   * and skill are known, and the skill may be ANY_SKILL. */
  const char *broken_rule; /* NULL for a row that was read */
  word_offset fault, model_name;
  int32_t type;  /* for an aim row, the number of its group */
  int32_t claim; /* the model that the game notes as this type's while it loads the row; or -1 */
  int line;
  int8_t skill;
  bool has_skills;
  weapon_cell cells[MAX_COLUMNS];
};

struct dodo_weapons {
  dodo_edition edition;
  LIST(weapon) rows; /* in the file's order, with those that are broken or replaced */
  weapon **listed;   /* the others: by type and skill, without a type by name, and then aim rows */
  size_t listed_count, weapon_count;
  name_map broken; /* names, each with a bit for every skill at which it has a broken row */
  buffer words;
  word_offset file;
  bool is_sample;
};

static inline const char *weapon_text(const weapon_table *table, word_offset offset) {
  return table->words.bytes + offset;
}

int weapon_column_of(const weapon *row, weapon_field field); /* -1 if it has none */
double weapon_number(const weapon *row, weapon_field field); /* as stored; 0 if it has none */
const char *weapon_word(const weapon *row, weapon_field field);
const char *weapon_key(const weapon *row); /* its first column: a name, or an aim row's group */
unsigned
weapon_skills(const weapon *row); /* a bit for each skill at which it is the weapon's row */

typedef struct {
  text_reader in;
  weapon_table *table;
  const weapon_rules *rules;
  const model_list *models;
  size_t rows_seen;    /* broken ones and stray text too */
  uint32_t last_flags; /* which a short row inherits in San Andreas */
  int last_flags_line;
  weapon row;            /* the one in hand, */
  word words[MAX_WORDS]; /* and its words, without a marker */
  size_t count;
} weapon_reader;

word_offset weapon_keep_word(weapon_table *table, word it);

/* Fills the row in hand from its words, or marks it as broken and says why. */
bool weapon_read_row(weapon_reader *reader);
void weapon_lint_row(weapon_reader *reader);   /* reports what is wrong with its values */
void weapon_lint_table(weapon_reader *reader); /* reports the weapons that the table lacks */

/* `how` must name an edition; `detected` is what weapons_detect said. */
weapon_table *weapons_read(const dodo_file *file, const reading *how, dodo_edition detected,
                           const model_list *models, dodo_error *error);

#endif
