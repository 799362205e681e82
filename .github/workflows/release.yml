# This workflow has been linted with actionlint, and has never run.
name: Release

on:
  push:
    tags: ["v*"]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  wheels:
    name: Cross-compile the wheels
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v5
      - uses: ./.github/actions/prepare
      - uses: mamba-org/setup-micromamba@v2
      - run: make release reproduce
      - uses: actions/upload-artifact@v4
        with:
          name: wheels
          path: |
            dist/*.whl
            dist/brickout-*.tar.gz

  test:
    name: Test on ${{ matrix.runner }}, Python ${{ matrix.python }}
    needs: wheels
    runs-on: ${{ matrix.runner }}
    strategy:
      fail-fast: false
      matrix:
        runner: [ubuntu-24.04, ubuntu-24.04-arm, macos-15, macos-15-intel, windows-2025]
        python: ["3.11", "3.14"]
        include:
          # This one has no OpenGL to draw with.
          - { runner: windows-11-arm, python: "3.13", only: tests/test_digests.py tests/core }
    env:
      UV_PYTHON: ${{ matrix.python }}
      ONLY: ${{ matrix.only }}
    steps:
      - uses: actions/checkout@v5
      - uses: ./.github/actions/prepare
        with:
          python: ${{ matrix.python }}
      - uses: astral-sh/setup-uv@v6
      - uses: actions/download-artifact@v5
        with:
          name: wheels
          path: dist
      - name: Build with the runner's own compiler (gcc, clang or MSVC), and run the tests
        env:
          BRICKOUT_REQUIRE_EXT: "1"
        run: |
          read -ra paths <<< "${ONLY:-tests}"
          uv run --extra dev pytest -n auto "${paths[@]}"
      - name: Put the cross-compiled wheel in its place, and run the installed check
        run: |
          uv pip install --reinstall --no-deps --no-index --only-binary :all: --find-links dist brickout
          uv run --no-sync python -I tests/release/installed.py compiled ${ONLY:+--no-window}

  game:
    name: Make the stand-alone game on ${{ matrix.runner }}
    needs: wheels
    runs-on: ${{ matrix.runner }}
    strategy:
      fail-fast: false
      matrix:
        include:
          - { runner: ubuntu-24.04, wheel: manylinux*_x86_64 }
          - { runner: ubuntu-24.04-arm, wheel: manylinux*_aarch64 }
          - { runner: macos-15, wheel: macosx*_arm64 }
          - { runner: macos-15-intel, wheel: macosx*_x86_64 }
          - { runner: windows-2025, wheel: win_amd64 }
    steps:
      - uses: actions/checkout@v5
      - uses: ./.github/actions/prepare
      - uses: mamba-org/setup-micromamba@v2
      - uses: actions/download-artifact@v5
        with:
          name: wheels
          path: build/wheels
      - name: Do what `make app` does, without make
        run: |
          tools=$(python -m tests.release.tools)
          "$tools" -m tests.release.app build/wheels/*-${{ matrix.wheel }}.whl
      - uses: actions/upload-artifact@v4
        with:
          name: game-${{ matrix.runner }}
          path: dist/Brickout-*

  draft:
    name: Attach everything to a draft release
    if: github.ref_type == 'tag'
    needs: [test, game]
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v5
        with:
          path: dist
          merge-multiple: true
      - working-directory: dist
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: |
          sha256sum -- * > ../SHA256SUMS
          gh release create "$GITHUB_REF_NAME" ./* ../SHA256SUMS --draft --verify-tag \
            --notes "These downloads are unsigned: docs/building.md says what your system will show."
