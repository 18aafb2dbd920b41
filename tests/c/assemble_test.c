#include "runtime/scm/script_file.h"
#include "tests/c/suite.h"

static dodo_script *try(const char *text, dodo_error *error) {
  return dodo_read_script(NULL, &(dodo_file){"t", text, strlen(text)}, DODO_READ_SOURCE, error);
}

/* Text, and the bytes after its header. With no globals or models, code starts at 0x40. */
static const char *const encodings[][2] = {
    {"START_DRUG_RUN", "3A 03"},
    {"  start_drug_run // why\n; more\n# and more", "3A 03"},
    {"033a:", "3A 03"},
    {"033A:START_DRUG_RUN", "3A 03"},
    {"NOT HAS_DRUG_PLANE_BEEN_SHOT_DOWN\n833C:\nnot 033C:", "3C 83 3C 83 3C 83"},
    {"833C: NOT HAS_DRUG_PLANE_BEEN_SHOT_DOWN", "3C 83"},
    {"8001: 0", "01 80 04 00"},
    {"0001:5", "01 00 04 05"},
    {"WAIT 127\nWAIT 128\nWAIT -128", "01 00 04 7F 01 00 05 80 00 01 00 04 80"},
    {"WAIT -32769", "01 00 01 FF 7F FF FF"},
    {"WAIT -2147483648", "01 00 01 00 00 00 80"},
    {"WAIT 0xFFFFFFFF\nWAIT -0x1e", "01 00 04 FF 01 00 04 E2"},
    {"WAIT 1000:i32", "01 00 01 E8 03 00 00"},
    {"WAIT 1000:f", "01 00 06 80 3E"},
    {"SET_VAR_INT $a, 17@\nSET_VAR_INT $b $A", "04 00 02 08 00 03 11 00 04 00 02 0C 00 02 08 00"},
    {"SET_VAR_INT $a $3", "04 00 02 10 00 02 0C 00"},
    {".globals 6\nSET_VAR_INT $a &9", "04 00 02 10 00 02 09 00"},
    {"SET_VAR_INT 0@ 1", "04 00 03 00 00 04 01"},
    {"SET_LVAR_FLOAT 0@ 2", "07 00 03 00 00 06 20 00"},
    {"SET_LVAR_FLOAT 0@ 0:i8", "07 00 03 00 00 04 00"},
    {"SET_LVAR_FLOAT 0@ -.1", "07 00 03 00 00 06 FE FF"},
    {"SET_LVAR_FLOAT 0@ -2048.0", "07 00 03 00 00 06 00 80"},
    {"SET_LVAR_FLOAT 0@ 4096.0:i32", "07 00 03 00 00 01 00 00 80 45"},
    {".game vc\nSET_LVAR_FLOAT 0@ 1e-1", "07 00 03 00 00 06 CD CC CC 3D"},
    {".game vc\nSET_LVAR_FLOAT 0@ 0x7FC00001:f", "07 00 03 00 00 06 01 00 C0 7F"},
    {"SCRIPT_NAME 'a;b//c'", "A4 03 61 3B 62 2F 2F 63 00 00"},
    {".pad CC\nSCRIPT_NAME \"\\\"\\x01\"", "A4 03 22 01 00 CC CC CC CC CC"},
    {":top GOTO @end\nGOTO @TOP:i8\n:end", "02 00 01 4B 00 00 00 02 00 04 40"},
    {"START_NEW_SCRIPT 64 1 1.0 0@", "4F 00 04 40 04 01 06 10 00 03 00 00 00"},
    {".cleo\nNOP\n:top GOTO @top", "00 00 02 00 01 FE FF FF FF"},
    {".mission\nNOP\n:top GOTO @top", "00 00 02 00 01 FE FF FF FF"},
    {".models '' #A\nREQUEST_MODEL #B\nREQUEST_MODEL #a", "47 02 04 FE 47 02 04 FF"},
    {"7D00: 2 1 Damage 0@", "00 7D 04 02 04 01 04 06 03 00 00"},
    {".bytes 00 ff", "00 FF"},
    {"if 0\n:a jf @a\n004E: end_thread", "D6 00 04 00 4D 00 01 44 00 00 00 4E 00"},
    {"00CF: IF 0", "CF 00 04 00"},
    {"0ACA: \"Hi; you\"\n0ACA: \"\"", "CA 0A 0E 07 48 69 3B 20 79 6F 75 CA 0A 0E 00"},
    {"0ACE: 'A' \"B\" 'C'", "CE 0A 41 00 00 00 00 00 00 00 0E 01 42 43 00 00 00 00 00 00 00 00"},
    {".cleo\n0006: 0@ \"A\"", "06 00 03 00 00 0E 01 41"},
    {".cleo\n.name $player $2\nWAIT $PLAYER", "01 00 02 08 00"},
    {".name $a &12\n0084: $b $a", "84 00 02 10 00 02 0C 00"},
    {"WAIT $d\xC3\xA0 ; \xC2\xA0\xE2\x80\x99", "01 00 02 08 00"},
    {"\xEF\xBB\xBFNOP\rNOP\r\nNOP", "00 00 00 00 00 00"}};

