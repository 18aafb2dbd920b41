/* The explorer of one mission: its game, the moves made in it, and what it has found. */
#ifndef DODO_EXPLORE_PLAY_H
#define DODO_EXPLORE_PLAY_H

#include "tools/explore/explore.h"
#include "tools/explore/map.h"

enum { FOOT_SPEED = 7, CAR_SPEED = 40, TOY_SPEED = 15, REACTION_MS = 500 };
enum { DYING_MS = 2000 }; /* the game counts the player as dead only after he has fallen */
#define BROUGHT_WEAPON "uzi"
enum { BROUGHT_ROUNDS = 500 };
enum { DOOR_REACH = 10, WEAPON_REACH = 80 }; /* how near he must be to enter a car, or to do harm */
enum { MAX_VALUES = 12, MAX_CHAIN = 8, MAX_ASKED = 192, MAX_BLIPS = 75, MAX_SETTINGS = 32 };
enum { MAX_MOVES = 2000, MAX_STARTS = 200, MAX_PROGRESS = 4096, MAX_STALLED = 4, MAX_ENDINGS = 8 };

/* Each is one line of Lua. The comments say what the move's `number` is. */
typedef enum {
  MOVE_WAIT,     /* frames */
  MOVE_CUE,      /* the index of a site; he waits until the script runs it */
  MOVE_GO,       /* a speed */
  MOVE_TAKE_CAR, /* a model */
  MOVE_SUMMON,   /* the model of a passer-by or a car that he finds in the city */
  MOVE_ENTER,
  MOVE_SHOOT,
  MOVE_DAMAGE, /* an amount */
  MOVE_KILL,
  MOVE_ATTACK, /* whether he has had to bring a weapon */
  MOVE_LEAVE,
  MOVE_DIE,
  MOVE_FIRE,
  MOVE_ROCKET, /* the kind of aircraft */
  MOVE_ASSUME  /* an index in `assumptions` */
} move_kind;

/* Whether such a move can spoil a mission. */
static inline bool move_harms(move_kind kind) {
  return kind >= MOVE_SHOOT && kind <= MOVE_ROCKET;
}

static inline bool move_has_subject(move_kind kind) {
  return kind >= MOVE_ENTER && kind <= MOVE_ATTACK;
}

/* What a move is for: to give a condition the wanted answer, or else what `words` says. */
typedef struct {
  uint32_t number; /* moves that belong together have the same */
  const site *condition;
  bool wanted;
  bool is_unasked; /* no condition or blip has prompted it */
  const char *words;
} goal;

static inline bool is_same_goal(goal a, goal b) {
  return a.number == b.number && a.condition == b.condition && a.wanted == b.wanted;
}

typedef struct {
  move_kind kind;
  int32_t number;
  dodo_entity_kind subject_kind; /* the entity that he enters or harms */
  int32_t subject_handle;
  dodo_entity_id ordinal; /* the id that the subject would have if he had taken nothing */
  dodo_entity_id taken;   /* what MOVE_TAKE_CAR or MOVE_SUMMON made */
  dodo_point to;          /* where he goes, or fires at */
  bool is_leg;            /* a journey goes on after it */
  bool is_cut_short;      /* it took time, but did not get to its end */
  goal goal;
  int64_t frames; /* how long it took */
} move;

/* The moves that have been made since the mission started, in order. */
typedef LIST(move) move_list;

/* The operands and the result of one run of a condition or a getter; or an assumed one. */
typedef struct {
  const site *at;
  bool result;       /* before NOT */
  bool is_predicted; /* it has not run: its values are what the variables hold now */
  bool for_any;      /* it is assumed for any inputs, and not only for these */
  dodo_value values[MAX_VALUES];
} observation;

/* A branch that has run, and the conditions that decided it. */
typedef struct {
  edge *untaken;
  bool is_or;
  int count;
  observation conditions[MAX_CHAIN];
} decision;

/* What a run has done to one of the game's settings. The numbers are hashes of the operands. */
typedef struct {
  uint64_t which, first_value, last_value;
  const site *first, *last; /* the instructions that set it */
} setting;

/* What is known of a run, besides its moves and its edges' hits. */
typedef struct {
  int progress; /* the sum of the hits of the edges from which a pass can be reached */
  bool died;
  bool cannot_pass;               /* an edge has been taken from which no pass can be reached */
  setting settings[MAX_SETTINGS]; /* noted only while settings_hear listens */
  size_t setting_count;
} run_state;

/* A state of play to go back to. All zero is empty. */
typedef struct {
  dodo_snapshot *snapshot;
  move_list moves;
  uint8_t *hits; /* of each edge */
  run_state run;
  int tries;      /* of a start: how many runs have gone on from it */
  uint32_t place; /* of a stalled run: the offset at which the mission's thread stands */
} checkpoint;

