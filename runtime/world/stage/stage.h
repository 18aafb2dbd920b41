/* The stage: a player, characters, cars, objects, pickups and blips, in a world without physics.
 * docs/reference/stage.md gives the rules. Everything here acts in the script phase of the current
 * frame.
 *
 * This header has the stage's state, and what the VM needs of it. rules.h has the rest. A
 * pointer to an entity stays good until that entity is removed. */
#ifndef DODO_STAGE_STAGE_H
#define DODO_STAGE_STAGE_H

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

enum { NO_WEAPON = -1 };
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
  /* These say how it behaves. */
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
  /* These follow from its life and state. */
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

/* actors.c has the table that says how each is carried out. */
typedef enum {
  ORDER_NONE,
  ORDER_TRAVEL, /* anything goes to exactly `to`, height included, with its vehicle */
  ORDER_GO_TO,  /* a char or a car goes to `to` on the map */
  ORDER_CHASE,  /* a char or a car keeps going after the target */
  ORDER_WANDER, /* a car, which turns when `left` is used up */
  /* These are for chars. */
  ORDER_WAIT,  /* ends in the next update */
  ORDER_STAND, /* lasts, and moves nobody */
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
  dodo_entity_id target;
  dodo_point to;
  float left;          /* a distance */
  int16_t route;       /* its number */
  uint8_t mode, point; /* what he does at the route's end, and the point that he is going to */
  int64_t resumes;     /* the frame until which a wait state holds it up */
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
  /* Its serial times MAX_ENTITIES, plus its place in `records`; 0 for a free record. Serials count
   * creations from 1, so unlike a handle this never comes to name another entity. */
  dodo_entity_id id;
  dodo_entity_id attacker; /* the char who last hurt it, or 0 */
  int32_t handle;
  int32_t model;     /* -1 for none */
  uint32_t origin;   /* the address of the instruction that made it; 0 for the host */
  uint32_t variable; /* the one that first received its handle: see stage_variable */
  uint32_t timeline;
  uint32_t flags;
  uint16_t slot; /* its index in the stage's `slots` */
  uint8_t kind;
  uint8_t type; /* a char's ped type, a car's vehicle_class, or a pickup_type */
  int8_t seat;  /* in `car` */
  /* Three weapon types, or -1: what scripts are told last hurt it; what last hit it, for events;
   * and what set it alight. */
  int8_t hurt_by, hit_by, lit_by;
  float heading; /* degrees anticlockwise from north, in the range that opcodes give */
  float health;
  float armour;
  int32_t car;          /* the one that a char sits in, or NO_HANDLE */
  int32_t leader;       /* the char whom a char follows, or NO_HANDLE */
  uint16_t object_slot; /* the slot of the object which a pickup uses up */
  int16_t item;         /* what a pickup gives: a weapon type, or an ITEM_ */
  union {
    dodo_entity_id marks; /* a blip's entity */
    dodo_entity_id burns; /* a fire's */
    int32_t amount;       /* a pickup's rounds or money */
  };
  int64_t last_moved; /* a frame; 0 for never */
  /* The frame in which a car explodes, a wreck, corpse, fading char or released object goes, or a
   * pickup expires or comes back. For a falling package it is the frame in which the fall began. 0
   * for nothing. */
  int64_t due;
  int64_t burns_until; /* the last frame in which flames hurt it */
  entity_order order;
  entity_extra extra; /* zero at first */
} entity;

typedef struct {
  dodo_entity_id holder;
  dodo_point offset; /* to the holder's right, ahead and up */
  float facing, arc; /* in degrees from the holder's heading, and how far he can turn each way */
  float turned;      /* from `facing` */
  weapon_loan loan;
} attachment;

/* What a char has beside his entity. */
typedef struct {
  inventory weapons;
  entity_order next_order; /* it waits until he has got in or out, or has dealt with a threat */
  int32_t last_car;
  uint32_t threats;        /* a bit for each ped type that he reacts to, and one for gunfire */
  uint32_t harmless_types; /* a bit for each ped type that cannot hurt him */
  int32_t accuracy;        /* from 0 to 100 */
  int64_t pause_ends;      /* the frame before which he does not fire under orders */
  int64_t burst_ends;      /* a frame, or 0 between bursts */
  double hits;             /* the fraction of a hit that his shots have added up to */
  attachment attached;     /* while he has the flag IS_ATTACHED */
  struct {
    double least_left; /* the distance and the health that were left at the best moment */
    int64_t gives_up;  /* the frame in which it ends, unless that has become less */
  } host_attack;       /* for dodo_attack */
} char_state;

/* A vehicle's temporary actions, under the scripts' numbers. */
enum { ACTION_NONE, ACTION_BRAKE, ACTION_REVERSE, ACTION_STRAIGHT_ON = 8 };

/* What a vehicle has beside its entity. */
typedef struct {
  dodo_point destination; /* where a script last sent it */
  bool has_destination;
  uint8_t cruise;
  int32_t lock, bomb; /* the scripts' numbers */
  float speed;        /* in the frame in which it last moved */
  float push;         /* the speed that a push began with */
  int32_t action;     /* a temporary one, which overrides its order */
  int64_t push_ends, action_ends;
} car_state;

