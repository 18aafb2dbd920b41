/* Checks and mends data files of any kind, and checks scripts. */
#ifndef DODO_CHECK_CHECK_H
#define DODO_CHECK_CHECK_H

#include "runtime/base/names.h"
#include "runtime/data/game_text.h"
#include "runtime/data/weapon_load.h"

/* What files are judged by. Set the first three members, and call check_setting_free. */
typedef struct {
  dodo_options options; /* game, ground, data and files */
  const char *const *ide_paths;
  size_t ide_count;
  const char *folder; /* the game or mod folder that the file in hand is part of, or NULL */
  name_map folders;   /* a cache of what each folder's weapon.dat says about its game */
} check_setting;

void check_setting_free(check_setting *setting);

/* Adds the findings in the order of their lines. A malformed file is a finding, not a failure.
 * A file whose name tells nothing is known by its content, or else refused. */
bool check_file(const found_file *file, check_setting *setting, diagnostics *found,
                dodo_error *error);

/* The game of the weapon.dat in the setting's folder, or DODO_AUTO. */
bool folder_edition(check_setting *setting, dodo_edition *edition, dodo_error *error);

/* As dodo_check_script, and also looks for the script's keys in these texts, if there are any. */
bool check_with_texts(const dodo_script *file, const game_texts *texts,
                      const dodo_reporter *reporter, dodo_error *error);

/* For a main script that is about to run: warns once of each limit of the game that it is over. */
void warn_of_script_size(const dodo_script *file, dodo_edition edition, diagnostics *found);

/* Checks files and whole folders, as dodo_check describes. */
bool check_paths(const dodo_opcode_table *opcodes, const char *const *paths, size_t count,
                 const dodo_options *options, const dodo_reporter *reporter, size_t *checked,
                 dodo_error *error);

/* Replaces DODO_AUTO with the game of the weapon.dat nearest to a path file, if there is one. */
bool path_edition(const char *path, dodo_edition *edition, dodo_error *error);

/* Fills an empty buffer with a copy that is mended wherever the meaning is certain, and that
 * mending again would not change. Fails for a file that is not text. */
bool fix_file(const found_file *file, check_setting *setting, buffer *out, dodo_error *error);

/* Fills an empty buffer by the rules of dodo_merge. `files` is the base and then the mods. */
bool merge_weapons(const dodo_file *files, size_t count, dodo_edition edition, buffer *out,
                   diagnostics *found, dodo_error *error);

#endif
