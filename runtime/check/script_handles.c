/* The rules about variables that hold handles: unchecked-handle and wrong-variable. */
#include "runtime/check/script_rules.h"

static const dodo_argument *result_of(const dodo_instruction *in) {
  return &in->arguments[in->count - 1];
}

static bool is_entity(const dodo_argument *it) {
  return it->variable >= 0 && it->operand->type >= DODO_OPERAND_CHAR &&
         it->operand->type <= DODO_OPERAND_BLIP;
}

static const char *kind_name(const dodo_argument *it) {
  return dodo_entity_kind_name((dodo_entity_kind)(it->operand->type - DODO_OPERAND_CHAR));
}

/* A handle that is copied or passed on may be tested under its other name. */
static bool may_test(const dodo_instruction *in, const dodo_argument *it) {
  dodo_question asks = in->op->asks;
  return asks == DODO_ASKS_DEAD || asks == DODO_ASKS_ALIVE || asks == DODO_ASKS_EXISTS ||
         it->operand->type == DODO_OPERAND_REST ||
         (in->op->primitive == PRIM_MOVE && it->operand->is_read);
}

/* An opcode that takes a pickup or a blip and nothing else either asks about it or removes it. */
static bool removes(const dodo_instruction *in) {
  dodo_operand_type type = in->arguments->operand->type;
  return in->count == 1 && !(in->op->flags & OP_CONDITION) &&
         (type == DODO_OPERAND_PICKUP || type == DODO_OPERAND_BLIP);
}

static void survey(const script_checker *job) {
  EACH_REACHED(in, job->code) {
    bool sets_number = in->op->primitive == PRIM_MOVE && in->arguments[1].variable < 0;
    EACH_ARGUMENT(it, in) {
      if (it->form != DODO_FORM_GLOBAL) continue;
      variable_note *use = &job->variables[it->variable];
      use->is_watched |= in->mission < 0 && may_test(in, it);
      use->is_shared |= in->op->effect == DODO_DOES_KEEP;
      use->is_removed |= use->maker && use->maker->mission == in->mission && removes(in);
      if (!it->operand->is_written || sets_number) continue;
      if (!use->maker) use->maker = in;
      use->is_shared |= in->mission < 0 || in->mission != use->maker->mission;
    }
  }
}

/* ---- A handle that may have gone stale ---- */

enum { NOT_MADE, FRESH, WAITED };

static int step_handle(path_walk *walk, const dodo_instruction *in, int state) {
  if (walk->found) return PATH_ENDS;
  if (in->op->flow == DODO_FLOW_WAIT) return state ? WAITED : state;
  EACH_ARGUMENT(it, in) {
    if (it->variable != walk->variable) continue;
    if (it->operand->is_written) return in->op->effect == DODO_DOES_CREATE ? FRESH : NOT_MADE;
    if (state != WAITED) continue;
    /* A condition that takes a stale handle safely is false for one, so it can serve as a test. */
    if (!it->operand->crashes_if_stale) return in->op->flags & OP_CONDITION ? FRESH : state;
    dodo_name name = script_variable(in, it);
    bool is_car = it->operand->type == DODO_OPERAND_CAR;
    WARN_AT(walk->job, in, "unchecked-handle",
            "%s uses %s after a WAIT, but the mission never asks whether that %s is dead, so "
            "the game crashes if %s; test %s %s after each WAIT",
            in->op->name, name.text, kind_name(it),
            is_car ? "it has been wrecked and cleared away" : "he has died and been removed",
            is_car ? "IS_CAR_DEAD" : "IS_CHAR_DEAD", name.text);
    walk->found = in;
  }
  return state;
}

static void check_stale(script_checker *job, int mission) {
  dodo_code code = dodo_mission_code(job->source, mission);
  EACH_REACHED(in, code) {
    EACH_ARGUMENT(it, in) {
      if (it->variable >= 0 && may_test(in, it))
        job->variables[it->variable].looked_at_in = mission + 1;
    }
  }
  EACH_REACHED(in, code) {
    if (in->op->effect != DODO_DOES_CREATE) continue;
    const dodo_argument *made = result_of(in);
    variable_note *use = &job->variables[made->variable];
    bool can_die =
        made->operand->type == DODO_OPERAND_CHAR || made->operand->type == DODO_OPERAND_CAR;
    if (!can_die || use->is_watched || use->looked_at_in == mission + 1) continue;
    use->looked_at_in = mission + 1;
    walk_threads(&(path_walk){job, step_handle, in, made->variable}, mission);
  }
}

/* ---- A handle that another mission makes ---- */

/* Pickups and the blips of places are often left for a later mission. So are the objects of the
 * first mission, which sets up the city. */
