/* What the files of runtime/game offer to each other and to the opcodes. */
#ifndef DODO_GAME_GAME_H
#define DODO_GAME_GAME_H

#include "runtime/vm/state.h"

/* game.c: makes a fresh DODO_AUTO game one of this edition, or says why it cannot be. */
bool game_settle_edition(dodo_game *game, dodo_edition edition, dodo_error *error);
bool game_weapon_number(dodo_game *game, int type, int skill, int field, double *number,
                        dodo_error *error);

/* launch.c: a mission, or for -1 the main code, as it is loaded. The game fills all the room of an
 * area, so the missions that follow come along. */
code_part loaded_part(const dodo_game *game, int mission);
/* Loads a mission that exists, and makes this thread run it from so many frames on. */
void enter_mission(dodo_game *game, script_thread *thread, int32_t mission, int delay);
/* What LOAD_AND_LAUNCH_MISSION_INTERNAL does: the same with any number, and a new thread. */
bool load_and_launch(dodo_game *game, int32_t mission, dodo_error *error);
/* Runs the main thread, which is the newest, as far as its set-up goes; then starts a mission. */
bool boot_mission(dodo_game *game, int32_t mission, dodo_error *error);

/* load.c: starts a CLEO script from the folder of the script that is running. `*thread` is NULL if
 * there is no such file. */
bool start_cleo_file(dodo_game *game, const char *name, script_thread **thread, dodo_error *error);

#endif
