/* A game under exploration: the moves made in it, and what its script did meanwhile. */
#ifndef DODO_EXPLORE_PLAY_H
#define DODO_EXPLORE_PLAY_H

#include "tools/explore/explore.h"
#include "tools/explore/map.h"

#include <string.h>

/* A unit of work is about what it costs to run one instruction and hear it. With no listener,
 * UNHEARD_PER_WORK instructions run for that. */
enum {
  FRAME_WORK = 6,
  ENTITIES_PER_WORK = 3,
  MOVE_WORK = 10,
  SNAPSHOT_WORK = 100,
  UNHEARD_PER_WORK = 6
};

enum { FOOT_SPEED = 7, CAR_SPEED = 40, TOY_SPEED = 15, REACTION_MS = 500 };
enum { DYING_MS = 2000 }; /* the game counts the player as dead only after he has fallen */
#define BROUGHT_WEAPON "uzi"
enum { BROUGHT_ROUNDS = 500 };
enum { DOOR_REACH = 10, WEAPON_REACH = 80 }; /* how near he must be to enter a car, or to do harm */
enum {
  MAX_MOVES = 2000,
  MAX_VALUES = 12,
  MAX_CHAIN = 8,
  MAX_ASKED = 192,
  MAX_BLIPS = 75,
  MAX_HITS = 60,
  MAX_SETTINGS = 32
};

/* Each is one line of Lua. Those from MOVE_LEAVE to MOVE_ROCKET can spoil a mission. */
typedef enum {
  MOVE_WAIT,
  MOVE_CUE, /* waits for the script to run an instruction */
  MOVE_GO,
  MOVE_TAKE_CAR,
  MOVE_SUMMON, /* a passer-by or a car from the city */
  MOVE_ENTER,
  MOVE_LEAVE,
  MOVE_DAMAGE,
  MOVE_KILL,
  MOVE_ATTACK,
  MOVE_DIE,
  MOVE_SHOOT, /* at someone */
  MOVE_FIRE,  /* at a point */
  MOVE_ROCKET,
  MOVE_ASSUME
} move_kind;

static inline bool move_harms(move_kind kind) {
  return kind >= MOVE_LEAVE && kind <= MOVE_ROCKET;
}

typedef struct {
  dodo_entity_kind kind;
  int32_t handle;
} entity_name;

/* What a move is for: to give a condition the wanted answer, or else what `words` says. */
typedef struct {
  uint32_t number; /* moves that belong together have the same */
  uint32_t site;
  bool wanted;
  bool is_unasked; /* no condition or blip has prompted it */
  const char *words;
} goal;

static inline bool is_same_goal(goal a, goal b) {
  return a.number == b.number && a.site == b.site && a.wanted == b.wanted;
}

typedef struct {
  move_kind kind;
  int32_t
      number; /* frames, a site, a speed, a model, damage, a weapon, an aircraft or an assumption */
  entity_name subject;
  dodo_entity_id ordinal; /* the id that the subject would have if no car had been taken */
  dodo_entity_id taken;   /* what MOVE_TAKE_CAR or MOVE_SUMMON made */
  dodo_point to;
  bool is_leg;       /* a journey goes on after it */
  bool is_cut_short; /* it took time, but did not get to its end */
  goal goal;
  int64_t frames; /* how long it took */
} move;

static inline bool move_uses_taken(const move *it) {
  return it->kind == MOVE_ASSUME || (it->subject.handle && !it->ordinal);
}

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

/* What a run has done to one of the game's settings. The values are hashes of the operands. */
typedef struct {
  uint32_t which, first, first_site, last, last_site;
} setting;

typedef struct {
  setting items[MAX_SETTINGS];
  size_t count;
} setting_log;

/* What is known of a run, besides its moves and its hits. */
typedef struct {
  int progress; /* the sum of the hits of the edges from which a pass can be reached */
  bool died;
  bool cannot_pass;     /* an edge has been taken from which no pass can be reached */
  setting_log settings; /* kept only while settings_hear listens */
} run_state;

/* A state of play to go back to: the game, and the fields of `play` that go back with it. */
typedef struct {
  dodo_snapshot *snapshot;
  move_list moves;
  uint8_t *hits;
  run_state run;
  int64_t frame;
} checkpoint;

typedef struct {
  const explore_plan *plan;
  dodo_game *game;
  const dodo_script *script; /* the game's own copy of the plan's */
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
  run_state run;
  bool is_discarded; /* the moves cannot be replayed, or show nothing about the script */

  /* These last for the whole search. */
  uint8_t *most_hits; /* the highest that each of `hits` has been, in any run */
  bool *counts_time;  /* for each edge, whether its counter is a clock, and so no progress */
  uint8_t *counts;    /* for dodo_count_branches; emptied after each move */
  int64_t frame_instructions; /* about how many instructions run in a frame */
  int64_t crowd;              /* how many entities the mission had when it was last observed */
  int64_t discoveries;        /* grows with `most_hits`: by 4 for a new edge, and 1 for a counter */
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

/* ---- play.c ---- */

/* Set only `plan`, `game` and `error` first, and close it even after a failure. */
bool play_open(play *self, int mission);
void play_close(play *self);
bool play_out_of_memory(play *self); /* sets `has_error`, and gives false */

void play_collect_hits(play *self);    /* of the branches that have run since the last call */
bool play_is_over(const play *self);   /* the mission has ended, or a fault has stopped the game */
bool play_has_ended(const play *self); /* the mission's thread has, with no fault */
dodo_entity_id play_toy(const play *self);
bool play_has_control(const play *self);
bool play_can_harm(const play *self);  /* he is in control, and has had time to react */
uint32_t play_place(const play *self); /* the offset at which the mission's thread stands */
/* While he steers a toy, he counts as sitting in it, since that is what his journeys move. */
dodo_entity play_player(const play *self);
bool play_find(const play *self, entity_name name, dodo_entity *found);
/* Finds the entity whose handle an operand holds. False if it has gone, or this is no handle. */
bool play_find_operand(const play *self, const dodo_operand *operand, int32_t value,
                       dodo_entity *found);
uint32_t play_site(const play *self, dodo_place place); /* 0 if it is not the mission's */
/* What an instruction would be given if it ran now. */
observation play_predict(const play *self, uint32_t index);
uint32_t play_random(play *self, uint32_t below);

/* A checkpoint is all zero at first. Saving replaces what it held. */
bool play_save(play *self, checkpoint *to);
bool play_restore(play *self, const checkpoint *from);
void checkpoint_free(checkpoint *it);
bool moves_copy(play *self, move_list *to, const move_list *from);

/* ---- moves.c ---- */

/* Makes a move and adds it to `moves`; false if no player could make it now. */
bool play_move(play *self, move it);
/* Makes those of a list that the game has not had yet, up to index `end`. */
void play_moves(play *self, const move_list *list, size_t end);
bool play_wait(play *self, int64_t ms);
bool play_assume(play *self, const assumption *it);
size_t count_assumptions(const move_list *it);

/* ---- observe.c ---- */

/* Waits until the script has decided something, and `frames` more, and notes what it asked. */
void play_observe(play *self, int frames);

/* ---- settings.c ---- */

dodo_listener settings_hear;                 /* its user is the play */
int setting_operands(const dodo_opcode *op); /* how many of them say which setting it is */

#endif
