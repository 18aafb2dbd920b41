/* The handlers of the opcodes that only read or write one number or flag of the stage. */
#include "opcodes/world/shared.h"

static void *member_of(stage_call *c) {
  int owner = c->variant / MEMBER_TYPES % MEMBER_OWNERS;
  void *start = c->stage;
  if (owner == IN_entity) start = c->it;
  if (owner == IN_char_state) start = stage_char(c->stage, c->it);
  if (owner == IN_car_state) start = stage_car(c->stage, c->it);
  return (char *)start + c->variant / MEMBER_TYPES / MEMBER_OWNERS;
}

static double read_member(stage_call *c) {
  const void *at = member_of(c);
  int type = c->variant % MEMBER_TYPES;
  return type == AS_FLOAT ? *(const float *)at
         : type == AS_INT ? (double)*(const int32_t *)at
                          : *(const uint8_t *)at;
}

static bool write_member(stage_call *c, dodo_value value) {
  if (c->is_stale) return true;
  void *at = member_of(c);
  int type = c->variant % MEMBER_TYPES;
  if (type == AS_BOOL) *(bool *)at = value.i;
  if (type == AS_BYTE) *(uint8_t *)at = (uint8_t)value.i;
  if (type >= AS_INT) memcpy(at, &value.i, sizeof value.i);
  stage_wake(c->stage);
  return true;
}

static dodo_value last_operand(const stage_call *c) {
  return c->v[c->call->count - 1];
}

bool set_member(stage_call *c) {
  return write_member(c, last_operand(c));
}

bool deny_member(stage_call *c) {
  return write_member(c, (dodo_value){.i = !last_operand(c).i});
}

bool clear_member(stage_call *c) {
  return write_member(c, (dodo_value){.i = 0});
}

bool get_member(stage_call *c) {
  if (kind_is_float(c->call->op->kinds[c->call->count - 1])) return give_float(c, read_member(c));
  bool is_float = c->variant % MEMBER_TYPES == AS_FLOAT;
  return give_int(c, is_float ? float_to_int((float)read_member(c)) : (int32_t)read_member(c));
}

bool member_is(stage_call *c) {
  return give_truth(c, read_member(c) == last_operand(c).i);
}

bool member_exceeds(stage_call *c) {
  return give_truth(c, read_member(c) > last_operand(c).i);
}
