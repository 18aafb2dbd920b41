# The replay page, in a real browser. It is a target of its own, so that `make test` needs none.
# SCREENSHOTS=FOLDER also saves pictures of the page there.
test-page: $(B)/dodo tests/page/node_modules
	$(PACKAGES) need chromium
	cd tests/page && node_modules/.bin/tsc
	DODO="$(abspath $(B))/dodo" SCREENSHOTS='$(SCREENSHOTS)' node --test-reporter=spec tests/page/replay.test.js

tests/page/node_modules: tests/page/package.json
	$(PACKAGES) need npm
	cd tests/page && npm install --no-package-lock --ignore-scripts --no-audit --no-fund --silent
	touch $@

.PHONY: test-page
