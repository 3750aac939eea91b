WINDOWS := $(filter Windows_NT,$(OS))
PYTHON ?= $(if $(WINDOWS),py,python3)
BIN := .venv/$(if $(WINDOWS),Scripts,bin)
PIP := $(BIN)/python -m pip install --quiet --disable-pip-version-check
NODE_BIN := requirements/node_modules/.bin
CODEMIRROR := src/witchtable/games/shroud/web/static/vendor/codemirror.js
PEERJS := src/witchtable/hosts/device/static/rooms/vendor/peerjs.js
PURIFY := src/witchtable/hosts/device/static/guest/vendor/dompurify.js
bundle = $(NODE_BIN)/esbuild requirements/$(notdir $1) --bundle --minify --format=esm \
	--log-level=warning --banner:js='// Under the licence in LICENSE.txt. Written by `make vendor`.'
licences = cd requirements/node_modules && tail -n +1 $2 > $(CURDIR)/$(dir $1)LICENSE.txt
CHECKED_SCRIPTS = $(shell git grep --untracked -l '^// @ts-check' -- '*.js' '*.mjs')
COMPILE := $(BIN)/uv pip compile --quiet --universal --python-version 3.11 --generate-hashes \
	--no-header --no-annotate pyproject.toml

.PHONY: run quick test lint lint-scripts wheel site test-site room-site test-rooms format bench fit puzzles fuzz docs vendor lock

run: .venv/run.installed
	@$(BIN)/witchtable $(ARGS)

quick: .venv/dev.installed
	WITCHTABLE_QUICK=1 $(BIN)/pytest -n auto --dist worksteal -q --ignore tests/browser --ignore tests/rooms $(ARGS)

test: .venv/dev.installed
	@$(BIN)/python -m tests.support.chromium
	$(BIN)/pytest -n auto --dist worksteal -rfEs --ignore tests/rooms $(ARGS)

lint: .venv/dev.installed lint-scripts
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

lint-scripts: requirements/node_modules/installed
	$(NODE_BIN)/biome check --error-on-warnings $(CHECKED_SCRIPTS)
	$(NODE_BIN)/tsc
	$(foreach file,$(CODEMIRROR) $(PEERJS) $(PURIFY),$(call bundle,$(file)) | cmp - $(file) &&) true

wheel: .venv/dev.installed
	$(BIN)/python -m tests.installed

site: .venv/run.installed
	$(BIN)/python -m tools.sitebuild $(ARGS)

test-site: site
	WITCHTABLE_SITE=build/site $(MAKE) test ARGS='tests/browser -k site $(ARGS)'

# Its broker and relay are those of tests/support/world.py.
room-site: .venv/run.installed requirements/node_modules/installed
	$(BIN)/python -m tools.sitebuild --out build/room-site \
		--broker ws://127.0.0.2:9000/ --ice-servers tests/support/ice-servers.json

# In their namespace, pytest could not clear the folders that other tests' servers have left.
test-rooms: .venv/dev.installed room-site
	@$(BIN)/python -m tests.support.chromium
	unshare --user --map-root-user --net $(BIN)/pytest -rfEs --basetemp build/room-tests tests/rooms $(ARGS)

format: .venv/dev.installed requirements/node_modules/installed
	$(BIN)/ruff check --fix-only .
	$(BIN)/ruff format .
	$(NODE_BIN)/biome check --write $(CHECKED_SCRIPTS)

bench: .venv/bench.installed
	$(BIN)/python -m tools.bench $(ARGS)

fit: .venv/fit.installed
	$(BIN)/python -m tools.fitting $(ARGS)

puzzles: .venv/run.installed
	$(BIN)/python -m tools.mining $(ARGS)

fuzz: .venv/fuzz.installed
	$(BIN)/python -m tools.fuzz $(ARGS)

# These pages are written from what the product shows.
docs: .venv/run.installed
	$(BIN)/witchtable rulings --markdown > docs/rulings.md
	cp src/witchtable/games/covens/web/how_to_play.md docs/covens.md
	cp src/witchtable/games/shroud/web/how_to_play.md docs/shroud.md

# The bundles are committed, so that playing and installing need no Node.
vendor: requirements/node_modules/installed
	$(foreach file,$(CODEMIRROR) $(PEERJS) $(PURIFY),$(call bundle,$(file)) --outfile=$(file) &&) true
	$(call licences,$(CODEMIRROR),@codemirror/*/LICENSE @lezer/*/LICENSE @marijn/*/LICENSE crelt/LICENSE \
		style-mod/LICENSE w3c-keyname/LICENSE)
	$(call licences,$(PEERJS),peerjs/LICENSE peerjs-js-binarypack/LICENSE eventemitter3/LICENSE \
		webrtc-adapter/LICENSE.md sdp/LICENSE)
	$(call licences,$(PURIFY),dompurify/LICENSE)

lock: .venv/dev.installed
	$(COMPILE) -o requirements/run.lock
	$(COMPILE) -o requirements/dev.lock --all-extras --group dev -c requirements/run.lock
	$(COMPILE) -o requirements/bench.lock --all-extras --group bench -c requirements/dev.lock
	$(COMPILE) -o requirements/fit.lock --group fit -c requirements/dev.lock
	$(COMPILE) -o requirements/fuzz.lock --group fuzz -c requirements/dev.lock

requirements/node_modules/installed: requirements/package-lock.json
	npm ci --prefix requirements --no-audit --no-fund --loglevel=error
	@touch $@

.venv/created:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Witchtable needs Python 3.11 or later. Name one with: make PYTHON=python3.11")'
	@$(PYTHON) -m venv .venv
	@touch $@

.venv/%.installed: requirements/%.lock pyproject.toml .venv/created
	@echo "Installing into .venv (only needed once)..."
	@$(PIP) --require-hashes -r $<
	@$(PIP) --no-deps -e .
	@touch $@
