/* Life and death: health, armour, proofs, fires and explosions. */
#include "opcodes/world/shared.h"

ASKS(IS_CHAR_DEAD, !it || it->flags & IS_DEAD, "True if the char is dead, or the handle is stale.",
     .traps = "Ask it after every WAIT, before any other use of the handle.",
     .lua = "local man = game.op.create_char(4, 7, 0, 9, 0)\ngame.op.set_char_health(man, 0)\n"
            "assert(game.op.is_char_dead(man))");
ASKS(IS_CAR_DEAD, !it || it->flags & IS_DEAD,
     "True if the vehicle is a wreck, or the handle is stale.",
     .traps = "One that burns or has no health is not dead until it explodes.");
ASKS(IS_SCRIPT_FIRE_EXTINGUISHED, !it || it->flags & IS_DEAD,
     "True if the fire is out, or has been removed.");

ASKS(IS_CHAR_STILL_ALIVE, it && !(it->flags & IS_DEAD), "True if it exists and is not dead.");
ALSO(IS_CAR_STILL_ALIVE);

GIVES(GET_PLAYER_HEALTH, float_to_int(it->health), "Gives its health, without the fraction.");
ALSO(GET_CHAR_HEALTH, GET_CAR_HEALTH);

ASKS(IS_PLAYER_HEALTH_GREATER, it->health > (double)v[1].i,
     "True if its health is above a number.");
ALSO(IS_CHAR_HEALTH_GREATER, IS_CAR_HEALTH_GREATER);

DOES(SET_PLAYER_HEALTH,
     stage_set_health(stage, it,
                      fminf((float)v[1].i, is_vc(stage) ? stage->player.max_health : INFINITY)),
     "Sets the player's health; in Vice City, to at most his maximum.",
     .traps = "On foot with 1 or less, he dies after this frame's scripts.");
DOES(SET_CHAR_HEALTH, stage_set_health(stage, it, (float)v[1].i),
     "Sets a char's health. 0 kills him at once.",
     .traps = "One who dies in a vehicle is removed after this frame's scripts.");
DOES(SET_CAR_HEALTH, stage_set_health(stage, it, (float)v[1].i), "Sets a vehicle's health.",
     .traps = "Below 250 it burns, and explodes 5 seconds later.", .related = "EXPLODE_CAR");

static void add_armour(entity *who, int32_t amount, float most) {
  who->armour = fmaxf(0, fminf(who->armour + (float)amount, most));
}

DOES(ADD_ARMOUR_TO_CHAR, add_armour(it, v[1].i, 100), "Adds to a char's armour, within 0 to 100.");
DOES(ADD_ARMOUR_TO_PLAYER, add_armour(it, v[1].i, stage->player.max_armour),
     "Adds to the player's armour, within 0 to his maximum, which is 100 at first.");

GIVES(GET_CHAR_ARMOUR, float_to_int(it->armour), "Gives a char's armour, without the fraction.");

static bool kill_entity(stage_call *c) {
  if (c->it->kind == ENTITY_CHAR && is_vc(c->stage) && c->it->flags & PROOF_BULLET) return true;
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

DOES(SET_CHAR_CAN_BE_SHOT_IN_VEHICLE, entity_set_flag(it, SHIELDED_SEATED, !v[1].i),
     "With 0, bullets miss a char while he is in a vehicle.");
DOES(SET_CAN_RESPRAY_CAR, entity_set_flag(it, KEEPS_COLOURS, !v[1].i),
     "With 0, a vehicle keeps its colours in a respray.");

STAGE_COMMAND(SET_CHAR_CAN_BE_DAMAGED_BY_MEMBERS_OF_GANG,
              "Says whether a gang can hurt a char. Gang 0 is ped type 7.") {
  uint32_t *harmless = &stage_char(stage, it)->harmless_types, gang = (uint32_t)v[1].i;
  uint32_t bit = gang <= LAST_GANG_TYPE - FIRST_GANG_TYPE ? 1U << (FIRST_GANG_TYPE + gang) : 0;
  *harmless = v[2].i ? *harmless & ~bit : *harmless | bit;
}

#define ONE_FLAG "Safe mode sets and clears the same flag, and the last to write it wins."

DOES(SET_CAR_CAN_BE_DAMAGED, stage_set_indestructible(stage, it, !v[1].i),
     "With 0, makes a vehicle indestructible, puts it out, and raises its health to 300.",
     .traps = ONE_FLAG);

STAGE_COMMAND(SET_ALL_CARS_CAN_BE_DAMAGED,
              "With 0, makes every vehicle that now exists indestructible.", .traps = ONE_FLAG) {
  EACH_ENTITY(car, stage, ENTITY_CAR) stage_set_indestructible(stage, car, !v[0].i);
}

STAGE_OPCODE(
    HAS_CHAR_BEEN_DAMAGED_BY_WEAPON, "True if this type of weapon was the last to cost it health.",
    .traps = "Any blast is 18. In Vice City it is 41, 46 is any melee weapon, and 47 any at all.") {
  enum { VC_ANY_MELEE = 46, VC_ANY_WEAPON = 47, VC_LAST_MELEE = 11 };
  int32_t last = it ? it->hurt_by : NO_WEAPON, asked = v[1].i;
  bool in_group = asked == VC_ANY_WEAPON || (asked == VC_ANY_MELEE && last <= VC_LAST_MELEE);
  return give_truth(c, last >= 0 && (last == asked || (is_vc(stage) && in_group)));
}
ALSO(HAS_CAR_BEEN_DAMAGED_BY_WEAPON);

ASKS(HAS_CHAR_BEEN_DAMAGED_BY_CHAR, (it && other && it->attacker == other->id),
     "True if the second char was the last to harm the first.");

DOES(CLEAR_CHAR_LAST_WEAPON_DAMAGE, it->hurt_by = NO_WEAPON,
     "Forgets which weapon last harmed it.");
ALSO(CLEAR_CAR_LAST_WEAPON_DAMAGE);
DOES(CLEAR_CHAR_LAST_DAMAGE_ENTITY, it->attacker = 0, "Forgets who last harmed a char.");

ASKS(IS_CAR_ON_FIRE, stage_is_burning(stage, it) || it->flags & IS_DEAD,
     "True if a vehicle is burning, or is a wreck.");

DOES(SAVE_PLAYER_FROM_FIRES, stage_put_out(stage, it), "Puts the player out, if he is burning.");

STAGE_COMMAND(REMOVE_ALL_SCRIPT_FIRES, "Removes every fire that a script has started.") {
  EACH_ENTITY(fire, stage, ENTITY_FIRE) stage_remove(stage, fire, GONE_DELETED);
}

DOES(ADD_EXPLOSION, stage_explode(stage, v[3].i, point_at(v)),
     "Sets off a blast: 0 grenade, 1 Molotov, 2 rocket, 3 and 4 car, 5 helicopter, 6 mine, "
     "7 barrel, 8 tank shell, 9 helicopter bomb.",
     .traps =
         "Vice City's are 5 boat, 6 helicopter and 7 big helicopter, and then 8 mine and so on.");
ALSO(ADD_EXPLOSION_NO_SOUND);

ASKS(IS_EXPLOSION_IN_AREA, stage_explosion_in_box(stage, v[0].i, point_at(v + 1), point_at(v + 4)),
     "True if the centre of a live explosion of this kind is in a box.",
     .related = "ADD_EXPLOSION");
