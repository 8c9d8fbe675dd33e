ifeq ($(OS),Windows_NT)
PYTHON ?= py -3
BIN := .venv/Scripts
else
PYTHON ?= python3
BIN := .venv/bin
endif

.PHONY: play serve site test test-long test-ce test-versions monkey league load lint recordings

play: .venv/play.ready
	$(BIN)/retro

# For friends on your network: make serve ARGS="--host 0.0.0.0"
serve: .venv/play.ready
	$(BIN)/retro serve $(ARGS)

# The games as a static site, for any file host.
site: .venv/play.ready
	$(BIN)/retro site dist/site

test: .venv/test.ready
	$(BIN)/python -m pytest -n auto -m "not long"

test-long: .venv/long.ready
	$(BIN)/python -m pytest -n auto -m long

# The window's tests once more, on pygame's drop-in build. The two cannot share an environment.
test-ce: .venv-ce/ready
	$(subst .venv,.venv-ce,$(BIN))/python -m pytest -n auto tests/retro/host

# The recordings on the oldest and the newest Python at hand, each with the oldest and the newest numpy.
test-versions: .venv/play.ready
	$(BIN)/python tests/versions.py

# A million random inputs for each game and for the launcher. It takes hours; Ctrl+C prints the counts so far.
monkey: .venv/test.ready
	$(BIN)/python -m tests.monkey

# Hard against each game's simple strategies. `make league GAMES=wargame` plays one game's.
GAMES ?= wargame stratsys strego boardwarfare
league: .venv/test.ready
	$(foreach game,$(GAMES),$(BIN)/python -m tests.league $(game) &&) echo done

# A real server with 200 seats that play, without and with sleeping tables beside them.
load: .venv/play.ready
	$(BIN)/python -m retro.bench.serving

# After a change to art, screens or rules that was meant.
recordings: .venv/play.ready
	$(BIN)/retro verify --update tests/recordings games/stratsys/data/DEMO.REC

lint: .venv/lint.ready node_modules/ready
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/mypy examples/fourinarow/fourinarow examples/artillery/artillery examples/bots
	$(BIN)/lint-imports
	npm run --silent lint

node_modules/ready: package-lock.json
	npm ci --silent
	@echo ready > $@

.venv/pyvenv.cfg:
	$(PYTHON) -m venv .venv

EXTRAS_test := [test]
EXTRAS_long := [test,long]
EXTRAS_lint := [lint]

# Even an editable install holds a copy of retro/entry.
INSTALLED := pyproject.toml $(wildcard retro/entry/*.py)

.venv/%.ready: $(INSTALLED) | .venv/pyvenv.cfg
	$(BIN)/python -m pip install --quiet --disable-pip-version-check --editable ".$(EXTRAS_$*)"
	@echo ready > $@

.venv-ce/ready: PIP := $(subst .venv,.venv-ce,$(BIN))/python -m pip --quiet --disable-pip-version-check
.venv-ce/ready: $(INSTALLED)
	$(PYTHON) -m venv --clear .venv-ce
	$(PIP) install --editable ".[test]"
	$(PIP) uninstall --yes pygame pygame-ce
	$(PIP) install pygame-ce
	@echo ready > $@
