#include "runtime/base/error.h"
#include "runtime/dodo_engine.h"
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
    {HEAD "1 aircraft dodo 4 none\n1 aircraft maverick 1 none\n1 aircraft DeadDodo 4 none",
     DODO_OK},
    {HEAD "1 aircraft Police_Maverick 1 none\n1 aircraft policemaverick 1 none", DODO_OK},
    {"game GTA3\ndata @sample\nframe_ms 33.0\nground 1,5\ncamera 1,5 2 -3\n1 rockets 0", DODO_OK},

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
    {"game sa\n1 rockets 0", DODO_BAD_DATA, "gta3"},
    {"frame_ms 61", DODO_BAD_DATA, "from 1 to 60"},
    {"camera 1 2", DODO_BAD_DATA, "camera X Y Z"},
    {"ground nan", DODO_BAD_DATA, "ground takes a height"},
    {HEAD "2,000 rockets 0", DODO_BAD_DATA, "'2,000' may be decimal or may group thousands"},
    {HEAD "1 rocket 1,250 0 0 0 0 1", DODO_BAD_DATA, "'1,250' may be"},
    {HEAD "1 rocket 1 250 0 0 0 0 1", DODO_BAD_DATA, "expected 'FRAME rocket"},
    {"ground", DODO_BAD_DATA, "a value must follow"},
    {"ground 1 2", DODO_BAD_DATA, "not '1,2'"},
    {"seed 1", DODO_BAD_DATA, "unknown word 'seed'"},
    {"1 ground 5", DODO_BAD_DATA, "has no frame"},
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
    bool ok =
        dodo_run_vector(NULL, &(dodo_file){"v.vec", cases[i].text, strlen(cases[i].text)}, &error);
    ck_assert_msg((ok ? DODO_OK : error.status) == cases[i].status, "%s\ngave %d: %s",
                  cases[i].text, ok ? DODO_OK : error.status, error.message);
    if (!ok) ASSERT_HAS(error.message, cases[i].message);
  }
}

static void open_nothing(void *user, const dodo_options *options, dodo_error *error) {
  ++*(int *)user;
  if (options->game == DODO_VC) *error = (dodo_error){DODO_NO_FILE, "no Vice City here"};
}

static void close_nothing(void *user) {
  --*(int *)user;
}

static void step_nothing(void *user, int64_t frames) {
  (void)user, (void)frames;
}

START_TEST(an_engine_that_can_do_nothing_passes_nothing) {
  int open = 0;
  dodo_engine engine = {&open, open_nothing, close_nothing, step_nothing};
  dodo_score score;
  dodo_error error;
  const char *one = "tests/conformance/flight/mission-late-hit.vec";
  ck_assert(!dodo_run_vectors(&engine, one, &score, &error));
  ck_assert(error.status == DODO_ABSENT && score.skipped == 1);
  ck_assert(!dodo_run_vectors(&engine, "tests/conformance/flight", &score, &error));
  ck_assert(error.status == DODO_FAULT && !score.passed && score.failed && score.skipped);
  ck_assert_int_eq(open, 0);
  ck_assert(!dodo_run_vectors(&engine, "no such folder", &score, &error));
  ck_assert_int_eq(error.status, DODO_NO_FILE);
  ck_assert(dodo_run_vectors(NULL, one, &score, &error) && score.passed == 1);
  ck_assert(!dodo_run_vector(&(dodo_engine){0}, &(dodo_file){"v.vec", "", 0}, &error));
  ck_assert_int_eq(error.status, DODO_MISUSE);
  ck_assert(!dodo_run_vector(NULL, NULL, &error) && !dodo_run_vectors(NULL, NULL, NULL, &error));
}

SUITE(a_vector_passes_fails_or_is_refused, an_engine_that_can_do_nothing_passes_nothing)
