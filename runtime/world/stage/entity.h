/* What the stage keeps of each entity. It goes into snapshots, so it holds no pointers. */
#ifndef DODO_STAGE_ENTITY_H
#define DODO_STAGE_ENTITY_H

#include "runtime/base/base.h"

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
  MAX_ENTITIES = MAX_CHARS + MAX_CARS + 460 + 336 + 75 + 16 + 40
};

enum { NO_WEAPON = -1 };
enum { PED_TYPE_POLICE = 6, LAST_POLICE_MODEL = 4 }; /* their models start at 1 */
enum { FIRST_GANG_TYPE = 7, LAST_GANG_TYPE = 15, PED_TYPES = 32 };
enum { PASSER_BY_MODEL = 7, PASSER_BY_TYPE = 4 }; /* what a "random" char is */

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

enum { OVERTURN_CHECK, STUCK_CHECK, CAR_CHECKS };

/* What only the opcodes know of an entity. No rule of the stage looks at it. */
typedef struct {
  int32_t mission;    /* the thread that ought to remove or release it, or 0 */
  uint16_t objective; /* the id of the opcode that gave a char his order, or 0 */
  uint8_t colours[2];
  bool is_looking;  /* at somebody, since a ..._LOOK_AT_... opcode */
  bool in_cutscene; /* an object that CLEAR_CUTSCENE deletes */
  bool is_watched[CAR_CHECKS];
} entity_extra;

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

/* GTA III has a slot for each type, and Vice City ten for all its types. */
enum { INVENTORY_SLOTS = 13, VC_SLOTS = 10, MAX_AMMO = 99999 };

typedef struct {
  bool owned;
  uint8_t type;        /* 0 in an empty slot */
  int32_t total, clip; /* the total includes the clip */
  int32_t clip_size;
} inventory_slot;

/* The weapons that a char carries. All zero is only his fists. */
typedef struct {
  inventory_slot slots[INVENTORY_SLOTS];
  int current, selected; /* the slot in his hand, and the one that he is changing to */
  int64_t fired;         /* the frame of his last shot, or 0; a melee blow is none */
  int64_t ready;         /* the first frame in which he can fire again */
  int64_t reloaded;      /* the first frame in which an emptied clip is full again, or 0 */
} inventory;

/* A weapon that an attachment or a frenzy has lent, and what he gets back afterwards. */
typedef struct {
  bool is_out;
  int slot, earlier_slot;
  inventory_slot replaced;
} weapon_loan;

typedef enum { AMMO_GIVE, AMMO_ADD, AMMO_SET } ammo_change;

static inline bool inventory_owns(const inventory *held, int slot) {
  return slot == 0 || held->slots[slot].owned;
}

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

#endif
