/* Rows of a weapon.dat as text, JSON and CSV. */
#ifndef DODO_REPORT_WEAPON_VIEW_H
#define DODO_REPORT_WEAPON_VIEW_H

#include "bindings/text/trace.h"

typedef enum { VIEW_TEXT, VIEW_JSON, VIEW_CSV } view_format;

/* Rows of one table, aim rows among them. */
typedef struct {
  dodo_weapons *table;
  dodo_edition edition;
  bool is_balance; /* show how strong they are, in place of their columns */
  LIST(const dodo_row *) rows;
} weapon_list;

/* "Colt45", "PISTOL/2" for a skill level, or "%python" for an aim row. */
phrase view_key(const dodo_row *row);

void view_table(buffer *out, const weapon_list *list);
void view_in_full(buffer *out, const weapon_list *list);
void view_json(buffer *out, const weapon_list *list);
void view_csv(buffer *out, const weapon_list *list);

/* Fills an empty buffer with what a flag does in each game, or in `game`. False if none has it. */
bool view_flag(buffer *out, const char *name, dodo_edition game);

/* What changes from the first list to the second, row by row and field by field. */
void view_diff(buffer *out, const weapon_list *from, const weapon_list *to, view_format format);

#endif
