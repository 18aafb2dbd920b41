/* What only the opcodes keep track of. It is part of the stage's state, so it holds no pointers,
 * and all zero is how a game starts. */
#ifndef DODO_STAGE_SCENE_H
#define DODO_STAGE_SCENE_H

#include "runtime/dodo.h"

typedef struct {
  uint16_t flags;
} entity_extra;

typedef struct {
  int64_t cutscene_start;
} stage_scene;

#endif
