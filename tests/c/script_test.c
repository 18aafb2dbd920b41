/* Scripts through the public headers: telling the game, trailers, decoding and declaring. */
#include "runtime/base/buffer.h"
#include "runtime/dodo_tools.h"
#include "tests/c/suite.h"

static dodo_error error;

static dodo_script *assembled(const char *text) {
  dodo_script *script =
      dodo_read_script(NULL, &(dodo_file){"t.sasm", text, strlen(text)}, 0, &error);
  ASSERT_OK(script, error);
  return script;
}

/* Reads the bytes that the text assembles to, as a file that says nothing of its game. */
static dodo_script *compiled(const char *text, dodo_edition asked) {
  dodo_script *source = assembled(text);
  dodo_layout layout = dodo_script_layout(source);
  layout.file.name = layout.is_cleo ? "t.cs" : "t.scm";
  dodo_script *script = dodo_read_script(&(dodo_opcode_set){NULL, asked}, &layout.file, 0, &error);
  dodo_free_script(source);
  return script;
}

#define III ".game gta3\n.cleo\n"
#define VC ".game vc\n.cleo\n"
#define FLOAT "0007: 0@ 10.5\n0007: 1@ 0.25\n"
#define END "0A93:\n"
#define UNKNOWN ".bytes B0 0C 04 01\n"
#define FLAG(bits) ".trailer 46 4C 41 47 00 " bits " 04 00 00\n"
#define ONMISSION(cell) \
  ".trailer 45 00 56 41 52 00 01 00 00 00 4F 6E 4D 69 73 73 69 6F 6E 00 " cell " 00 00\n"

START_TEST(the_game_is_told_by_structure_and_decoding) {
  static const struct {
    const char *source;
    dodo_edition asked, found;
  } cases[] = {{III FLOAT END, DODO_AUTO, DODO_GTA3},
               {VC FLOAT END, DODO_AUTO, DODO_VC},
               {VC FLOAT END, DODO_GTA3, DODO_VC},
               {III END, DODO_AUTO, DODO_AUTO},
               {III END, DODO_VC, DODO_VC},
               /* Paths are followed, so data is passed over and a function is read. */
               {VC "0AC6: @data 0@\n0AB1: @f 0\n" END ":data\n" UNKNOWN ":f\n" FLOAT "0AB2: 0",
                DODO_AUTO, DODO_VC},
               /* An opcode that only one game has decides, and one that neither has does not. */
               {III "033A:\n" END, DODO_AUTO, DODO_GTA3},
               {III "033A:\n" END, DODO_VC, DODO_VC},
               {VC "003D: 0@ 1\n" FLOAT END, DODO_AUTO, DODO_VC},
               /* So do the stock globals. */
               {III "WAIT $313\n" END, DODO_AUTO, DODO_VC},
               {III "WAIT $207\n" END, DODO_AUTO, DODO_GTA3},
               {III "0084: $207 $313\n" END, DODO_AUTO, DODO_AUTO},
               /* A script that lacks its end, or jumps wrongly, is still its game's. */
               {VC FLOAT, DODO_AUTO, DODO_VC},
               {VC FLOAT "GOTO -3", DODO_AUTO, DODO_VC},
               /* A trailer names the game even of code with a plug-in's opcode. */
               {III UNKNOWN FLAG("02"), DODO_AUTO, DODO_VC},
               {III END FLAG("02"), DODO_GTA3, DODO_GTA3},
               {III END FLAG("04"), DODO_VC, DODO_VC},
               {III END ONMISSION("39 01"), DODO_AUTO, DODO_VC},
               {III END ONMISSION("CF 00"), DODO_AUTO, DODO_GTA3},
               {III END ONMISSION("39 01") FLAG("01"), DODO_AUTO, DODO_GTA3},
               {III UNKNOWN, DODO_VC, DODO_VC},
               /* In a main script, byte 7 counts only if the code reads as both. */
               {".patch 7 73\n" FLOAT "004E:", DODO_AUTO, DODO_GTA3},
               {".patch 7 6D\n" FLOAT "004E:", DODO_AUTO, DODO_GTA3},
               {".game vc\n.patch 7 73\n" FLOAT "004E:", DODO_AUTO, DODO_VC},
               {".game vc\n.patch 7 00\n004E:\n.mission\n" FLOAT "004E:", DODO_AUTO, DODO_VC},
               {".game vc\n.patch 7 00\n" FLOAT "WAIT 0\n" UNKNOWN, DODO_AUTO, DODO_VC},
               {".game vc\n" FLOAT "WAIT 0\n" UNKNOWN, DODO_GTA3, DODO_GTA3},
               {".game vc\n" FLOAT FLOAT FLOAT FLOAT FLOAT FLOAT UNKNOWN, DODO_GTA3, DODO_VC},
               {".game vc\n004E:", DODO_AUTO, DODO_VC},
               {".game vc\n004E:", DODO_GTA3, DODO_GTA3},
               {"004E:", DODO_AUTO, DODO_AUTO}};
  for (size_t i = 0; i < COUNT(cases); i++) {
    dodo_script *script = compiled(cases[i].source, cases[i].asked);
    ck_assert_msg(script, "%s\n%s", cases[i].source, error.message);
    ck_assert_msg(dodo_script_layout(script).opcodes.edition == cases[i].found, "%s",
                  cases[i].source);
    dodo_free_script(script);
  }
}

