#include "tests/c/round_trip.h"
#include "tests/c/suite.h"

static dodo_script *assembled(const char *text) {
  dodo_error error;
  dodo_script *code =
      dodo_read_script(NULL, &(dodo_file){"t", text, strlen(text)}, DODO_READ_SOURCE, &error);
  ASSERT_OK(code, error);
  return code;
}

static dodo_file file_of(const dodo_script *code) {
  return (dodo_file){code->layout.cleo ? "t.cs" : "t.scm", code->bytes.bytes, code->bytes.size};
}

/* A program, and part of its disassembly. */
static const char *const listings[][2] = {
    {"NOT HAS_DRUG_PLANE_BEEN_SHOT_DOWN", "  833C: NOT HAS_DRUG_PLANE_BEEN_SHOT_DOWN\n"},
    {"8001: 5:i16", "  8001: WAIT 5:i16\n"},
    {"SET_VAR_INT $a &10\nWAIT &4", "SET_VAR_INT $4 &10\n  0001: WAIT &4\n"},
    {"SET_VAR_FLOAT 1@ 1000.0625", "1@ 1000.0625\n"},
    {"SET_VAR_FLOAT 1@ 0:i8\nWAIT 2:f", "1@ 0:i8\n  0001: WAIT 2.0:f\n"},
    {".game vc\nSQRT -0.0 0@\nSQRT 0.1 0@", "-0.0 0@\n  01FB: SQRT 0.1 0@\n"},
    {".game vc\nSQRT 0xFFC00123:f 0@", "SQRT 0xFFC00123:f 0@\n"},
    {".game vc\n.cleo\nSQRT 2.5 0@\nSQRT 3.3 0@", ".game vc\n.cleo\n"},
    {"SCRIPT_NAME 'A\\x00\\x00\\x00\\x00\\x00\\'\\xFE'", "'A\\x00\\x00\\x00\\x00\\x00\\'\\xFE'"},
    {".pad CC\nSCRIPT_NAME 'A'", "  .pad CC\n  03A4: SCRIPT_NAME 'A'\n"},
    {".bytes A4 03 41 41 41 41 41 41 41 41", "41 41 ;  03A4: SCRIPT_NAME 'AAAAAAAA'\n"},
    {"SCRIPT_NAME 'Sky'\n:a GOTO @a", "\n:Sky_1\n  0002: GOTO @Sky_1\n"},
    {"WAIT 0\nGOTO 0x41:i32", "GOTO 65:i32\n"},
    {"GOTO @a\n.bytes 01 00 04\n:a NOP", "  .bytes 01 00 04\n\n:main_1\n  0000: NOP\n"},
    {".bytes FF 7F 00 00 FF\nWAIT 1\nWAIT 2\nWAIT 3", "  .bytes FF 7F 00 00 FF\n  0001: WAIT 1\n"},
    {"GOTO @a\n:a\n.mission\nGOTO @b\n:b\n.mission", "\n.mission 1 ; mission1\n"},
    {"REQUEST_MODEL #A\nWAIT -1", "REQUEST_MODEL #A\n  0001: WAIT -1\n"},
    {".models '' #A #a 'B C'\nREQUEST_MODEL -2\nREQUEST_MODEL -3", ".models '' #A #a 'B C'\n"},
    {".game vc\nREQUEST_MODEL #A\nSET_CAR_MODEL_COMPONENTS 1 -1 -1", "COMPONENTS 1 -1 -1 ;"},
    {":a GOTO @a\nSCRIPT_NAME 'NEXT'", "GOTO @main_1\n"},
    {".models\nNOP", "\n.models\n"},
    {"7D00: 2 1 6 0@", " 1 damage 0@ ;"},
    {".globals 5\n.patch 11 01 02", ".globals 5\n.patch 0xB 01 02 ; initial values of globals\n"},
    {".patch 0x2F 41\n.bytes EE\nNOP", "\n.bytes EE\n\n  0000: NOP\n"},
    {"0ACE: \"a\\\"'\\x00\" 'b' 1.5", " \"a\\\"'\\x00\" 'b' 1.5\n"},
    {".cleo\n0006: 0@ \"A\"", "SET_LVAR_INT 0@ \"A\"\n"},
    {".bytes 01 00 0E 01 41", "  .bytes 01 00 0E 01 41 ;  0001: WAIT \"A\"\n"},
    {".bytes CA 0A 8E 41 00 B0 0A 84 05", "8E 41 00 ;  0ACA: PRINT_HELP_STRING \"A\"\n  .bytes B0"},
    {"CREATE_CAR #A 0 0 0 0@\nCREATE_PICKUP #A -1 0 0 0 0@", "CREATE_PICKUP #A -1 0.0"},
    {"REQUEST_MODEL 103", "REQUEST_MODEL 103 ; PONY\n"},
    {"SCRIPT_NAME 'A'\n:a GOTO @b\nSCRIPT_NAME 'a'\n:b GOTO @a", ":a_2\n  0002: GOTO @A_1\n"},
    {"NOP\n.trailer 01 02", "\n.trailer 01 02\n"}};

