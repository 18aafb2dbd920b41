#include "bindings/runner/vector.h"
#include "tests/c/suite.h"

#define HEAD "game gta3\ndata @sample\nframe_ms 33\n"

static const struct {
  const char *text;
  dodo_status status;
  const char *message;
} cases[] = {
    {HEAD "1 do 033a\n1 coords 03A6 0.049 0 0\n1 aircraft drug_run 1 0 0 0 0 1 0.0019", DODO_OK},
    {"\xEF\xBB\xBF# a note\r\ngame vc\rdata @sample\r\n\r\nframe_ms 1\n1 rockets 0\n", DODO_OK},
    {HEAD "1 do 033A\n9999999999999 check 033B true\n", DODO_OK},
    {HEAD "1 aircraft dodo 4 none\n1 aircraft maverick 1 none", DODO_OK},

    {HEAD "7 check 033B true", DODO_FAULT, "v.vec:4: frame 7: 033B: expected true, got false"},
    {HEAD "1 rockets 1", DODO_FAULT, "expected 1, got 0"},
    {HEAD "1 coords 035A 1 2 3", DODO_FAULT, "expected 1.0000 2.0000 3.0000, got none"},
    {HEAD "1 do 033A\n1 coords 03A6 none", DODO_FAULT, "expected none, got 0.0000"},
    {HEAD "1 do 033A\n1 coords 03A6 0 0 0.051", DODO_FAULT, "v.vec:5:"},
    {HEAD "1 aircraft dodo 1 0 0 0 0 1 0.0021", DODO_FAULT, "facing 0.0000 1.0000 0.0021, got"},
    {HEAD "1 aircraft dodo 2 1 2 3 0 1 0", DODO_FAULT, "dodo 2: expected 1.0000"},
    {HEAD "1 aircraft dodo 1 none", DODO_FAULT, "frame 1: dodo 1: expected none"},

    {"", DODO_BAD_DATA, "expects nothing"},
    {HEAD "1 do 033A", DODO_BAD_DATA, "expects nothing"},
    {"game gta3\nframe_ms 33\n1 rockets 0", DODO_BAD_DATA, "v.vec:3: a line 'data FOLDER'"},
    {"game sa", DODO_BAD_DATA, "gta3"},
    {"frame_ms 61", DODO_BAD_DATA, "from 1 to 60"},
    {"camera 1 2", DODO_BAD_DATA, "camera X Y Z"},
    {"ground nan", DODO_BAD_DATA, "not a number"},
    {"rockets 0", DODO_BAD_DATA, "FRAME rockets N"},
    {HEAD "game vc", DODO_BAD_DATA, "twice"},
    {HEAD "1 rockets 0\nground 5", DODO_BAD_DATA, "before the first frame"},
    {HEAD "2 rockets 0\n1 rockets 0", DODO_BAD_DATA, "never decrease"},
    {HEAD "0 rockets 0", DODO_BAD_DATA, "the frame must be"},
    {HEAD "1.5 rockets 0", DODO_BAD_DATA, "the frame must be"},
    {HEAD "1e30 rockets 0", DODO_BAD_DATA, "the frame must be"},
    {HEAD "1", DODO_BAD_DATA, "a verb"},
    {HEAD "1 chek 033B true", DODO_BAD_DATA, "'check'"},
    {HEAD "1 check 033A true", DODO_BAD_DATA, "033B"},
    {HEAD "1 check 033B yes", DODO_BAD_DATA, "'yes'"},
    {HEAD "1 check 033B true true", DODO_BAD_DATA, "expected 'FRAME check"},
    {HEAD "1 rocket 0 0 0 0 0 2", DODO_BAD_DATA, "length 1"},
    {HEAD "1 aircraft dodo 0 none", DODO_BAD_DATA, "the index must be"},
    {"game vc\ndata @sample\nframe_ms 33\n1 coords 03A6 none", DODO_BAD_DATA, "GTA III"},
    {"game vc\ndata no such\nframe_ms 33\n1 rockets 0", DODO_NO_FILE, "no such"},
};

START_TEST(a_vector_passes_fails_or_is_refused) {
  for (size_t i = 0; i < COUNT(cases); i++) {
    dodo_error error = {0};
    bool ok = vector_run(&(dodo_file){"v.vec", cases[i].text, strlen(cases[i].text)}, &error);
    ck_assert_msg((ok ? DODO_OK : error.status) == cases[i].status, "%s\ngave %d: %s",
                  cases[i].text, ok ? DODO_OK : error.status, error.message);
    if (!ok) ASSERT_HAS(error.message, cases[i].message);
  }
}

SUITE(a_vector_passes_fails_or_is_refused)
