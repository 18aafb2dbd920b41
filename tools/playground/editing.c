/* What the playground's editor asks while a text is typed, and the command has no words for. Each
 * answer is printed, and none of them runs the text. */
#include "bindings/text/json.h"
#include "tools/cli/command.h"

/* Emscripten lets JavaScript call the functions that are marked as used. */
#define EXPORTED __attribute__((used, visibility("default")))

/* A JSON list of the opcodes: the type Opcode of languages.js. */
EXPORTED void print_opcodes(void);

/* The page shows what a script has printed up to the moment when it is stopped. */
__attribute__((constructor)) static void unbuffer_output(void) {
  setvbuf(stdout, NULL, _IONBF, 0);
}

void print_opcodes(void) {
  json_writer json = {&(buffer){0}};
  json_array(&json, NULL);
  const dodo_opcode *op;
  for (size_t i = 0; (op = dodo_opcode_at(dodo_opcodes(), i)); i++) {
    if (op->opcode_class == DODO_CLASS_NONE) continue;
    json_object(&json, NULL);
    json_integer(&json, "id", op->id);
    json_text(&json, "name", op->name);
    json_text(&json, "summary", op->doc ? op->doc->summary : "");
    json_array(&json, "operands");
    for (int n = 0; n < op->operand_count; n++) json_text(&json, NULL, op->operands[n].name);
    json_end(&json);
    json_end(&json);
  }
  json_end(&json);
  write_result(json.out);
}

static void add_instruction(json_writer *json, const dodo_script *script, dodo_line at) {
  const unsigned char *bytes = dodo_script_layout(script).file.bytes;
  dodo_byte_run runs[DODO_MAX_BYTE_RUNS];
  size_t count = dodo_explain_bytes(script, at.offset, runs, &(dodo_error){0});
  json_object(json, NULL);
  json_integer(json, "line", at.line);
  json_array(json, "parts");
  for (const dodo_byte_run *run = runs; run < runs + count; run++) {
    buffer hex = {0};
    for (int i = 0; i < run->size; i++)
      buffer_printf(&hex, i ? " %02X" : "%02X", bytes[at.offset + (size_t)(run->at + i)]);
    json_object(json, NULL);
    json_text(json, "bytes", buffer_string(&hex));
    json_text(json, "meaning", run->meaning);
    json_end(json);
    buffer_free(&hex);
  }
  json_end(json);
  json_end(json);
}

static void add_finding(void *json, const dodo_diagnostic *finding) {
  json_finding(json, finding);
}

/* Prints the type Listing of editor.js: a script's mistakes and missions, and the instructions on
 * some lines of one of its files. */
static int list_script(const invocation *call) {
  const char *const *words = call->arguments;
  long first = strtol(words[2], NULL, 10), last = strtol(words[3], NULL, 10);
  json_writer json = {&(buffer){0}};
  dodo_reporter reporter = {add_finding, &json};
  dodo_error error;
  json_object(&json, NULL);
  json_array(&json, "problems");
  dodo_script *script =
      dodo_open_script(&call->opcodes, words[0], 0, &call->options, &reporter, &error);
  if (!script || !dodo_check_script(script, &reporter, &error)) json_finding(&json, &error);
  json_end(&json);
  dodo_layout layout = dodo_script_layout(script);
  json_bool(&json, "isRead", script);
  json_bool(&json, "isCleo", layout.is_cleo);
  json_array(&json, "missions");
  for (int i = 0; i < layout.mission_count; i++)
    json_text(&json, NULL, dodo_mission_name(script, i).text);
  json_end(&json);
  json_array(&json, "instructions");
  for (const dodo_line *at = layout.lines; at < layout.lines + layout.line_count; at++)
    if (at->line >= first && at->line <= last &&
        !strcmp(dodo_script_source(script, (size_t)at->source)->name, words[1]))
      add_instruction(&json, script, *at);
  json_end(&json);
  json_end(&json);
  dodo_free_script(script);
  return write_result(json.out);
}

const command listing_command = {.name = "listing",
                                 .usage = "SCRIPT FILE FIRST_LINE LAST_LINE",
                                 .game_flags = "game data defines opcodes",
                                 .run = list_script};
