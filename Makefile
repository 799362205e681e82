PYTHON ?= python3
BIN := .venv/bin
CORE := brickout/core/_compiled.abi3.so
# Runs a module with the pinned release tools, which are kept in the user's cache folder.
WITH_TOOLS = tools=$$($(PYTHON) -m tests.release.tools) && "$$tools" -u -m
export BRICKOUT_REQUIRE_EXT := 1

.PHONY: play test soak lint lowest wheel release reproduce app ports pins sanitize translations build clean

play: build
	$(BIN)/brickout

test: build
	$(BIN)/pytest -n 2 --dist worksteal

soak: build
	$(BIN)/pytest -n 2 -m soak -rP

lint: build
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	PATH="$(BIN):$$PATH" cython-lint ext/*.pyx ext/*.pxd
	$(BIN)/lint-imports

# Runs every command on the lowest version of each dependency that pyproject.toml allows.
lowest: build
	$(BIN)/pip install --quiet --constraint tests/release/pins.txt uv
	$(BIN)/python -m tests.release.lowest

# PYTHONS names the interpreters to check on; by default, one of each version that is found.
wheel:
	$(WITH_TOOLS) tests.release.build
	$(WITH_TOOLS) tests.release.check $(PYTHONS)

release:
	$(WITH_TOOLS) tests.release.release

# Builds the wheels a second time, and compares them with those that `make release` left.
reproduce:
	$(WITH_TOOLS) tests.release.release --again

# WHEEL names a wheel to freeze; by default one is built.
app:
	$(WITH_TOOLS) tests.release.app $(WHEEL)

# Runs what `make release` left. Wine runs the whole suite, unless TESTS names a part.
ports:
	$(WITH_TOOLS) tests.release.ports $(TESTS)

# Pins any package that pyproject.toml has gained. UPGRADE=1 takes the latest of every one.
pins:
	$(WITH_TOOLS) uv pip compile --quiet --universal --python-version 3.11 --no-header --no-annotate \
		$(if $(UPGRADE),--upgrade) pyproject.toml --group release --group app --group ports \
		--output-file tests/release/pins.txt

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

clean:
	rm -rf .venv build dist brickout.egg-info $(CORE)
