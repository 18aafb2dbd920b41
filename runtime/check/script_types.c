/* The rule int-float. Variables are untyped and the games convert nothing, so a value that is made
 * as one type and used as the other is taken as bits. A variable has the type that it was last
 * given in the same straight run of code; failing that, the one type that it is ever given. */
#include "runtime/check/script_rules.h"

/* Zero has no type, since its bits are the same in both. */
enum { AS_INT = 1, AS_FLOAT = 2, AS_EITHER = 3 };
enum { FIRST_TIMER = 16 };
/* Each round of collecting takes types through one more copy. */
enum { ROUNDS = 3 };

typedef struct {
  uint8_t type;
  const dodo_instruction *at; /* the instruction that gave it */
} typing;

typedef struct {
  uint8_t given;   /* the types that opcodes anywhere set it to */
  uint8_t updated; /* the types as which they work on it in place, as += does */
  typing known;    /* what the last round made of those two, and where it first got a type */
  typing last;     /* what it was last given, in the straight run of code numbered `run` */
  uint32_t run;
  bool reported;
} variable;

/* A scope is code that shares its locals, since control can pass within it without starting a
 * thread or making a CLEO call. */
typedef struct {
  script_checker *job;
  variable *variables; /* the globals, and then the locals of each scope */
  uint32_t run;        /* the number of the straight run of code that is being checked */
} type_checker;

/* ---- Scopes, found by union-find ---- */

static note *root(note *it) {
  for (; it->parent; it = it->parent)
    if (it->parent->parent) it->parent = it->parent->parent;
  return it;
}

static void join(const script_checker *job, const dodo_instruction *from,
                 const dodo_instruction *to) {
  note *a = root(note_of(job, from)), *b = to ? root(note_of(job, to)) : a;
  if (a != b) b->parent = a;
}

/* Numbers the scopes from 1, and returns how many there are. */
static uint32_t find_scopes(const script_checker *job) {
  uint32_t count = 0;
  EACH_REACHED(in, job->code) {
    join(job, in, in->next);
    if (in->op->flow != DODO_FLOW_START && in->op->flow != DODO_FLOW_CALL)
      join(job, in, in->target);
  }
  EACH_REACHED(in, job->code)
    if (!note_of(job, in)->parent) note_of(job, in)->scope = ++count;
  return count;
}

static variable *locals_at(const type_checker *types, const dodo_instruction *in) {
  size_t scope = root(note_of(types->job, in))->scope;
  return &types->variables[DODO_FIRST_LOCAL + scope * LOCAL_COUNT];
}

static variable *variable_of(const type_checker *types, const dodo_instruction *in,
                             const dodo_argument *it) {
  if (it->form == DODO_FORM_GLOBAL) return &types->variables[it->variable];
  return &locals_at(types, in)[it->value.i];
}

/* ---- Types ---- */

static uint8_t literal_type(const dodo_argument *it) {
  if (!it->value.i || it->form == DODO_FORM_TEXT) return 0;
  if (it->form == DODO_FORM_FLOAT) return AS_FLOAT;
  /* So large an integer may be a float's exact bits, which GTA III can hold in no other way. */
  uint32_t exponent = (uint32_t)it->value.i >> 23 & 0xFF;
  return exponent > 0x60 && exponent < 0xA0 ? AS_EITHER : AS_INT;
}

/* CLEO's opcodes pass floats about as plain bits. */
static uint8_t operand_type(const dodo_instruction *in, const dodo_argument *it) {
  char kind = kind_of(it->operand);
  if (kind_is_float(kind)) return AS_FLOAT;
  bool integer = kind == KIND_INT || kind == KIND_KEPT || kind_is_written(kind);
  return integer && !(in->op->flags & OP_CLEO) ? AS_INT : AS_EITHER;
}

static typing held_type(const type_checker *types, const dodo_instruction *in,
                        const dodo_argument *it) {
  if (it->variable < 0) return (typing){literal_type(it), in};
  if (it->form == DODO_FORM_LOCAL && it->value.i >= FIRST_TIMER) return (typing){AS_INT, in};
  const variable *held = variable_of(types, in, it);
  return held->run == types->run ? held->last : held->known;
}

/* The type that an instruction leaves in an operand. A copy moves the bits as they are, so a copy
 * of a variable whose type is not known may be either. */
static typing result_type(const type_checker *types, const dodo_instruction *in,
                          const dodo_argument *it) {
  if (in->op->primitive != PRIM_MOVE) return (typing){operand_type(in, it), in};
  typing copy = held_type(types, in, &in->arguments[1]);
  if (in->arguments[1].variable >= 0) return copy.type ? copy : (typing){AS_EITHER, copy.at};
  return copy.type == AS_EITHER ? (typing){operand_type(in, it), in} : copy;
}