START_TEST(a_script_for_neither_game_is_refused_where_it_stops) {
  static const struct {
    const char *source, *rule, *cause;
    int offset, opcode;
  } cases[] = {
      {VC FLOAT UNKNOWN, "unknown-opcode", "As Vice City it stops at 0CB0", 20, 0x0CB0},
      {VC FLOAT ".bytes 24 01 4D 00 01 00 00 00 00", "unknown-opcode", "declare", 20, 0x0124},
      {VC "NOP\n.bytes 01 00 07 00 00", "", "0001 WAIT: operand 1 has the tag 07", 2, 1},
      {VC "NOP\n.bytes 01", "", "ends in the middle", 2, -1},
      {VC "GOTO -99\n.bytes 01", "", "past the end", 5, -1},
      {VC ".bytes A4 03 09 41 42 43 00 00 00 00 00 93 0A", "san-andreas", "San Andreas", 0, 0x03A4},
      {VC END FLAG("04"), "san-andreas", "its trailer says", 2, -1},
      {VC UNKNOWN ONMISSION("99 01"), "san-andreas", "San Andreas", 0, 0x0CB0},
      /* The table of missions is four bytes longer, and another segment follows. */
      {".patch 0x2F 44\n.bytes 00 00 00 00 02 00 01 50 00 00 00 02 00 00 00 00", "san-andreas",
       "fourth header segment", 0x44, -1}};
  for (size_t i = 0; i < COUNT(cases); i++) {
    bool in_header = cases[i].offset == 0x44; /* which even the assembler's result is refused for */
    dodo_file text = {"t.sasm", cases[i].source, strlen(cases[i].source)};
    ck_assert_ptr_null(in_header ? dodo_read_script(NULL, &text, 0, &error)
                                 : compiled(cases[i].source, DODO_AUTO));
    ASSERT_HAS(error_cause(&error), cases[i].cause);
    ck_assert_str_eq(error.rule, cases[i].rule);
    ck_assert_int_eq(error.offset, cases[i].offset);
    ck_assert_int_eq(error.opcode, cases[i].opcode);
  }
}

static void add_name(buffer *text, const char *name, unsigned cell) {
  buffer_text(text, ".trailer");
  for (size_t i = 0; i <= strlen(name); i++) buffer_printf(text, " %02X", name[i]);
  buffer_printf(text, " %02X %02X 00 00\n", cell & 0xFF, cell >> 8);
}

