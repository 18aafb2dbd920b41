/* What only the opcodes keep track of, and no rule of the stage looks at. It goes into snapshots,
 * so it holds no pointers. A game starts with it all zero, but for the stored car. */
#ifndef DODO_STAGE_OPCODE_STATE_H
#define DODO_STAGE_OPCODE_STATE_H

#include "runtime/base/base.h"

typedef struct {
  int32_t mission;    /* the thread that ought to remove or release it, or 0 */
  uint16_t objective; /* the id of the opcode that gave a char his order, or 0 */
  uint8_t colours[2];
  bool is_looking;  /* at somebody, since a ..._LOOK_AT_... opcode */
  bool in_cutscene; /* an object that CLEAR_CUTSCENE deletes */
} entity_extra;

enum { MAX_COUNTERS = 3, MAX_CAR_CHECKS = 16, AUDIO_SLOTS = 2 };
enum { OVERTURN_CHECKS, STUCK_CHECKS, CAR_CHECK_KINDS };
enum { PHONES, CAR_GENERATORS, OBJECT_PATHS, FIXTURE_KINDS };
enum { PED_TYPES = 32 };

/* A global on the screen, and the mission thread that put it there, if it was one. */
typedef struct {
  uint32_t global; /* 0 for none */
  int32_t mission;
} shown_counter;

typedef struct {
  int64_t loaded; /* the first frame in which it counts as loaded, or 0 */
  int64_t end;    /* the time at which it finishes, or 0 */
} audio_slot;

typedef struct {
  int64_t cutscene_start;        /* a frame, or 0 */
  dodo_entity_id last_passer_by; /* the last that a script claimed */
  audio_slot audio[AUDIO_SLOTS];
  int32_t stored_minute; /* of the day */
  shown_counter counters[MAX_COUNTERS];
  struct {
    int32_t cars[MAX_CAR_CHECKS];
    int count;
  } checks[CAR_CHECK_KINDS];
  int32_t fixtures[FIXTURE_KINDS]; /* how many have been numbered */
  uint32_t threats_by_type[PED_TYPES];
  int32_t stored_car;      /* the last that STORE_CAR_..._IS_IN gave a mission, or NO_HANDLE */
  bool stored_car_claimed; /* no script owned it until then */
  char outfit[12];         /* the player's; empty for his own */
} opcode_state;

#endif
