/* Each kind of event, described once. Text traces, JSON traces and Lua's tables are all made from
 * this list of fields, so a new kind of event needs only a case in events.c. */
#ifndef DODO_REPORT_EVENTS_H
#define DODO_REPORT_EVENTS_H

#include "runtime/dodo.h"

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
