/* The stage: a player, characters, cars, objects, pickups and blips, in a world without physics.
 * docs/reference/stage.md gives the rules. Everything here acts in the script phase of the current
 * frame.
 *
 * Each file calls only those before it in this list:
 *
 *   facts.h         the numbers that differ by game
 *   weapon_stats.c  what a row of weapon.dat means in a fight
 *   model.c         model ids, and their loading
 *   pool.c          slots and handles
 *   describe.c      entities and events as the host sees them
 *   inventory.c     the weapons that chars carry
 *   move.c          places, headings, seats, groups and attachments
 *   order.c         giving and ending orders
 *   damage.c        health, death, fire and blasts
 *   projectile.c    grenades, Molotovs and rockets on their way
 *   shot.c          firing a weapon
 *   drive.c         a vehicle's speed, pushes and temporary actions
 *   walk.c          going, chasing, getting in, fleeing and following
 *   attack.c        how chars fight, guard and notice threats
 *   actors.c        the table of orders, and everybody's turn in a frame
 *   entity.c        creation, ownership and removal
 *   pickup.c        pickups
 *   garage.c        garages
 *   side_games.c    frenzies and remote-controlled toys
 *   player.c        fades, safe mode and restarts
 *   stage.c         the start, snapshots, and the order of a frame
 *
 * Any field may be read. A field marked "writable" may also be written. The others change only
 * through the functions below, which tell the stage that it has work to do. A pointer to an entity
 * stays good until that entity is removed. */
#ifndef DODO_STAGE_STAGE_H
#define DODO_STAGE_STAGE_H

#include "runtime/base/names.h"
#include "runtime/base/point.h"
#include "runtime/world/sky/world.h"
#include "runtime/world/stage/fixtures.h"
#include "runtime/world/stage/inventory.h"
#include "runtime/world/stage/opcode_state.h"
#include "runtime/world/stage/weapon_stats.h"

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
  MAX_CARS = 110,
  MAX_ENTITIES = MAX_CHARS + MAX_CARS + 460 + 336 + 75 + 16 + 40,
  MAX_MODEL_IDS = 6500,
  MAX_WEAPON_TYPES = 37,
  MAX_VICTIM_MODELS = 237, /* the peds and the vehicles */
  MAX_CLEANUP = 50,
  MAX_RESTARTS = 8,
  MAX_COLLECTED = 20,
  MAX_REMOVALS = 128,
  MAX_EXPLOSIONS = 32
};

enum { PED_TYPE_POLICE = 6, LAST_POLICE_MODEL = 4 }; /* their models start at 1 */
enum { FIRST_GANG_TYPE = 7, LAST_GANG_TYPE = 15 };
enum { PASSER_BY_MODEL = 7, PASSER_BY_TYPE = 4 }; /* what a "random" char is */
enum { HALF_DAY_MS = 12 * 60 * 1000 };            /* a minute of the day takes a second */

#define WALK_SPEED 1.5F
#define RUN_SPEED 4.5F
#define SPRINT_SPEED 7.0F
#define TOP_SPEED 40.0F    /* of a vehicle */
#define STOPPED_SPEED 0.5F /* the game counts a vehicle as stopped up to this */

