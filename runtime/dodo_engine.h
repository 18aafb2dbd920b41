/* Tests an engine's flight opcodes, weapon lookups and VM against dodo's .vec and .expect files.
 *
 * Fill in a dodo_engine with functions that drive your engine, and give it to dodo_run_vectors.
 * dodo reads the files, calls your functions in order, and compares their answers with the recorded
 * ones. docs/reference/flight.md has the format and a whole example. The rules of dodo.h hold here
 * too. */
#ifndef DODO_ENGINE_H
#define DODO_ENGINE_H

#include "dodo.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Only `open` and `step` are required. A vector that needs a function that is NULL is skipped. */
typedef struct {
  void *user; /* the first argument of every function */

  /* Starts a vector, standing in the script phase of frame 1. Of the options, heed `game`,
   * `frame_ms`, `ground`, `has_camera`, `camera`, `destroyable_airtrain` and `data[0]`, which is
   * the folder that holds weapon.dat, paths/flight3.dat and the others.
   *
   * `options` and `error` stay valid until `close`. This function, or any later one, ends the
   * vector by setting the error's status and message: DODO_ABSENT skips it, and any other status
   * fails it. */
  void (*open)(void *user, const dodo_options *options, dodo_error *error);
  void (*close)(void *user); /* follows each `open`, also one that failed */

  /* Updates the world and opens the next frame, that many times. */
  void (*step)(void *user, int64_t frames);

  /* Runs an opcode. 033A and 0358 start a flight, and may return anything. 033B, 033C and 0359
   * return their condition. 035A and 03A6 set `position`, or return false if there is no Dodo. */
  bool (*run_opcode)(void *user, unsigned id, dodo_point *position);

  /* The direction has length 1. Does nothing if all 32 slots are taken. */
  void (*fire_rocket)(void *user, dodo_point from, dodo_point direction);
  int (*count_rockets)(void *user);

  /* Sets `position` and `forward`, or returns false if that aircraft is not in the sky. */
  bool (*find_aircraft)(void *user, dodo_kind kind, int index, dodo_pose *pose);

  /* For Vice City, whose light aircraft appear only while the player flies. */
  void (*set_player_flying)(void *user, bool flying);

  /* Is told by dodo_run_vectors how each file ended: DODO_OK, or as dodo_run_vector fails. */
  void (*report)(void *user, const char *path, const dodo_error *outcome);

  /* Sets a numeric field, such as "range", as weapon.dat spells it. Returns false if the weapon has
   * no row at that skill, or the row has no such field. */
  bool (*find_weapon)(void *user, int type, int skill, const char *field, double *value);

  /* Loads a main script or a CLEO script, whose first thread has its first turn in frame 1. */
  void (*load_script)(void *user, const char *path, bool is_cleo);
  /* The bits of the global at a byte offset; or, of a CLEO script, of the local with that number.
   */
  uint32_t (*read_variable)(void *user, uint32_t place);
} dodo_engine;

/* Runs one vector on an engine, or on dodo itself if `engine` is NULL. The file's name places its
 * data folder, or the program of a NAME.GAME.expect file. DODO_FAULT is a wrong answer, with the
 * line, the expected and the actual value. DODO_ABSENT means that the vector was skipped, and any
 * other status that it cannot be run. */
DODO_API bool dodo_run_vector(const dodo_engine *engine, const dodo_file *file, dodo_error *error);

typedef struct {
  int passed, failed, skipped;
} dodo_score;

/* Whether a file's name ends in .vec, .gta3.expect or .vc.expect. */
DODO_API bool dodo_is_vector(const char *path);

/* Runs a vector's file, or all those in and below a folder, in the order of their names. Succeeds
 * only if at least one passes and none fails. The score is filled in either way. */
DODO_API bool dodo_run_vectors(const dodo_engine *engine, const char *path, dodo_score *score,
                               dodo_error *error);

#ifdef __cplusplus
}
#endif
#endif
