/* The rule int-float. Variables are untyped and the games convert nothing, so a value that is made
 * as one type and used as the other is taken as bits. A variable has the type that it was last
 * given in the same straight run of code; failing that, the one type that it is ever given. */
#include "runtime/base/number.h"
#include "runtime/check/script_rules.h"

#include <stdlib.h>
#include <string.h>

/* Zero has no type, since its bits are the same in both. */
enum { AS_INT = 1, AS_FLOAT = 2, AS_EITHER = 3 };
enum { GLOBAL_CELLS = 0x4000, FIRST_TIMER = 16 };
/* Each round of collecting takes types through one more copy. */
enum { ROUNDS = 3 };

typedef struct {
  uint8_t given;   /* the types that opcodes anywhere set it to */
  uint8_t updated; /* the types as which they work on it in place, as += does */
  uint8_t known;   /* what the last round made of those two */
  uint8_t last;    /* the type that it was last given, in the straight run of code numbered `run` */
  bool reported;
  uint32_t run;
  uint32_t at, last_at; /* the instructions that first gave it a type, and that gave it `last` */
} variable;

/* A scope is code that shares its locals, since control can pass within it without starting a
 * thread or making a CLEO call. */
typedef struct {
  script_checker *job;
  variable *variables; /* the globals, and then the locals of each scope */
  uint32_t *scope_at;  /* for each byte that starts an instruction */
  uint32_t run;        /* the number of the straight run of code that is being checked */
} type_checker;

static bool next_step(const flow_map *map, uint32_t *at, flow_step *step) {
  for (; *at < map->file.code_end; ++*at)
    if ((map->marks[*at] & MARK_REACHED) && flow_read(map, *at, step)) return true;
  return false;
}

#define EACH_STEP(map, step) for (uint32_t at = 0; next_step(map, &at, &(step)); at++)

/* ---- Scopes, found by union-find over the offsets of instructions ---- */

static uint32_t root(uint32_t *parents, uint32_t at) {
  while (parents[at] != at) at = parents[at] = parents[parents[at]];
  return at;
}

static void join(uint32_t *parents, uint32_t a, uint32_t b) {
  if (b == NOWHERE) return;
  a = root(parents, a);
  b = root(parents, b);
  parents[a > b ? a : b] = a > b ? b : a;
}

/* Numbers the scopes, and returns how many there are. Number 0 takes all that are not reached. */
static uint32_t find_scopes(const flow_map *map, uint32_t *scope_at) {
  flow_step step;
  uint32_t count = 1;
  for (uint32_t at = 0; at < map->file.size; at++) scope_at[at] = at;
  EACH_STEP(map, step) {
    join(scope_at, at, step.next);
    if (step.kind != FLOW_START && step.kind != FLOW_CALL) join(scope_at, at, step.target);
  }
  /* A parent lies before its child, so it has its number by now. */
  for (uint32_t at = 0; at < map->file.size; at++) {
    if (scope_at[at] != at)
      scope_at[at] = scope_at[scope_at[at]];
    else
      scope_at[at] = map->marks[at] & MARK_REACHED ? count++ : 0;
  }
  return count;
}

static variable *locals_at(const type_checker *types, uint32_t at) {
  return &types->variables[GLOBAL_CELLS + (size_t)types->scope_at[at] * LOCAL_COUNT];
}

static variable *variable_of(const type_checker *types, uint32_t at, const operand *it) {
  if (it->tag == TAG_GLOBAL) return &types->variables[it->value.u / sizeof(cell)];
  return &locals_at(types, at)[it->value.u];
}

/* ---- Types ---- */

static uint8_t literal_type(const operand *it) {
  if (!it->value.u || it->tag == TAG_TEXT || it->tag == TAG_STRING) return 0;
  if (it->tag == TAG_FLOAT) return AS_FLOAT;
  /* So large an integer may be a float's exact bits, which GTA III can hold in no other way. */
  uint32_t exponent = it->value.u >> 23 & 0xFF;
  return exponent > 0x60 && exponent < 0xA0 ? AS_EITHER : AS_INT;
}

/* CLEO's opcodes pass floats about as plain bits. */
static uint8_t operand_type(const instruction *in, const operand *it) {
  if (kind_is_float(it->kind)) return AS_FLOAT;
  bool integer = it->kind == KIND_INT || it->kind == KIND_KEPT || kind_is_written(it->kind);
  return integer && !(in->op->flags & OP_CLEO) ? AS_INT : AS_EITHER;
}

static uint8_t held_type(const type_checker *types, uint32_t at, const operand *it,
                         uint32_t *made_at) {
  *made_at = at;
  if (!is_variable(it)) return literal_type(it);
  if (it->tag == TAG_LOCAL && it->value.u >= FIRST_TIMER) return AS_INT;
  const variable *held = variable_of(types, at, it);
  *made_at = held->run == types->run ? held->last_at : held->at;
  return held->run == types->run ? held->last : held->known;
}

/* The type that an instruction leaves in an operand. A copy moves the bits as they are, so a copy
 * of a variable whose type is not known may be either. */
static uint8_t result_type(const type_checker *types, const flow_step *step, const operand *it,
                           uint32_t *made_at) {
  const instruction *in = &step->in;
  *made_at = step->at;
  if (in->op->primitive != PRIM_MOVE) return operand_type(in, it);
  uint8_t type = held_type(types, step->at, &in->operands[1], made_at);
  if (is_variable(&in->operands[1])) return type ? type : AS_EITHER;
  return type == AS_EITHER ? operand_type(in, it) : type;
}