/* An entity's flags. */
enum {
  /* These are writable, if the writer then calls stage_wake. */
  PROOF_BULLET = 1 << 0,
  PROOF_FIRE = 1 << 1,
  PROOF_BLAST = 1 << 2,
  PROOF_COLLISION = 1 << 3,
  PROOF_MELEE = 1 << 4,
  ALL_PROOFS = (1 << 5) - 1,
  ONLY_PLAYER_HURTS = 1 << 5,
  ANY_HEIGHT = 1 << 6,       /* put on the ground or moved by an order, so it passes every z test */
  ORDER_DONE = 1 << 7,       /* what IS_CHAR_OBJECTIVE_PASSED asks */
  RUNS = 1 << 8,             /* under an order that has no speed of its own */
  IS_FROZEN = 1 << 9,        /* no order moves it */
  STAYS_PUT = 1 << 10,       /* he fights from where he stands, and never flees */
  HEEDS_THREATS = 1 << 11,   /* even while he has an order */
  SHIELDED_SEATED = 1 << 12, /* Vice City: bullets miss him while he is in a vehicle */
  KEEPS_WHEEL = 1 << 13,     /* nobody can pull him out of the driver's seat */
  KEEPS_HEADING = 1 << 14,   /* a helicopter that does not turn to face its way */
  KEEPS_COLOURS = 1 << 15,   /* in a respray */
  FROM_CITY = 1 << 16,       /* a passer-by or a car of the traffic, made when a script asked */
  /* These are not. */
  IS_OWNED = 1 << 17,       /* by a script, so the game does not remove it */
  IS_DEAD = 1 << 18,        /* a corpse, a wreck, a fire that is out, a pickup that will be back */
  INDESTRUCTIBLE = 1 << 19, /* a vehicle; or the player, for whom it means safe mode */
  TO_BE_REMOVED = 1 << 20,  /* in the next update: an occupant who died, or lost his vehicle */
  IS_FALLING = 1 << 21,     /* a package that has not reached the water */
  LIT_BY_PLAYER = 1 << 22,
  IS_WAITING = 1 << 23,  /* Vice City: a follower too far from his leader */
  IS_ATTACHED = 1 << 24, /* to a vehicle or an object */
  IS_ROLLING = 1 << 25   /* a vehicle with a temporary action or a push */
};

typedef enum {
  VEHICLE_CAR,
  VEHICLE_BOAT,
  VEHICLE_TRAIN,
  VEHICLE_HELI,
  VEHICLE_PLANE,
  VEHICLE_BIKE
} vehicle_class;

/* A handle with its kind. All zero names nothing. */
typedef struct {
  int32_t handle;
  uint8_t kind;
} entity_ref;

/* actors.c has the table that says how each is carried out. */
typedef enum {
  ORDER_NONE,
  ORDER_TRAVEL, /* anything goes to exactly `to`, height included, with its vehicle */
  ORDER_GO_TO,  /* a char or a car goes to `to` on the map */
  /* These are for cars. */
  ORDER_WANDER, /* turns when `left` is used up */
  ORDER_CHASE,
  /* These are for chars. */
  ORDER_WAIT,  /* ends in the next update */
  ORDER_STAND, /* lasts, and moves nobody */
  ORDER_GO_TO_CHAR,
  ORDER_DRIVE,
  ORDER_RIDE,
  ORDER_STEAL,
  ORDER_LEAVE,
  ORDER_ROUTE,
  ORDER_GUARD,       /* the spot `to` */
  ORDER_FLEE,        /* from the target or else from `to`, until `left` is used up */
  ORDER_FLEE_FAR,    /* the same, and until he is far away */
  ORDER_FLEE_ALWAYS, /* for as long as the target exists */
  ORDER_KILL,        /* the attacks come last */
  ORDER_KILL_ANY_MEANS,
  ORDER_DESTROY,
  ORDER_KINDS
} order_kind;

typedef struct {
  uint8_t kind;
  bool is_objective; /* IS_CHAR_OBJ_NO_OBJ counts it */
  bool is_reaction;  /* to a threat; the order that it interrupted waits for it */
  bool goes_back;    /* along a route, or to the spot that he guards */
  float speed;       /* a char's or a traveller's; 0 for the pace that the flag RUNS gives */
  entity_ref target;
  dodo_point to;
  float left;          /* a distance */
  int16_t route;       /* its number */
  uint8_t mode, point; /* what he does at the route's end, and the point that he is going to */
  int64_t resumes; /* writable, with stage_wake: the frame until which a wait state holds it up */
} entity_order;

#define FLEE_DISTANCE (6 * RUN_SPEED) /* a flight lasts for 6 s */

/* The numbers are Vice City's. */
typedef enum {
  PICKUP_NONE, /* for a number that the game does not have */
  PICKUP_SHOP,
  PICKUP_STREET,
  PICKUP_ONCE,
  PICKUP_TIMED,
  PICKUP_LONG_TIMED,
  PICKUP_HIDDEN_PACKAGE,
  PICKUP_MONEY = 8,
  PICKUP_MINE,
  PICKUP_SEA_MINE = 11,
  PICKUP_ARMED_SEA_MINE,
  PICKUP_FLOATING,
  PICKUP_SLOW_STREET = 15,
  PICKUP_INCOME,
  PICKUP_LOCKED_PROPERTY,
  PICKUP_FOR_SALE,
  PICKUP_TYPES
} pickup_type;

