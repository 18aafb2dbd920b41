/* What the playground's editor asks while a text is typed, and the command has no words for. Each
 * function prints its answer, and none of them runs the text. */
#include "bindings/text/json.h"
#include "runtime/base/file.h"
#include "runtime/dodo_tools.h"

#include <lauxlib.h>
#include <stdio.h>

/* Emscripten lets JavaScript call the functions that are marked as used. */
#define EXPORTED __attribute__((used, visibility("default")))

/* A JSON list of the opcodes: the type Opcode of languages.js. */
EXPORTED void print_opcodes(void);
/* A JSON list of the instructions on these lines of a .sasm file: the type Instruction of bytes.js.
 * It prints nothing if the file does not assemble. */
EXPORTED void print_listing(const char *path, int first_line, int last_line);
/* Lua's message for a file that does not compile. */
EXPORTED void print_lua_mistake(const char *path);

/* The page shows what a script has printed up to the moment when it is stopped. */
__attribute__((constructor)) static void unbuffer_output(void) {
  setvbuf(stdout, NULL, _IONBF, 0);
}

static void finish_list(json_writer *json) {
  json_end(json);
  if (!json->out->failed) fputs(buffer_string(json->out), stdout);
  buffer_free(json->out);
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
  finish_list(&json);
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

void print_listing(const char *path, int first_line, int last_line) {
  buffer text = {0};
  dodo_error error;
  dodo_script *script = NULL;
  if (file_read(path, &text, &error))
    script = dodo_read_script(NULL, &(dodo_file){path, buffer_string(&text), text.size}, 0, &error);
  buffer_free(&text);
  if (!script) return;
  dodo_layout layout = dodo_script_layout(script);
  json_writer json = {&(buffer){0}};
  json_array(&json, NULL);
  for (size_t i = 0; i < layout.line_count; i++)
    if (layout.lines[i].line >= first_line && layout.lines[i].line <= last_line)
      add_instruction(&json, script, layout.lines[i]);
  finish_list(&json);
  dodo_free_script(script);
}

void print_lua_mistake(const char *path) {
  lua_State *L = luaL_newstate();
  if (!L) return;
  if (luaL_loadfilex(L, path, "t") != LUA_OK) puts(lua_tostring(L, -1));
  lua_close(L);
}