/* A run that has ended the mission, for find_left_settings. */
typedef struct {
  uint64_t kind; /* a hash of its outcome, and of its edges that lead to a setting */
  run_state run;
  move_list moves;
} ending;

/* A result with the moves that reproduce it. It is shrunk, and then written as a test. */
typedef struct {
  explore_result result;
  move_list moves;
  int64_t tail; /* the frames to wait after the last move */
  bool died;
  bool is_stuck;       /* its rule is "stuck" */
  const site *undoing; /* for a setting that is left behind: where another ending puts it back */
} repro;

typedef struct {
  const explore_plan *plan;
  explore_report *report;
  dodo_game *game;
  const dodo_script *script; /* the game's own copy of the plan's */
  mission_map map;
  dodo_entity_id player;
  dodo_thread_id thread;            /* the mission's */
  dodo_entity_id last_setup_entity; /* the mission's own entities have higher ids */
  size_t setup_diagnostics;         /* how many the game had before the mission */
  int64_t start_frame;
  uint64_t random;
  dodo_error error; /* once this has a status, nothing more is done */

  /* Work stands in for CPU time, so that results are repeatable. One unit is about what it costs to
   * run one instruction and hear it. */
  int64_t work, budget;       /* spent so far, and at which the present search stops */
  int64_t frame_instructions; /* about how many instructions run in a frame */
  int64_t crowd;              /* how many entities the mission had when it was last observed */

  /* The present run. */
  move_list moves;
  run_state run;
  bool is_discarded; /* its moves cannot be replayed, or show nothing about the script */
  goal goal;
  observation revocable; /* the goal's last assumed condition, which it may take back */
  bool may_die;
  bool is_retry; /* this goal has failed before, so unusual moves are worth trying */

  /* What play_observe heard, and goals_find_blips saw. */
  decision asked[MAX_ASKED];
  observation getters[MAX_ASKED];
  dodo_point blips[MAX_BLIPS];
  size_t asked_count, getter_count, blip_count;

  /* What the search has found. starts[0] is the mission's start. */
  int64_t discoveries; /* grows by 40 for a new result, 4 for a new edge, and 1 for a counter */
  int64_t quickest[MAX_PROGRESS]; /* for each amount of progress, the earliest frame that had it */
  checkpoint starts[MAX_STARTS], stalled[MAX_STALLED];
  checkpoint here; /* where the present run stood before its latest step */
  ending endings[MAX_ENDINGS];
  size_t start_count, stalled_count, ending_count;
  LIST(observation) assumptions;
  LIST(repro) repros;
  bool has_ended_alive; /* some run has ended the mission without the player's death */
} explorer;

/* ---- play.c ---- */

uint32_t play_random(explorer *self, uint32_t below);
bool one_in(explorer *self, uint32_t odds);
/* To pick one of a series at random: whether this one is to replace the choice so far. `total` is
 * the sum of the weights before it. */
bool play_prefers(explorer *self, uint32_t weight, uint32_t *total);

/* These give an id of 0 if there is no such thread or entity. */
dodo_thread play_thread(const explorer *self); /* the mission's */
dodo_entity play_entity(const explorer *self, dodo_entity_id id);
dodo_entity play_find(const explorer *self, dodo_entity_kind kind, int32_t handle);
dodo_entity play_operand(const explorer *self, const dodo_operand *operand, int32_t handle);
/* While he steers a toy, he counts as sitting in it, since that is what his journeys move. */
dodo_entity play_player(const explorer *self);
dodo_entity_id play_toy(const explorer *self);

bool play_is_over(const explorer *self);    /* the mission has ended, or the run cannot go on */
bool play_is_decided(const explorer *self); /* that, or it has been passed or failed */
bool play_has_ended(const explorer *self);  /* the mission has ended, with no fault */
bool play_has_control(const explorer *self);
bool play_can_harm(const explorer *self); /* he is in control, and has had time to react */
site *play_site(const explorer *self, const dodo_opcode_call *call);
/* What an instruction would be given if it ran now. */
observation play_predict(const explorer *self, const site *at);

bool play_save(explorer *self, checkpoint *to); /* replaces what it held */
bool play_restore(explorer *self, const checkpoint *from);
void checkpoint_free(checkpoint *it);
bool moves_copy(explorer *self, move_list *to, const move_list *from);

/* ---- moves.c ---- */

/* Makes a move and adds it to `moves`; false if no player could make it now. */
bool play_move(explorer *self, move it);
/* Goes back to a checkpoint, and makes the moves of a list that come after it, up to `end`. */
bool play_from(explorer *self, const checkpoint *from, const move_list *list, size_t end);
bool play_wait(explorer *self, int64_t ms);
bool play_assume(explorer *self, observation it);
size_t count_assumptions(const move_list *it);
/* Waits until the script has decided something, and `frames` more, and notes what it asked. */
void play_observe(explorer *self, int frames);

#endif