START_TEST(text_gives_these_bytes) {
  for (size_t i = 0; i < COUNT(encodings); i++) {
    dodo_error error;
    dodo_script *code = try(encodings[i][0], &error);
    ck_assert_msg(code, "%s\n%s", encodings[i][0], error.message);
    script file = code->layout;
    buffer hex = {0};
    for (uint32_t at = file.code_at; at < file.size; at++)
      buffer_printf(&hex, " %02X", file.bytes[at]);
    ck_assert_msg(hex.bytes && !strcmp(hex.bytes + 1, encodings[i][1]), "%s gives%s",
                  encodings[i][0], hex.bytes);
    buffer_free(&hex);
    dodo_free_script(code);
  }
}
END_TEST

/* Text, and how the message starts. */
static const char *const refusals[][2] = {
    {"; nothing\n", "t:1:1: there are no instructions"},
    {".cleo", "t:1:1: there are no instructions"},
    {"NOP\n  START_DRUG_RUM",
     "t:2:3: unknown opcode 'START_DRUG_RUM'; did you mean 'START_DRUG_RUN'"},
    {"033A", "t:1:1: an opcode's number needs a colon"},
    {"loop:", "t:1:1: loop: is neither"},
    {"$n = 5", "t:1:1: a line starts with an opcode's name or number"},
    {"{$CLEO .cs}", "t:1:1: Sanny Builder's {$CLEO is written .cleo here"},
    {"hex 00 end", "t:1:1: Sanny Builder's hex is written .bytes here"},
    {"SCRIPT_NAME \xE2\x80\x98"
     "A\xE2\x80\x99",
     "t:1:13: this is a curly quote"},
    {"SCRIPT_NAME 'A\xE2\x80\x99", "t:1:15: this is a curly quote"},
    {"SCRIPT_NAME \x93"
     "A\x94",
     "t:1:13: this is a curly quote"},
    {"WAIT\xC2\xA0"
     "0",
     "t:1:5: this is a no-break space"},
    {"ABS_VAR_INT $a\xC2\xA0", "t:1:15: this is a no-break space"},
    {"WAIT \xE2\x80\x93"
     "1",
     "t:1:6: this is a typographic dash"},
    {"WAIT \"x\"", "t:1:6: expected an integer"},
    {"0ACA: 'eight or more'", "t:1:7: write this in double quotes"},
    {"0ACA: ''", "t:1:7: write this in double quotes"},
    {".cleo\n004F: 0 \"x\"", "t:2:9: expected a number or a variable"},
    {".name a $2", "t:1:7: expected a name and then a global"},
    {".name $a 0@", "t:1:10: expected a global by its number"},
    {"WAIT $a\n.name $A $2", "t:2:7: $A has a place already"},
    {"{ why }", "t:1:1: a comment starts with ; or //"},
    {"004E: end_script", "t:1:7: 004E is TERMINATE_THIS_SCRIPT, not end_script; after a number"},
    {"7ABC:", "t:1:1: GTA III has no opcode 7ABC"},
    {".game vc\nSET_VAR_INT_TO_CONSTANT 0@", "t:2:27: too few operands"},
    {"04AE: $a 1", "t:1:1: 04AE SET_VAR_INT_TO_CONSTANT is not an opcode of GTA III"},
    {"035A: FIND_DRUG_PLANE_COORDINATES", "t:1:7: 035A is FIND_DROP_OFF_PLANE_COORDINATES, not"},
    {"NOT", "t:1:4: a condition must follow NOT"},
    {"NOT WAIT 0", "t:1:1: NOT goes only with a condition"},
    {"WAIT 0 ms", "t:1:8: too many operands"},
    {"START_NEW_SCRIPT 0 1 2 3 4 5 6 7 8 9 0 1 2 3 4 5 6 7", "t:1:52: too many operands"},
    {"WAIT 1.5", "t:1:6: expected an integer, not 1.5"},
    {"WAIT 5s", "t:1:6: expected an integer, not 5s"},
    {"WAIT '5'", "t:1:6: expected an integer, not \"5\""},
    {"WAIT 2147483648", "t:1:6: 2147483648 is outside the integers"},
    {"WAIT 300:i8", "t:1:6: 300:i8 does not fit in 8 bits"},
    {"WAIT 1:i64", "t:1:6: the width in 1:i64 must be"},
    {"SET_VAR_INT 1 1", "t:1:13: expected a variable"},
    {"SET_VAR_INT $\xC3\xA9 x", "t:1:16: expected an integer"},
    {"SET_VAR_INT $a.b 1", "t:1:13: the name in $a.b must be"},
    {"SET_VAR_INT $1 1", "t:1:13: $1 is no global: they run from $2 to $16383"},
    {"SET_VAR_INT &65536 1", "t:1:13: &65536 is no global"},
    {"SET_VAR_INT $16383 $a", "t:1:20: no room is left for $a"},
    {"SET_VAR_INT 18@ 1", "t:1:13: 18@ is no local"},
    {"DISPLAY_ONSCREEN_TIMER 0@", "t:1:24: expected a global variable"},
    {"SET_VAR_FLOAT $a 2048.0", "t:1:18: GTA III's float literals are sixteenths"},
    {"SET_VAR_FLOAT $a 0.01", "t:1:18: GTA III's float literals are sixteenths"},
    {"SET_VAR_FLOAT $a 1e39", "t:1:18: 1e39 is too large for a float"},
    {"SET_VAR_FLOAT $a 0x10", "t:1:18: write a float in decimal"},
    {"SET_VAR_FLOAT $a #A", "t:1:18: expected a float"},
    {"SCRIPT_NAME main", "t:1:13: expected a text in quotes"},
    {"SCRIPT_NAME 'ABCDEFGH'", "t:1:13: a text may have at most 7 characters"},
    {"SCRIPT_NAME 'A\nNOP'", "t:1:13: this text has no closing '"},
    {"SCRIPT_NAME 'A\\n'", "t:1:13: a backslash goes before"},
    {"WAIT \1", "t:1:6: the byte 01 is not text"},
    {"7D00: 2 1 damge 0@", "t:1:11: weapons have no numeric field 'damge'; did you mean 'damage'"},
    {"REQUEST_MODEL # why", "t:1:15: a model's name must follow"},
    {"REQUEST_MODEL #ABCDEFGHIJKLMNOPQRSTUVWXY", "t:1:15: a model's name may have at most 24"},
    {"GOTO top", "t:1:6: expected a label, written @top"},
    {":loop\nGOTO @lop", "t:2:6: no line defines the label :lop; did you mean 'loop'"},
    {":a\n:A", "t:2:1: the label :A is already defined on line 1"},
    {":a GOTO @a:f", "t:1:9: a label is an integer"},
    {".globals 200\n:a GOTO @a:i8", "t:2:9: the label :a is too far away for 8 bits"},
    {"GOTO @a\n.mission\nNOP\n:a", "t:1:6: the label :a is in mission 0"},
    {".mission\n:a GOTO @a", "t:2:9: nothing can jump to the first byte of a mission"},
    {".cleo\n:a GOTO @a", "t:2:9: nothing can jump to the first byte of a CLEO script"},
    {".cleo\nWAIT $a", "t:2:6: a CLEO script has no globals of its own"},
    {".cleo\nREQUEST_MODEL #A", "t:2:15: a CLEO script has no model names"},
    {".cleo\n.mission", "t:2:1: a CLEO script has no header"},
    {".globals 4\n.cleo", "t:2:6: a CLEO script has no header"},
    {".misson", "t:1:1: unknown directive '.misson'"},
    {".mission 1", "t:1:10: missions are numbered in order from 0"},
    {"NOP\n.game vc", "t:2:1: .game must come before the first instruction"},
    {".game", "t:1:6: expected gta3 or vc"},
    {".game sa", "t:1:7: dodo has no San Andreas bytecode"},
    {".game vc vc", "t:1:10: .game takes nothing more"},
    {".globals -4", "t:1:10: expected their size in bytes"},
    {".globals 16777215", "t:1:1: a script may have at most"},
    {".models A", "t:1:9: expected #NAME"},
    {".bytes 100", "t:1:8: expected a byte as two hex digits"},
    {".patch 0x3F 00 00", "t:1:16: this byte lies past the header"}};

