PYTHON ?= python3
BIN := .venv/$(if $(filter Windows_NT,$(OS)),Scripts,bin)

.PHONY: run test lint browser bench

run: .venv/run.stamp
	$(BIN)/normball $(ARGS)

test: lint browser
	$(BIN)/python -m pytest

lint: .venv/dev.stamp
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

browser: .venv/dev.stamp
	$(BIN)/python -m tests.chromium

bench: browser
	$(BIN)/python -m benchmarks $(ARGS)

.venv/pyvenv.cfg:
	$(PYTHON) -m venv .venv

.venv/run.stamp: pyproject.toml requirements.txt | .venv/pyvenv.cfg
	$(BIN)/python -m pip install --quiet --editable .
	touch $@

.venv/dev.stamp: pyproject.toml requirements.txt | .venv/pyvenv.cfg
	$(BIN)/python -m pip install --quiet --editable ".[dev]"
	touch $@ .venv/run.stamp
