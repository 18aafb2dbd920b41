/* Things that take time: fades, cutscenes, mission audio and the time of day. Each is worked out
 * from the clock when it is asked for, so none needs a frame of its own. */
#include "opcodes/world/shared.h"

static bool fade(stage_call *c) {
  stage_fade(c->stage, c->v[0].i, c->v[1].i);
  return true;
}

OPCODE(DO_FADE, fade, 0, "Fades the screen over some milliseconds: 0 is out, and 1 is in.",
       .related = "GET_FADING_STATUS");

static bool is_fading(stage_call *c) {
  return give_truth(c, stage_is_fading(c->stage));
}

OPCODE(GET_FADING_STATUS, is_fading, 0, "True while a fade is going on.", .related = "DO_FADE");

/* ---- Cutscenes ---- */

static bool load_cutscene(stage_call *c) {
  c->stage->in_cutscene = true;
  c->stage->opcodes.cutscene_start = 0;
  stage_set_safe_mode(c->stage, true);
  return true;
}

OPCODE(LOAD_CUTSCENE, load_cutscene, 0,
       "Loads a cutscene, and starts safe mode. In dodo every name exists.");

static bool clear_cutscene(stage_call *c) {
  c->stage->in_cutscene = false;
  c->stage->opcodes.cutscene_start = 0;
  stage_set_safe_mode(c->stage, false);
  EACH_ENTITY(it, c->stage, ENTITY_OBJECT)
    if (it->extra.in_cutscene) stage_remove(c->stage, it, GONE_DELETED);
  return true;
}

OPCODE(CLEAR_CUTSCENE, clear_cutscene, 0, "Deletes the cutscene's objects, and ends safe mode.");

static bool create_cutscene_object(stage_call *c) {
  int32_t model = c->v[c->call->count - 2].i, id;
  if (!model_id(c, model, &id)) return false;
  entity *it = stage_create(c->stage, ENTITY_OBJECT, model, 0, (dodo_point){0},
                            call_origin(c->call), c->error);
  if (it) it->extra.in_cutscene = true;
  return it && give_handle(c, it);
}

OPCODE(CREATE_CUTSCENE_OBJECT, create_cutscene_object, 0,
       "Makes an object that lasts until CLEAR_CUTSCENE.");
ALSO(CREATE_CUTSCENE_HEAD);

static bool start_cutscene(stage_call *c) {
  c->stage->opcodes.cutscene_start = stage_frame(c->stage);
  return true;
}

OPCODE(START_CUTSCENE, start_cutscene, 0, "Starts the cutscene's time.",
       .related = "GET_CUTSCENE_TIME");

static bool get_cutscene_time(stage_call *c) {
  enum { PAST_EVERY_CUE = 1000000 };
  int64_t start = c->stage->opcodes.cutscene_start;
  int64_t ms = c->game->options.play_cutscenes
                   ? (stage_frame(c->stage) - start) * c->game->options.frame_ms
                   : PAST_EVERY_CUE;
  return give_int(c, !start ? 0 : ms < INT32_MAX ? (int32_t)ms : INT32_MAX);
}

OPCODE(GET_CUTSCENE_TIME, get_cutscene_time, 0,
       "Gives the milliseconds since the cutscene started.",
       .traps = "dodo gives 1000000 once it has started, unless the option cutscenes is \"play\".");

static bool has_cutscene_finished(stage_call *c) {
  return give_truth(c, c->stage->opcodes.cutscene_start);
}

OPCODE(HAS_CUTSCENE_FINISHED, has_cutscene_finished, 0,
       "True once the cutscene is over, which in dodo is as soon as it has started.");

/* ---- Mission audio ---- */

enum { LOAD, CLEAR, PLAY, HAS_LOADED, HAS_FINISHED };
enum { SAMPLE_MS = 2000 };

/* GTA III has one slot for a sample. In Vice City the first operand chooses slot 1 or 2. */
static bool use_audio(stage_call *c) {
  uint32_t index = is_vice_city(c) ? (uint32_t)c->v[0].i - 1 : 0;
  if (index >= AUDIO_SLOTS) return true;
  audio_slot *slot = &c->stage->opcodes.audio[index];
  int64_t frame = stage_frame(c->stage), now = stage_time(c->stage);
  bool loaded = slot->loaded && frame >= slot->loaded;
  if (c->variant == HAS_LOADED) return give_truth(c, loaded);
  if (c->variant == HAS_FINISHED) return give_truth(c, slot->end && now >= slot->end);
  if (c->variant != PLAY)
    *slot = (audio_slot){c->variant == LOAD ? frame + 1 : 0};
  else if (!loaded)
    WARN(
        c, "audio-not-loaded",
        "no sample has loaded, so nothing plays and it never finishes; wait for HAS_MISSION_AUDIO_LOADED");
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
  return in_day((c->stage->clock + stage_time(c->stage)) / MINUTE_MS);
}

static int32_t minute_given(const stage_call *c) {
  return in_day((int64_t)c->v[0].i * 60 + c->v[1].i);
}

static bool get_time(stage_call *c) {
  c->v[0].i = minute_now(c) / 60;
  return give_int(c, minute_now(c) % 60);
}

OPCODE(GET_TIME_OF_DAY, get_time, 0,
       "Gives the time of day. It starts at 12:00, and gains a minute each second.");

static bool set_time(stage_call *c) {
  int64_t minute = c->call->count ? minute_given(c) : c->stage->opcodes.stored_minute;
  c->stage->clock = minute * MINUTE_MS - stage_time(c->stage);
  return true;
}

OPCODE(SET_TIME_OF_DAY, set_time, 0, "Sets the time of day, at the start of that minute.");
OPCODE(RESTORE_CLOCK, set_time, 0, "Sets the time of day that STORE_CLOCK kept.");

static bool store_time(stage_call *c) {
  c->stage->opcodes.stored_minute = minute_now(c);
  return true;
}

OPCODE(STORE_CLOCK, store_time, 0, "Keeps the time of day for RESTORE_CLOCK.");

static bool get_minutes_to(stage_call *c) {
  return give_int(c, in_day(minute_given(c) - minute_now(c)));
}

OPCODE(GET_MINUTES_TO_TIME_OF_DAY, get_minutes_to, 0,
       "Gives the minutes until it is next this time of day.");
