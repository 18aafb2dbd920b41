/* The stage: a player, characters, cars, objects, pickups and blips, in a world without physics.
 * docs/stage.md gives the rules. Everything here acts in the script phase of the current frame.
 *
 * Any field may be read. A field marked "plain" may also be written; the others change only through
 * the functions below, which tell the stage that it has work to do. A pointer to an entity stays
 * good until that entity is removed. */
#ifndef DODO_STAGE_STAGE_H
#define DODO_STAGE_STAGE_H

#include "runtime/base/point.h"
#include "runtime/world/sky/world.h"
#include "runtime/world/stage/arms.h"
#include "runtime/world/stage/inventory.h"
#include "runtime/world/stage/scene.h"

typedef enum {
  ENTITY_CHAR,
  ENTITY_CAR,
  ENTITY_OBJECT,
  ENTITY_PICKUP,
  ENTITY_BLIP,
  ENTITY_SPHERE,
  ENTITY_FIRE,
  ENTITY_KINDS
} entity_kind;

extern const char *const entity_kind_names[]; /* "char", ..., "fire", NULL */

/* The sizes are those of the larger game. */
enum {
  NO_HANDLE = -1,
  DRIVER = -1, /* a seat; the passengers' are 0 to PASSENGER_SEATS - 1 */
  PASSENGER_SEATS = 3,
  MAX_CHARS = 140,
  MAX_ENTITIES = MAX_CHARS + 110 + 460 + 336 + 75 + 16 + 40,
  MAX_MODEL_IDS = 6500,
  MAX_VICTIM_MODELS = 237, /* the peds and the vehicles */
  MAX_CLEANUP = 50,
  MAX_RESTARTS = 8,
  MAX_COLLECTED = 20,
  MAX_REMOVALS = 128,
  MAX_EXPLOSIONS = 16
};

#define WALK_SPEED 1.5F
#define RUN_SPEED 4.5F
#define SPRINT_SPEED 7.0F
#define TOP_SPEED 40.0F /* of a vehicle */

/* An entity's flags. */
enum {
  /* These are plain. */
  PROOF_BULLET = 1 << 0,
  PROOF_FIRE = 1 << 1,
  PROOF_BLAST = 1 << 2,
  PROOF_COLLISION = 1 << 3,
  PROOF_MELEE = 1 << 4,
  ONLY_PLAYER_HURTS = 1 << 5,
  ANY_HEIGHT = 1 << 6, /* put on the ground or moved by an order, so it passes every z test */
  ORDER_DONE = 1 << 7, /* what IS_CHAR_OBJECTIVE_PASSED asks */
  IS_LOCKED = 1 << 8,  /* the player cannot get in */
  NEVER_HURT = 1 << 9,
  /* These are not. */
  IS_OWNED = 1 << 10,   /* by a script, so the game does not tidy it away */
  IS_DEAD = 1 << 11,    /* a corpse, a wreck, a fire that is out, or a pickup that will come back */
  IS_SAFE = 1 << 12,    /* safe mode has made it indestructible */
  IS_LEAVING = 1 << 13, /* it goes in the next update: an occupant who died, or lost his vehicle */
  IS_FALLING = 1 << 14, /* a floating package that has not reached the water */
  LIT_BY_PLAYER = 1 << 15,
  IS_WAITING = 1 << 16 /* Vice City: a follower too far from his leader */
};

typedef enum {
  VEHICLE_CAR,
  VEHICLE_BOAT,
  VEHICLE_TRAIN,
  VEHICLE_HELI,
  VEHICLE_PLANE,
  VEHICLE_BIKE
} vehicle_class;

typedef enum {
  ORDER_NONE,       /* also every order that moves nobody */
  ORDER_GO_TO,      /* a char, a car or an object goes to `to`; a char first leaves his vehicle */
  ORDER_GO_TO_CHAR, /* a char or a car goes to the char `target` */
  ORDER_DRIVE,      /* a char runs to the car `target`, and takes the wheel */
  ORDER_RIDE,       /* the same, for a passenger's seat */
  ORDER_LEAVE,      /* a char gets out */
  ORDER_TRAVEL      /* the host's: to exactly `to`, height included */
} order_kind;

