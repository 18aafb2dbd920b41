/* Things that take time: fades, cutscenes, mission audio and the time of day. Each is worked out
 * from the clock when it is asked for, so none needs a frame of its own. */
#include "opcodes/world/shared.h"

DOES(DO_FADE, stage_fade(stage, v[0].i, v[1].i),
     "Fades the screen over some milliseconds: 0 is out, and 1 is in.",
     .related = "GET_FADING_STATUS");

/* A fade still counts in the frame in which its time runs out. */
STAGE_OPCODE(GET_FADING_STATUS, "True while a fade is going on.", .related = "DO_FADE") {
  double length = (stage->fade.out ? 1.0 - stage->fade.from : stage->fade.from) * stage->fade.ms;
  int64_t by_last_frame = world_time(stage->world) - stage->options->frame_ms - stage->fade.start;
  return give_truth(c, (double)by_last_frame < round(length));
}

/* ---- Cutscenes ---- */

static void set_cutscene(game_stage *stage, bool is_loaded) {
  stage->in_cutscene = is_loaded;
  stage->opcodes.cutscene_start = 0;
  stage_set_safe_mode(stage, is_loaded);
  EACH_ENTITY(it, stage, ENTITY_OBJECT)
    if (!is_loaded && it->extra.in_cutscene) stage_remove(stage, it, GONE_DELETED);
}

DOES(LOAD_CUTSCENE, set_cutscene(stage, true),
     "Loads a cutscene, and starts safe mode. In dodo every name exists.");

DOES(CLEAR_CUTSCENE, set_cutscene(stage, false),
     "Deletes the cutscene's objects, and ends safe mode.");

STAGE_OPCODE(CREATE_CUTSCENE_OBJECT, "Makes an object that lasts until CLEAR_CUTSCENE.") {
  entity like = {
      .model = v[c->call->count - 2].i, .kind = ENTITY_OBJECT, .extra.in_cutscene = true};
  int32_t id;
  entity *made = model_id(c, like.model, &id) ? stage_create(stage, like, c->error) : NULL;
  return made && give_handle(c, made);
}
ALSO(CREATE_CUTSCENE_HEAD);

DOES(START_CUTSCENE, stage->opcodes.cutscene_start = stage_frame(stage),
     "Starts the cutscene's time.", .related = "GET_CUTSCENE_TIME");

STAGE_OPCODE(
    GET_CUTSCENE_TIME, "Gives the milliseconds since the cutscene started.",
    .traps = "dodo gives 1000000 once it has started, unless the option cutscenes is \"play\".") {
  enum { PAST_EVERY_CUE = 1000000 };
  if (!stage->opcodes.cutscene_start) return give_int(c, 0);
  if (!stage->options->play_cutscenes) return give_int(c, PAST_EVERY_CUE);
  int64_t ms = (stage_frame(stage) - stage->opcodes.cutscene_start) * stage->options->frame_ms;
  return give_int(c, ms < INT32_MAX ? (int32_t)ms : INT32_MAX);
}

ASKS(HAS_CUTSCENE_FINISHED, stage->opcodes.cutscene_start,
     "True once the cutscene is over, which in dodo is as soon as it has started.");

/* ---- Mission audio ---- */

enum { LOAD, CLEAR, PLAY, HAS_LOADED, HAS_FINISHED };
enum { SAMPLE_MS = 2000 };

/* GTA III has one slot for a sample. In Vice City the first operand chooses slot 1 or 2. */
static bool use_audio(stage_call *c) {
  uint32_t index = is_vc(c->stage) ? (uint32_t)c->v[0].i - 1 : 0;
  if (index >= AUDIO_SLOTS) return true;
  audio_slot *slot = &c->stage->opcodes.audio[index];
  int64_t frame = stage_frame(c->stage), now = world_time(c->stage->world);
  bool loaded = slot->loaded && frame >= slot->loaded;
  if (c->variant == HAS_LOADED) return give_truth(c, loaded);
  if (c->variant == HAS_FINISHED) return give_truth(c, slot->end && now >= slot->end);
  if (c->variant != PLAY)
    *slot = (audio_slot){c->variant == LOAD ? frame + 1 : 0};
  else if (!loaded)
    WARN(c, "audio-not-loaded",
         "no sample has loaded, so nothing plays and it never finishes; wait for "
         "HAS_MISSION_AUDIO_LOADED");
  else if (!slot->end)
    slot->end = now + SAMPLE_MS;
  return true;
}

OPCODE(LOAD_MISSION_AUDIO, use_audio, LOAD,
       "Has a sample loaded by the next frame. In dodo every name exists.");
OPCODE(CLEAR_MISSION_AUDIO, use_audio, CLEAR, "Stops and unloads the sample.");
OPCODE(PLAY_MISSION_AUDIO, use_audio, PLAY, "Plays the sample, which in dodo lasts 2000 ms.",
       .traps = "Before it has loaded, this does nothing.");
OPCODE(HAS_MISSION_AUDIO_LOADED, use_audio, HAS_LOADED, "True once the sample has loaded.");
OPCODE(HAS_MISSION_AUDIO_FINISHED, use_audio, HAS_FINISHED,
       "True from the sample's end until the next is loaded.");

/* ---- The time of day ---- */

enum { DAY = 24 * 60, MINUTE_MS = 1000 };

static int32_t in_day(int64_t minutes) {
  return (int32_t)((minutes % DAY + DAY) % DAY);
}

static int32_t minute_now(const stage_call *c) {
  return in_day((c->stage->clock + world_time(c->stage->world)) / MINUTE_MS);
}

static int32_t minute_given(const stage_call *c) {
  return in_day((int64_t)c->v[0].i * 60 + c->v[1].i);
}

DOES(GET_TIME_OF_DAY, (v[0].i = minute_now(c) / 60, v[1].i = minute_now(c) % 60),
     "Gives the time of day. It starts at 12:00, and gains a minute each second.");

static void set_time(game_stage *stage, int64_t minute) {
  stage->clock = minute * MINUTE_MS - world_time(stage->world);
}

DOES(SET_TIME_OF_DAY, set_time(stage, minute_given(c)),
     "Sets the time of day, at the start of that minute.");
DOES(RESTORE_CLOCK, set_time(stage, stage->opcodes.stored_minute),
     "Sets the time of day that STORE_CLOCK kept.");

DOES(STORE_CLOCK, stage->opcodes.stored_minute = minute_now(c),
     "Keeps the time of day for RESTORE_CLOCK.");

GIVES(GET_MINUTES_TO_TIME_OF_DAY, in_day(minute_given(c) - minute_now(c)),
      "Gives the minutes until it is next this time of day.");
