# Engine authors run vectors through dodo_engine.h, so the library has these two files of the
# bindings as well. Neither needs Lua.
$(B)/libdodo.so $(B)/libdodo.a: $(call objects,bindings/runner/vector.c bindings/lua/option_table.c)
