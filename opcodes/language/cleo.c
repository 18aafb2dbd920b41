/* What CLEO adds to the language: functions, shared variables, and scripts that start others. */
#include "opcodes/families.h"

enum {
  MAX_CALLS = 65536, /* open at once, in all threads together */
  SHARED_VARIABLES = 65535,
  FIRST_ARGUMENT = 2 /* of a call: after the label and the count */
};

static bool check_call(const opcode_call *call, dodo_error *error) {
  int32_t count = call->values[1].i;
  int given = call->count - FIRST_ARGUMENT;
  if (count < 0 || count > given || count > LOCAL_COUNT)
    return FAULT(error, "bad-call",
                 "it announces %d arguments, but %d operands follow, and a function has room "
                 "for %d",
                 (int)count, given, LOCAL_COUNT);
  for (int i = FIRST_ARGUMENT + count; i < call->count; i++)
    if (!is_variable(&call->instruction->operands[i]))
      return FAULT(error, "bad-call",
                   "operand %d is past its %d arguments, so it must be a variable for a result",
                   i + 1, (int)count);
  return true;
}

GAME_OPCODE(CLEO_CALL,
            "Calls a function. It gets fresh locals, with `count` arguments in the first of them. "
            "The variables after the arguments take its results.",
            .traps = "The function shares the caller's timers, condition flag and return stack. So "
                     "a call works as a condition, though NOT does nothing to it.",
            .related = "CLEO_RETURN GOSUB",
            .sasm = ".cleo\nCLEO_CALL @double 1 21 0@\nTERMINATE_THIS_CUSTOM_SCRIPT\n:double\n"
                    "INT_MUL 0@ 2 1@\nCLEO_RETURN 1 1@") {
  state_block *calls = &game->blocks[BLOCK_CLEO_CALLS];
  if (calls->size == MAX_CALLS * sizeof(cleo_call))
    return FAULT(error, "calls-too-deep",
                 "%d calls are open: a function calls itself without end, or leaves by GOTO "
                 "or RETURN where it needs CLEO_RETURN",
                 MAX_CALLS);
  if (!check_call(call, error) || !flow_jump(game, call, error)) return false;
  cleo_call *open = block_add(calls, sizeof *open, error);
  if (!open) return false;
  *open = (cleo_call){call->thread->id, game->address, call->values[1].i};
  memcpy(open->locals, game->locals, sizeof open->locals);
  memset(game->locals, 0, sizeof open->locals);
  for (int i = 0; i < open->argument_count; i++)
    game->locals[i].i = call->values[FIRST_ARGUMENT + i].i;
  return true;
}

static cleo_call *innermost_call(const dodo_game *game, const script_thread *thread) {
  const state_block *calls = &game->blocks[BLOCK_CLEO_CALLS];
  for (size_t i = calls->size / sizeof(cleo_call); i-- > 0;)
    if (((cleo_call *)calls->bytes)[i].thread == thread->id) return (cleo_call *)calls->bytes + i;
  return NULL;
}

GAME_OPCODE(CLEO_RETURN,
            "Ends a function: gives the caller its locals back, and stores `count` results in the "
            "call's variables.",
            .traps = "RETURN does not end a function.", .related = "CLEO_CALL",
            .sasm = ".cleo\nCLEO_CALL @pair 0 0@ 1@\nTERMINATE_THIS_CUSTOM_SCRIPT\n:pair\n"
                    "CLEO_RETURN 2 7 8") {
  cleo_call *open = innermost_call(game, call->thread);
  instruction caller;
  if (!open)
    return FAULT(error, "bad-call",
                 "no CLEO_CALL is open; a subroutine that GOSUB entered ends with RETURN");
  if (!program_fetch(game, open->address, &caller, error)) return false;
  int first = FIRST_ARGUMENT + open->argument_count, count = call->count - 1;
  if (call->values[0].i != count || caller.count - first != count)
    return FAULT(error, "bad-call",
                 "it announces %d results and gives %d, and the call at +0x%X takes %d",
                 (int)call->values[0].i, count, (unsigned)program_place(game, open->address).offset,
                 caller.count - first);
  void *results[MAX_OPERANDS];
  for (int i = 0; i < count; i++)
    if (!(results[i] = interpret_variable(game, &caller.operands[first + i], error))) return false;
  memcpy(game->locals, open->locals, sizeof open->locals);
  for (int i = 0; i < count; i++) cell_store(results[i], (cell){call->values[1 + i].i});
  call->thread->pc = open->address + caller.size;
  block_remove(&game->blocks[BLOCK_CLEO_CALLS], open, sizeof *open);
  return true;
}

