# Checks on a user's own copy of the games: see docs/reference/running.md.

check-game: export DODO_GTA3 = $(GTA3)
check-game: export DODO_GTA3_SCRIPT = $(GTA3_SCRIPT)
check-game: export DODO_VC_SCRIPT = $(VC_SCRIPT)
check-game: export DODO_SOURCES = $(SOURCES)
check-game: $(B)/dodo
	DODO_BUILD=$(B) $(B)/dodo test tests/extra/own_copy.lua

.PHONY: check-game
