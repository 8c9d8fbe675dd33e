ifeq ($(OS),Windows_NT)
PYTHON ?= py -3
BIN := .venv/Scripts
else
PYTHON ?= python3
BIN := .venv/bin
endif

.PHONY: play test test-long lint

play: .venv/play.ready
	$(BIN)/retro

test: .venv/test.ready
	$(BIN)/python -m pytest -n auto -m "not long"

test-long: .venv/test.ready
	$(BIN)/python -m pytest -m long

lint: .venv/lint.ready
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

.venv/pyvenv.cfg:
	$(PYTHON) -m venv .venv

EXTRAS_test := [test]
EXTRAS_lint := [lint]

.venv/%.ready: pyproject.toml | .venv/pyvenv.cfg
	$(BIN)/python -m pip install --quiet --disable-pip-version-check --editable ".$(EXTRAS_$*)"
	@echo ready > $@