static void add_type(variable *to, uint8_t type, const dodo_instruction *at) {
  if (type && !to->given) to->known.at = at;
  to->given |= type;
}

/* A round notes every type that each variable is ever given. */
static void collect_types(type_checker *types, const dodo_instruction *in) {
  for (int i = 0, argument = 0; i < in->count; i++) {
    const dodo_argument *it = &in->arguments[i];
    if (it->operand->type == DODO_OPERAND_REST && in->target && argument < LOCAL_COUNT)
      add_type(&locals_at(types, in->target)[argument++],
               it->variable >= 0 ? AS_EITHER : literal_type(it), in);
    if (!may_write(in, it)) continue;
    variable *to = variable_of(types, in, it);
    uint8_t type = result_type(types, in, it).type;
    if (it->operand->is_read && type != AS_EITHER) {
      if (!to->given && !to->updated) to->known.at = in;
      to->updated |= type;
    } else {
      add_type(to, type, in);
    }
  }
}

/* A copy changes no bits. Nor do they matter in a comparison with zero, or of like with like. */
static bool any_type_will_do(const type_checker *types, const dodo_instruction *in) {
  if (in->op->primitive == PRIM_MOVE) return true;
  if (!is_comparison(in->op->primitive) || in->count != 2) return false;
  for (int i = 0; i < 2; i++)
    if (in->arguments[i].variable < 0 && !in->arguments[i].value.i) return true;
  return in->op->primitive == PRIM_EQUAL_INT && held_type(types, in, &in->arguments[0]).type ==
                                                    held_type(types, in, &in->arguments[1]).type;
}

static void check_operand(type_checker *types, const dodo_instruction *in,
                          const dodo_argument *it) {
  uint8_t used = operand_type(in, it);
  typing held = held_type(types, in, it);
  if (!held.type || (held.type & used)) return;
  const char *name = in->op->name, *as = used == AS_INT ? "an integer" : "a float";
  const char *is = used == AS_INT ? "a float" : "an integer";
  const char *effect = used == AS_INT ? "a huge number" : "next to zero, or no number at all";
  if (it->variable < 0) {
    number_text value =
        used == AS_INT ? number_shortest(it->value.f) : number_fixed(it->value.i, 0);
    WARN_AT(types->job, in, "int-float",
            "operand %d of %s is %s, but %s is stored as %s, whose bits the game takes for "
            "%s; write it %s a decimal point",
            (int)(it - in->arguments) + 1, name, as, value.text, is, effect,
            used == AS_INT ? "without" : "with");
    return;
  }
  variable *which = variable_of(types, in, it);
  if (which->reported) return;
  which->reported = true;
  WARN_AT(types->job, in, "int-float",
          "%s reads %s as %s, but %s%s made it %s, whose bits the game takes for %s; use the "
          "opcode for %s, or convert it with a CSET opcode",
          name, script_variable(in, it).text, as, held.at == in ? "the game" : "",
          held.at == in ? "" : script_place(held.at).text, is, effect, is);
}

/* The last pass checks what each instruction reads, and then notes what it writes. */
static void check_uses(type_checker *types, const dodo_instruction *in) {
  if (in->is_target) types->run++;
  bool type_matters = !any_type_will_do(types, in);
  EACH_ARGUMENT(it, in)
    if (type_matters && it->operand->is_read) check_operand(types, in, it);
  EACH_ARGUMENT(it, in) {
    if (!may_write(in, it)) continue;
    variable *to = variable_of(types, in, it);
    to->last = result_type(types, in, it);
    to->run = types->run;
  }
  if (in->op->flow != DODO_FLOW_NEXT && in->op->flow != DODO_FLOW_BRANCH) types->run++;
}

void check_types(script_checker *job) {
  type_checker types = {job, NULL, 1};
  size_t count = DODO_FIRST_LOCAL + ((size_t)find_scopes(job) + 1) * LOCAL_COUNT;
  types.variables = calloc(count, sizeof(variable));
  job->found.failed |= !types.variables;
  if (!types.variables) return;
  for (int round = 0; round < ROUNDS; round++) {
    EACH_REACHED(in, job->code) collect_types(&types, in);
    for (variable *it = types.variables; it < types.variables + count; it++)
      *it = (variable){.known = {it->given ? it->given : it->updated, it->known.at}};
  }
  EACH_REACHED(in, job->code) check_uses(&types, in);
  free(types.variables);
}
