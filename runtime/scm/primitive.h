/* The few operations that the interpreter owns. Each meaning is written once, in a list of macros
 * here, which both the plain interpreter and the fast one expand. */
#ifndef DODO_SCM_PRIMITIVE_H
#define DODO_SCM_PRIMITIVE_H

#include "runtime/base/base.h"

/* A variable is 32 untyped bits. */
typedef union {
  int32_t i;
  uint32_t u;
  float f;
} cell;

/* Toward zero. The games leave NaN and overflow open; this is what a PC's processor gives. */
static inline int32_t float_to_int(float value) {
  return value >= -2147483648.0F && value < 2147483648.0F ? (int32_t)value : INT32_MIN;
}

static inline bool can_divide(cell a, cell b) {
  return b.i != 0 && (b.i != -1 || a.i != INT32_MIN);
}

// clang-format off
/* X(name, member, value): the operand that is written gets a value made of those that are read,
 * which are `a` and `b`. */
#define RANDOM(X) \
  X(RANDOM_INT,    i, game_random(game)) \
  X(RANDOM_FLOAT,  f, game_random_float(game)) \
  X(INT_BETWEEN,   i, float_to_int((float)a.i + \
                                   (float)(int32_t)(b.u - a.u) * game_fraction(game))) \
  X(FLOAT_BETWEEN, f, a.f + (b.f - a.f) * game_fraction(game))

#define UNARY(X) \
  X(MOVE,      u, a.u) \
  X(TO_INT,    i, float_to_int(a.f)) \
  X(TO_FLOAT,  f, (float)a.i) \
  X(ABS_INT,   u, a.i < 0 ? 0 - a.u : a.u) \
  X(ABS_FLOAT, f, a.f < 0 ? -a.f : a.f) \
  X(SQRT,      f, sqrtf(a.f)) \
  X(SIN,       f, sine_of(a.f, 0)) \
  X(COS,       f, sine_of(a.f, 1)) \
  X(BIT_NOT,   u, ~a.u)

/* Integers wrap, so they are unsigned. Their division and remainder can fail, and stand apart. */
#define BINARY(X) \
  X(ADD_INT,   u, a.u + b.u) \
  X(SUB_INT,   u, a.u - b.u) \
  X(MUL_INT,   u, a.u * b.u) \
  X(BIT_AND,   u, a.u & b.u) \
  X(BIT_OR,    u, a.u | b.u) \
  X(BIT_XOR,   u, a.u ^ b.u) \
  X(BIT_SHR,   u, a.i < 0 ? ~(~a.u >> b.u % 32) : a.u >> b.u % 32) \
  X(BIT_SHL,   u, a.u << b.u % 32) \
  X(ADD_FLOAT, f, a.f + b.f) \
  X(SUB_FLOAT, f, a.f - b.f) \
  X(MUL_FLOAT, f, a.f * b.f) \
  X(DIV_FLOAT, f, a.f / b.f) \
  X(ADD_TIMED, f, a.f + game->time_step * b.f) \
  X(SUB_TIMED, f, a.f - game->time_step * b.f)

/* X(name, condition). An opcode with no operands compares 0 with 0. */
#define COMPARISONS(X) \
  X(GREATER_INT,    a.i > b.i) \
  X(AT_LEAST_INT,   a.i >= b.i) \
  X(EQUAL_INT,      a.i == b.i) \
  X(GREATER_FLOAT,  a.f > b.f) \
  X(AT_LEAST_FLOAT, a.f >= b.f) \
  X(EQUAL_FLOAT,    a.f == b.f)

#define PRIMITIVE_NAME(name, ...) PRIM_##name,
typedef enum {
  PRIM_NONE,
  RANDOM(PRIMITIVE_NAME)
  UNARY(PRIMITIVE_NAME)
  PRIM_DIV_INT,
  PRIM_MOD_INT,
  BINARY(PRIMITIVE_NAME)
  COMPARISONS(PRIMITIVE_NAME)
  PRIM_ANDOR,
  PRIM_NOTHING,
  PRIM_JUMP,
  PRIM_JUMP_IF_FALSE,
  PRIM_JUMP_IF_TRUE,
  PRIM_GOSUB,
  PRIM_RETURN,
  PRIM_WAIT
} primitive;
// clang-format on

static inline bool is_unary(primitive which) {
  return which >= PRIM_MOVE && which < PRIM_DIV_INT;
}

static inline bool is_binary(primitive which) {
  return which >= PRIM_DIV_INT && which < PRIM_GREATER_INT;
}

static inline bool is_comparison(primitive which) {
  return which >= PRIM_GREATER_INT && which < PRIM_ANDOR;
}

static inline bool primitive_compare(primitive which, cell a, cell b) {
#define PRIMITIVE_CASE(name, condition) \
  case PRIM_##name: return condition;
  switch (which) {
    COMPARISONS(PRIMITIVE_CASE)
  default: return false;
  }
}

#endif
