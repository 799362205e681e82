#!/usr/bin/env bash
# Runs the core's tests and the fuzzers on a build with bounds and overflow checks, ASan and UBSan.
# It builds in a throwaway copy, so the checkout keeps its fast core. Arguments go to pytest.
set -euo pipefail
cd "$(dirname "$0")/../.."
python=$PWD/.venv/bin/python
copy=$(mktemp -d)
trap 'rm -rf "$copy"' EXIT
cp -R brickout docs ext tests setup.py pyproject.toml README.md LICENSE "$copy"
cd "$copy"

sanitizers="-fsanitize=address,undefined"
BRICKOUT_REQUIRE_EXT=1 BRICKOUT_CHECKED=1 LDFLAGS="$sanitizers" \
    CFLAGS="-O1 -g -fno-omit-frame-pointer -fno-wrapv $sanitizers -fno-sanitize-recover=all" \
    "$python" setup.py --quiet build_ext --inplace --force

# Python's own allocator would hide the overrun of a small array.
export PYTHONMALLOC=malloc ASAN_OPTIONS=detect_leaks=0 PYTHONPATH=$copy
sanitized() { LD_PRELOAD=$("${CC:-gcc}" -print-file-name=libasan.so) "$python" "$@"; }
sanitized -c "import brickout.core._compiled as core; assert core.__file__.startswith('$copy')"
# Without --capture=sys a sanitizer's report is lost with the process. A failed check in a function
# that cannot raise is only reported as unraisable.
check() { sanitized -m pytest -q --capture=sys -W error::pytest.PytestUnraisableExceptionWarning "$@"; }
if [ $# -gt 0 ]; then
    check "$@"
else
    check tests/core tests/games/test_every_game.py
    check -m "fuzz and not soak" --ignore=tests/ui --ignore=tests/bench
fi
