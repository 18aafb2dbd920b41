/* dodo init: a folder of one's own to start from. */
#include "tools/cli/command.h"

extern const dodo_file cli_files[], meta_files[], lesson_files[], lesson_pages[];

enum { STARTER = 1, LESSONS = 2, SOURCE = 4 };

/* In these kinds of folder go the files whose names start with `from`, with `to` in its place. */
static const struct {
  int kinds;
  const dodo_file *files; /* NULL for the sample data */
  const char *from, *to;
} parts[] = {{STARTER, cli_files, "first_test.lua", "first_test.lua"},
             {SOURCE, cli_files, "main", "main"},
             {SOURCE, cli_files, "watch.sc", "main/watch.sc"},
             {SOURCE, cli_files, "watch.fxt", "data/watch.fxt"},
             {STARTER | SOURCE, NULL, "gta3/", "data/"},
             {LESSONS, lesson_pages, "", ""},
             {LESSONS, lesson_files, "", ""},
             {LESSONS, cli_files, "progress_test.lua", "progress_test.lua"},
             {STARTER | SOURCE | LESSONS, cli_files, "luarc.json", ".luarc.json"},
             {STARTER | SOURCE | LESSONS, meta_files, "", ".dodo/"}};

static int run(const invocation *call) {
  const char *folder = call->arguments[0];
  if (!*folder)
    return report_message(DODO_MISUSE, "the folder's name is empty; use . for this one");
  dodo_error error;
  int kind = flag_value(call, "lessons") ? LESSONS : flag_value(call, "source") ? SOURCE : STARTER;
  for (size_t i = 0; i < COUNT(parts); i++) {
    if (!(parts[i].kinds & kind)) continue;
    size_t skipped = strlen(parts[i].from);
    const dodo_file *files = parts[i].files ? parts[i].files : dodo_sample_files();
    for (const dodo_file *file = files; file->name; file++) {
      if (strncmp(file->name, parts[i].from, skipped) != 0) continue;
      disk_path path = path_in(folder, phrase_of("%s%s", parts[i].to, file->name + skipped).text);
      bool taken = platform_kind(path.text) != ENTRY_MISSING || platform_is_link(path.text);
      if (!taken && !save_file(path.text, file->bytes, file->size, &error))
        return report_error(&error);
      print_line(stdout, "%s %s", taken ? "kept   " : "created", path.text);
    }
  }
  /* The folder's name is quoted if a shell would misread it. */
  const char *quote = strpbrk(folder, " '&();<>|*?#") ? "\"" : "";
  print_line(stdout, "Next: %sdodo test %s%s%s",
             kind == LESSONS ? "read 0-first.md, and see your progress with " : "", quote, folder,
             quote);
  return EXIT_FINE;
}

static const command_flag flags[] = {
    {"source", 0, NULL, "write a mission in GTA3script and its test instead"},
    {"lessons", 0, NULL, "write the lessons and their exercises instead"},
    {0}};

const command init_command = {
    .name = "init",
    .usage = "DIR",
    .summary = "Start a folder with a first mission, or with the lessons",
    .details = "The folder gets first_test.lua, a copy of the GTA III sample data in data/, and "
               "settings that give completion in editors with the Lua language server. A file "
               "that is already there is kept as it is.",
    .example =
        "dodo init first\ndodo test first\ndodo init --source mymod\ndodo init --lessons lessons",
    .flags = flags,
    .run = run};
