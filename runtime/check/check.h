/* Checks and mends data files of any kind, and checks scripts. */
#ifndef DODO_CHECK_CHECK_H
#define DODO_CHECK_CHECK_H

#include "runtime/data/data.h"

/* What files are judged by. Set `options`, and free `folders` afterwards. */
typedef struct {
  dodo_options options; /* game, ground, data and files */
  ide_sources ides;     /* its folder is that of the file in hand, whatever its kind, or NULL */
  name_map folders;     /* a cache of what each folder's weapon.dat says about its game */
  /* What is worked out about the file in hand. */
  file_kind kind;
  dodo_edition edition;
  bool has_adjuster;
} check_setting;

/* Adds the findings in the order of their lines. A malformed file is a finding, not a failure.
 * A file whose name tells nothing is known by its content, or else refused. */
bool check_file(const found_file *file, check_setting *setting, diagnostics *found,
                dodo_error *error);

/* What a folder holds: the game of its weapon.dat in the low bits, and these flags. */
enum { EDITION_BITS = 3, HAS_WEAPONS = 4, HAS_ADJUSTER = 8 };
bool folder_traits(check_setting *setting, const char *folder, uint32_t *traits, dodo_error *error);

/* As dodo_check_script, and also looks for the script's keys in these texts, if there are any. */
bool check_with_texts(const dodo_script *file, const game_texts *texts,
                      const dodo_reporter *reporter, dodo_error *error);

/* For a main script that is about to run: warns once of each limit of the game that it is over. */
void warn_of_script_size(const dodo_script *file, dodo_edition edition, diagnostics *found);

/* Replaces DODO_AUTO with the game of the weapon.dat nearest to a path file, if there is one. */
bool path_edition(const char *path, dodo_edition *edition, dodo_error *error);

/* Fills an empty `copy`, which is mended wherever the meaning is certain, and which mending again
 * would not change. Fails for a file that is not text. */
bool fix_file(const found_file *file, check_setting *setting, found_file *copy, dodo_error *error);

static inline bool has_same_bytes(const dodo_file *a, const dodo_file *b) {
  return a->size == b->size && (!a->size || !memcmp(a->bytes, b->bytes, a->size));
}

static inline bool are_all_given(const char *const *paths, size_t count) {
  for (size_t i = 0; i < count; i++)
    if (!paths || !paths[i]) return false;
  return true;
}

#endif
