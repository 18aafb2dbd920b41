# The C library as one file and its headers, to copy into another project.

AMALGAMATION = $(B)/amalgamation
NM ?= nm
# platform.c comes last, since the system's headers that it includes declare many names.
CORE_SOURCES = $(patsubst $(B)/obj/%,%,$(CORE:.o=.c))
IN_ORDER = $(filter-out %/platform.c,$(CORE_SOURCES)) $(filter %/platform.c,$(CORE_SOURCES))

amalgamation: $(AMALGAMATION)/dodo.c $(patsubst runtime/%,$(AMALGAMATION)/%,$(wildcard runtime/*.h))

$(AMALGAMATION)/dodo.c: tools/build/amalgamate.awk $(CORE)
	$(call start,join,$@)
	$(NM) -gP $(CORE) | awk '$$2 ~ /[BCDRST]/ { sub(/^_/, "", $$1); if ($$1 ~ /^[a-z][A-Za-z0-9_]*$$/) print $$1 }' | \
	  grep -v '^dodo_' | sort -u >$(B)/gen/private_names.txt
	awk -f $< $(B)/gen/private_names.txt $(IN_ORDER) >$@

$(AMALGAMATION)/%.h: runtime/%.h
	mkdir -p $(@D) && cp $< $@

.PHONY: amalgamation