typedef struct {
  order_kind kind;
  float speed; /* units a second; a car that a script sends goes by its `cruise` instead */
  int32_t target;
  dodo_point to;
} entity_order;

typedef struct {
  dodo_point
      at; /* an occupant has his vehicle's place and heading, and a blip its target's place */
  int32_t handle;
  int32_t model;   /* plain; -1 for none */
  uint32_t serial; /* counts creations from 1, so it outlasts the handle; 0 for a free record */
  uint32_t origin; /* the address of the instruction that made it; 0 for the host */
  uint32_t flags;
  uint32_t attacker; /* plain: the serial of the char who last hurt it, or 0 */
  uint8_t kind;
  uint8_t type;        /* a char's ped type, a car's vehicle_class, a pickup's script type */
  int8_t seat;         /* in `car` */
  uint8_t target_kind; /* of `target` */
  int8_t hurt_by;      /* plain: the weapon type that last hurt it, or -1 */
  uint8_t cruise;      /* a car's cruise speed */
  float heading;       /* degrees anticlockwise from north, in the range that opcodes give */
  float health;
  float armour;   /* plain */
  int32_t car;    /* the one that a char sits in, or NO_HANDLE */
  int32_t target; /* a char's leader, or what a blip or fire is on, or NO_HANDLE; a pickup's object
                     slot */
  int32_t amount; /* a pickup's rounds or money */
  uint16_t slot;  /* in the stage's `slots` */
  int16_t gift;   /* what a pickup gives: a weapon type, or a GIFT_ of pickup.c */
  int64_t moved;  /* the last frame in which it moved; 0 for never */
  /* The frame of what comes next: a car explodes, a wreck, corpse or released object goes, a pickup
   * expires or comes back, a package lands. 0 for nothing. */
  int64_t due;
  int64_t alight; /* the last frame in which flames burn it */
  entity_order order;
  entity_extra extra; /* plain, and zero at first */
} entity;

typedef enum {
  GONE_DELETED,
  GONE_WRECK,
  GONE_DIED_SEATED,
  GONE_WITH_VEHICLE,
  GONE_RELEASED,
  GONE_CLEARED,
  GONE_COLLECTED,
  GONE_EXPIRED,
  GONE_REPLACED,
  GONE_WITH_TARGET
} removal_cause;

/* By removal_cause. Each fits "car 513 ... at 93 s": "was a wreck that the game removed". */
extern const char *const removal_phrases[];

typedef struct {
  int64_t frame;
  int32_t handle, model;
  uint32_t origin, serial;
  uint8_t kind, cause;
} removal;

/* ---- The state ---- */

typedef enum { PLAYER_PLAYING, PLAYER_WASTED, PLAYER_BUSTED, PLAYER_FAILED } player_state;
typedef enum { OUTCOME_NONE, OUTCOME_PASSED, OUTCOME_FAILED } mission_outcome;

typedef struct {
  dodo_point at;
  float heading;
} restart_point;

typedef struct {
  player_state state;
  int64_t since;                          /* the frame in which he stopped playing */
  int32_t money, wanted, max_wanted;      /* plain */
  int32_t packages;                       /* plain: hidden packages collected */
  float max_health, max_armour;           /* plain */
  bool fast_reload, free_care, free_bail; /* plain; a restart uses up the last two */
  uint16_t kills[MAX_VICTIM_MODELS];      /* plain: by model */
  /* Plain: hospitals, then police stations; and a point that beats both, once. */
  restart_point restarts[2][MAX_RESTARTS], next_restart;
  int restart_count[2];
  bool has_next_restart;
} stage_player_facts;

typedef struct {
  dodo_point at;
  int64_t until; /* it is live before this frame */
  blast_kind kind;
} explosion;

/* A grenade, Molotov or rocket on its way. A rocket itself is the sky's. */
typedef struct {
  dodo_point at;   /* its target */
  int64_t due;     /* the frame in which it goes off at the latest; 0 for a free place */
  int32_t shooter; /* a char */
  int16_t weapon;
  int16_t rocket; /* the sky's slot, or -1 for what is thrown */
  blast_kind kind;
} projectile;

