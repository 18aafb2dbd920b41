/* The few operations that the interpreter owns. Each meaning is written once, here: the plain
 * interpreter and the fast one are both stamped from these lists. */
#ifndef DODO_VM_PRIMITIVE_H
#define DODO_VM_PRIMITIVE_H

#include <stdint.h>

/* A variable is 32 untyped bits. */
typedef union {
  int32_t i;
  uint32_t u;
  float f;
} cell;

/* X(name, member, operator): first = first OPERATOR second. Unsigned, because integers wrap. */
#define ARITHMETIC(X) \
  X(ADD_INT, u, +) \
  X(SUB_INT, u, -) \
  X(MUL_INT, u, *) \
  X(ADD_FLOAT, f, +) \
  X(SUB_FLOAT, f, -) \
  X(MUL_FLOAT, f, *) \
  X(DIV_FLOAT, f, /)

/* X(name, member, operator): the condition is first OPERATOR second. */
#define COMPARISONS(X) \
  X(GREATER_INT, i, >) \
  X(AT_LEAST_INT, i, >=) \
  X(EQUAL_INT, i, ==) \
  X(GREATER_FLOAT, f, >) \
  X(AT_LEAST_FLOAT, f, >=) \
  X(EQUAL_FLOAT, f, ==)

#define PRIMITIVE_NAME(name, ...) PRIM_##name,
// clang-format off
typedef enum {
  PRIM_NONE,
  PRIM_MOVE,
  PRIM_DIV_INT,
  ARITHMETIC(PRIMITIVE_NAME)
  COMPARISONS(PRIMITIVE_NAME)
  PRIM_ANDOR,
  PRIM_JUMP,
  PRIM_JUMP_IF_FALSE,
  PRIM_JUMP_IF_TRUE,
  PRIM_GOSUB,
  PRIM_RETURN,
  PRIM_WAIT
} primitive;
// clang-format on

#endif
