# Shows that the suites notice a changed rule. `make mutants MUTANT=rocket` tries only those whose
# file or description has that text.
mutants:
	$(PACKAGES) need lua5.4 check
	MAKE='$(MAKE)' lua5.4 tests/extra/mutants/run.lua '$(MUTANT)'

.PHONY: mutants