/* What a pickup gives, when that is not a weapon. */
enum { ITEM_NOTHING = -1, ITEM_HEALTH = -2, ITEM_ARMOUR = -3, ITEM_BRIBE = -4, ITEM_CAMERA = -5 };

typedef struct {
  dodo_point at; /* an occupant has his vehicle's place, and a blip its target's */
  int32_t handle;
  int32_t model;     /* writable; -1 for none */
  uint32_t serial;   /* counts creations from 1, so it outlasts the handle; 0 for a free record */
  uint32_t origin;   /* the address of the instruction that made it; 0 for the host */
  uint32_t variable; /* the one that first received its handle: see stage_variable */
  uint32_t timeline;
  uint32_t flags;
  uint32_t attacker; /* writable: the serial of the char who last hurt it, or 0 */
  uint8_t kind;
  uint8_t type; /* a char's ped type, a car's vehicle_class, or a pickup_type */
  int8_t seat;  /* in `car` */
  /* Three weapon types, or -1: what scripts are told last hurt it, which is writable; what last hit
   * it, for events; and what set it alight. */
  int8_t hurt_by, hit_by, lit_by;
  float heading; /* degrees anticlockwise from north, in the range that opcodes give */
  float health;
  float armour;   /* writable */
  int32_t car;    /* the one that a char sits in, or NO_HANDLE */
  int32_t leader; /* the char whom a char follows, or NO_HANDLE */
  union {
    entity_ref marks; /* a blip's entity */
    entity_ref burns; /* a fire's */
    int32_t amount;   /* a pickup's rounds or money */
  };
  uint16_t slot;        /* its index in the stage's `slots` */
  uint16_t object_slot; /* and that of the object which a pickup uses up */
  int16_t item;         /* what a pickup gives: a weapon type, or an ITEM_ */
  int64_t last_moved;   /* a frame; 0 for never */
  /* The frame in which a car explodes, a wreck, corpse, fading char or released object goes, or a
   * pickup expires or comes back. For a falling package it is the frame in which the fall began. 0
   * for nothing. */
  int64_t due;
  int64_t burns_until; /* the last frame in which flames hurt it */
  entity_order order;
  entity_extra extra; /* writable, and zero at first */
} entity;

/* What a char has beside his entity. */
typedef struct {
  inventory weapons;
  entity_order next_order; /* it waits until he has got in or out, or has dealt with a threat */
  int32_t last_car;
  /* These are writable, if the writer then calls stage_wake. */
  uint32_t threats;        /* a bit for each ped type that he reacts to, and one for gunfire */
  uint32_t harmless_types; /* a bit for each ped type that cannot hurt him */
  int32_t accuracy;        /* from 0 to 100 */
  int64_t pause_ends;      /* the frame before which he does not fire under orders */
  int64_t burst_ends;      /* a frame, or 0 between bursts */
  double hits;             /* the fraction of a hit that his shots have added up to */
  struct {
    entity_ref holder;
    dodo_point offset;         /* to the holder's right, ahead and up */
    float facing, arc, turned; /* he has turned so far from `facing`, within `arc` each way */
    weapon_loan loan;
  } attachment;
  struct {
    double least_left; /* the distance and the health that were left at the best moment */
    int64_t gives_up;  /* the frame in which it ends, unless that has become less */
  } host_attack;       /* writable, for dodo_attack */
} char_state;

enum {
  ACTION_NONE,
  ACTION_BRAKE,
  ACTION_REVERSE,
  ACTION_STRAIGHT_ON = 8
}; /* the scripts' numbers */

/* What a vehicle has beside its entity. */
typedef struct {
  dodo_point destination; /* writable: where a script last sent it */
  bool has_destination;   /* writable */
  uint8_t cruise;
  int32_t lock, bomb; /* writable: the scripts' numbers */
  float speed;        /* in the frame in which it last moved */
  float push;         /* the speed that a push began with */
  int32_t action;     /* a temporary one, which overrides its order */
  int64_t push_ends, action_ends;
} car_state;

