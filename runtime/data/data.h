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

#endif