START_TEST(mistakes_have_a_place_and_a_cause) {
  for (size_t i = 0; i < COUNT(refusals); i++) {
    dodo_error error;
    ck_assert_msg(!try(refusals[i][0], &error), "accepted: %s", refusals[i][0]);
    ck_assert_msg(strstr(error.message, refusals[i][1]) == error.message, "%s\n%s", refusals[i][0],
                  error.message);
    ck_assert_int_eq(error.status, DODO_BAD_DATA);
  }
}
END_TEST

START_TEST(a_wrong_operand_lists_the_right_ones) {
  dodo_error error;
  ck_assert(!try("SET_PLAYER_HEADING 0", &error));
  ASSERT_HAS(error.message, "SET_PLAYER_HEADING takes player (an integer), heading (a float)");
  ck_assert(!try("03A6: $x $y", &error));
  ASSERT_HAS(error.message, "takes x, y, z (each a variable for a float result)");
  ck_assert(!try("START_DRUG_RUN 1", &error));
  ASSERT_HAS(error.message, "START_DRUG_RUN takes no operands");
  ck_assert(!try("0004: $n = 5", &error));
  ASSERT_HAS(error.message, "Write the operands alone");
}
END_TEST

START_TEST(a_long_word_is_refused) {
  char text[1000] = "";
  memset(text, 'a', sizeof text - 1);
  dodo_error error;
  ck_assert(!try(text, &error));
  ASSERT_HAS(error.message, "a word may have at most");
}
END_TEST