static inline entity_ref ref_to(const entity *it) {
  return it ? (entity_ref){it->handle, it->kind} : (entity_ref){0};
}

static inline void entity_set_flag(entity *it, uint32_t flag, bool on) {
  it->flags = on ? it->flags | flag : it->flags & ~flag;
}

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
  GONE_WITH_TARGET,
  GONE_IN_GARAGE
} removal_cause;

/* By removal_cause. Each fits "car 513 ... at 93 s": "was a wreck that the game removed". */
extern const char *const removal_phrases[];

typedef struct {
  int64_t frame;
  int32_t handle, model;
  uint32_t origin, serial, variable;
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
  int32_t money, wanted, max_wanted;      /* writable */
  int32_t packages;                       /* writable: hidden packages collected */
  float max_health, max_armour;           /* writable */
  bool fast_reload, free_care, free_bail; /* writable; a restart uses up the last two */
  uint16_t kills[MAX_VICTIM_MODELS];      /* writable: by model */
  bool stays_dark[2];                     /* writable: the next restart of each kind has no fade */
  /* Writable: the hospitals, the police stations, and a point that overrides both, once. */
  restart_point restarts[2][MAX_RESTARTS], next_restart;
  int restart_count[2];
  bool has_next_restart;
} player_status;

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
  bool spares_player;
} projectile;

enum { FRENZY_NONE, FRENZY_RUNNING, FRENZY_PASSED, FRENZY_FAILED };
enum { FRENZY_MODELS = 4, ANY_CHAR_MODEL = -1, ANY_CAR_MODEL = -2 }; /* as the first model only */

typedef struct {
  int32_t status, weapon, kills_left, models[FRENZY_MODELS];
  int64_t ends; /* a frame */
  weapon_loan loan;
} kill_frenzy;

/* The vehicle that the player steers from afar. */
typedef struct {
  int32_t car;                       /* or NO_HANDLE */
  int64_t ends;                      /* once a script has ended it, the frame in which he lets go */
  bool then_goes;                    /* and it is removed */
  bool ignores_button, ignores_cars; /* writable: they do not blow it up */
} remote_toy;

typedef struct {
  /* The rest of the game. A snapshot starts after these. */
  const dodo_options *options;
  game_data *data;
  game_world *world;
  weapon_stats guns[MAX_WEAPON_TYPES]; /* each is read when first needed, and then has a name */
  const name_map *variables;           /* the names that entities have been given */
  uint32_t timeline;                   /* how often the game has been restored */

  int64_t next_update; /* the next frame that needs stage_update */
  player_status player;
  kill_frenzy frenzy;
  remote_toy toy;
  city_settings city;      /* writable, if the writer then calls stage_wake */
  opcode_state opcodes;    /* writable */
  mission_outcome outcome; /* writable, to forget it when a mission starts */
  bool in_cutscene;        /* writable: while one is loaded, nobody is wasted or busted */
  int64_t clock;           /* writable: the time of day is (this + the time in ms) / 1000 minutes */
  struct {
    int64_t start; /* the time in ms */
    int32_t ms;    /* for the whole way, from clear to black or back */
    float from;    /* how dark it was at the start, from 0 to 1 */
    bool in, begun;
  } fade;

  uint8_t requested[MAX_MODEL_IDS / 8 + 1], loaded[MAX_MODEL_IDS / 8 + 1]; /* a bit for each id */
  bool loading;                    /* some that are requested are not yet loaded */
  entity_ref cleanup[MAX_CLEANUP]; /* what MISSION_HAS_FINISHED releases */
  int cleanup_count;

  /* Each of these three is a ring, and its count is of all that were ever put in. */
  int32_t collected[MAX_COLLECTED]; /* the handles of pickups */
  removal removals[MAX_REMOVALS];
  explosion explosions[MAX_EXPLOSIONS];
  unsigned collected_count, removal_count, explosion_count;

  projectile projectiles[MAX_ROCKETS];
  unsigned projectile_count; /* of those in use */

  /* A real main script makes hundreds of objects and pickups, so updates pass them over when they
   * can. Objects need an update only if some may be released or on the move. No pickup needs one
   * before frame `until`, as long as the player stays within `clearance` of `from`. */
  bool has_active_objects;
  bool has_drops; /* somebody has died, and may have weapons to drop */
  struct {
    dodo_point from;
    double clearance;
    int64_t until;
  } pickups_idle;

  /* The game's pools, end to end. A slot names its entity's record, counting from 1, and knows how
   * often it has been used, which is part of a handle. */
  struct {
    uint16_t record, uses;
  } slots[MAX_ENTITIES];
  struct {
    int start;  /* its first place in `slots` */
    int cursor; /* the search for a free slot starts after this one */
    int end;    /* no slot from this one on has been used */
  } pools[ENTITY_KINDS];
  uint32_t serial; /* of the newest entity */
  size_t record_count;
  int garage_count, route_point_count; /* writable */

  /* Of these, only the part that has been used is initialised, or copied to a snapshot. */
  entity records[MAX_ENTITIES];
  char_state chars[MAX_CHARS]; /* by slot */
  car_state cars[MAX_CARS];
  garage garages[MAX_GARAGES];             /* writable, if the writer then calls stage_wake */
  waypoint route_points[MAX_ROUTE_POINTS]; /* the same */
} game_stage;

