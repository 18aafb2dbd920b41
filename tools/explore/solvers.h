/* A solver makes the moves that may give one kind of condition the answer that is wanted. */
#ifndef DODO_EXPLORE_SOLVERS_H
#define DODO_EXPLORE_SOLVERS_H

#include "tools/explore/tactics.h"

enum { BURNING_HEALTH = 240 }; /* a car that is damaged to this catches fire */

/* A condition as it was asked, and what is wanted of it. */
typedef struct {
  const dodo_opcode *op;
  const dodo_value *values;
  const observation *asked;
  bool wanted;
  travel_mode how;           /* what the chain's other conditions ask of the player */
  dodo_entity first, second; /* those that its operands name; an id of 0 if there is none */
  int detail;                /* the solver's */
} request;

/* A solver's traits. */
enum {
  MAKES_TRUE = 1,
  MAKES_FALSE = 2,
  MAKES_EITHER = MAKES_TRUE | MAKES_FALSE,
  OPPOSITE = 4,   /* the condition is the negation of what `apply` solves */
  GOES_FIRST = 8, /* it is applied before the others of an ANDOR chain, whose work it could undo */
  INCOMPLETE = 16 /* a player has moves that it lacks, so its failure proves nothing */
};

typedef struct solver {
  void (*apply)(play *self, const request *it);
  int traits;
  int detail; /* a health, a model or an aircraft, for `apply` */
} solver;

const solver *solver_for(const site *at); /* its `apply` is NULL if there is none */
request request_for(const play *self, const observation *asked, bool wanted);
/* The middle of a LOCATE's box or of an area, and how far from there is surely outside. */
destination place_of(const play *self, const request *it, double *size);

/* The solvers that goals.c must tell from the rest. */
void solve_place(play *self, const request *it);
void solve_in_car(play *self, const request *it);
void assume_answer(play *self, const request *it);

#endif
