/* Each kind of event, described once. Text traces, JSON traces and Lua's tables are all made from
 * this list of fields, so a new kind of event needs only a case in events.c. */
#ifndef DODO_REPORT_EVENTS_H
#define DODO_REPORT_EVENTS_H

#include "runtime/dodo_tools.h"

/* ---- The operands of a call, each with the type in which people should see it ---- */

enum { NOT_BIT_OF_ID = 0x8000 };

typedef struct {
  const dodo_operand *declared;
  dodo_form form; /* DODO_FORM_INT, DODO_FORM_FLOAT or DODO_FORM_TEXT */
  dodo_value value;
  const char *text; /* with no zero after it */
  size_t text_size;
} call_operand;

/* All the operands at the end of a call with any number of them share the last declaration. */
static inline const dodo_operand *declared_operand(const dodo_opcode *op, int index) {
  return &op->operands[index < op->operand_count ? index : op->operand_count - 1];
}

/* Where the signature leaves the type open, the bytes decide; a variable is then an integer. */
call_operand operand_of(const dodo_opcode_call *call, int index);

/* The id that the call's opcode goes by in its game, with bit 15 if it is negated. */
unsigned id_of_call(const dodo_opcode_call *call);

/* ---- Events ---- */

typedef enum {
  VALUE_WORD,
  VALUE_INTEGER,
  VALUE_BOOLEAN,
  VALUE_POINT,
  VALUE_PLACE,   /* a point that Lua spreads over x, y and z, which makes the event a point */
  VALUE_NUMBERS, /* `integer` of them */
  VALUE_OPERANDS /* those of the event's call */
} value_type;

enum {
  IN_TEXT = 1,
  IN_JSON = 2,
  IN_LUA = 4,
  IN_GOLDEN = 8, /* stored files pin these fields, so add none to a kind that has been released */
  AS_TEXT = IN_TEXT | IN_GOLDEN,
  AS_DATA = IN_JSON | IN_LUA,
  IN_ALL = AS_TEXT | AS_DATA
};

typedef struct {
  unsigned shown;     /* where: a set of the bits above */
  const char *name;   /* its key in JSON and Lua */
  const char *before; /* the words that lead up to it in text */
  value_type type;
  const char *word;
  int64_t integer;
  dodo_point point;
  const int32_t *numbers;
  const char *after; /* a unit that follows it in text, or NULL */
  const char *label; /* what people read in place of its value, or NULL */
} event_field;

typedef struct {
  event_field fields[12];
  int count;
  /* Room for the words that the event does not hold itself. */
  char thread[12], opcode[8], other[24];
  dodo_name names[2];
} event_description;

/* Lists an event's fields other than its kind, time and frame. They point into both arguments. */
void describe_event(const dodo_event *happened, event_description *out);

/* What scripts call a model or a weapon, or NULL. */
const char *name_of_number(const dodo_game *game, dodo_operand_type type, int32_t number);

/* The kinds that users can ask for by name, in the order of their numbers and ended by NULL. */
typedef struct {
  const char *names[DODO_EVENT_OPCODE + 2];
} event_name_list;
event_name_list list_event_names(void);

#endif
