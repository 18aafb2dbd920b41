# Checks that the includes of the C files given point one way. The layers are listed from the bottom
# up, and a file may include its own layer and those below. Of the library, the bindings and the tools
# see only the public headers, runtime/base and the table of options.
BEGIN {
  count = split("runtime runtime/base runtime/data runtime/world/sky " \
                "runtime/world/stage runtime/scm runtime/vm runtime/compile runtime/check runtime/game " \
                "opcodes opcodes/language opcodes/world " \
                "bindings/text bindings/lua tools/report tools/runner tools/replay tools/explore " \
                "tools/debugger tools/cli tools/playground tools/build", layers)
  for (i = 1; i <= count; i++) level[layers[i]] = i
  # Not locale.h, ctype.h, time.h or setjmp.h, which the library must do without.
  libc = "errno.h float.h inttypes.h limits.h math.h stdalign.h stdarg.h stdbool.h stddef.h " \
         "stdint.h stdio.h stdlib.h string.h"
}

function folder(path) {
  sub(/\/?[^\/]*$/, "", path)
  return path
}

function refuse(why) {
  print FILENAME ":" FNR ": error: " why
  failed = 1
}

/^ *# *include/ {
  split($0, parts, /[<">]/)
  header = parts[2]
  here = folder(FILENAME)
  there = header ~ /\// ? folder(header) : here
  binding = here ~ /^(bindings|tools)/
  if (!(here in level))
    refuse(here " is no known layer; add it to tools/build/layers.awk")
  else if ($0 ~ /include *</) {
    if (!binding && FILENAME !~ /platform\.c$/ && !index(" " libc " ", " " header " "))
      refuse("the library may not include <" header ">")
  } else if (!(there in level) || level[there] > level[here])
    refuse(here " may not include " header ", which lies above it")
  else if (binding && header != "runtime/game/option_table.h" &&
           there !~ /^(bindings\/.*|tools\/.*|runtime|runtime\/base)$/)
    refuse(here " may not include " header ", which is not public")
}

END { exit failed }