static bool may_write(const flow_step *step, const operand *it) {
  return is_variable(it) &&
         (kind_is_written(it->kind) || (it->kind == KIND_REST && step->kind != FLOW_START));
}

static void add_type(variable *to, uint8_t type, uint32_t at) {
  if (type && !to->given) to->at = at;
  to->given |= type;
}

/* A round notes every type that each variable is ever given. */
static void collect_types(type_checker *types, const flow_step *step) {
  const instruction *in = &step->in;
  for (int i = 0, argument = 0; i < in->count; i++) {
    const operand *it = &in->operands[i];
    if (it->kind == KIND_REST && step->target != NOWHERE && argument < LOCAL_COUNT)
      add_type(&locals_at(types, step->target)[argument++],
               is_variable(it) ? AS_EITHER : literal_type(it), step->at);
    if (!may_write(step, it)) continue;
    variable *to = variable_of(types, step->at, it);
    uint32_t ignored = 0;
    uint8_t type = result_type(types, step, it, &ignored);
    if (kind_is_read(it->kind) && type != AS_EITHER) {
      if (!to->given && !to->updated) to->at = step->at;
      to->updated |= type;
    } else {
      add_type(to, type, step->at);
    }
  }
}

/* A copy changes no bits. Nor do they matter in a comparison with zero, or of like with like. */
static bool any_type_will_do(const type_checker *types, const flow_step *step) {
  const instruction *in = &step->in;
  uint32_t ignored = 0;
  if (in->op->primitive == PRIM_MOVE) return true;
  if (!is_comparison(in->op->primitive) || in->count != 2) return false;
  for (int i = 0; i < 2; i++)
    if (!is_variable(&in->operands[i]) && !in->operands[i].value.u) return true;
  return in->op->primitive == PRIM_EQUAL_INT &&
         held_type(types, step->at, &in->operands[0], &ignored) ==
             held_type(types, step->at, &in->operands[1], &ignored);
}

static void check_operand(type_checker *types, const flow_step *step, const operand *it) {
  uint32_t made_at = 0;
  uint8_t used = operand_type(&step->in, it), held = held_type(types, step->at, it, &made_at);
  if (!held || (held & used)) return;
  const char *name = step->in.op->name, *as = used == AS_INT ? "an integer" : "a float";
  const char *is = used == AS_INT ? "a float" : "an integer";
  const char *effect = used == AS_INT ? "a huge number" : "next to zero, or no number at all";
  if (!is_variable(it)) {
    number_text value =
        used == AS_INT ? number_shortest(it->value.f) : number_fixed(it->value.i, 0);
    script_report(types->job, step->at, false, "int-float",
                  "operand %d of %s is %s, but %s is stored as %s, whose bits the game takes for "
                  "%s; write it %s a decimal point",
                  (int)(it - step->in.operands) + 1, name, as, value.text, is, effect,
                  used == AS_INT ? "without" : "with");
    return;
  }
  variable *which = variable_of(types, step->at, it);
  if (which->reported) return;
  which->reported = true;
  script_report(types->job, step->at, false, "int-float",
                "%s reads %s as %s, but %s%s made it %s, whose bits the game takes for %s; use the "
                "opcode for %s, or convert it with a CSET opcode",
                name, script_variable(types->job, it).text, as,
                made_at == step->at ? "the game" : "",
                made_at == step->at ? "" : script_place(types->job, made_at).text, is, effect, is);
}

/* The last pass checks what each instruction reads, and then notes what it writes. */
static void check_uses(type_checker *types, const flow_step *step) {
  const instruction *in = &step->in;
  if (types->job->map.marks[step->at] & MARK_TARGET) types->run++;
  bool type_matters = !any_type_will_do(types, step);
  for (const operand *it = in->operands; type_matters && it < in->operands + in->count; it++)
    if (kind_is_read(it->kind)) check_operand(types, step, it);
  for (const operand *it = in->operands; it < in->operands + in->count; it++) {
    if (!may_write(step, it)) continue;
    uint32_t made_at = 0;
    uint8_t type = result_type(types, step, it, &made_at);
    variable *to = variable_of(types, step->at, it);
    to->run = types->run;
    to->last = type;
    to->last_at = made_at;
  }
  if (step->kind != FLOW_NEXT && step->kind != FLOW_BRANCH) types->run++;
}

bool check_types(script_checker *job, dodo_error *error) {
  const flow_map *map = &job->map;
  /* The loops have been checked by now, so the memory of `visits` can serve for `scope_at`. */
  type_checker types = {job, NULL, job->visits, 1};
  size_t count = GLOBAL_CELLS + (size_t)find_scopes(map, types.scope_at) * LOCAL_COUNT;
  types.variables = calloc(count, sizeof(variable));
  if (!types.variables) return FAIL_MEMORY(error);
  flow_step step;
  for (int round = 0; round < ROUNDS; round++) {
    EACH_STEP(map, step) collect_types(&types, &step);
    for (variable *it = types.variables; it < types.variables + count; it++)
      *it = (variable){.known = it->given ? it->given : it->updated, .at = it->at};
  }
  EACH_STEP(map, step) check_uses(&types, &step);
  free(types.variables);
  return true;
}
