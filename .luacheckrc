std = "lua54"
max_line_length = 120
include_files = { "**/*.lua", "*.rockspec", ".luacheckrc" }
exclude_files = { "./build/**", "tests/released/*/explore/**", "**/node_modules/**" }
-- Annotations declare functions that have no bodies.
files["bindings/lua/meta"] = { unused = false, unused_args = false }
-- The twins of the benchmark programs spell a negated comparison as their bytecode does.
files["tests/extra/bench"] = { ignore = { "581" } }
-- An exercise leaves its arguments for the learner to use.
files["scripts/lessons/*-exercise.lua"] = { unused_args = false }
