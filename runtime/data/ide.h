/* What the files around a weapon.dat define: the models of .ide files, and the weapons that a limit
 * adjuster adds to San Andreas in its gtasa_weapon_config.dat. */
#ifndef DODO_DATA_IDE_H
#define DODO_DATA_IDE_H

#include "runtime/data/reader.h"

enum { MAX_MODELS = 1000000 };

typedef struct {
  int32_t id;
  uint32_t name; /* where it starts in `names` */
  bool is_weapon;
  bool is_object; /* of the map: in an objs or a tobj section */
} ide_model;

/* All zero is empty. */
typedef struct {
  ide_model *items;
  size_t count, capacity;
  buffer names;
  size_t weap_rows;
  name_map added;               /* the weapons, for adjuster_find */
  bool has_adjuster;            /* which lifts the game's limits */
  bool saw_default, saw_others; /* default.ide, and any other .ide file */
} model_list;

/* Adds the file's models. `how` may name no edition. */
bool ide_read(const dodo_file *file, const reading *how, model_list *models, dodo_error *error);

bool ide_opens_section(const text_line *line); /* it holds a section's name, and no more */

/* Call this after the last file and before models_find. Of two with one id, it finds the first. */
void models_sort(model_list *models);
const ide_model *models_find(const model_list *models, int32_t id);
const char *models_name(const model_list *models, const ide_model *it);
void models_free(model_list *models);

bool adjuster_read(const dodo_file *file, const reading *how, model_list *models,
                   dodo_error *error);
/* Leaves both alone if the name is not there. The type is -1 where the adjuster chooses it. */
void adjuster_find(const model_list *models, const char *name, int32_t *type, bool *has_skills);

#endif