START_TEST(a_trailer_names_the_globals) {
  buffer text = {0};
  buffer_text(&text, "0004: $2 7\n0084: $3 $2\n0004: $4 1\n004E:\n");
  add_name(&text, "HEX", 1);
  buffer_text(&text, ".trailer 01 00 00 00 02 00 00 00 45 00\n");
  add_name(&text, "VAR", 7); /* one more than there are */
  add_name(&text, "Score", 2);
  add_name(&text, "SAME", 2);
  add_name(&text, "SCORE", 3);
  add_name(&text, "12", 3);
  add_name(&text, "A B", 4);
  add_name(&text, "BEYOND", 409);
  dodo_script *script = compiled(text.bytes, DODO_AUTO);
  uint32_t offset = 0;
  ck_assert_str_eq(dodo_script_global_at(script, 1, &offset), "SAME");
  ck_assert_uint_eq(offset, 8);
  ck_assert_ptr_null(dodo_script_global_at(script, 2, &offset));

  dodo_file *listing = dodo_disassemble(script, -1, &error);
  ASSERT_HAS((const char *)listing->bytes, "\n.name $Score $2\n\n");
  ASSERT_HAS((const char *)listing->bytes, " $3 $Score\n");
  dodo_script *again = assembled(listing->bytes);
  dodo_file file = dodo_script_layout(script).file, copy = dodo_script_layout(again).file;
  ck_assert(copy.size == file.size && !memcmp(copy.bytes, file.bytes, file.size));

  dodo_game *game = dodo_new(dodo_opcodes(), NULL, &error);
  dodo_value value;
  ASSERT_OK(dodo_load_bytes(game, &file, -1, 0, &error) && dodo_step(game, 1, &error) &&
                dodo_find_global(game, "score", false, &offset, &error) &&
                dodo_global(game, offset, &value, &error),
            error);
  ck_assert_int_eq(value.i, 7);
  dodo_close(game);
  dodo_free_script(again);
  dodo_free_file(listing);
  dodo_free_script(script);
  buffer_free(&text);
}

START_TEST(an_instruction_is_decoded_and_spelled) {
  dodo_script *script = assembled("REQUEST_MODEL #CRATE\n.mission\nNOP\n"
                                  ":top 0AB1: @top 3 $n 1@ 2.5 \"Hi\"\nGOTO 64");
  dodo_layout layout = dodo_script_layout(script);
  uint32_t start = 0, end = 0, top = 0;
  ck_assert(dodo_script_part(script, 0, &start, &end) &&
            !dodo_script_part(script, 1, &start, &end));
  ck_assert_str_eq(dodo_script_label_at(script, 0, &top), "top");
  ck_assert(top == start + 2 && end == layout.code_end && dodo_script_line(script, top) == 4);

  dodo_instruction in;
  ASSERT_OK(dodo_decode(script, top, &in, &error), error);
  const dodo_argument *it = in.arguments;
  ck_assert(in.id == 0x0AB1 && in.count == 6 && it[0].target == top && it[1].target == -1);
  ck_assert(it[2].form == DODO_FORM_GLOBAL && it[2].value.i == 8 && it[3].form == DODO_FORM_LOCAL);
  ck_assert(it[4].value.f == 2.5F && it[4].operand->type == DODO_OPERAND_REST);
  ck_assert(it[5].text_size == 2 && !memcmp(it[5].text, "Hi", 2));

  char text[40];
  ck_assert(dodo_spell(script, top, -1, NULL, text, sizeof text, &error));
  ck_assert_str_eq(text, "CLEO_CALL @top 3 $n 1@ 2.5 \"Hi\"");
  ck_assert(dodo_spell(script, layout.code_start, 0, NULL, text, 5, &error));
  ck_assert_str_eq(text, "#CRA");
  ck_assert(!dodo_spell(script, top, 6, NULL, text, sizeof text, &error));
  ck_assert(!dodo_decode(script, layout.code_end, &in, &error) && error.status == DODO_ABSENT);
  ck_assert(!dodo_decode(NULL, 0, &in, &error) && error.status == DODO_MISUSE);
  dodo_free_script(script);
}