typedef struct {
  /* The rest of the game. A snapshot starts after these. */
  const dodo_options *options;
  game_data *data;
  game_world *world;

  int64_t busy; /* the next frame that needs stage_update */
  stage_player_facts player;
  stage_scene scene;       /* plain */
  mission_outcome outcome; /* plain, to forget it when a mission starts */
  bool in_cutscene;        /* plain: while one is loaded, nobody is wasted or busted */
  int32_t stored_car;      /* plain: that of 00D9 and 00DA */
  bool stored_car_claimed; /* plain: storing it made it a mission's */
  int64_t clock;           /* plain: the time of day is (this + the time in ms) / 1000 minutes */
  struct {
    int64_t start; /* the time */
    int32_t ms;    /* for the whole way, from clear to black or back */
    float from;    /* how dark it was then, from 0 to 1 */
    bool in, begun;
  } fade;

  uint8_t requested[MAX_MODEL_IDS / 8 + 1], loaded[MAX_MODEL_IDS / 8 + 1];
  bool loading;
  struct {
    uint8_t kind;
    int32_t handle;
  } cleanup[MAX_CLEANUP];
  int cleanup_count;
  int32_t collected[MAX_COLLECTED];
  removal removals[MAX_REMOVALS];
  explosion explosions[MAX_EXPLOSIONS];
  projectile projectiles[MAX_ROCKETS];
  unsigned collections, removal_count, explosion_count, projectile_count;

  /* A real main script makes hundreds of objects and pickups, which most updates need not look at.
   * No pickup needs one before frame `until`, while the player is within `clearance` of `from`. */
  bool objects_matter; /* some may be released, or on the move */
  struct {
    dodo_point from;
    double clearance;
    int64_t until;
  } pickups_rest;

  /* The game's pools, end to end. A slot names its entity's record, from 1. */
  struct {
    uint16_t record, uses;
  } slots[MAX_ENTITIES];
  struct {
    int start;              /* its first place in `slots` */
    int cursor, end, count; /* no slot from `end` on has been used */
  } pools[ENTITY_KINDS];
  uint32_t serial;
  size_t record_count;

  /* Of these, only the part that has been used is initialised, or copied to a snapshot. */
  entity records[MAX_ENTITIES];
  inventory inventories[MAX_CHARS]; /* by slot */
} game_stage;

/* ---- stage.c: the whole, its frame, and the player ---- */

/* Sets up a stage with the player alone on it. The other arguments must outlive it. */
void stage_open(game_stage *stage, const dodo_options *options, game_data *data, game_world *world);
/* A snapshot is stage_size bytes, with no alignment. */
size_t stage_size(const game_stage *stage);
void stage_save(const game_stage *stage, void *bytes);
void stage_restore(game_stage *stage, const void *bytes);
/* After the scripts of frame `busy`, and before the sky moves. */
void stage_update(game_stage *stage);

static inline entity *stage_player(game_stage *stage) {
  return &stage->records[0];
}

static inline int64_t stage_frame(const game_stage *stage) {
  return world_frame(stage->world);
}

static inline int64_t stage_time(const game_stage *stage) {
  return stage_frame(stage) * stage->options->frame_ms;
}

/* Makes sure that stage_update runs in this frame, or in the next if it is running now. */
static inline void stage_wake(game_stage *stage) {
  stage->busy = stage_frame(stage);
}

/* He stops playing in this way, and restarts 4096 ms later. Ignored unless he is playing. */
void stage_stop_player(game_stage *stage, player_state state);
void stage_set_safe_mode(game_stage *stage, bool on);
void stage_fade(game_stage *stage, int32_t ms, bool in);
bool stage_is_fading(const game_stage *stage);

/* ---- describe.c: entities and events as the host sees them ---- */

dodo_entity_id stage_id(const game_stage *stage, const entity *it); /* 0 for NULL */
entity *stage_entity(game_stage *stage, dodo_entity_id id);         /* NULL once it has gone */
dodo_entity stage_describe(game_stage *stage, const entity *it);
/* Sets `outcome`, with the event, unless it is that already. */
void stage_end_mission(game_stage *stage, mission_outcome outcome);
/* These say what became of an entity. The first takes a NULL stage, and the second is DODO_ABSENT.
 */
void stage_explain_id(const game_stage *stage, dodo_entity_id id, dodo_status status,
                      dodo_error *error);