/* The name that an entity's or a removal's `variable` stands for, or NULL. */
static inline const char *stage_variable(const game_stage *stage, uint32_t variable) {
  return variable ? stage->variables->entries[variable - 1].name : NULL;
}

/* What a message calls an entity. */
dodo_name stage_name(const game_stage *stage, const entity *it);
dodo_name stage_removal_name(const game_stage *stage, const removal *gone);

static inline entity *stage_player(game_stage *stage) {
  return &stage->records[0];
}

static inline char_state *stage_char(game_stage *stage, const entity *who) {
  return &stage->chars[who->slot];
}

static inline car_state *stage_car(game_stage *stage, const entity *car) {
  return &stage->cars[car->slot - MAX_CHARS];
}

static inline bool stage_in_safe_mode(game_stage *stage) {
  return stage_player(stage)->flags & INDESTRUCTIBLE;
}

static inline int64_t stage_frame(const game_stage *stage) {
  return world_frame(stage->world);
}

static inline int64_t stage_time(const game_stage *stage) {
  return stage_frame(stage) * stage->options->frame_ms;
}

/* The first frame in which at least this long has passed. */
static inline int64_t frame_after(const game_stage *stage, int64_t ms) {
  return stage_frame(stage) + (ms + stage->options->frame_ms - 1) / stage->options->frame_ms;
}

/* Makes sure that stage_update runs in this frame, or in the next if it is running now. */
static inline void stage_wake(game_stage *stage) {
  stage->next_update = stage_frame(stage);
}

/* ---- model.c ---- */

typedef enum { MODEL_UNDEFINED, MODEL_PED, MODEL_VEHICLE, MODEL_OTHER } model_class;
model_class stage_model_class(const game_stage *stage, int32_t model);
/* These ignore an undefined model. A request completes at the start of the next frame. */
void stage_request_model(game_stage *stage, int32_t model);
void stage_unload_model(game_stage *stage, int32_t model);
void stage_unload_special_models(game_stage *stage); /* those of special characters and cutscenes */
void stage_load_models(game_stage *stage);           /* LOAD_ALL_MODELS_NOW */
bool stage_model_requested(const game_stage *stage, int32_t model);
bool stage_model_loaded(const game_stage *stage, int32_t model);

/* ---- pool.c ---- */

entity *stage_find(game_stage *stage, entity_kind kind, int32_t handle); /* NULL if stale */
/* How a stale handle's entity went; NULL if there never was one, or it was too long ago. */
const removal *stage_removal(const game_stage *stage, entity_kind kind, int32_t handle);

static inline entity *stage_resolve(game_stage *stage, entity_ref ref) {
  return ref.handle || ref.kind ? stage_find(stage, (entity_kind)ref.kind, ref.handle) : NULL;
}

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

