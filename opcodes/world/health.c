/* Life and death: health, armour, proofs, fires and explosions. */
#include "opcodes/world/shared.h"

#include <math.h>

static bool is_dead(stage_call *c) {
  return give_truth(c, (!c->it || c->it->flags & IS_DEAD) == c->variant);
}

OPCODE(IS_CHAR_DEAD, is_dead, true, "True if the char is dead, or the handle is stale.",
       .traps = "Ask it after every WAIT, before any other use of the handle.",
       .lua = "local man = game.op.create_char(4, 7, 0, 9, 0)\ngame.op.set_char_health(man, 0)\n"
              "assert(game.op.is_char_dead(man))");
OPCODE(IS_CAR_DEAD, is_dead, true, "True if the vehicle is a wreck, or the handle is stale.",
       .traps = "One that burns or has no health is not dead until it explodes.");
OPCODE(IS_SCRIPT_FIRE_EXTINGUISHED, is_dead, true, "True if the fire is out, or has been removed.");

OPCODE(IS_CHAR_STILL_ALIVE, is_dead, false, "True if it exists and is not dead.");
ALSO(IS_CAR_STILL_ALIVE);

OPCODE(GET_PLAYER_HEALTH, get_member, MEMBER(entity, health),
       "Gives its health, without the fraction.");
ALSO(GET_CHAR_HEALTH, GET_CAR_HEALTH);

OPCODE(IS_PLAYER_HEALTH_GREATER, member_exceeds, MEMBER(entity, health),
       "True if its health is above a number.");
ALSO(IS_CHAR_HEALTH_GREATER, IS_CAR_HEALTH_GREATER);

enum { AS_GIVEN, CAPPED };

static bool set_health(stage_call *c) {
  float health = (float)c->v[1].i, most = c->stage->player.max_health;
  bool capped = c->variant == CAPPED && is_vice_city(c);
  stage_set_health(c->stage, c->it, capped ? fminf(health, most) : health);
  return true;
}

OPCODE(SET_PLAYER_HEALTH, set_health, CAPPED,
       "Sets the player's health; in Vice City, to at most his maximum.",
       .traps = "On foot with 1 or less, he dies after this frame's scripts.");
OPCODE(SET_CHAR_HEALTH, set_health, AS_GIVEN, "Sets a char's health. 0 kills him at once.",
       .traps = "One who dies in a vehicle is removed after this frame's scripts.");
OPCODE(SET_CAR_HEALTH, set_health, AS_GIVEN, "Sets a vehicle's health.",
       .traps = "Below 250 it burns, and explodes 5 seconds later.", .related = "EXPLODE_CAR");

static bool add_armour(stage_call *c) {
  float most = c->variant == CAPPED ? c->stage->player.max_armour : 100;
  c->it->armour = fmaxf(0, fminf(c->it->armour + (float)c->v[1].i, most));
  return true;
}

OPCODE(ADD_ARMOUR_TO_CHAR, add_armour, AS_GIVEN, "Adds to a char's armour, within 0 to 100.");
OPCODE(ADD_ARMOUR_TO_PLAYER, add_armour, CAPPED,
       "Adds to the player's armour, within 0 to his maximum, which is 100 at first.");

OPCODE(GET_CHAR_ARMOUR, get_member, MEMBER(entity, armour),
       "Gives a char's armour, without the fraction.");

static bool kill_entity(stage_call *c) {
  if (c->it->kind == ENTITY_CHAR && is_vice_city(c) && c->it->flags & PROOF_BULLET) return true;
  if (c->it->kind == ENTITY_CAR && (c->it->flags & (INDESTRUCTIBLE | IS_DEAD)) == INDESTRUCTIBLE &&
      stage_in_safe_mode(c->stage))
    WARN(c, "safe-mode", "%s does not explode: nothing can harm it while the player has no control",
         stage_name(c->stage, c->it).text);
  stage_kill(c->stage, c->it, NULL);
  return true;
}

OPCODE(EXPLODE_CAR, kill_entity, 0, "Blows up a vehicle at once, with its occupants.",
       .traps = "It does nothing in safe mode: after SET_PLAYER_CONTROL off, or in a cutscene.",
       .related = "SET_CAR_CAN_BE_DAMAGED");
OPCODE(EXPLODE_CHAR_HEAD, kill_entity, 0,
       "Kills him at once; in Vice City, unless he is bullet proof.");
ALSO(EXPLODE_PLAYER_HEAD);

bool set_flags(stage_call *c) {
  for (int i = 1; i < c->call->count; i++)
    entity_set_flag(c->it, (unsigned)c->variant << (i - 1), c->v[i].i);
  stage_wake(c->stage);
  return true;
}

OPCODE(SET_CHAR_PROOFS, set_flags, PROOF_BULLET, "Says which kinds of harm it is proof against.");
ALSO(SET_CAR_PROOFS);
OPCODE(MAKE_PLAYER_FIRE_PROOF, set_flags, PROOF_FIRE, "Says whether fire spares the player.");
OPCODE(SET_CHAR_ONLY_DAMAGED_BY_PLAYER, set_flags, ONLY_PLAYER_HURTS,
       "Says whether only the player, and blasts, can harm a char.");
OPCODE(SET_CAR_ONLY_DAMAGED_BY_PLAYER, set_flags, ONLY_PLAYER_HURTS,
       "Says whether only the player, and a script's blasts, can harm a vehicle.");

