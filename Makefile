PYTHON ?= python3
BIN := .venv/bin
CORE := brickout/core/_compiled.abi3.so
export BRICKOUT_REQUIRE_EXT := 1

.PHONY: play test soak lint wheel sanitize translations build clean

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
	$(BIN)/cython-lint ext/*.pyx ext/*.pxi
	$(BIN)/lint-imports

# PYTHONS names the interpreters to check on; by default, each of 3.11 to 3.13 that is found.
wheel: .venv/release-tools
	$(BIN)/python -m tests.release.build
	$(BIN)/python -m tests.release.check $(PYTHONS)

sanitize: build
	tests/release/sanitize.sh

build: $(CORE)

$(CORE): setup.py $(wildcard ext/*) | .venv/installed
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
