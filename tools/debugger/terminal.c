/* Lines to and from a terminal or a pipe, their words, and Ctrl-C. */
#define _DEFAULT_SOURCE
#include "tools/debugger/debugger.h"

#include <fcntl.h>
#include <signal.h>
#include <unistd.h>
#ifdef HAVE_LIBEDIT
#include <dlfcn.h>
#include <locale.h>
#endif

#ifdef _WIN32
#define NULL_DEVICE "NUL"
#else
#define NULL_DEVICE "/dev/null"
#endif

#define PROMPT "(dodo) "
#define BLANKS " \t"
#define MAX_COMMAND 65536

/* ---- Output ---- */

void mute(bool is_muted) {
  static int kept[] = {[STDOUT_FILENO] = -1, [STDERR_FILENO] = -1};
  if (is_muted == (kept[STDOUT_FILENO] >= 0)) return;
  fflush(NULL);
  for (int stream = STDOUT_FILENO; stream <= STDERR_FILENO; stream++) {
    int replacement = is_muted ? open(NULL_DEVICE, O_WRONLY) : kept[stream];
    kept[stream] = is_muted ? dup(stream) : -1;
    if (replacement < 0) continue;
    dup2(replacement, stream);
    close(replacement);
  }
}

void say_event(const char *before, const dodo_event *happened, const char *after) {
  buffer text = {0};
  trace_describe(&text, happened);
  SAY("%s%s%s", before, buffer_string(&text), after);
  buffer_free(&text);
}

/* ---- Words ---- */

char *take_word(char **words) {
  char *typed = *words + strspn(*words, BLANKS), *end = typed + strcspn(typed, BLANKS);
  *words = end + strspn(end, BLANKS);
  *end = 0;
  return typed;
}

bool skip_word(char **words, const char *filler) {
  size_t size = strlen(filler);
  if (strncmp(*words, filler, size) != 0 || !strspn(*words + size, BLANKS)) return false;
  take_word(words);
  return true;
}

bool parse_whole(debugger *self, const char *typed, int64_t least, int64_t most, int64_t *value) {
  char *end;
  *value = strtoll(typed, &end, typed[0] == '0' && name_lower(typed[1]) == 'x' ? 16 : 10);
  if (*typed && !*end && *value >= least && *value <= most) return true;
  return REFUSE(self, "expected a whole number from %" PRId64 " to %" PRId64 ", got '%.40s'", least,
                most, typed);
}

/* ---- Ctrl-C ---- */

static volatile sig_atomic_t interrupted;
static lua_State *interruptible;
static lua_Hook interrupt_hook, usual_hook;
static int usual_mask, usual_count;

/* Lua allows lua_sethook in a signal handler, and its own interpreter does just this. */
static void on_signal(int number) {
  signal(number, SIG_DFL);
  interrupted = 1;
  // NOLINTNEXTLINE(bugprone-signal-handler,cert-sig30-c)
  lua_sethook(interruptible, interrupt_hook, LUA_MASKCOUNT, 1);
}

void await_interrupt(lua_State *L, lua_Hook hook) {
  signal(SIGINT, SIG_DFL);
  take_interrupt();
  interruptible = L;
  interrupt_hook = hook;
  if (!L) return;
  usual_hook = lua_gethook(L);
  usual_mask = lua_gethookmask(L);
  usual_count = lua_gethookcount(L);
  signal(SIGINT, on_signal);
}

bool take_interrupt(void) {
  if (!interrupted) return false;
  interrupted = 0;
  lua_sethook(interruptible, usual_hook, usual_mask, usual_count);
  /* It may have broken into a read or a write. */
  clearerr(stdin);
  clearerr(stdout);
  return true;
}

/* ---- Input ---- */

/* CR and CRLF end a line too, without looking ahead: the next may not have been written yet. */
static bool read_plainly(buffer *line, bool is_terminal) {
  static bool after_return;
  if (is_terminal) fputs(PROMPT, stdout);
  fflush(stdout);
  int c = getchar();
  if (c == '\n' && after_return) c = getchar();
  for (; c != EOF && c != '\n' && c != '\r' && line->size <= MAX_COMMAND; c = getchar())
    buffer_char(line, (char)c);
  after_return = c == '\r';
  if (c == EOF && (!line->size || interrupted)) return false;
  if (line->size <= MAX_COMMAND && strlen(buffer_string(line)) == line->size) return true;
  exit(report_message(
      DODO_MISUSE, "a command is a line of UTF-8 text, of at most " TEXT_OF(MAX_COMMAND) " bytes"));
}

#ifdef HAVE_LIBEDIT
/* Loading libedit would add a fifth to the start-up of every command, so it waits for a prompt.
 * It drops whatever its locale cannot spell. Lua's patterns must stay in the C locale, so that is
 * changed only while a line is typed. */
static bool read_edited(buffer *line) {
  static const char *const names[] = {"libedit.so.2", "libedit.so.0", "libedit.so",
                                      "libedit.dylib"};
  void *library = NULL;
  for (size_t i = 0; !library && i < COUNT(names) && platform_is_terminal(stdout); i++)
    library = dlopen(names[i], RTLD_LAZY);
  if (!library) return read_plainly(line, true);
  char *(*readline)(const char *prompt);
  int (*add_history)(const char *text);
  *(void **)&readline = dlsym(library, "readline");
  *(void **)&add_history = dlsym(library, "add_history");
  fflush(stdout);
  if (!setlocale(LC_CTYPE, "C.UTF-8")) setlocale(LC_CTYPE, "");
  char *typed = readline(PROMPT);
  if (typed && *typed) add_history(typed);
  setlocale(LC_CTYPE, "C");
  if (!typed) return false;
  buffer_text(line, typed);
  free(typed);
  return true;
}
#else
#define read_edited(line) read_plainly(line, true)
#endif

char *read_command(void) {
  static buffer line;
  bool is_terminal = platform_is_terminal(stdin);
  buffer_clear(&line);
  if (!(is_terminal ? read_edited(&line) : read_plainly(&line, false))) {
    if (is_terminal) putchar('\n');
    return NULL;
  }
  buffer_char(&line, 0);
  if (line.failed) return NULL;
  char *text = line.bytes + (strncmp(line.bytes, "\xEF\xBB\xBF", 3) == 0 ? 3 : 0);
  if (!is_terminal) SAY("%s%s", *text ? PROMPT : "(dodo)", text);
  for (size_t size = strlen(text); size && strchr(BLANKS, text[size - 1]);) text[--size] = 0;
  return text + strspn(text, BLANKS);
}
