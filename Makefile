IS_RECENT := -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null
PYTHON ?= $(shell for name in python3 python3.11 python3.12 python3.13 python3.14; do \
	$$name $(IS_RECENT) && echo $$name && break; done)
# `make UV=` uses pip even where uv is present.
UV ?= $(shell command -v uv)
EXTRAS ?= dev
BIN := .venv/bin
PYTEST := $(BIN)/pytest -n auto --maxprocesses 4 --dist loadgroup

ifeq ($(UV),)
NEW_VENV = $(PYTHON) -m venv .venv
INSTALL := $(BIN)/pip install --quiet --disable-pip-version-check --constraint constraints.txt
else
NEW_VENV = "$(UV)" venv --quiet --seed --python '$(or $(PYTHON),>=3.11)' .venv
INSTALL := "$(UV)" pip install --quiet --python $(BIN)/python --constraint constraints.txt
endif

.PHONY: run test test-fast test-live setup new-venv lint fuzz bench eval eval-messages catalogues docs

run: setup
	$(BIN)/pptgraph ui

test: setup
	$(PYTEST)

test-fast: setup
	$(PYTEST) -m "not slow"

test-live: setup
	$(BIN)/python -m evals.live

setup: .venv/installed

# A .venv whose Python is old or gone, or that was left without pip, is made again.
.venv/installed: pyproject.toml constraints.txt $(BIN)/python
	@$(BIN)/python $(IS_RECENT) && test -x $(BIN)/pip || $(MAKE) --no-print-directory new-venv
	$(INSTALL) --editable '.[$(EXTRAS)]'
	touch $@

$(BIN)/python:

new-venv:
	@$(if $(PYTHON),$(PYTHON) $(IS_RECENT),test -n "$(UV)") || \
		{ echo 'pptgraph needs Python 3.11 or later. Install it or uv, or name it: make PYTHON=/path/to/python' >&2; exit 1; }
	rm -rf .venv
	$(NEW_VENV)

lint: setup
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

fuzz: setup
	$(INSTALL) --editable '.[fuzz]'
	$(BIN)/python -m fuzz $(ONLY)

bench: setup
	$(BIN)/python -m benchmarks $(ONLY)

eval: setup
	$(BIN)/python -m evals.decks $(ONLY)

eval-messages: setup
	$(BIN)/python -m evals.messages

catalogues: setup
	$(BIN)/python -m scripts.catalogues

docs: setup
	$(BIN)/python -m scripts.reference
	$(BIN)/python -m scripts.gallery
