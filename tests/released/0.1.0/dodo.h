/* dodo: run GTA mission scripts without the game.
 *
 * A dodo_game owns a clock, a sky and, if asked, a script. Games share nothing, so each may run
 * on a thread of its own. The library never prints, exits or aborts: a function that can fail
 * returns false or NULL and fills the dodo_error it is given, which must not be NULL. A call
 * refused for its arguments or data changes nothing. File names are UTF-8 on every platform. */
#ifndef DODO_H
#define DODO_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

#define DODO_VERSION "0.1.0"

#if defined(__GNUC__) && !defined(_WIN32)
#define DODO_API __attribute__((visibility("default")))
#else
#define DODO_API
#endif

/* ---- Errors ---- */

typedef enum {
  DODO_OK,
  DODO_MISUSE,   /* a wrong argument, or a call at the wrong time */
  DODO_ABSENT,   /* nothing is wrong, but there is no such weapon, aircraft or free slot */
  DODO_NO_FILE,  /* a file is missing, or cannot be read or written */
  DODO_BAD_DATA, /* a file is malformed, or past a limit */
  DODO_FAULT,    /* a script did something that crashes the game */
  DODO_NO_MEMORY
} dodo_status;

typedef struct {
  dodo_status status;
  char message[1024]; /* the place and the cause, for a person */
} dodo_error;

/* Something in a file that the real game would misread, or that its author should know. */
typedef struct {
  const char *file;
  int line; /* from 1; 0 for the file as a whole */
  bool is_error;
  const char *rule; /* a stable name, such as "blank-line" */
  const char *message;
} dodo_diagnostic;

/* ---- Games ---- */

/* DODO_AUTO is GTA III, unless the first thing the game does is to load a Vice City script. */
typedef enum { DODO_AUTO, DODO_GTA3, DODO_VC, DODO_SA } dodo_edition;

typedef struct {
  double x, y, z; /* Z is up */
} dodo_point;

typedef struct {
  const char *name;
  const void *bytes;
  size_t size;
} dodo_file;

/* A ground height below every node. */
#define DODO_NO_GROUND (-1e30)

/* Start from dodo_defaults() and change what you need. dodo_new copies the strings and files. */
typedef struct {
  dodo_edition game;
  const char *const *data; /* folders, first match wins; "@sample", or none, is the built-in data */
  size_t data_count;
  const dodo_file *files; /* contents by file name, ahead of the folders */
  size_t file_count;
  bool strict;   /* data that the real game would misread is an error */
  int frame_ms;  /* 1 to 60 */
  double ground; /* flat ground under GTA III's flight.dat */
  /* If set, asked in place of `ground`, once for each node. */
  bool (*ground_at)(void *user, double x, double y, double *z, dodo_error *error);
  void *user;
  bool has_camera; /* aircraft far from `camera` move only every 8th frame */
  dodo_point camera;
  bool destroyable_airtrain;
  bool wiki_coordinates;     /* swap the numbers 035A and 03A6 */
  bool skip_unknown_opcodes; /* an opcode with no handler does nothing, and is reported */
  int64_t max_instructions;  /* a thread's budget for one turn */
  uint32_t seed;
} dodo_options;

typedef struct dodo_game dodo_game;
typedef struct dodo_opcode_table dodo_opcode_table;

DODO_API dodo_options dodo_defaults(void);

/* Every opcode that dodo knows. */
DODO_API const dodo_opcode_table *dodo_opcodes(void);

/* A game standing in frame 1. `options` may be NULL for the defaults. An engine with a VM of its
 * own passes NULL for `opcodes`, and uses the world and the data alone. */
DODO_API dodo_game *dodo_new(const dodo_opcode_table *opcodes, const dodo_options *options,
                             dodo_error *error);
DODO_API void dodo_close(dodo_game *game);

/* Each step runs the threads that are due, updates the world and opens the next frame. After a
 * script fault the game can be inspected but not stepped. */
DODO_API bool dodo_step(dodo_game *game, int64_t frames, dodo_error *error);
DODO_API int64_t dodo_frame(const dodo_game *game);
DODO_API int64_t dodo_time(const dodo_game *game); /* frame * frame_ms */

/* The diagnostics so far, from index 0; NULL past the last. Valid until the game next changes. */
DODO_API const dodo_diagnostic *dodo_diagnostic_at(const dodo_game *game, size_t index);

/* ---- Scripts ---- */

typedef union {
  int32_t i;
  float f;
  char text[12]; /* at most 7 characters and a zero */
} dodo_value;

/* Runs one opcode; bit 15 of `id` negates a condition. `values` holds one entry for each of its
 * operands, in order: inputs are read and outputs written. `result` may be NULL. */
DODO_API bool dodo_call(dodo_game *game, unsigned id, dodo_value *values, size_t count,
                        bool *result, dodo_error *error);

/* Loads a .scm, .cs or .sasm file and starts its first thread, or only mission number `mission`
 * if that is not negative. */
DODO_API bool dodo_load(dodo_game *game, const char *path, int mission, dodo_error *error);

/* A global variable, by its byte offset. */
DODO_API bool dodo_global(const dodo_game *game, uint32_t offset, dodo_value *value,
                          dodo_error *error);
DODO_API bool dodo_set_global(dodo_game *game, uint32_t offset, dodo_value value,
                              dodo_error *error);

/* ---- The world ---- */

typedef enum { DODO_AIRTRAIN, DODO_DODO, DODO_MAVERICK, DODO_DRUG_RUN, DODO_DROP_OFF } dodo_kind;
typedef enum { DODO_IDLE, DODO_FLYING, DODO_LANDED, DODO_SHOT_DOWN } dodo_flight_state;

typedef struct {
  dodo_kind kind;
  int index; /* from 1 */
  dodo_point position, forward;
  bool hit;
} dodo_pose;

/* GTA III's two missions: `kind` is DODO_DRUG_RUN or DODO_DROP_OFF. Other kinds are always idle. */
DODO_API bool dodo_start_flight(dodo_game *game, dodo_kind kind, dodo_error *error);
DODO_API dodo_flight_state dodo_flight(const dodo_game *game, dodo_kind kind);

/* DODO_ABSENT if that aircraft is not in the sky. */
DODO_API bool dodo_aircraft(dodo_game *game, dodo_kind kind, int index, dodo_pose *pose,
                            dodo_error *error);

/* The direction may have any length but zero. DODO_ABSENT if all 32 slots are taken. */
DODO_API bool dodo_fire_rocket(dodo_game *game, dodo_point from, dodo_point direction,
                               dodo_error *error);

/* Vice City's Dodos and Mavericks appear only while the player flies. */
DODO_API bool dodo_set_player_flying(dodo_game *game, bool flying, dodo_error *error);

/* A numeric field of a weapon, such as "range". Only San Andreas has skills other than 1.
 * DODO_ABSENT if the weapon has no row, or the row no such field. */
DODO_API bool dodo_weapon(dodo_game *game, int type, int skill, const char *field, double *value,
                          dodo_error *error);

#ifdef __cplusplus
}
#endif
#endif
