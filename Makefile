PYTHON ?= python3
BIN := .venv/bin
export BRICKOUT_REQUIRE_EXT := 1

.PHONY: play test soak lint build clean

play: build
	$(BIN)/brickout

test: build
	$(BIN)/pytest -n 2 --dist loadfile

soak: build
	$(BIN)/pytest -n 2 -m soak

lint: build
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/cython-lint ext/*.pyx ext/*.pxi
	$(BIN)/lint-imports

build: .venv/built

.venv/installed: pyproject.toml
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --editable '.[dev]'
	touch $@

.venv/built: .venv/installed setup.py $(wildcard ext/*)
	$(BIN)/python setup.py --quiet build_ext --inplace --force
	touch $@

clean:
	rm -rf .venv build dist brickout.egg-info brickout/core/*.so
