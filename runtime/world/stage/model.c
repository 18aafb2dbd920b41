/* Models: what each id stands for, and which are requested and loaded. */
#include "runtime/world/stage/internal.h"

#include <string.h>

enum { CUTSCENE_MODELS = 5 };

model_class stage_model_class(const game_stage *stage, int32_t model) {
  if (model < 0 || model >= FACT(stage, models_end)) return MODEL_UNDEFINED;
  return model < FACT(stage, peds_end)       ? MODEL_PED
         : model < FACT(stage, vehicles_end) ? MODEL_VEHICLE
                                             : MODEL_OTHER;
}

/* The vehicles of the stock default.ide files that are not cars. */
vehicle_class model_vehicle_class(const game_stage *stage, int32_t model) {
  static const uint8_t models[][VEHICLE_BIKE + 1][11] = {
      [DODO_GTA3] = {[VEHICLE_BOAT] = {120, 142, 143, 150},
                     [VEHICLE_TRAIN] = {124},
                     [VEHICLE_HELI] = {125, 147},
                     [VEHICLE_PLANE] = {140, 141}},
      [DODO_VC] = {[VEHICLE_BOAT] = {136, 160, 176, 182, 183, 184, 190, 202, 203, 214, 223},
                   [VEHICLE_HELI] = {165},
                   [VEHICLE_PLANE] = {180, 181},
                   [VEHICLE_BIKE] = {166, 178, 191, 192, 193, 198}}};
  if (stage_model_class(stage, model) != MODEL_VEHICLE) return VEHICLE_CAR;
  for (vehicle_class it = VEHICLE_BOAT; it <= VEHICLE_BIKE; it++)
    if (memchr(models[stage->options->game][it], model, sizeof **models)) return it;
  return VEHICLE_CAR;
}

void stage_request_model(game_stage *stage, int32_t model) {
  if (!stage_model_class(stage, model) || stage_model_loaded(stage, model)) return;
  stage->requested[model / 8] |= (uint8_t)(1U << model % 8);
  stage->loading = true;
  stage_wake(stage);
}

void stage_unload_model(game_stage *stage, int32_t model) {
  if (!stage_model_class(stage, model)) return;
  stage->requested[model / 8] &= (uint8_t) ~(1U << model % 8);
  stage->loaded[model / 8] &= (uint8_t) ~(1U << model % 8);
}

void stage_unload_special_models(game_stage *stage) {
  for (int i = 0; i < FACT(stage, special_models); i++)
    stage_unload_model(stage, FACT(stage, first_special_model) + i);
  for (int i = 0; i < CUTSCENE_MODELS; i++)
    stage_unload_model(stage, FACT(stage, first_cutscene_model) + i);
}

void stage_load_models(game_stage *stage) {
  if (stage->loading) memcpy(stage->loaded, stage->requested, sizeof stage->loaded);
  stage->loading = false;
}

bool stage_model_requested(const game_stage *stage, int32_t model) {
  return stage_model_class(stage, model) && stage->requested[model / 8] >> model % 8 & 1;
}

bool stage_model_loaded(const game_stage *stage, int32_t model) {
  return stage_model_class(stage, model) && stage->loaded[model / 8] >> model % 8 & 1;
}
