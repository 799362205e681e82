"""Builds the compiled core. Everything else about the package is in pyproject.toml."""

import os
import runpy
import sys
from pathlib import Path

from Cython.Build import cythonize
from setuptools import Extension, setup

# The package cannot be imported before it is built, so run the one module that is needed.
fingerprint = runpy.run_path("brickout/core/fingerprint.py")["fingerprint"]

extension = Extension(
    "brickout.core._compiled",
    ["ext/compiled.pyx"],
    py_limited_api=True,
    define_macros=[
        ("Py_LIMITED_API", "0x030B0000"),
        ("BRICKOUT_FINGERPRINT", f"{fingerprint(Path('ext'))}ULL"),
    ],
    # A CFLAGS variable replaces Python's own flags, optimisation included.
    extra_compile_args=[] if sys.platform == "win32" else ["-O3"],
)
modules = cythonize([extension], build_dir="build/cython", include_path=["ext"], force=True)
for module in modules:  # cythonize() drops Extension(optional=...)
    module.optional = os.environ.get("BRICKOUT_REQUIRE_EXT") != "1"

setup(ext_modules=modules, options={"bdist_wheel": {"py_limited_api": "cp311"}})