START_TEST(the_header_and_the_names_describe_the_program) {
  dodo_error error;
  dodo_script *code =
      try("SET_VAR_INT $a $b\n\n:load REQUEST_MODEL #CRATE\n.mission 0\nNOP\n.mission 1\nNOP\n"
          ":last NOP\n.patch 8 2A\n.trailer 01",
          &error);
  ASSERT_OK(code, error);
  script file = code->layout;
  char model[MODEL_NAME_SIZE + 1];
  uint32_t start = 0, end = 0;
  start = script_part(&file, 1).start;
  end = script_part(&file, 1).end;
  ck_assert(script_model_name(&file, 1, model));
  ck_assert_str_eq(model, "CRATE");
  ck_assert_uint_eq(file.models_at, 16);
  ck_assert_uint_eq(file.bytes[8], 0x2A);
  ck_assert_uint_eq(file.main_end, file.code_at + 12);
  ck_assert_uint_eq(end - start, 4);
  ck_assert_uint_eq(file.size - file.code_end, 13);
  ck_assert_uint_eq(name_map_find(&code->names.globals, "b")->value, 12);
  ck_assert_uint_eq(name_map_find(&code->names.labels, "last")->value, start + 2);
  ck_assert_uint_eq(code->names.lines.items[1].offset,
                    name_map_find(&code->names.labels, "load")->value);
  ck_assert_int_eq(code->names.lines.items[1].line, 3);
  dodo_free_script(code);
}
END_TEST

SUITE(text_gives_these_bytes, mistakes_have_a_place_and_a_cause,
      a_wrong_operand_lists_the_right_ones, a_long_word_is_refused,
      the_header_and_the_names_describe_the_program)
