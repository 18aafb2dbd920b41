/* Things that happen, for whoever listens. */
#ifndef DODO_WORLD_EVENT_H
#define DODO_WORLD_EVENT_H

#include "runtime/dodo.h"

typedef dodo_event event;
typedef dodo_event_kind event_kind;
typedef dodo_text event_text;

#define EVENT_SPAWN DODO_EVENT_SPAWN
#define EVENT_ROCKET DODO_EVENT_ROCKET
#define EVENT_HIT DODO_EVENT_HIT
#define EVENT_SHOT_DOWN DODO_EVENT_SHOT_DOWN
#define EVENT_LANDED DODO_EVENT_LANDED
#define EVENT_TEXT DODO_EVENT_TEXT
#define EVENT_PACKAGE DODO_EVENT_PACKAGE
#define EVENT_OPCODE DODO_EVENT_OPCODE
#define EVENT_BEFORE DODO_EVENT_BEFORE
#define EVENT_FRAME DODO_EVENT_FRAME

extern const char *const event_names[]; /* "spawn", ..., "opcode", NULL */

#endif
