/* The stage: a player, characters, cars, objects, pickups and blips, in a world without physics.
 * docs/reference/stage.md gives the rules. Everything here acts in the script phase of the current
 * frame.
 *
 * This header has the stage's state, and what the VM needs of it. rules.h has the rest. A
 * pointer to an entity stays good until it is removed, and none is kept in the state. */
#ifndef DODO_STAGE_STAGE_H
#define DODO_STAGE_STAGE_H

#include "runtime/world/sky/world.h"
#include "runtime/world/stage/entity.h"
#include "runtime/world/stage/weapon_stats.h"

/* The sizes are those of the larger game. */
enum { MAX_MODEL_IDS = 6500, MAX_WEAPON_TYPES = 37 };
enum { MAX_VICTIM_MODELS = 237 }; /* the peds and the vehicles */
enum { MAX_CLEANUP = 50, MAX_RESTARTS = 8, MAX_GARAGES = 64, MAX_ROUTE_POINTS = 200 };
enum { MAX_COLLECTED = 20, MAX_REMOVALS = 128, MAX_EXPLOSIONS = 32 };
enum { HALF_DAY_MS = 12 * 60 * 1000 }; /* a minute of the day takes a second */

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
  float char_density, car_density; /* these four are factors, and 1 at first */
  float enter_range, threat_range;
  bool ignores_player, free_resprays;
} city_settings;

/* The kinds that dodo runs, under the scripts' numbers. Any other only has a door. */
enum { GARAGE_TAKES_CAR = 1, GARAGE_RESPRAY = 5, GARAGE_KEEPS_CAR = 14, GARAGE_KEEPS_SHUT = 21 };

typedef struct {
  dodo_point corner, sides[2]; /* the floor is a corner and the two sides that start there */
  float roof;                  /* a height */
  int32_t kind;
  int32_t target; /* a car, or NO_HANDLE */
  bool is_off;
  bool opens;           /* the way that the door last moved */
  int64_t door_settles; /* the frame in which it gets there */
  enum {
    GARAGE_IDLE,
    GARAGE_SHUTTING, /* on a car */
    GARAGE_WORKING,  /* until 2 s after it has shut */
    GARAGE_SERVED    /* a resprayed car has not left yet */
  } state;
  bool has_car, has_resprayed; /* what IS_CAR_IN_MISSION_GARAGE and HAS_RESPRAY_HAPPENED ask */
} garage;

/* All routes share one list, in which each has its points in order. */
typedef struct {
  float x, y;
  int16_t route;
} waypoint;

enum { MAX_COUNTERS = 3, AUDIO_SLOTS = 2 };
enum { PHONES, CAR_GENERATORS, OBJECT_PATHS, FIXTURE_KINDS };

/* A global on the screen, and the mission thread that put it there, if it was one. */
typedef struct {
  uint32_t global; /* 0 for none */
  int32_t mission;
} shown_counter;

typedef struct {
  int64_t loaded; /* the first frame in which it counts as loaded, or 0 */
  int64_t end;    /* the time at which it finishes, or 0 */
} audio_slot;

/* What only the opcodes keep track of. No rule of the stage looks at it. */
typedef struct {
  int64_t cutscene_start;        /* a frame, or 0 */
  dodo_entity_id last_passer_by; /* the last that a script claimed */
  audio_slot audio[AUDIO_SLOTS];
  int32_t stored_minute; /* of the day */
  shown_counter counters[MAX_COUNTERS];
  int32_t fixtures[FIXTURE_KINDS]; /* how many have been numbered */
  uint32_t threats_by_type[PED_TYPES];
  int32_t stored_car;      /* the last that STORE_CAR_..._IS_IN gave a mission, or NO_HANDLE */
  bool stored_car_claimed; /* no script owned it until then */
  char outfit[12];         /* the player's; empty for his own */
} opcode_state;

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
