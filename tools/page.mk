# The replay page, in a real browser. It is a target of its own, so that `make test` needs none.
# SCREENSHOTS=FOLDER also saves pictures of the page there.
test-page: $(B)/dodo tests/extra/page/node_modules
	$(PACKAGES) need chromium
	cd tests/extra/page && node_modules/.bin/tsc
	DODO="$(abspath $(B))/dodo" SCREENSHOTS='$(SCREENSHOTS)' node --test-reporter=spec tests/extra/page/replay.test.js

tests/extra/page/node_modules: tests/extra/page/package.json
	$(PACKAGES) need npm
	cd tests/extra/page && npm install --no-package-lock --ignore-scripts --no-audit --no-fund --silent
	touch $@

.PHONY: test-page
