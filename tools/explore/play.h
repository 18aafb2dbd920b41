/* A game under exploration: the moves made in it, and what its script did meanwhile. */
#ifndef DODO_EXPLORE_PLAY_H
#define DODO_EXPLORE_PLAY_H

#include "tools/explore/explore.h"
#include "tools/explore/map.h"

enum { FOOT_SPEED = 7, CAR_SPEED = 40, REACTION_MS = 500 };
enum { DOOR_REACH = 10, WEAPON_REACH = 80 }; /* how near he must be to enter a car, or to do harm */
enum {
  MAX_MOVES = 2000,
  MAX_VALUES = 12,
  MAX_CHAIN = 8,
  MAX_ASKED = 192,
  MAX_BLIPS = 75,
  MAX_HITS = 60
};

/* Each is one line of Lua. Those from MOVE_LEAVE to MOVE_ROCKET can spoil a mission. */
typedef enum {
  MOVE_WAIT,
  MOVE_GO,
  MOVE_TAKE_CAR,
  MOVE_ENTER,
  MOVE_LEAVE,
  MOVE_DAMAGE,
  MOVE_KILL,
  MOVE_DIE,
  MOVE_SHOOT, /* at someone */
  MOVE_FIRE,  /* at a point */
  MOVE_ROCKET,
  MOVE_ASSUME
} move_kind;

typedef struct {
  dodo_entity_kind kind;
  int32_t handle;
} entity_name;

/* What a move is for: to give a condition the wanted answer, or else what `words` says. */
typedef struct {
  uint32_t number; /* moves that belong together have the same */
  uint32_t site;
  bool wanted;
  const char *words;
} goal;

typedef struct {
  move_kind kind;
  int32_t number; /* frames, a speed, a model, damage, a weapon, an aircraft or an assumption */
  entity_name subject;
  dodo_entity_id ordinal; /* the id that the subject would have if no car had been taken */
  dodo_entity_id taken;   /* the car that MOVE_TAKE_CAR made */
  dodo_point to;
  bool is_leg; /* a journey goes on after it */
  goal goal;
  int64_t frames; /* how long it took */
} move;

/* The moves that have been made since the mission started, in order. */
typedef struct {
  move *items;
  size_t count, capacity;
} move_list;

/* The operands and the result of one run of a condition or a getter. */
typedef struct {
  uint32_t site;
  bool result; /* before NOT */
  bool negated;
  bool is_predicted; /* it has not run: its values are what the variables hold now */
  dodo_value values[MAX_VALUES];
} observation;

typedef struct {
  observation answer;
  bool for_any; /* it holds for any inputs, and not only for those of `answer` */
} assumption;

/* A conditional jump, and the conditions that decided it. */
typedef struct {
  uint32_t site;
  bool jumped, is_or;
  int count;
  observation conditions[MAX_CHAIN];
} decision;

/* A state of play to go back to: the game, and the fields of `play` that go back with it. */
typedef struct {
  dodo_snapshot *snapshot;
  move_list moves;
  uint8_t *hits;
  int progress;
  bool died, cannot_pass;
} checkpoint;

typedef struct {
  const explore_plan *plan;
  dodo_game *game;
  mission_map map;
  dodo_entity_id player;
  dodo_thread_id thread;            /* the mission's */
  dodo_entity_id last_setup_entity; /* the mission's own entities have higher ids */
  int64_t start_time;
  dodo_error *error;
  bool has_error; /* `error` is set, and nothing more can be done */
  int64_t work;   /* spent so far; it stands in for time, so that results are repeatable */
  uint64_t random;

  /* A checkpoint saves and restores these. */
  move_list moves;
  uint8_t *hits; /* for each edge, whether it was taken; or how often, if it leads to a counter */
  int progress;  /* the sum of the hits of the edges from which a pass can be reached */
  bool died;
  bool cannot_pass;  /* an edge has been taken from which no pass can be reached */
  bool is_discarded; /* the moves cannot be replayed, or show nothing about the script */

  /* These last for the whole search. */
  uint8_t *most_hits; /* the highest that each of `hits` has been, in any run */
  bool *counts_time;  /* for each edge, whether its counter is a clock, and so no progress */
  uint8_t *counts;    /* for dodo_count_branches; emptied after each move */
  int64_t frame_instructions; /* about how many instructions run in a frame */
  int discoveries;            /* how often one of `most_hits` has risen */
  assumption *assumptions;
  size_t assumption_count, assumption_capacity;
  goal goal;
  uint32_t branch;      /* the site of the last instruction, if that was a branch */
  assumption revocable; /* the goal's last assumed condition, which it may take back */
  bool may_die;
  bool is_retry; /* this goal has failed before, so unusual moves are worth trying */

  /* What play_observe heard. */
  int64_t heard; /* instructions */
  decision open, asked[MAX_ASKED];
  observation getters[MAX_ASKED];
  dodo_point blips[MAX_BLIPS];
  size_t asked_count, getter_count, blip_count;
} play;

/* Boots the mission. Set only `plan` and `error` first, and close it even after a failure. */
bool play_open(play *self, int mission);
void play_close(play *self);
bool play_out_of_memory(play *self); /* sets `has_error`, and gives false */

/* Makes a move and adds it to `moves`; false if no player could make it now. */
bool play_move(play *self, move it);
bool play_wait(play *self, int64_t ms);
bool play_assume(play *self, const assumption *it);
/* Waits until the script has decided something, and `frames` more, and notes what it asked. */
void play_observe(play *self, int frames);

bool play_is_over(const play *self);  /* the mission has ended, or a fault has stopped the game */
bool play_can_harm(const play *self); /* he is in control, and has had time to react */
dodo_entity play_player(const play *self);
bool play_find(const play *self, entity_name name, dodo_entity *found);
uint32_t play_random(play *self, uint32_t below);

/* A checkpoint is all zero at first. Saving replaces what it held. */
bool play_save(play *self, checkpoint *to);
bool play_restore(play *self, const checkpoint *from);
void checkpoint_free(checkpoint *it);
bool moves_copy(play *self, move_list *to, const move_list *from);
size_t count_assumptions(const move_list *it);

#endif
