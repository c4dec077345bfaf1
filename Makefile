PYTHON ?= python3
BIN := .venv/$(if $(filter Windows_NT,$(OS)),Scripts,bin)
# A process on each of two cores. Threads in NumPy would only fight over them.
PYTEST := OMP_NUM_THREADS=1 $(BIN)/python -m pytest -n 2 --dist worksteal

.PHONY: run test quick test-thorough test-lowest lint browser bench messages thumbnails

run: .venv/run.stamp
	$(BIN)/normball $(ARGS)

test: lint browser
	$(PYTEST)

# Worked values, the reader, the lessons' frames and the docs, with no browser.
QUICK := tests/data tests/hosts/site tests/test_docs.py tests/text/test_catalogues.py tests/ui/talks \
	$(addprefix tests/solver/,plane/test_values.py test_estimators.py) \
	$(patsubst %,tests/solver/fitting/test_%.py,accuracy interface logistic reference) \
	$(patsubst %,tests/ui/pages/test_%.py,course data_table explore first_lessons learning lessons)

quick: lint
	$(PYTEST) $(QUICK)

lint: .venv/dev.stamp
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/python -m tests.javascript

browser: .venv/dev.stamp
	$(BIN)/python -m tests.chromium
	$(BIN)/python -m tests.engines

# The long journeys: every page, the whole tour and whole chapters, in Firefox and WebKit and by touch.
test-thorough: lint browser
	$(PYTEST) -m thorough

# The same tests, on the oldest release of each dependency that requirements.txt allows.
test-lowest: browser
	$(BIN)/python -m pip install --quiet uv
	$(BIN)/uv venv --quiet --clear --python $(BIN)/python .venv/lowest
	$(BIN)/uv pip compile --quiet --resolution lowest-direct requirements.txt -o .venv/lowest.txt
	$(BIN)/uv pip install --quiet --python .venv/lowest -c .venv/lowest.txt --editable ".[test]"
	$(BIN:.venv/%=.venv/lowest/%)/python -m pytest -n 2 --dist worksteal

# Gathers the sentences to translate, and compiles each language.
messages: .venv/dev.stamp
	$(BIN)/python -m tests.messages

# Draws the index's thumbnails again, after a change to a figure.
thumbnails: .venv/dev.stamp
	$(BIN)/python -m tests.thumbnails

bench: browser .venv/adelie/stamp
	$(BIN)/python -m pip install --quiet --editable ".[bench]"
	$(BIN)/python -m benchmarks $(ARGS)

# This peer needs NumPy 1.
.venv/adelie/stamp: | .venv/pyvenv.cfg
	$(PYTHON) -m venv .venv/adelie
	$(BIN:.venv/%=.venv/adelie/%)/python -m pip install --quiet adelie
	touch $@

.venv/pyvenv.cfg:
	$(PYTHON) -m venv .venv

.venv/run.stamp: pyproject.toml requirements.txt | .venv/pyvenv.cfg
	$(BIN)/python -m pip install --quiet --editable .
	touch $@

.venv/dev.stamp: pyproject.toml requirements.txt | .venv/pyvenv.cfg
	$(BIN)/python -m pip install --quiet --editable ".[dev]"
	touch $@ .venv/run.stamp