static bool outlasts_mission(const dodo_instruction *maker, const dodo_argument *it) {
  dodo_operand_type type = it->operand->type, marked = maker->arguments->operand->type;
  if (type == DODO_OPERAND_BLIP) return marked != DODO_OPERAND_CHAR && marked != DODO_OPERAND_CAR;
  return type == DODO_OPERAND_PICKUP || (type == DODO_OPERAND_OBJECT && maker->mission == 0);
}

static void check_foreign(script_checker *job, const dodo_instruction *in) {
  EACH_ARGUMENT(it, in) {
    if (!is_entity(it) || !it->operand->is_read) continue;
    variable_note *use = &job->variables[it->variable];
    const dodo_instruction *maker = use->maker;
    if (!maker || use->is_shared || maker->mission == in->mission ||
        use->reported_in == in->mission + 1 || (!use->is_removed && outlasts_mission(maker, it)))
      continue;
    use->reported_in = in->mission + 1;
    WARN_AT(job, in, "wrong-variable",
            "%s uses %s, which only another mission sets, at %s; here it names no %s or the "
            "wrong one, so %s; use this mission's own variable",
            in->op->name, script_variable(in, it).text, script_place(maker).text, kind_name(it),
            it->operand->crashes_if_stale ? "the game can crash" : "the line misses its mark");
  }
}

/* ---- A set-up that was pasted ---- */

static bool makes_entity(const dodo_instruction *in) {
  if (!in->count || !is_entity(result_of(in)) || result_of(in)->operand->is_read) return false;
  return in->op->effect == DODO_DOES_CREATE || result_of(in)->operand->type > DODO_OPERAND_OBJECT;
}

/* An entity's set-up is the straight run of code from its making up to that of the next one of its
 * kind. So a car's goes on after its driver is made. */
static const dodo_instruction *next_in_set_up(const dodo_instruction *maker,
                                              const dodo_instruction *in) {
  in = in->next;
  if (!in || in->is_target || in->op->flow != DODO_FLOW_NEXT) return NULL;
  return makes_entity(in) && result_of(in)->operand->type == result_of(maker)->operand->type ? NULL
                                                                                             : in;
}

static bool has_same_values(const dodo_instruction *a, const dodo_instruction *b) {
  for (int i = 1; i < a->count && i < b->count; i++)
    if (a->arguments[i].value.i != b->arguments[i].value.i) return false;
  return true;
}

/* The first line of a set-up that does to its entity what `line` does. With `is_exact`, its other
 * operands must be the same too. */
static const dodo_instruction *find_in_set_up(script_checker *job, const dodo_instruction *maker,
                                              const dodo_instruction *line, bool is_exact) {
  for (const dodo_instruction *in = maker;
       (in = next_in_set_up(maker, in)) && may_walk(job, in, 0);)
    if (in->op == line->op && in->arguments->variable == result_of(maker)->variable &&
        (!is_exact || has_same_values(in, line)))
      return in;
  return NULL;
}

/* A line may have been pasted from the previous set-up of this kind, or from any since the last
 * WAIT. `oldest` is where the earliest of those starts. */
static void check_pasted(script_checker *job, const dodo_instruction *oldest,
                         const dodo_instruction *maker) {
  const dodo_argument *made = result_of(maker);
  for (const dodo_instruction *in = maker; (in = next_in_set_up(maker, in));) {
    const dodo_argument *used = in->arguments;
    if (!in->count || used->variable < 0 || used->variable == made->variable ||
        used->operand->type != made->operand->type || (in->op->flags & (OP_READS | OP_CONDITION)) ||
        removes(in))
      continue;
    const dodo_instruction *earlier = job->variables[used->variable].last_maker;
    if (!earlier || earlier < oldest || earlier->mission != in->mission) continue;
    bool is_exact = find_in_set_up(job, earlier, in, true);
    const dodo_instruction *model = find_in_set_up(job, earlier, in, is_exact);
    if (!model || find_in_set_up(job, maker, in, is_exact)) continue;
    dodo_name old = script_variable(in, used), new = script_variable(maker, made);
    WARN_AT(job, in, "wrong-variable",
            "this line stands in the set-up of %s, but repeats %s for %s, so the new %s goes "
            "without it; write %s here",
            new.text, script_place(model).text, old.text, kind_name(made), new.text);
  }
}

void check_handles(script_checker *job) {
  survey(job);
  for (int i = 0; i < (int)job->source->layout.mission_count; i++) check_stale(job, i);
  const dodo_instruction *last_wait = job->code.first, *last_makers[DODO_OPERAND_BLIP + 1] = {0};
  EACH_REACHED(in, job->code) {
    if (in->mission >= 0) check_foreign(job, in);
    if (in->op->flow == DODO_FLOW_WAIT) last_wait = in;
    if (!makes_entity(in)) continue;
    const dodo_instruction **last = &last_makers[result_of(in)->operand->type];
    if (*last) check_pasted(job, last_wait < *last ? last_wait : *last, in);
    *last = job->variables[result_of(in)->variable].last_maker = in;
  }
}
