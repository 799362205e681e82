PYTHON ?= python3
BIN := .venv/bin
CORE := brickout/core/_compiled.abi3.so
export BRICKOUT_REQUIRE_EXT := 1

.PHONY: play test soak lint lowest wheel sanitize translations build clean

play: build
	$(BIN)/brickout

test: build
	$(BIN)/pytest -n 2

soak: build
	$(BIN)/pytest -n 2 -m soak -rP

lint: build
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	PATH="$(BIN):$$PATH" cython-lint ext/*.pyx ext/*.pxd
	$(BIN)/lint-imports

# Runs every command on the lowest version of each dependency that pyproject.toml allows.
lowest: build .venv/release-tools
	$(BIN)/python -m tests.release.lowest

# PYTHONS names the interpreters to check on; by default, each of 3.11 to 3.13 that is found.
wheel: .venv/release-tools
	$(BIN)/python -m tests.release.build
	$(BIN)/python -m tests.release.check $(PYTHONS)

sanitize: build
	tests/release/sanitize.sh

# Adds new strings to each brickout.po, and compiles what is translated.
translations: .venv/installed
	mkdir -p build
	$(BIN)/python -m babel.messages.frontend -q extract -F pyproject.toml --no-location --sort-by-file \
		--project Brickout -o build/brickout.pot brickout
	$(BIN)/pybabel -q update -D brickout -i build/brickout.pot -d brickout/locale \
		--no-fuzzy-matching --ignore-obsolete --ignore-pot-creation-date --no-wrap
	$(BIN)/pybabel -q compile -D brickout -d brickout/locale

build: $(CORE)

$(CORE): setup.py $(wildcard ext/* brickout/core/*.py) | .venv/installed
	$(BIN)/python setup.py --quiet build_ext --inplace --force
	touch $@

.venv/installed: pyproject.toml
	test -x $(BIN)/pip || $(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --editable '.[dev]'
	touch $@

.venv/release-tools: .venv/installed
	$(BIN)/pip install --quiet --editable '.[dev,release]'
	touch $@

clean:
	rm -rf .venv build dist brickout.egg-info $(CORE)