START_TEST(odd_programs_read_well_and_come_back) {
  for (size_t i = 0; i < COUNT(listings); i++) {
    dodo_script *code = assembled(listings[i][0]);
    dodo_file file = file_of(code);
    buffer text = {0};
    dodo_error error;
    opcode_set set = {dodo_opcodes(), code->layout.cleo ? code->set.edition : DODO_AUTO};
    ASSERT_OK(round_trip(&set, &file, &text, &error) == TRIP_SAME, error);
    ASSERT_HAS(text.bytes, listings[i][1]);
    buffer_free(&text);
    dodo_free_script(code);
  }
}
END_TEST

/* The byte stands in a trailer's name, first and last, and in the names of a thread and a model. */
START_TEST(a_name_may_hold_any_byte) {
  for (unsigned byte = 1; byte < 256; byte++) {
    buffer source = {0}, text = {0};
    buffer_printf(&source,
                  ".models '' 'M\\x%02X'\nSCRIPT_NAME 'T\\x%02X'\n:a REQUEST_MODEL -1\n"
                  "SET_VAR_INT_TO_VAR_INT $2 $3\nGOTO @a\n.trailer 56 41 52 00 02 00 00 00\n"
                  ".trailer 41 %02X 00 02 00 00 00 %02X 41 00 03 00 00 00",
                  byte, byte, byte, byte);
    dodo_script *code = assembled(source.bytes);
    dodo_file file = file_of(code);
    dodo_error error;
    ASSERT_OK(round_trip(&(opcode_set){dodo_opcodes()}, &file, &text, &error) == TRIP_SAME, error);
    if (byte == 0xE9) ASSERT_HAS(text.bytes, ".name $A\xE9 $2");
    buffer_free(&source);
    buffer_free(&text);
    dodo_free_script(code);
  }
}
END_TEST

START_TEST(every_byte_of_an_instruction_has_a_meaning) {
  const char *text = ".cleo\n8AB1: 300 1.5:f $2 3@ \"Hi\" \"\"";
  dodo_error error;
  dodo_script *code = dodo_read_script(NULL, &(dodo_file){"t.sasm", text, strlen(text)}, 0, &error);
  ASSERT_OK(code, error);
  const char *const meanings[] = {
      "0AB1 plus 8000", "tag 5",    "300",    "tag 6",     "1.5:f, as 24 sixteenths",
      "tag 2",          "offset 8", "tag 3",  "3@",        "tag 14",
      "length: 2",      "\"Hi\"",   "tag 14", "length: 0", "tag 0"};
  dodo_byte_run parts[DODO_MAX_BYTE_RUNS];
  ck_assert_uint_eq(dodo_explain_bytes(code, 0, parts, &error), COUNT(meanings));
  size_t at = 0;
  for (size_t i = 0; i < COUNT(meanings); at += parts[i++].size) {
    ck_assert_uint_eq(parts[i].at, at);
    ASSERT_HAS(parts[i].meaning, meanings[i]);
  }
  ck_assert_uint_eq(at, dodo_script_layout(code).file.size);
  dodo_free_script(code);
}
END_TEST

/* ---- Random programs ---- */

static uint32_t state = 1;

static uint32_t draw(void) {
  state ^= state << 13;
  state ^= state >> 17;
  state ^= state << 5;
  return state;
}

