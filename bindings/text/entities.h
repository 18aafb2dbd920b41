/* The stage's entities, in words. */
#ifndef DODO_REPORT_ENTITIES_H
#define DODO_REPORT_ENTITIES_H

#include "runtime/base/buffer.h"

/* "char 513, model 10, at 1.00, 2.00, 3.00: health 60, in car 257" */
void describe_entity(buffer *out, const dodo_game *game, const dodo_entity *it);

/* Adds a line for the player and for each of the newest entities; nothing for an unused stage. */
void report_stage(buffer *out, const dodo_game *game);

#endif
