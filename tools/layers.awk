# Checks that the includes of the C files given point one way. Each folder may include its own
# headers, runtime/dodo.h, and those of the folders listed for it.
BEGIN {
  may["runtime"] = ""
  may["runtime/base"] = ""
  may["runtime/data"] = "runtime/base"
  may["runtime/world"] = "runtime/data " may["runtime/data"]
  may["runtime/vm"] = "runtime/world " may["runtime/world"]
  may["opcodes"] = "runtime/vm " may["runtime/vm"]
  may["bindings/common"] = "opcodes " may["opcodes"]
  may["bindings/lua"] = may["bindings/web"] = "bindings/common " may["bindings/common"]
  may["bindings/cli"] = "bindings/lua bindings/web " may["bindings/web"]
  # Not locale.h, ctype.h, time.h or setjmp.h, which the library must do without.
  libc = "errno.h float.h inttypes.h limits.h math.h stdalign.h stdarg.h stdbool.h stddef.h " \
         "stdint.h stdio.h stdlib.h string.h"
}

function folder(path) {
  sub(/\/?[^\/]*$/, "", path)
  return path
}

function listed(word, list) {
  return index(" " list " ", " " word " ")
}

function refuse(why) {
  print FILENAME ":" FNR ": error: " why
  failed = 1
}

/^ *# *include/ {
  split($0, parts, /[<">]/)
  header = parts[2]
  here = folder(FILENAME)
  if (!(here in may))
    refuse(here " is no known layer; add it to tools/layers.awk")
  else if ($0 ~ /include *"/ && header != "runtime/dodo.h" && !listed(folder(header), here " " may[here]))
    refuse(here " may not include " header)
  else if ($0 ~ /include *</ && here !~ /^bindings/ && FILENAME !~ /platform\.c$/ && !listed(header, libc))
    refuse("the library may not include <" header ">")
}

END { exit failed }
