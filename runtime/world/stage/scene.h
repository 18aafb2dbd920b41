/* What only the opcodes keep track of. It is part of the stage's state, so it holds no pointers,
 * and all zero is how a game starts. */
#ifndef DODO_STAGE_SCENE_H
#define DODO_STAGE_SCENE_H

#include "runtime/dodo.h"

typedef struct {
  int32_t mission;    /* of a blip that should not outlast it: the thread that made it; else 0 */
  uint16_t objective; /* the id of the opcode that gave a char his order, or 0 */
  uint8_t colours[2];
  bool is_looking, runs, in_cutscene;
} entity_extra;

enum { MAX_COUNTERS = 3, MAX_CAR_CHECKS = 16, AUDIO_SLOTS = 2 };
enum { OVERTURN_CHECKS, STUCK_CHECKS, CAR_CHECK_KINDS };
enum { GARAGES, PHONES, CAR_GENERATORS, OBJECT_PATHS, FIXTURE_KINDS };

/* A global on the screen, and the mission thread that put it there, if it was one. */
typedef struct {
  uint32_t global; /* 0 for none */
  int32_t mission;
} shown_counter;

typedef struct {
  int64_t loaded; /* the frame from which it is, or 0 */
  int64_t end;    /* the time at which it finishes, or 0 */
} audio_slot;

typedef struct {
  int64_t cutscene_start; /* a frame, or 0 */
  audio_slot audio[AUDIO_SLOTS];
  int32_t stored_minute; /* of the day */
  shown_counter counters[MAX_COUNTERS];
  struct {
    int32_t cars[MAX_CAR_CHECKS];
    int count;
  } checks[CAR_CHECK_KINDS];
  int32_t fixtures[FIXTURE_KINDS]; /* how many have been numbered */
  int32_t remote_car;              /* its handle, or 0 */
  char outfit[12];                 /* the player's; empty for his own */
} stage_scene;

#endif
