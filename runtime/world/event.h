/* Things that happen, for whoever listens. */
#ifndef DODO_WORLD_EVENT_H
#define DODO_WORLD_EVENT_H

#include "runtime/dodo.h"

typedef enum {
  EVENT_SPAWN,     /* aircraft, index: a mission Dodo starts, or Vice City's group appears */
  EVENT_ROCKET,    /* at, direction */
  EVENT_HIT,       /* aircraft, index, at */
  EVENT_SHOT_DOWN, /* aircraft, index, at: the countdown has ended */
  EVENT_LANDED,    /* aircraft, index, at */
  EVENT_TEXT,      /* text */
  EVENT_PACKAGE,   /* at, index: the handle */
  EVENT_OPCODE,    /* call: it has run, and holds its results */
  EVENT_BEFORE,    /* call: it is about to run */
  EVENT_FRAME      /* a frame has opened */
} event_kind;

extern const char *const event_names[]; /* "spawn", ..., "opcode", NULL */

typedef struct {
  const char *style; /* "big", "small", "help" or "passed" */
  char key[9];
  char inner[9]; /* a second key, shown inside the first; or empty */
  int32_t duration, numbers[6];
  int number_count;
} event_text;

typedef struct {
  event_kind kind;
  int64_t frame, time; /* when it happened */
  dodo_kind aircraft;
  int index;
  dodo_point at, direction;
  event_text text;
  const struct opcode_call *call;
} event;

#endif