static bool clear_flag(stage_call *c) {
  entity_set_flag(c->it, (unsigned)c->variant, !c->v[1].i);
  return true;
}

OPCODE(SET_CHAR_CAN_BE_SHOT_IN_VEHICLE, clear_flag, SHIELDED_SEATED,
       "With 0, bullets miss a char while he is in a vehicle.");
OPCODE(SET_CAN_RESPRAY_CAR, clear_flag, KEEPS_COLOURS,
       "With 0, a vehicle keeps its colours in a respray.");

static bool set_gang_harm(stage_call *c) {
  uint32_t *harmless = &stage_char(c->stage, c->it)->harmless_types, gang = (uint32_t)c->v[1].i;
  uint32_t bit = gang <= LAST_GANG_TYPE - FIRST_GANG_TYPE ? 1U << (FIRST_GANG_TYPE + gang) : 0;
  *harmless = c->v[2].i ? *harmless & ~bit : *harmless | bit;
  return true;
}

OPCODE(SET_CHAR_CAN_BE_DAMAGED_BY_MEMBERS_OF_GANG, set_gang_harm, 0,
       "Says whether a gang can hurt a char. Gang 0 is ped type 7.");

static bool set_can_be_damaged(stage_call *c) {
  EACH_ENTITY(car, c->stage, ENTITY_CAR) {
    if (!c->it || car == c->it)
      stage_set_indestructible(c->stage, car, !c->v[c->call->count - 1].i);
  }
  return true;
}

#define ONE_FLAG "Safe mode sets and clears the same flag, and the last to write it wins."

OPCODE(SET_CAR_CAN_BE_DAMAGED, set_can_be_damaged, 0,
       "With 0, makes a vehicle indestructible, puts it out, and raises its health to 300.",
       .traps = ONE_FLAG);
OPCODE(SET_ALL_CARS_CAN_BE_DAMAGED, set_can_be_damaged, 0,
       "With 0, makes every vehicle that now exists indestructible.", .traps = ONE_FLAG);

static bool was_hurt_by(stage_call *c) {
  enum { VC_ANY_MELEE = 46, VC_ANY_WEAPON = 47, VC_LAST_MELEE = 11 };
  int32_t last = c->it ? c->it->hurt_by : -1, asked = c->v[1].i;
  bool in_group = asked == VC_ANY_WEAPON || (asked == VC_ANY_MELEE && last <= VC_LAST_MELEE);
  return give_truth(c, last >= 0 && (last == asked || (is_vice_city(c) && in_group)));
}

OPCODE(
    HAS_CHAR_BEEN_DAMAGED_BY_WEAPON, was_hurt_by, 0,
    "True if this type of weapon was the last to cost it health.",
    .traps = "Any blast is 18. In Vice City it is 41, 46 is any melee weapon, and 47 any at all.");
ALSO(HAS_CAR_BEEN_DAMAGED_BY_WEAPON);

static bool was_hurt_by_char(stage_call *c) {
  return give_truth(c, c->it && c->other && c->it->attacker == c->other->serial);
}

OPCODE(HAS_CHAR_BEEN_DAMAGED_BY_CHAR, was_hurt_by_char, 0,
       "True if the second char was the last to harm the first.");

static bool forget_weapon(stage_call *c) {
  if (c->it) c->it->hurt_by = -1;
  return true;
}

OPCODE(CLEAR_CHAR_LAST_WEAPON_DAMAGE, forget_weapon, 0, "Forgets which weapon last harmed it.");
ALSO(CLEAR_CAR_LAST_WEAPON_DAMAGE);
OPCODE(CLEAR_CHAR_LAST_DAMAGE_ENTITY, clear_member, MEMBER(entity, attacker),
       "Forgets who last harmed a char.");

static bool is_burning(stage_call *c) {
  return give_truth(c, c->it->flags & IS_DEAD || stage_is_burning(c->stage, c->it));
}

OPCODE(IS_CAR_ON_FIRE, is_burning, 0, "True if a vehicle is burning, or is a wreck.");

static bool remove_fires(stage_call *c) {
  EACH_ENTITY(fire, c->stage, ENTITY_FIRE) stage_remove(c->stage, fire, GONE_DELETED);
  return true;
}

OPCODE(REMOVE_ALL_SCRIPT_FIRES, remove_fires, 0, "Removes every fire that a script has started.");

static bool explode(stage_call *c) {
  blast_kind kind = blast_of_number(c->game->options.game, c->v[3].i);
  stage_explode(c->stage, kind == BLAST_KINDS ? BLAST_GRENADE : kind, point_at(c->v));
  return true;
}

OPCODE(ADD_EXPLOSION, explode, 0,
       "Sets off a blast: 0 grenade, 1 Molotov, 2 rocket, 3 and 4 car, 5 helicopter, 6 mine, "
       "7 barrel, 8 tank shell, 9 helicopter bomb.",
       .traps =
           "Vice City's are 5 boat, 6 helicopter and 7 big helicopter, and then 8 mine and so on.");
ALSO(ADD_EXPLOSION_NO_SOUND);

static bool find_explosion(stage_call *c) {
  return give_truth(
      c, stage_explosion_in_box(c->stage, c->v[0].i, point_at(c->v + 1), point_at(c->v + 4)));
}

OPCODE(IS_EXPLOSION_IN_AREA, find_explosion, 0,
       "True if the centre of a live explosion of this kind is in a box.",
       .related = "ADD_EXPLOSION");
