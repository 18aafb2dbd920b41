/* What each game expects of a weapon.dat: its columns and its built-in names. */
#ifndef DODO_DATA_WEAPON_FORMAT_H
#define DODO_DATA_WEAPON_FORMAT_H

#include "runtime/data/weapon.h"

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

#endif
