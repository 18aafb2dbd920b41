/* dodo init: a folder of one's own to start from. */
#include "bindings/cli/command.h"
#include "bindings/report/output.h"
#include "bindings/report/save.h"
#include "runtime/base/file.h"
#include "runtime/base/platform.h"
#include "runtime/data/data.h"

#include <string.h>

extern const dodo_file cli_files[], meta_files[];

/* The files whose names start with `from` go in the folder, with `to` in its place. */
static const struct {
  const dodo_file *files;
  const char *from, *to;
} parts[] = {{cli_files, "first_test.lua", "first_test.lua"},
             {sample_files, "gta3/", "data/"},
             {cli_files, "luarc.json", ".luarc.json"},
             {meta_files, "", ".dodo/"}};

static bool place(buffer *path, const dodo_file *file, dodo_error *error) {
  if (!buffer_ok(path, error)) return false;
  bool taken = platform_kind(path->bytes) != ENTRY_MISSING || platform_is_link(path->bytes);
  if (!taken && !save_file(path->bytes, file->bytes, file->size, error)) return false;
  fputs(taken ? "kept    " : "created ", stdout);
  print_text(stdout, path->bytes, path->size);
  putchar('\n');
  return true;
}

static int run(const invocation *call) {
  const char *folder = call->arguments[0];
  if (!*folder)
    return report_message(DODO_MISUSE, "the folder's name is empty; use . for this one");
  dodo_error error;
  for (size_t i = 0; i < COUNT(parts); i++) {
    size_t skipped = strlen(parts[i].from);
    for (const dodo_file *file = parts[i].files; file->name; file++) {
      if (strncmp(file->name, parts[i].from, skipped) != 0) continue;
      buffer path = {0};
      file_join(&path, folder, parts[i].to);
      buffer_text(&path, file->name + skipped);
      bool placed = place(&path, file, &error);
      buffer_free(&path);
      if (!placed) return report_error(&error);
    }
  }
  const char *quote = strpbrk(folder, " '&();") ? "\"" : "";
  printf("Next: dodo test %s%s%s\n", quote, folder, quote);
  return EXIT_FINE;
}

const command init_command = {
    .name = "init",
    .usage = "DIR",
    .summary = "Start a folder with a first mission and data to edit",
    .details = "The folder gets first_test.lua, a copy of the GTA III sample data in data/, and "
               "settings that give completion in editors with the Lua language server. A file "
               "that is already there is kept as it is.",
    .example = "dodo init first\ndodo test first",
    .min_arguments = 1,
    .max_arguments = 1,
    .run = run};