/* The vehicle that he sits in, or NULL. */
static inline entity *stage_car_of(game_stage *stage, const entity *who) {
  return who->car == NO_HANDLE ? NULL : stage_find(stage, ENTITY_CAR, who->car);
}

/* The entity that has to move for this one to move: his vehicle, or else itself. */
static inline entity *stage_carrier(game_stage *stage, entity *it) {
  return it->car == NO_HANDLE ? it : stage_car_of(stage, it);
}

/* ---- describe.c ---- */

dodo_entity_id stage_id(const game_stage *stage, const entity *it); /* 0 for NULL */
entity *stage_entity(game_stage *stage, dodo_entity_id id);         /* NULL once it has gone */
const removal *stage_removal_of_id(const game_stage *stage, dodo_entity_id id); /* or NULL */
bool stage_is_burning(game_stage *stage, const entity *it);
dodo_entity stage_describe(game_stage *stage, const entity *it);
/* Sets `outcome`, with the event, unless it is that already. */
void stage_end_mission(game_stage *stage, mission_outcome outcome);
/* These set an error that says what became of an entity. The first allows a NULL stage, and the
 * second gives the status DODO_ABSENT. */
void stage_explain_id(const game_stage *stage, dodo_entity_id id, dodo_status status,
                      dodo_error *error);
void stage_explain_handle(const game_stage *stage, entity_kind kind, int32_t handle,
                          dodo_error *error);

/* ---- inventory.c ---- */

inventory *stage_inventory(game_stage *stage, const entity *who);
/* The fault `bad-weapon` for a type that the game does not have. */
bool stage_check_weapon_type(const game_stage *stage, const entity *who, int32_t type,
                             dodo_error *error);
/* These two make that check. A weapon that the player selects is in his hand after the next update,
 * and anyone else's at once. */
bool stage_change_ammo(game_stage *stage, entity *who, ammo_change change, int32_t type,
                       int32_t rounds, dodo_error *error);
bool stage_select_weapon(game_stage *stage, entity *who, int32_t type, dodo_error *error);
void stage_disarm(game_stage *stage, entity *who);
int32_t stage_ammo(game_stage *stage, const entity *who, int32_t type); /* 0 if he has none such */
bool stage_has_weapon(game_stage *stage, const entity *who, int32_t type);
int stage_weapon_in_hand(game_stage *stage, const entity *who); /* its type */
bool stage_is_shooting(game_stage *stage, const entity *who);   /* in this frame or the last */
/* How many frames must pass before the weapon that he has chosen is in hand and ready. */
int64_t stage_frames_to_shot(game_stage *stage, const entity *who);
/* For one of the game's types. Reads weapon.dat, if that has not been done yet. */
const weapon_stats *stage_weapon(game_stage *stage, int32_t type, dodo_error *error);
void stage_draw_weapon(game_stage *stage, const entity *who); /* the selected one, at once */

/* ---- move.c ---- */

/* With its vehicle or occupants. Sets or clears ANY_HEIGHT. */
void stage_place(game_stage *stage, entity *it, dodo_point at, bool any_height);
void stage_turn(game_stage *stage, entity *it, float heading); /* nothing for an occupant */
bool stage_is_stopped(const game_stage *stage, const entity *it);
dodo_point heading_direction(double heading); /* of length 1: (-sin, cos, 0) */
float heading_towards(double dx, double dy);  /* from 0 to under 360 */

entity *stage_occupant(game_stage *stage, const entity *car, int seat); /* or NULL */
/* The first free passenger's seat, or PASSENGER_SEATS if there is none. */
int stage_free_seat(game_stage *stage, const entity *car);
bool stage_is_locked(game_stage *stage, const entity *car, const entity *who); /* to him */
void stage_seat(game_stage *stage, entity *who, entity *car, int seat); /* even a taken one */
/* Puts him 2 to the car's left. A vehicle stops when its driver leaves. */
void stage_unseat(game_stage *stage, entity *who);
void stage_follow(game_stage *stage, entity *who, const entity *leader); /* NULL leaves the group */

/* The point that is so far to an entity's right, ahead of it and above it. */
dodo_point offset_from(const entity *it, dodo_point by);
/* Fixes a char on foot to a vehicle or an object, and lends him a weapon. `facing` is in degrees
 * from the holder's heading, and he can turn by `arc` each way from that. */