void stage_explain_handle(const game_stage *stage, entity_kind kind, int32_t handle,
                          dodo_error *error);

/* ---- entity.c: pools, handles, owners and models ---- */

/* An owned entity at exactly `at`, with full health; `type` is a char's ped type (police get their
 * arms). Checks no model. A full pool is the fault `pool-full`. Pickups have stage_add_pickup. */
entity *stage_create(game_stage *stage, entity_kind kind, int32_t model, int type, dodo_point at,
                     uint32_t origin, dodo_error *error);
/* A blip or a fire on `target`. */
entity *stage_create_on(game_stage *stage, entity_kind kind, const entity *target, uint32_t origin,
                        dodo_error *error);
entity *stage_find(game_stage *stage, entity_kind kind, int32_t handle); /* NULL if stale */
/* How a stale handle's entity went; NULL if there never was one, or it was too long ago. */
const removal *stage_removal(const game_stage *stage, entity_kind kind, int32_t handle);

/* The entity at a place in `slots`. An object's slot may be held by a pickup, which is not one. */
static inline entity *stage_in_slot(game_stage *stage, entity_kind kind, int index) {
  unsigned record = stage->slots[index].record;
  return record && stage->records[record - 1].kind == kind ? &stage->records[record - 1] : NULL;
}

/* The next of a kind by slot, or the first after NULL. `previous` may have just been removed. */
static inline entity *stage_next(game_stage *stage, entity_kind kind, const entity *previous) {
  int start = stage->pools[kind].start, end = start + stage->pools[kind].end;
  for (int index = previous ? previous->slot + 1 : start; index < end; index++) {
    entity *it = stage_in_slot(stage, kind, index);
    if (it) return it;
  }
  return NULL;
}

#define EACH_ENTITY(it, stage, kind) \
  for (entity * (it) = NULL; ((it) = stage_next(stage, kind, it)) != NULL;)

/* At once, with its blips; a vehicle's occupants die. The player's char is never removed. */
void stage_remove(game_stage *stage, entity *it, removal_cause cause);
void stage_release(game_stage *stage, entity *it); /* MARK_..._AS_NO_LONGER_NEEDED */
/* Makes it owned, and puts it on the clean-up list or takes it off. False if the list is full. */
bool stage_own(game_stage *stage, entity *it, bool listed);
/* The stage's part of 00D8: releases the list, forgets the stored car and ends safe mode. */
void stage_clean_up(game_stage *stage);
/* CLEAR_AREA: removes the released things within a circle, and if asked all projectiles. */
void stage_clear_area(game_stage *stage, dodo_point centre, double radius, bool projectiles);

/* Removes the released chars and cars that lie under an entity that a script has just placed. */
void stage_make_room(game_stage *stage, const entity *it);

static inline bool point_in_box(dodo_point at, dodo_point a, dodo_point b) {
  dodo_point low = point_least(a, b), high = point_most(a, b);
  return low.x <= at.x && at.x <= high.x && low.y <= at.y && at.y <= high.y && low.z <= at.z &&
         at.z <= high.z;
}

/* Where an opcode's x, y and z put a thing: on the ground if z <= -100, and `lift` above that. */
bool stage_spot(game_stage *stage, dodo_point *at, double lift, bool *on_ground, dodo_error *error);

typedef enum { MODEL_UNDEFINED, MODEL_PED, MODEL_VEHICLE, MODEL_OTHER } model_class;
model_class stage_model_class(const game_stage *stage, int32_t model);
/* These ignore an undefined model. A request completes at the start of the next frame. */
void stage_request_model(game_stage *stage, int32_t model);
void stage_unload_model(game_stage *stage, int32_t model); /* a special character's, before reuse */
void stage_load_models(game_stage *stage);                 /* LOAD_ALL_MODELS_NOW */
bool stage_model_loaded(const game_stage *stage, int32_t model);

/* ---- move.c: places, seats, groups and orders ---- */

/* With its vehicle or occupants. Sets or clears ANY_HEIGHT. */
void stage_place(game_stage *stage, entity *it, dodo_point at, bool any_height);
void stage_turn(game_stage *stage, entity *it, float heading); /* nothing for an occupant */
bool stage_is_stopped(const game_stage *stage, const entity *it);
dodo_point heading_direction(double heading); /* of length 1: (-sin, cos, 0) */
float heading_towards(double dx, double dy);  /* from 0 to under 360 */

