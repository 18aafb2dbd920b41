/* Models: which exist, which may make what, and their loading. */
#include "opcodes/world/shared.h"

enum { FIRST_VC_POLICE_MODEL = 97, LAST_VC_POLICE_MODEL = 104 }; /* beside those of both games */

bool model_name(const dodo_game *game, int32_t model, char name[MODEL_NAME_SIZE + 1]) {
  const dodo_script *file = model < 0 ? dodo_main_script(game) : NULL;
  return file && script_model_name(&file->layout, 0 - (uint32_t)model, name);
}

/* Only the game's .ide files say which id a name has. So that a named model can be requested and
 * tested without them, dodo gives the names ids that count down from the last one. */
bool model_id(stage_call *c, int32_t model, int32_t *id) {
  char name[MODEL_NAME_SIZE + 1];
  *id = model_name(c->game, model, name) ? FACT(c->stage, models_end) + model : model;
  if (stage_model_class(c->stage, *id) != MODEL_UNDEFINED) return true;
  if (model < 0)
    return FAULT(c->error, "undefined-model",
                 "model %d is not among the main script's model names, and the game crashes",
                 (int)model);
  return FAULT(c->error, "undefined-model", "there is no model %d, and the game crashes",
               (int)model);
}

/* A model's name if it has one, and else its number. */
static dodo_name model_in_words(const stage_call *c, int32_t model) {
  const opcode *op = c->call->op;
  dodo_name words;
  snprintf(words.text, sizeof words.text, "%d", (int)model);
  for (int i = 0; i < op->operand_count; i++) {
    if (op->operands[i].type != DODO_OPERAND_MODEL) continue;
    const char *name = dodo_constant_name(&c->game->opcodes, op, i, model);
    if (name) SET_TEXT(words.text, name);
  }
  return words;
}

static bool is_in_set(const uint8_t *bits, int32_t id) {
  return bits[id / 8] >> id % 8 & 1;
}

bool model_fits(stage_call *c, entity_kind kind, int32_t model, int32_t ped_type) {
  int32_t id;
  if (!model_id(c, model, &id)) return false;
  if (kind == ENTITY_OBJECT) return true;
  bool is_char = kind == ENTITY_CHAR;
  if (model < 0 || stage_model_class(c->stage, id) != (is_char ? MODEL_PED : MODEL_VEHICLE))
    return FAULT(c->error, "wrong-model", "model %s is not a %s's%s, and the game crashes",
                 model_in_words(c, model).text, is_char ? "person" : "vehicle",
                 model < 0 ? " (this opcode takes an id, and looks up no name)" : "");
  bool in_uniform =
      (model >= 1 && model <= LAST_POLICE_MODEL) ||
      (is_vc(c->stage) && model >= FIRST_VC_POLICE_MODEL && model <= LAST_VC_POLICE_MODEL);
  if (is_char && ped_type == PED_TYPE_POLICE && !in_uniform)
    return FAULT(
        c->error, "wrong-model",
        "ped type 6 is the police, whose models are 1 to 4; with model %s the game crashes",
        model_in_words(c, model).text);
  if (!is_in_set(c->stage->loaded, id))
    WARN(c, "model-not-loaded",
         "model %s is not loaded, so the game crashes unless the city happens to be using it; "
         "request it, and wait for HAS_MODEL_LOADED",
         model_in_words(c, model).text);
  return true;
}

/* A variant says what is done. BY_NUMBER is for a special character's number, from 1. */
enum { TEST = 0, REQUEST = 1, UNLOAD = 2, BY_NUMBER = 4 };

static bool chosen_model(stage_call *c, int32_t *id) {
  int32_t number = c->v[0].i, count = FACT(c->stage, special_models);
  if (!(c->variant & BY_NUMBER)) return model_id(c, number, id);
  if (number < 1 || number > count)
    return FAULT(c->error, "undefined-model", "the special characters are 1 to %d, not %d",
                 (int)count, (int)number);
  *id = FACT(c->stage, first_special_model) + number - 1;
  return true;
}

static bool change_model(stage_call *c) {
  int32_t id;
  if (!chosen_model(c, &id)) return false;
  stage_want_model(c->stage, id, c->variant & REQUEST);
  return true;
}

OPCODE(REQUEST_MODEL, change_model, REQUEST, "Has a model loaded by the start of the next frame.",
       .traps = "A char or a vehicle needs its model loaded. Objects and pickups do not.",
       .related = "HAS_MODEL_LOADED LOAD_ALL_MODELS_NOW",
       .lua = "game.op.request_model(110)\ngame:step()\nassert(game.op.has_model_loaded(110))",
       .sasm = "REQUEST_MODEL 110\n:loading\nWAIT 0\nHAS_MODEL_LOADED 110\nGOTO_IF_FALSE @loading");
OPCODE(LOAD_SPECIAL_MODEL, change_model, REQUEST, "Requests a named model under a cutscene's id.");
OPCODE(LOAD_SPECIAL_CHARACTER, change_model, REQUEST | BY_NUMBER,
       "Requests a named model as id 25 + the number, or in Vice City 108 + the number.");

static bool has_loaded(stage_call *c) {
  int32_t id;
  if (!chosen_model(c, &id)) return false;
  if (!is_in_set(c->stage->requested, id))
    WARN(c, "model-not-requested",
         "%s %s was never requested, so a loop that waits for it ends only if the city loads it",
         c->variant == TEST ? "model" : "special character", model_in_words(c, c->v[0].i).text);
  return give_truth(c, is_in_set(c->stage->loaded, id));
}

OPCODE(HAS_MODEL_LOADED, has_loaded, TEST, "True if a model is loaded.");
OPCODE(HAS_SPECIAL_CHARACTER_LOADED, has_loaded, TEST | BY_NUMBER, "True if his model is loaded.");

OPCODE(UNLOAD_SPECIAL_CHARACTER, change_model, UNLOAD | BY_NUMBER,
       "Gives up a special character's model.");

DOES(LOAD_ALL_MODELS_NOW, stage_load_models(stage), "Completes every request for a model at once.");

STAGE_OPCODE(IS_MODEL_AVAILABLE, "True if the game has a model with this id.") {
  char name[MODEL_NAME_SIZE + 1];
  return give_truth(c, model_name(c->game, v[0].i, name) ||
                           stage_model_class(stage, v[0].i) != MODEL_UNDEFINED);
}
