PYTHON ?= python3
BIN := .venv/bin

.PHONY: run test setup lint bench docs

run: setup
	$(BIN)/pptgraph ui

test: setup
	$(BIN)/pytest -n auto --maxprocesses 4 --dist worksteal

setup: .venv/installed

.venv/installed: pyproject.toml constraints.txt
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --disable-pip-version-check --constraint constraints.txt --editable '.[dev]'
	touch $@

lint: setup
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

bench: setup
	$(BIN)/python -m benchmarks $(ONLY)

docs: setup
	$(BIN)/python -m scripts.reference
	$(BIN)/python -m scripts.gallery