bool stage_attach(game_stage *stage, entity *who, const entity *holder, dodo_point offset,
                  float facing, float arc, int32_t weapon_type, dodo_error *error);
void stage_detach(game_stage *stage, entity *who);
entity *stage_holder(game_stage *stage, const entity *who); /* what he is attached to, or NULL */

/* ---- order.c ---- */

/* Clears ORDER_DONE and replaces its order, or lets the new one wait until a char has got in or
 * out. The dead ignore it, and an attached char ignores all but an attack. */
void stage_order(game_stage *stage, entity *it, entity_order order);
void stage_cancel_order(game_stage *stage, entity *it); /* at once, with any that waits */
void stage_wander(game_stage *stage, entity *car);

static inline bool is_entering(const entity *who) {
  return (who->order.kind == ORDER_DRIVE || who->order.kind == ORDER_RIDE) &&
         who->car != who->order.target.handle;
}

/* ---- damage.c ---- */

/* SET_..._HEALTH: 0 kills a char other than the player at once, and the rest is stored. */
void stage_set_health(game_stage *stage, entity *it, float health);
/* `amount` is after the multipliers, and no proof stops it. `attacker` may be NULL. */
void stage_damage(game_stage *stage, entity *it, float amount, const entity *attacker);
/* A char dies and a car explodes, at once, unless it is indestructible. In Vice City this and
 * stage_damage stand for shots, so an occupant whom they kill falls out. */
void stage_kill(game_stage *stage, entity *it, const entity *attacker);
void stage_put_out(game_stage *stage, entity *it); /* and raises a vehicle's health to 300 */
void stage_set_indestructible(game_stage *stage, entity *it, bool on); /* which puts it out */
void stage_explode(game_stage *stage, blast_kind kind, dodo_point at);
/* A box is two opposite corners. `number` is a script's for the kind, or negative for any. */
bool stage_explosion_in_box(const game_stage *stage, int32_t number, dodo_point a, dodo_point b);

/* ---- projectile.c ---- */

/* Whether a rocket, grenade or Molotov is in a box. Optionally removes those that are. */
bool stage_projectiles_in_box(game_stage *stage, dodo_point a, dodo_point b, bool remove);

/* ---- shot.c ---- */

/* An entity; or else an aircraft, if `index` is not 0; or else a point. */
typedef struct {
  entity *it;
  dodo_kind aircraft;
  int index;
  dodo_point at;
  bool misses;     /* a bullet goes wide */
  bool is_ordered; /* the option enemy_fire applies */
} shot_target;

/* Fires the weapon in his hand once. DODO_ABSENT, with nothing spent, if he cannot. */
bool stage_shoot(game_stage *stage, entity *who, shot_target target, dodo_error *error);
/* Whether he could fire this weapon, which is in his hand, once it is ready. DODO_ABSENT if not. */
bool stage_is_loaded(game_stage *stage, const entity *who, const weapon_stats *gun,
                     dodo_error *error);
double stage_shot_distance(const entity *who, const weapon_stats *gun, const entity *it);
/* How far he can hit with this weapon. */
double stage_weapon_range(game_stage *stage, const entity *who, const weapon_stats *gun);
/* What a shot at this entity hits: itself, or the vehicle that shields him. */
entity *stage_struck(game_stage *stage, const weapon_stats *gun, entity *it);

/* ---- drive.c ---- */

void stage_set_cruise(game_stage *stage, entity *car, float speed);
double cruise_speed(double cruise); /* in units a second */
void stage_set_action(game_stage *stage, entity *car, int32_t action, int32_t ms);
void stage_push(game_stage *stage, entity *car, float speed); /* forwards, in units a second */

/* ---- attack.c ---- */

bool stage_sees(const entity *who, const entity *it);

/* ---- entity.c ---- */

/* An owned entity at exactly `at`, with full health; `type` is a char's ped type (police are
 * armed), and `target` is what a blip or a fire is on, or NULL. Checks no model. A full pool is the
 * fault `pool-full`. Pickups have stage_add_pickup. */
