/* A game's data files: found by the folder rules, and read when first needed. */
#ifndef DODO_DATA_DATA_H
#define DODO_DATA_DATA_H

#include "runtime/data/game_text.h"
#include "runtime/data/route.h"
#include "runtime/data/weapon.h"

typedef struct game_data game_data;

/* Copies `data`, `files` and `strict` from the options, and checks that the folders exist.
 * Findings go to `found`, which must outlive the result. */
game_data *data_new(const dodo_options *options, diagnostics *found, dodo_error *error);
void data_free(game_data *data);

/* Settles the edition (GTA III for DODO_AUTO at first). False once any file has been read. */
bool data_set_edition(game_data *data, dodo_edition edition);

/* If no folders were given, files are from now on looked for around this script first. */
bool data_follow_script(game_data *data, const char *script, dodo_error *error);
unsigned data_samples(const game_data *data); /* as dodo_samples_read */

/* Where its files are looked for: `game`, `data`, `files`, `defines` and `strict` count. */
const dodo_options *data_sources(const game_data *data);

/* Both results belong to `data`. A missing file is DODO_NO_FILE, and names the places tried. */
const weapon_table *data_weapons(game_data *data, dodo_error *error);
const game_texts *data_texts(game_data *data, dodo_error *error); /* empty if there are none */

/* Reads a fleet's path and lays it out over the ground of `options`, for the caller to free. */
bool data_route(game_data *data, const flight_fleet *fleet, const dodo_options *options,
                flight_route *route, dodo_error *error);
/* The same, but it leaves no trace in `data`. `samples` is as for dodo_samples_read. */
bool data_preview_route(const game_data *data, const flight_fleet *fleet,
                        const dodo_options *options, flight_route *route, unsigned *samples,
                        dodo_error *error);

/* ---- weapon_load.c: a weapon.dat, with the .ide files and the limit adjuster's around it ---- */

/* Where to look for .ide files, besides the `files` and `data` of the options. */
typedef struct {
  bool is_named;            /* the weapon.dat was given by its path, so look in its folder */
  const char *folder;       /* if set, the whole game or mod that it is part of */
  LIST(const char *) paths; /* further files, which come after that folder's, or else first */
} ide_sources;

/* The table is the caller's to free. A thorough reading reports nothing of the other files, as
 * those are checked on their own. */
weapon_table *weapons_load_file(const dodo_options *where, const ide_sources *ides,
                                const found_file *weapons, const reading *how, dodo_error *error);
/* The same for a path, or if that is NULL for the weapon.dat that is found in `where`. */
weapon_table *weapons_load(const char *path, const dodo_options *where, const reading *how,
                           dodo_error *error);

/* ---- level.c: default.dat, gta3.dat and gta_vc.dat list the files that make up the level ---- */

/* Adds the name and id of each model in the .ide files of default.dat to `defaults`, and of each
 * object in those of the game's own list to `objects`. A list that is missing adds nothing. */
bool level_read_models(const dodo_options *where, dodo_edition game, name_map *defaults,
                       name_map *objects, dodo_error *error);

#endif