GAME_OPCODE(GOSUB_IF_FALSE, "Is a GOSUB if the condition flag is clear.",
            .traps = "If the flag is set it does not jump, but still uses up an entry of the "
                     "return stack.",
            .related = "GOSUB RETURN_IF_FALSE",
            .sasm = "GOSUB_IF_FALSE @sub\nTERMINATE_THIS_SCRIPT\n:sub\nRETURN") {
  return flow_gosub(game, call, !call->thread->flag, error);
}

GAME_OPCODE(RETURN_IF_FALSE, "Is a RETURN if the condition flag is clear.",
            .related = "RETURN GOSUB_IF_FALSE",
            .sasm = "GOSUB @sub\nTERMINATE_THIS_SCRIPT\n:sub\nRETURN_IF_FALSE\nRETURN") {
  return call->thread->flag || flow_return(call->thread, error);
}

/* ---- Variables ---- */

enum { READ, WRITE };

static bool check_index(int32_t index, int count, dodo_error *error) {
  return (index >= 0 && index < count) ||
         FAULT(error, "bad-index",
               "the index is %d, but must be 0 to %d: CLEO would reach into other memory",
               (int)index, count - 1);
}

static bool shared_variable(dodo_game *game, opcode_call *call, dodo_error *error) {
  state_block *shared = &game->blocks[BLOCK_CLEO_SHARED];
  int32_t index = call->values[0].i;
  if (!check_index(index, SHARED_VARIABLES, error)) return false;
  size_t needed = (size_t)(index + 1) * sizeof(cell);
  if (variant_of(call) == READ) {
    call->values[1].i = needed <= shared->size ? ((cell *)shared->bytes)[index].i : 0;
    return true;
  }
  if (needed > shared->size && !block_add(shared, needed - shared->size, error)) return false;
  ((cell *)shared->bytes)[index].i = call->values[1].i;
  return true;
}

OPCODE(SET_CLEO_SHARED_VAR, shared_variable, WRITE,
       "Writes one of the variables, 0 to 65534, that all threads share.",
       .related = "GET_CLEO_SHARED_VAR", .sasm = "SET_CLEO_SHARED_VAR 7 42");
OPCODE(GET_CLEO_SHARED_VAR, shared_variable, READ, "Reads a shared variable. Each starts at 0.",
       .related = "SET_CLEO_SHARED_VAR",
       .lua = "game.op.set_cleo_shared_var(7, 42)\nassert(game.op.get_cleo_shared_var(7) == 42)");

static bool own_variable(dodo_game *game, opcode_call *call, dodo_error *error) {
  state_block *arrays = &game->blocks[BLOCK_CLEO_ARRAYS];
  int32_t index = call->values[0].i;
  if (!check_index(index, CLEO_ARRAY_SIZE, error)) return false;
  cleo_array *own = NULL, *all = arrays->bytes;
  for (size_t i = 0; i < arrays->size / sizeof *all; i++)
    if (all[i].thread == call->thread->id) own = &all[i];
  if (!own && !(own = block_add(arrays, sizeof *own, error))) return false;
  own->thread = call->thread->id;
  if (variant_of(call) == WRITE) own->cells[index].i = call->values[1].i;
  call->values[1].i = own->cells[index].i;
  return true;
}