entity *stage_car_of(game_stage *stage, const entity *who);             /* or NULL */
entity *stage_occupant(game_stage *stage, const entity *car, int seat); /* or NULL */
int stage_free_seat(game_stage *stage,
                    const entity *car); /* a passenger's; PASSENGER_SEATS: none */
void stage_seat(game_stage *stage, entity *who, entity *car, int seat);  /* even a taken one */
void stage_unseat(game_stage *stage, entity *who);                       /* 2 to the car's left */
void stage_follow(game_stage *stage, entity *who, const entity *leader); /* NULL leaves the group */
/* Replaces its order and clears ORDER_DONE. The dead ignore it. */
void stage_order(game_stage *stage, entity *it, entity_order order);
void stage_set_cruise(game_stage *stage, entity *car, float speed);

/* ---- damage.c: health, death, fire and blasts ---- */

/* SET_..._HEALTH: 0 kills a char other than the player at once, and the rest is stored. */
void stage_set_health(game_stage *stage, entity *it, float health);
/* `amount` is after the multipliers, and no proof stops it. `attacker` may be NULL. */
void stage_damage(game_stage *stage, entity *it, float amount, const entity *attacker);
/* A char dies and a car explodes, at once, unless safe mode protects it. */
void stage_kill(game_stage *stage, entity *it, const entity *attacker);
bool stage_is_burning(game_stage *stage, const entity *it);
void stage_explode(game_stage *stage, blast_kind kind, dodo_point at, const entity *attacker);
/* The boxes are given by two opposite corners. A negative kind is any. */
bool stage_explosion_in_box(const game_stage *stage, int kind, dodo_point a, dodo_point b);

/* ---- pickup.c ---- */

/* `type` is the script's, and `amount` 0 for the usual. `name` is that of a negative model, or
 * NULL. With no slot left it is true, and `*made` is NULL. */
bool stage_add_pickup(game_stage *stage, int32_t model, const char *name, int type, int32_t amount,
                      dodo_point at, uint32_t origin, entity **made, dodo_error *error);
/* GTA III's number of a pickup type, in this game's numbering. */
enum { PICKUP_ONCE = 3, PICKUP_HIDDEN_PACKAGE = 5, PICKUP_MONEY = 7, PICKUP_FLOATING = 12 };
int stage_pickup_type(const game_stage *stage, int gta3_type);
bool stage_is_bribe(const entity *it);
bool stage_take_collected(game_stage *stage, int32_t handle); /* 0214: true once */

/* ---- weapon.c ---- */

inventory *stage_inventory(game_stage *stage, const entity *who);
/* These refuse a type that the game does not have. The player's choice is in hand after his next
 * update, and anyone else's at once. */
bool stage_change_ammo(game_stage *stage, entity *who, ammo_change change, int32_t type,
                       int32_t rounds, dodo_error *error);
bool stage_select_weapon(game_stage *stage, entity *who, int32_t type, dodo_error *error);
void stage_disarm(game_stage *stage, entity *who);
int32_t stage_ammo(game_stage *stage, const entity *who, int32_t type); /* 0 if he has none such */
bool stage_has_weapon(game_stage *stage, const entity *who, int32_t type);
int stage_weapon_in_hand(game_stage *stage, const entity *who); /* its type */
void stage_remove_weapon(game_stage *stage, entity *who, int32_t type);

/* An entity; or else an aircraft, if `index` is not 0; or else a point. */
typedef struct {
  entity *it;
  dodo_kind aircraft;
  int index;
  dodo_point at;
} shot_target;

/* How many frames must pass before the weapon that he has chosen is in hand and ready. */
int64_t stage_frames_to_shot(game_stage *stage, const entity *who);
/* Fires it once. DODO_ABSENT, with nothing spent, if he cannot. */
bool stage_shoot(game_stage *stage, entity *who, shot_target target, dodo_error *error);
/* Rockets, grenades and Molotovs; optionally removes those found. */
bool stage_projectiles_in_box(game_stage *stage, dodo_point a, dodo_point b, bool remove);

#endif
