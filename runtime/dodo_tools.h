/* dodo's tools: read, check and mend the games' files, without a game.
 *
 * The rules of dodo.h hold here too. Nothing prints, exits or aborts, and a function that can fail
 * returns false or NULL and fills the dodo_error that it is given. */
#ifndef DODO_TOOLS_H
#define DODO_TOOLS_H

#include "dodo.h"

#ifdef __cplusplus
extern "C" {
#endif

/* ---- Weapons ---- */

/* The rows of a weapon.dat. A row is a weapon at one skill, or one of San Andreas's aim rows, which
 * have no "name". Rows and their texts last as long as the table. */
typedef struct dodo_weapons dodo_weapons;
typedef struct dodo_row dodo_row;

typedef struct {
  const char *name; /* "range", "fire_type", ...; docs/weapons.md lists them */
  const char *text; /* NULL for a plain number */
  double number;
  bool is_number; /* "fire_type" is both a text and the game's number for it */
  bool is_integer;
} dodo_field;

DODO_API dodo_edition dodo_weapons_game(const dodo_weapons *weapons);

/* The rows from index 0, by type and skill and with aim rows last; NULL past the last. */
DODO_API const dodo_row *dodo_row_at(const dodo_weapons *weapons, size_t index);

/* DODO_ABSENT, with the nearest name or the reason why the row was left out, if there is none.
 * Letter case does not matter. A weapon without skill levels has one row for every skill. */
DODO_API const dodo_row *dodo_row_by_name(const dodo_weapons *weapons, const char *name, int skill,
                                          dodo_error *error);
DODO_API const dodo_row *dodo_row_by_type(const dodo_weapons *weapons, int type, int skill,
                                          dodo_error *error);
DODO_API bool dodo_row_has_skills(const dodo_row *row);

/* One field by its name, or each in turn from index 0: the type, the file's columns, and then what
 * follows from them. Both give false if the row has no such field. */
DODO_API bool dodo_row_field(const dodo_row *row, const char *name, dodo_field *field);
DODO_API bool dodo_row_field_at(const dodo_row *row, size_t index, dodo_field *field);

/* The name of each field from number 0; NULL past the last. Those below DODO_NUMBER_FIELDS are
 * numbers, and opcodes 7D00 and 7D01 take their number. */
#define DODO_NUMBER_FIELDS 40
DODO_API const char *dodo_field_name(int number);

typedef struct {
  const char *name;   /* "HEAVY" */
  const char *effect; /* NULL if no source says what it does */
  const char *caveat; /* what can go wrong with it, or NULL */
} dodo_flag;

/* What a bit of the field "flags" means, from bit 0; NULL if the game ignores it. */
DODO_API const dodo_flag *dodo_weapon_flag(dodo_edition game, int bit);

/* ---- Routes ---- */

/* What a game flies on one of its path files. */
typedef struct {
  dodo_edition game;
  dodo_kind kind;
  int number;        /* of the file: 1 for flight.dat, 2 for flight2.dat, ... */
  const char *title; /* of one aircraft */
  int count;
  int spacing;   /* ms by which each aircraft is ahead of the one before */
  int period;    /* ms for the whole path, whatever its length */
  int limit;     /* ms after which a mission Dodo has landed; 0 for the others */
  bool closed;   /* the last node leads back to the first */
  double runway; /* the length of the take-off run; 0 for all but Airtrains */
} dodo_fleet;

/* NULL if the game has no such aircraft. */
DODO_API const dodo_fleet *dodo_fleet_of(dodo_edition game, dodo_kind kind);

/* A path as the game flies it: raised to the ground, measured, and given a timetable. Distances
 * are those on the map, so height does not count. */
typedef struct {
  const dodo_fleet *fleet;  /* NULL for a file that no fleet flies */
  const dodo_point *points; /* `count` nodes, and then the first again */
  const double *distances;  /* of each of those from the start */
  size_t count;
  double length;

  /* The rest is for Airtrains only. */
  size_t ground_nodes, takeoffs;
  size_t takeoff_node, landing_node; /* indexes into `points` */
  double takeoff, landing;           /* their distances; -1 if there is none */
  double taxi_speed, cruise_speed;   /* in units a second; 0 if they never cruise */
  struct dodo_timetable *timetable;  /* private */
} dodo_route;

/* How far an aircraft has come `ms` into its fleet's period; 0 on a route with no fleet. */
DODO_API double dodo_route_distance(const dodo_route *route, int64_t ms);
/* The point at a distance from 0 to the route's length. */
DODO_API dodo_point dodo_route_point(const dodo_route *route, double distance);

/* ---- Data files ---- */

/* The functions below take these arguments in the same way:
 *
 *   path      A file. If `options->files` has an entry of exactly this name, that is read in place
 *             of the disk.
 *   options   The game, `data`, `files`, `strict` and the ground, as for dodo_new; or NULL. With
 *             DODO_AUTO the game is that of the nearest weapon.dat.
 *   reporter  Is told each finding; or NULL. */

typedef struct {
  /* The finding lasts for this call only. `offset` is its place in a script, and -1 otherwise. */
  void (*hear)(void *user, const dodo_diagnostic *finding, int64_t offset);
  void *user;
} dodo_reporter;

/* Stands for the built-in data in the option `data`. */
#define DODO_SAMPLE "@sample"

/* The built-in data, which is invented. Names are like "gta3/paths/flight3.dat", and the entry
 * after the last has none. */
DODO_API const dodo_file *dodo_sample_files(void);

/* The names of the files that a game reads besides .ide files, from index 0; NULL past the last.
 * The first four are the paths, flight.dat to flight4.dat. */
DODO_API const char *dodo_data_name(int index);

/* Reads a weapon.dat, with the .ide files and gtasa_weapon_config.dat around it. `path` may also be
 * a folder, which lies over those of `data` as a mod does, or NULL for `data` alone. */
DODO_API dodo_weapons *dodo_read_weapons(const char *path, const dodo_options *options,
                                         const dodo_reporter *reporter, dodo_error *error);
DODO_API void dodo_free_weapons(dodo_weapons *weapons);

/* A flight*.dat file. */
typedef struct {
  dodo_file file; /* its name and its text */
  dodo_edition game;
  const dodo_point *nodes;
  size_t count;
} dodo_path;

DODO_API dodo_path *dodo_read_path(const char *path, const dodo_options *options,
                                   const dodo_reporter *reporter, dodo_error *error);
DODO_API void dodo_free_path(dodo_path *path);

/* Lays the path out as its game would if the file had the name `as`, or its own name if that is
 * NULL. Fails if the game would hang on it. The route lasts until the path is freed or laid out
 * again. */
DODO_API const dodo_route *dodo_path_route(dodo_path *path, const char *as,
                                           const dodo_options *options,
                                           const dodo_reporter *reporter, dodo_error *error);

/* Reports what the real game would misread or crash on, in files and in whole folders.
 * docs/check.md lists the rules. A malformed file is a finding, not a failure, and so is one that
 * cannot be read: its rule is "unreadable". `checked`, if not NULL, gets the number of the others.
 */
DODO_API bool dodo_check(const char *const *paths, size_t count, const dodo_options *options,
                         const dodo_reporter *reporter, size_t *checked, dodo_error *error);

/* Returns a copy of a data file that is mended wherever its meaning is certain, and that mending
 * again would not change. `before` is told the findings of the file, and `after` those of the
 * copy. `changed`, if not NULL, learns whether they differ in any byte. Fails for a file that holds
 * no data. Free the copy with dodo_free_file. */
DODO_API dodo_file *dodo_fix(const char *path, const dodo_options *options,
                             const dodo_reporter *before, const dodo_reporter *after, bool *changed,
                             dodo_error *error);
DODO_API void dodo_free_file(dodo_file *file);

/* What follows from a weapon's columns, each figure in turn from index 0: "interval_ms" and
 * "reload_ms". False past the last that the row can give. */
DODO_API bool dodo_row_balance_at(const dodo_row *row, size_t index, dodo_field *field);

/* ---- Scripts ---- */

#ifdef __cplusplus
}
#endif
#endif
