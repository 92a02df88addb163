PYTHON ?= python3
BIN := .venv/bin
LOWEST := build/lowest
PYTEST := $(BIN)/pytest --numprocesses auto --dist worksteal
# Without cached bytecode, each server that a test starts would compile everything again.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: run demo test test-slow test-lowest lint bench screenshots

run: .venv/runtime
	$(BIN)/dealer serve $(ARGS)

demo: .venv/runtime
	$(BIN)/dealer demo $(ARGS)

test: .venv/development
	$(PYTEST) -m 'not slow' $(ARGS)

test-slow: .venv/development
	$(PYTEST) -m slow $(ARGS)

test-lowest: .venv/development $(LOWEST)/installed
	$(BIN)/python -m tests.lowest $(LOWEST)/bin/dealer

lint: .venv/development
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

bench: .venv/development
	$(BIN)/python -m bench $(ARGS)

screenshots: .venv/development
	$(BIN)/python -m tests.docs.screenshots

.venv/runtime: pyproject.toml constraints.txt | $(BIN)/pip
	$(BIN)/pip install --quiet --constraint constraints.txt --editable .
	touch $@

.venv/development: pyproject.toml constraints.txt | $(BIN)/pip
	$(BIN)/pip install --quiet --constraint constraints.txt --editable '.[dev]'
	touch $@ .venv/runtime

$(LOWEST)/installed: pyproject.toml
	$(PYTHON) -m venv --clear $(LOWEST)
	$(PYTHON) tests/lowest/floors.py >$(LOWEST)/floors.txt
	$(LOWEST)/bin/pip install --quiet --no-compile --requirement $(LOWEST)/floors.txt --editable .
	touch $@

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Dealer needs Python 3.11 or later. Try: make PYTHON=python3.11")'
	$(PYTHON) -m venv .venv
