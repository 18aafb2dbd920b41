/* GTA3script to bytecode, and scripts from files of any kind. */
#ifndef DODO_COMPILE_COMPILE_H
#define DODO_COMPILE_COMPILE_H

#include "runtime/scm/script_file.h"

typedef enum { ANY_TARGET, MAIN_SCRIPT, CLEO_SCRIPT, CLEO_MISSION } script_target;

typedef struct {
  opcode_set set;
  const dodo_file *file;
  bool is_on_disk;               /* its name is a path, so its folder may be searched */
  const dodo_options *options;   /* for `files`, `data` and `defines` */
  const dodo_reporter *reporter; /* is told each error and warning; or NULL */
  script_target target;          /* ANY_TARGET leaves it to the source */
} compile_request;

/* Gives a new script its bytes and names. The error holds as many mistakes as it has room for. */
bool compile(const compile_request *request, dodo_script *out, dodo_error *error);

/* As dodo_open_script. The DODO_READ_ flags set the target, and the options may be NULL. */
dodo_script *read_script(compile_request request, unsigned flags, dodo_error *error);

bool is_sanny_builder_file(const dodo_file *file); /* a .txt file in Sanny Builder's language */

#endif