START_TEST(the_code_has_its_edges_and_its_missions_their_names) {
  const char *text = "GOSUB @sub\nGOTO @on\n.bytes FF 7F\n:on TERMINATE_THIS_SCRIPT\n:sub RETURN\n"
                     "WAIT $n\n.mission 0\nSCRIPT_NAME 'Van'\n:loop WAIT 0@\nGOTO @loop";
  dodo_script *script =
      dodo_read_script(NULL, &(dodo_file){"t.sasm", text, strlen(text)}, 0, &error);
  const dodo_code *code = dodo_script_code(script, &error);
  ASSERT_OK(code, error);
  const dodo_instruction *in = code->first;
  ck_assert_int_eq(code->end - in, 8);
  ck_assert(in[0].target == &in[3] && in[0].next == &in[1] && in[1].target == &in[2] &&
            !in[1].next);
  ck_assert(in[3].is_reached && in[3].is_target && !in[4].is_reached && !in[4].next);
  ck_assert(in[4].arguments->variable == 2 && in[6].arguments->variable == DODO_FIRST_LOCAL);
  ck_assert(in[7].target == &in[6] && in[7].mission == 0 && in[4].mission == -1);
  ck_assert(dodo_mission_code(script, 0).first == &in[5] && !dodo_mission_code(script, 1).first);
  ck_assert(dodo_instruction_at(script, in[2].offset, &error) == &in[2]);
  ck_assert(!dodo_instruction_at(script, in[2].offset - 2, &error));

  ck_assert_str_eq(dodo_script_origin(script, in[6].offset).text, ":loop WAIT 0@");
  ck_assert_uint_eq(dodo_find_line(script, dodo_find_source(script, "T.sasm"), 3)->offset,
                    in[2].offset);
  ck_assert_str_eq(dodo_variable_name(script, 0, false, 8).text, "$n");
  int mission = -1;
  ck_assert(dodo_find_mission(script, "VAN", &mission, &error) && mission == 0);
  ck_assert(!dodo_find_mission(script, "Vane", &mission, &error));
  ASSERT_HAS(error.message, "did you mean 'Van'");
  dodo_free_script(script);
}

START_TEST(other_names_find_an_opcode) {
  static const struct {
    const char *name;
    dodo_edition game;
    unsigned id;
  } names[] = {{"if", DODO_GTA3, 0x00D6},
               {"jf", DODO_VC, 0x004D},
               {"cleo_call", DODO_VC, 0x0AB1},
               {"SET_ZONE_CAR_INFO", DODO_GTA3, 0x0152},
               {"SETUP_ZONE_CAR_INFO", DODO_GTA3, 0x0152},
               {"SET_ZONE_PED_INFO", DODO_GTA3, 0x015C},
               {"SET_ZONE_PED_INFO", DODO_VC, 0x015C}};
  for (size_t i = 0; i < COUNT(names); i++) {
    dodo_opcode_set set = {dodo_opcodes(), names[i].game};
    const dodo_opcode *op = dodo_opcode_by_name(&set, names[i].name, &error);
    ASSERT_OK(op, error);
    ck_assert_uint_eq(op->id, names[i].id);
  }
}

static bool get_fog(void *user, dodo_opcode_call *call, dodo_error *unused) {
  (void)unused;
  size_t size = 0;
  const char *text = dodo_call_text(call, 1, &size);
  buffer_add(user, text, size);
  call->values[2].f = call->values[0].f * 2;
  call->result = !dodo_call_text(call, 0, &size);
  return true;
}

START_TEST(a_declared_opcode_is_assembled_and_run) {
  const char *text = "0124: 1.5 \"a long name\" $fog\njf @end\n0004: $seen 1\n:end";
  dodo_file file = {"t.sasm", text, strlen(text)};
  dodo_game *game = dodo_new(dodo_opcodes(), NULL, &error);
  buffer heard = {0};
  dodo_value fog, seen;
  ASSERT_OK(dodo_declare(game, "0C50: other", &error) &&
                dodo_declare(game, "0124 get_fog condition x:float, string >fog:float", &error) &&
                dodo_define(game, 0x0124, get_fog, &heard, &error) &&
                dodo_load_bytes(game, &file, -1, 0, &error) && dodo_step(game, 1, &error) &&
                dodo_global(game, 8, &fog, &error) && dodo_global(game, 12, &seen, &error),
            error);
  ck_assert(fog.f == 3 && seen.i == 1);
  ck_assert_str_eq(heard.bytes, "a long name");
  const dodo_opcode_set *set = dodo_game_opcodes(game);
  ck_assert_uint_eq(dodo_opcode_by_name(set, "OTHER", &error)->id, 0x0C50);
  const dodo_opcode *old = dodo_opcode_by_id(&(dodo_opcode_set){dodo_opcodes()}, 0x0124, &error);
  ck_assert_ptr_null(dodo_opcode_by_name(set, old->name, &error));
  ck_assert(!dodo_declare(game, "0C51 LATE", &error));
  ASSERT_HAS(error.message, "before any script is loaded");
  dodo_close(game);
  buffer_free(&heard);
}

