"""Builds the compiled core. Everything else about the package is in pyproject.toml.

If the core does not compile, the build goes on without it. These variables, set to 1, change that:

    BRICKOUT_REQUIRE_EXT    fail instead, as a release must
    BRICKOUT_PURE           do not try, and make the py3-none-any wheel
    BRICKOUT_CHECKED        compile with bounds and overflow checks
"""

import os
import sys
from importlib import import_module
from pathlib import Path

from Cython.Build import cythonize
from setuptools import Extension, setup
from setuptools.command.bdist_wheel import bdist_wheel
from setuptools.command.build_ext import build_ext
from setuptools.errors import BaseError, CCompilerError


def asked(name: str) -> bool:
    return os.environ.get(f"BRICKOUT_{name}") == "1"


def compiled_core() -> list[Extension]:
    sys.path.insert(0, str(Path(__file__).parent))  # the package is not installed yet
    constants = import_module("brickout.core.sources").constants_module(Path("ext"))
    generated = Path("build/cython")
    generated.mkdir(parents=True, exist_ok=True)
    (generated / "constants.pxd").write_text(constants, encoding="utf-8")
    extension = Extension(
        "brickout.core._compiled",
        ["ext/compiled.pyx"],
        py_limited_api=True,
        define_macros=[("Py_LIMITED_API", "0x030B0000")],
        # A CFLAGS variable replaces Python's own flags, optimisation included.
        extra_compile_args=[] if sys.platform == "win32" or asked("CHECKED") else ["-O3"],
    )
    directives = {
        "language_level": 3,
        "boundscheck": asked("CHECKED"),
        "initializedcheck": asked("CHECKED"),
        "overflowcheck": asked("CHECKED"),
        "wraparound": False,
        "cdivision": True,
        "auto_pickle": False,
        "show_performance_hints": not asked("CHECKED"),
    }
    return cythonize(
        [extension],
        build_dir=str(generated),
        include_path=["ext", str(generated)],
        compiler_directives=directives,
        force=True,
    )


class BuildOrFallBack(build_ext):
    def run(self) -> None:
        for extension in self.extensions:  # so that an old binary is never packed as the new one
            Path(self.build_lib, self.get_ext_filename(extension.name)).unlink(missing_ok=True)
        try:
            super().run()
        except (BaseError, CCompilerError) as error:
            if asked("REQUIRE_EXT"):
                raise
            self.warn(f"the compiled core was not built, so the pure one will run: {error}")
            self.extensions = self.distribution.ext_modules = []


class TagByContent(bdist_wheel):
    def run(self) -> None:
        self.run_command("build")  # only then is it known whether there is a binary
        self.root_is_pure = not self.distribution.has_ext_modules()
        super().run()


if asked("PURE") and asked("REQUIRE_EXT"):
    sys.exit("BRICKOUT_PURE and BRICKOUT_REQUIRE_EXT contradict each other: unset one.")

setup(
    ext_modules=[] if asked("PURE") else compiled_core(),
    cmdclass={"build_ext": BuildOrFallBack, "bdist_wheel": TagByContent},
    options={"bdist_wheel": {"py_limited_api": "cp311"}},
)
