/* For each kind of condition, the moves that may give it the answer that is wanted. */
#ifndef DODO_EXPLORE_REMEDIES_H
#define DODO_EXPLORE_REMEDIES_H

#include "bindings/explore/tactics.h"

/* A condition as it was asked, and what is wanted of it. */
typedef struct {
  const dodo_opcode *op;
  const dodo_value *values;
  const question *asked;
  bool wanted;
  means how;                 /* what the chain's other conditions ask of the player */
  dodo_entity first, second; /* those that its operands name; an id of 0 if there is none */
  int detail;                /* from the table */
} request;

enum { MAKES_TRUE = 1, MAKES_FALSE = 2, EITHER = 3, OPPOSITE = 4, FIRST = 8, UNSURE = 16 };

typedef struct remedy {
  const char *name; /* a part of the opcode's; the first row that fits is taken */
  void (*apply)(play *self, const request *it);
  int traits; /* OPPOSITE: `apply` gets the opposite wish. FIRST: before the chain's others.
               * UNSURE: a player has ways that it lacks, so its failure proves nothing. */
  int detail;
} remedy;

const remedy *remedy_for(const site *at); /* its `apply` is NULL if there is none */
request request_for(const play *self, const question *asked, bool wanted);
/* What an instruction would be given if it ran now. */
question foresee(const play *self, uint32_t index);
/* The middle of a LOCATE's box or of an area, and how far from there is surely outside. */
spot place_of(const play *self, const request *it, double *size);

/* The remedies that goals.c must tell from the rest. */
void be_in_place(play *self, const request *it);
void be_in_car(play *self, const request *it);
void assume_answer(play *self, const request *it);

#endif
