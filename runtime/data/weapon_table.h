/* How weapons are stored, and the parts that read them. Private to this folder and to merging. */
#ifndef DODO_DATA_WEAPON_TABLE_H
#define DODO_DATA_WEAPON_TABLE_H

#include "runtime/data/adjuster.h"
#include "runtime/data/ide.h"
#include "runtime/data/weapon_format.h"

enum { ANY_SKILL = -1 };

typedef uint32_t word_offset; /* into the table's `words`; 0 is "" */

/* One column of a row. The column's type says which member holds it. */
typedef union {
  float real;
  int32_t integer;
  uint32_t bits;
  word_offset word;
} weapon_cell;

struct dodo_row {
  const weapon_table *table;
  const row_format *format;
  int32_t type; /* for an aim row, the number of its group */
  int line;
  word_offset model_name;
  int8_t skill;
  bool has_skills;
  weapon_cell cells[MAX_COLUMNS];
};

/* A row that was left out, kept so that a lookup of its weapon can say why it is missing. */
typedef struct {
  word_offset name, reason;
  const char *rule;
  int32_t type;
  int skill, line;
} omission;

/* Vice City and San Andreas note, as they read each row, that its model belongs to its type. */
typedef struct {
  int32_t model, type;
} model_claim;

/* A row as it stands in the text. The words point into the file, which must not be UTF-16. */
typedef struct {
  weapon row;
  word line, words[MAX_COLUMNS];
  size_t count;
  bool is_broken; /* it was left out, and only its name and skill are known */
} written_row;

struct dodo_weapons {
  dodo_edition edition;
  weapon *rows; /* the weapons by type and skill, those without a type by name, then aim rows */
  size_t count, capacity, weapon_count;
  omission *omissions;
  size_t omission_count, omission_capacity;
  name_map omitted;    /* their weapons' names, each with a bit for every skill that is left out */
  model_claim *claims; /* in the file's order; a row that is replaced keeps its claim */
  size_t claim_count, claim_capacity;
  written_row *written; /* under `keeps_words`: every row, in the file's order */
  size_t written_count, written_capacity;
  buffer words;
  word_offset file;
  bool is_sample;
};

int weapon_column_of(const weapon *row, weapon_field field); /* -1 if it has none */
double weapon_number(const weapon *row, weapon_field field); /* as stored; 0 if it has none */
const char *weapon_word(const weapon *row, weapon_field field);
const char *weapon_key(const weapon *row); /* its first column: a name, or an aim row's group */
/* Of two rows for one weapon the game keeps the later. But where that has "null" for its animation,
 * the earlier row's stays, except in Vice City. */
void weapon_inherit_animation(weapon *later, const weapon *earlier);
/* The model that the row claims for its type, which the game looks up while loading; or -1. */
int32_t weapon_claim(const weapon *row);

typedef struct {
  text_reader in;
  weapon_table *table;
  const weapon_rules *rules;
  const adjuster *added;
  const model_list *models;
  size_t rows_seen;    /* broken ones and stray text too */
  uint32_t last_flags; /* which a short row inherits in San Andreas */
  int last_flags_line;
} weapon_reader;

word_offset weapon_keep_word(weapon_table *table, word it);

/* Fills the row from the words of the current line, or leaves it out and says why. */
bool weapon_read_row(weapon_reader *reader, const word *words, size_t count, weapon *row);
/* Reports what is wrong with the values of a row that was read. */
void weapon_lint_row(weapon_reader *reader, const weapon *row);
/* Reports the weapons that the finished table lacks. */
void weapon_lint_table(weapon_reader *reader);

/* `how` must name an edition; `detected` is what weapons_detect said. */
weapon_table *weapons_read(const dodo_file *file, const reading *how, dodo_edition detected,
                           const adjuster *added, const model_list *models, dodo_error *error);

#endif