static inline dodo_entity_id id_of(const entity *it) {
  return it ? it->id : 0;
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
  dodo_entity_id id;
  int32_t handle;
  uint32_t origin, variable;
  uint8_t kind, cause;
} removal;

/* ---- The state ---- */

typedef enum { PLAYER_PLAYING, PLAYER_WASTED, PLAYER_BUSTED, PLAYER_FAILED } player_state;

typedef struct {
  dodo_point at;
  float heading;
} restart_point;

/* Where the player restarts: at a hospital after his death, or at a police station. */
enum { HOSPITAL, POLICE_STATION };

typedef struct {
  restart_point points[MAX_RESTARTS];
  int count;
  bool is_free, stays_dark; /* the next restart costs no money, or has no fade */
} restart_places;

typedef struct {
  player_state state;
  int64_t since; /* the frame in which he stopped playing */
  int32_t money, wanted, max_wanted;
  int32_t packages; /* hidden packages collected */
  float max_health, max_armour;
  uint16_t kills[MAX_VICTIM_MODELS]; /* by model */
  restart_places restarts[2];
  restart_point next_restart; /* it overrides those, once */
  bool has_next_restart, fast_reload;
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
  bool ignores_button, ignores_cars; /* they do not blow it up */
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
  city_settings city;
  opcode_state opcodes;
  dodo_mission_outcome outcome; /* of the last mission that was started */
  bool in_cutscene;             /* while one is loaded, nobody is wasted or busted */
  int64_t clock;                /* the time of day is (this + the time in ms) / 1000 minutes */
  struct {
    int64_t start; /* the time in ms */
    int32_t ms;    /* for the whole way, from clear to black or back */
    float from;    /* how dark it was at the start, from 0 to 1 */
    bool out;
  } fade;

  uint8_t requested[MAX_MODEL_IDS / 8 + 1], loaded[MAX_MODEL_IDS / 8 + 1]; /* a bit for each id */
  bool loading; /* some that are requested are not yet loaded */
  int cleanup_count;
  dodo_entity_id cleanup[MAX_CLEANUP]; /* what MISSION_HAS_FINISHED releases */

  /* Each of these three is a ring, and its count is of all that were ever put in. */
  int32_t collected[MAX_COLLECTED]; /* the handles of pickups */
  removal removals[MAX_REMOVALS];
  explosion explosions[MAX_EXPLOSIONS];
  unsigned collected_count, removal_count, explosion_count;

  int projectiles_end; /* no place from this one on has been used */
  projectile projectiles[MAX_ROCKETS];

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
  uint32_t serial;               /* of the newest entity */
  uint16_t newest, record_count; /* its place in `records`, and how many of those have been used */
  int garage_count, route_point_count;

  /* Of these, only the part that has been used is initialised, or copied to a snapshot. */
  entity records[MAX_ENTITIES];
  char_state chars[MAX_CHARS]; /* by slot */
  car_state cars[MAX_CARS];
  garage garages[MAX_GARAGES];
  waypoint route_points[MAX_ROUTE_POINTS];
} game_stage;

/* Sets up a stage with the player alone on it. The other arguments must outlive it. */
void stage_open(game_stage *stage, const dodo_options *options, game_data *data, game_world *world);
/* Copies a snapshot, which needs no alignment, to `saved` or from `restored`. Either or both may be
 * NULL. Returns its size. */
size_t stage_copy(game_stage *stage, char *saved, const char *restored);
/* After the scripts of frame `next_update`, and before the sky moves. */
void stage_update(game_stage *stage);
/* Makes it owned, and puts it on the clean-up list or takes it off. False if the list is full. */
bool stage_own(game_stage *stage, entity *it, bool listed);

/* ---- Looking ---- */

static inline entity *stage_player(game_stage *stage) {
  return &stage->records[0];
}

static inline char_state *stage_char(game_stage *stage, const entity *who) {
  return &stage->chars[who->slot];
}

static inline car_state *stage_car(game_stage *stage, const entity *car) {
  return &stage->cars[car->slot - MAX_CHARS];
}

static inline inventory *stage_inventory(game_stage *stage, const entity *who) {
  return &stage_char(stage, who)->weapons;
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

entity *stage_entity(game_stage *stage, dodo_entity_id id); /* NULL for 0, and once it has gone */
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

/* The vehicle that he sits in, or NULL. */
static inline entity *stage_car_of(game_stage *stage, const entity *who) {
  return who->car == NO_HANDLE ? NULL : stage_find(stage, ENTITY_CAR, who->car);
}

/* The entity that has to move for this one to move: his vehicle, or else itself. */
static inline entity *stage_carrier(game_stage *stage, entity *it) {
  return it->car == NO_HANDLE ? it : stage_car_of(stage, it);
}

/* The name that an entity's or a removal's `variable` stands for, or NULL. */
static inline const char *stage_variable(const game_stage *stage, uint32_t variable) {
  return variable ? stage->variables->entries[variable - 1].name : NULL;
}

/* What a message calls an entity. */
dodo_name stage_name(const game_stage *stage, const entity *it);
dodo_name stage_removal_name(const game_stage *stage, const removal *gone);

#endif