entity *stage_create(game_stage *stage, entity_kind kind, int32_t model, int type, dodo_point at,
                     const entity *target, uint32_t origin, dodo_error *error);
/* A passer-by or a car of the traffic, by the model, which no script owns. */
entity *stage_summon(game_stage *stage, int32_t model, dodo_point at, uint32_t origin,
                     dodo_error *error);
dodo_point stage_street_place(game_stage *stage); /* where one appears: 5 ahead of the player */
/* Turns an opcode's point into a place: on the ground if z <= -100, and then `lift` higher. */
bool stage_resolve_point(game_stage *stage, dodo_point *at, double lift, bool *on_ground,
                         dodo_error *error);

/* At once, with its blips; a vehicle's occupants die. The player's char is never removed. */
void stage_remove(game_stage *stage, entity *it, removal_cause cause);
void stage_release(game_stage *stage, entity *it);   /* MARK_..._AS_NO_LONGER_NEEDED */
void stage_fade_out(game_stage *stage, entity *who); /* releases a char, who then soon goes */
/* Makes it owned, and puts it on the clean-up list or takes it off. False if the list is full. */
bool stage_own(game_stage *stage, entity *it, bool listed);
void stage_clean_up(game_stage *stage); /* releases all that is on the list */
/* Whether the game may remove it: no script owns it or anyone in it, and it sits in nothing. */
bool stage_is_removable(game_stage *stage, const entity *it);
/* CLEAR_AREA: ends the fires and explosions within a circle and removes the released things there,
 * and if asked all projectiles. */
void stage_clear_area(game_stage *stage, dodo_point centre, double radius, bool projectiles);
/* Removes the released chars and cars that lie under an entity that a script has just placed. */
void stage_make_room(game_stage *stage, const entity *it);

/* ---- pickup.c ---- */

pickup_type stage_pickup_type(const game_stage *stage, int32_t number); /* from a script's number */
/* `amount` is 0 for the usual. `name` is that of a negative model, or NULL. With no slot left it
 * succeeds, as in the game, and `*made` is NULL. */
bool stage_add_pickup(game_stage *stage, int32_t model, const char *name, pickup_type type,
                      int32_t amount, dodo_point at, uint32_t origin, entity **made,
                      dodo_error *error);
/* HAS_PICKUP_BEEN_COLLECTED, which is true only once for each collection. */
bool stage_take_collected(game_stage *stage, int32_t handle);
int32_t stage_shop_rounds(const game_stage *stage,
                          int weapon_type); /* what a shop's pickup gives */

/* ---- garage.c ---- */

void garage_set_kind(game_stage *stage, garage *it, int32_t kind);
void garage_move_door(game_stage *stage, garage *it, bool opens);
bool garage_door_is(const game_stage *stage, const garage *it, bool open); /* all the way */
bool garage_contains(const garage *it, const entity *thing);

/* ---- side_games.c ---- */

/* `rules` has the weapon, the kills and the models. A negative time is no limit. */
bool stage_start_frenzy(game_stage *stage, kill_frenzy rules, int32_t ms, dodo_error *error);
void stage_give_toy(game_stage *stage, const entity *car);
entity *stage_toy(game_stage *stage); /* while he can steer it; else NULL */
/* The player lets go of his toy 2 s from now. It is removed then, or else blows up now. */
void stage_end_toy(game_stage *stage, bool removes);

/* ---- player.c ---- */

/* He stops playing in this way, and restarts 4096 ms later. Ignored unless he is playing. */
void stage_stop_player(game_stage *stage, player_state state);
void stage_set_safe_mode(game_stage *stage, bool on);
void stage_fade(game_stage *stage, int32_t ms, bool in);
bool stage_is_fading(const game_stage *stage);

/* ---- stage.c ---- */

/* Sets up a stage with the player alone on it. The other arguments must outlive it. */
void stage_open(game_stage *stage, const dodo_options *options, game_data *data, game_world *world);
/* Copies a snapshot, which needs no alignment, to `saved` or from `restored`. Either or both may be
 * NULL. Returns its size. */
size_t stage_copy(game_stage *stage, char *saved, const char *restored);
/* After the scripts of frame `next_update`, and before the sky moves. */
void stage_update(game_stage *stage);

#endif