/* Small values are likely, so that labels land in the code and models in the table. */
static void random_operand(buffer *code, char kind, dodo_edition edition) {
  if (kind == KIND_TEXT) {
    for (int i = 0; i < TEXT_SIZE; i++) write_little(code, draw() % 3 ? draw() : 0, 1);
    return;
  }
  if (kind == KIND_STRING && draw() % 4) {
    uint32_t size = draw() % 8 ? draw() % 12 : MAX_STRING;
    write_little(code, TAG_STRING | size << 8, 2);
    while (size--) write_little(code, draw(), 1);
    return;
  }
  bool variable = kind_is_written(kind) || kind == KIND_KEPT;
  uint32_t tag = variable ? TAG_GLOBAL : 1 + draw() % TAG_FLOAT;
  const uint32_t values[] = {draw(), draw() % 400, 0 - draw() % 100, draw() | 0x7F800000};
  const int sizes[] = {0, 4, 2, 2, 1, 2, edition == DODO_VC ? 4 : 2};
  write_little(code, tag, 1);
  write_little(code, tag == TAG_LOCAL ? draw() % LOCAL_COUNT : values[draw() % 4], sizes[tag]);
}

static void random_instruction(buffer *code, const opcode_set *set) {
  const opcode *op = NULL;
  while (!op || !op->kinds)
    op = opcodes_find(set, draw() % 4 ? draw() % (draw() % 2 ? 0x480 : 0xC00) : 2);
  write_little(code, dodo_opcode_id(set, op) | (draw() % 8 ? 0 : NOT_BIT), 2);
  for (const char *kind = op->kinds; *kind; kind++) {
    for (uint32_t left = *kind == KIND_REST ? draw() % (MAX_ARGUMENTS + 1) : 1; left; left--)
      random_operand(code, *kind, set->edition);
    if (*kind == KIND_REST) buffer_char(code, TAG_END);
  }
}

static void random_program(buffer *file, const opcode_set *set, bool cleo) {
  static const char models[4][MODEL_NAME_SIZE] = {"", "CRATE", "crate", "A\0B"};
  script_header header = {draw() % 20};
  dodo_error error;
  for (uint32_t i = 0, count = draw() % 5; i < count; i++)
    ASSERT_OK(header_add_model(&header, models[i], MODEL_NAME_SIZE, &error), error);
  buffer code = {0};
  for (int i = 0; i < 30; i++) {
    if (header.missions.count < 3 && draw() % 12 == 0)
      ck_assert(APPEND(header.missions, (uint32_t)code.size));
    random_instruction(&code, set);
  }
  if (!cleo) header_write(file, &header, set->edition, (uint32_t)code.size);
  header_free(&header);
  buffer_add(file, code.bytes, code.size);
  buffer_free(&code);
}

START_TEST(asm_undoes_disasm_on_random_and_damaged_programs) {
  enum { ROUNDS = 600, DAMAGES = 4 };
  int same = 0, named = 0;
  for (int round = 0; round < ROUNDS; round++) {
    opcode_set set = {dodo_opcodes(), draw() % 2 ? DODO_VC : DODO_GTA3, draw() % 2};
    bool cleo = draw() % 4 == 0;
    buffer bytes = {0}, text = {0};
    random_program(&bytes, &set, cleo);
    for (int damages = 0; damages < DAMAGES; damages++) {
      dodo_file file = {cleo ? "t.cs" : "t.scm", bytes.bytes, bytes.size};
      dodo_error error;
      buffer_clear(&text);
      trip_result result = round_trip(&set, &file, &text, &error);
      ck_assert_msg(result == TRIP_SAME || (damages && result == TRIP_REFUSED), "round %d: %s",
                    round, error.message);
      same += result == TRIP_SAME;
      named += strstr(buffer_string(&text), "GOTO @") != NULL;
      for (int i = 0; i < 3; i++) bytes.bytes[draw() % bytes.size] = (char)draw();
    }
    buffer_free(&bytes);
    buffer_free(&text);
  }
  ck_assert_int_gt(same, ROUNDS * DAMAGES / 2);
  ck_assert_int_gt(named, ROUNDS / 4);
}
END_TEST

SUITE(odd_programs_read_well_and_come_back, a_name_may_hold_any_byte,
      every_byte_of_an_instruction_has_a_meaning, asm_undoes_disasm_on_random_and_damaged_programs)