START_TEST(a_wrong_signature_is_refused) {
  static const char *const cases[][2] = {{"", "start with an id"},
                                         {"8124 A", "start with an id"},
                                         {"0124x A", "start with an id"},
                                         {"0124", "a name of letters"},
                                         {"0124 condition", "a name of letters"},
                                         {"0124 A x:flaot", "did you mean 'float'"},
                                         {"0124 A 1x", "an operand's name"},
                                         {"0124 A >label", "a label cannot have >"},
                                         {"0124 A rest x", "no operand can follow"},
                                         {"0124 A a a a a a a a a a a a a a a a a a", "at most 16"},
                                         {"0001 A", "0001 WAIT is part of the language"},
                                         {"0124 jf", "GOTO_IF_FALSE is part of the language"}};
  for (size_t i = 0; i < COUNT(cases); i++) {
    ck_assert_ptr_null(dodo_opcodes_with(dodo_opcodes(), cases[i][0], &error));
    ASSERT_HAS(error.message, cases[i][1]);
    ck_assert_int_eq(error.status, DODO_MISUSE);
  }
  const dodo_opcode_table *table = dodo_opcodes();
  for (const dodo_opcode_table *more; (more = dodo_opcodes_with(table, "0C50 A", &error));)
    table = more;
  ASSERT_HAS(error.message, "at most 512");
  dodo_free_opcodes(table);
}

START_TEST(games_share_a_script_and_not_its_variables) {
  dodo_script *script = assembled("WAIT 0\n.mission 0\nSET_VAR_INT $x 1\nWAIT 1000\n"
                                  ".mission 1\nSET_VAR_INT $x 2\nWAIT 1000\n");
  dodo_game *games[] = {dodo_new(dodo_opcodes(), NULL, NULL), dodo_new(dodo_opcodes(), NULL, NULL)};
  ck_assert(!dodo_load_shared(games[0], script, "2", 0, &error));
  ck_assert(!dodo_load_shared(games[0], NULL, NULL, 0, &error));
  for (int i = 0; i < 2; i++)
    ASSERT_OK(dodo_load_shared(games[i], script, i ? "1" : "0", 0, &error) &&
                  dodo_step(games[i], 3, &error),
              error);
  for (int i = 0; i < 2; i++) {
    uint32_t offset = 0;
    dodo_value x = {0};
    ASSERT_OK(dodo_find_global(games[i], "x", false, &offset, &error) &&
                  dodo_global(games[i], offset, &x, &error),
              error);
    ck_assert_int_eq(x.i, i + 1);
    dodo_close(games[i]);
  }
  ck_assert_int_eq(dodo_script_layout(script).mission_count, 2);
  dodo_free_script(script);
}

START_TEST(a_shared_script_outlasts_a_refusal_and_a_second_load) {
  dodo_script *script = assembled(VC "WAIT 1000\n");
  dodo_options options = dodo_defaults();
  options.game = DODO_GTA3;
  dodo_game *wrong = dodo_new(dodo_opcodes(), &options, NULL);
  ck_assert(!dodo_load_shared(wrong, script, NULL, 0, &error));
  ck_assert_str_eq(error.rule, "wrong-game");
  dodo_close(wrong);
  dodo_game *game = dodo_new(dodo_opcodes(), NULL, NULL);
  for (int i = 0; i < 2; i++) ASSERT_OK(dodo_load_shared(game, script, NULL, 0, &error), error);
  ASSERT_OK(dodo_step(game, 2, &error), error);
  dodo_thread_id ids[DODO_MAX_THREADS];
  ck_assert_int_eq(dodo_threads(game, ids), 2);
  ck_assert_int_eq(dodo_game_options(game).game, DODO_VC);
  dodo_close(game);
  ck_assert(dodo_instruction_at(script, 0, &error));
  dodo_free_script(script);
}

SUITE(games_share_a_script_and_not_its_variables,
      a_shared_script_outlasts_a_refusal_and_a_second_load,
      the_game_is_told_by_structure_and_decoding,
      a_script_for_neither_game_is_refused_where_it_stops, a_trailer_names_the_globals,
      an_instruction_is_decoded_and_spelled, the_code_has_its_edges_and_its_missions_their_names,
      other_names_find_an_opcode, a_declared_opcode_is_assembled_and_run,
      a_wrong_signature_is_refused)