OPCODE(SET_CLEO_ARRAY, own_variable, WRITE,
       "Writes an element, 0 to 254, of this thread's own array. Functions share it.",
       .related = "GET_CLEO_ARRAY", .sasm = "SET_CLEO_ARRAY 3 42");
OPCODE(GET_CLEO_ARRAY, own_variable, READ, "Reads an element of this thread's own array.",
       .traps = "In dodo each starts at 0, but CLEO leaves them unset.",
       .related = "SET_CLEO_ARRAY", .sasm = "GET_CLEO_ARRAY 3 0@");

/* ---- Scripts ---- */

GAME_OPCODE(STREAM_CUSTOM_SCRIPT,
            "Starts a script file as a new thread, with the arguments in its first locals. False "
            "if the file is missing or empty.",
            .traps = "dodo looks only in the folder of the script that was loaded, and below it.",
            .related = "TERMINATE_ALL_CUSTOM_SCRIPTS_WITH_THIS_NAME START_NEW_SCRIPT",
            .sasm = ".cleo\nSTREAM_CUSTOM_SCRIPT \"helper.s\" 500") {
  char name[MAX_STRING + 1] = "";
  script_thread *thread;
  size_t size;
  const char *text = dodo_call_text(call, 0, &size);
  if (text) memcpy(name, text, size);
  if (call->count - 1 > LOCAL_COUNT)
    return FAULT(error, "bad-call", "a thread has room for %d arguments", LOCAL_COUNT);
  if ((!text && !program_string(game, (uint32_t)call->values[0].i, name, error)) ||
      !start_cleo_file(game, name, &thread, error))
    return false;
  for (int i = 1; thread && i < call->count; i++) thread->locals[i - 1].i = call->values[i].i;
  call->result = thread;
  return true;
}
ALSO(START_CUSTOM_SCRIPT);

GAME_OPCODE(TERMINATE_ALL_CUSTOM_SCRIPTS_WITH_THIS_NAME,
            "Ends every CLEO thread with this name, in any letter case. True if there was one.",
            .related = "TERMINATE_THIS_CUSTOM_SCRIPT",
            .sasm = ".cleo\nTERMINATE_ALL_CUSTOM_SCRIPTS_WITH_THIS_NAME 'HELPER'") {
  for (script_thread *thread = NULL; (thread = thread_next(game, thread));) {
    if (!thread->cleo || !name_equal(thread->name, call->values[0].text)) continue;
    game->turn_over |= thread == call->thread && call->instruction;
    call->result = true;
    thread_stop(game, thread);
  }
  return true;
}

PRIMITIVE(SAVE_THIS_CUSTOM_SCRIPT, NOTHING,
          "Does nothing: CLEO for GTA III and Vice City never saves a script.",
          .sasm = "SAVE_THIS_CUSTOM_SCRIPT");

PRIMITIVE(LOAD_AND_LAUNCH_CUSTOM_MISSION, NOTHING,
          "Does nothing: only CLEO for San Andreas has this.",
          .traps = "It reads no operands, so those that a compiler writes would run as code.");
ALSO(LOAD_AUDIO_STREAM, SET_AUDIO_STREAM_STATE, REMOVE_AUDIO_STREAM, GET_AUDIO_STREAM_LENGTH,
     STORE_CLOSEST_ENTITIES, GET_TARGET_BLIP_COORDS, GET_AUDIO_STREAM_STATE,
     GET_AUDIO_STREAM_VOLUME, SET_AUDIO_STREAM_VOLUME, SET_AUDIO_STREAM_LOOPED,
     LOAD_3D_AUDIO_STREAM, SET_PLAY_3D_AUDIO_STREAM_AT_COORDS, SET_PLAY_3D_AUDIO_STREAM_AT_OBJECT,
     SET_PLAY_3D_AUDIO_STREAM_AT_CHAR, SET_PLAY_3D_AUDIO_STREAM_AT_CAR,
     GET_CHAR_PLAYER_IS_TARGETING, STRING_FLOAT_FORMAT);
