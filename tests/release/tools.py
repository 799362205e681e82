"""Fetches the tools that a release is made with into a cache folder, and runs them.

As a program it prints the path of a Python that has those tools, so it needs none itself.
"""

import hashlib
import os
import shutil
import subprocess
import sys
import time
import tomllib
from contextlib import contextmanager
from pathlib import Path

ROOT = Path(__file__).parents[2]
DIST = ROOT / "dist"
PINS = Path(__file__).with_name("pins.txt")
CACHE = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache", "brickout-release")
PYTHON = "3.11.15"  # conda-forge's: the wheels are compiled against it, and the game carries it
# No version of ICU is allowed, which picks the SQLite that does not carry its 40 MB.
MAMBA_SETTINGS = 'pinned_packages: ["icu<0"]\n'
ADVICE = {
    "micromamba": "it fetches conda-forge's Python for each platform; see its installation guide",
    "apt-get": "the emulators are Debian's packages",
    "dpkg-deb": "the emulators are Debian's packages",
    "Xvfb": "Debian's package is xvfb",
}


def need(*programs):
    """Stop, naming every one of these programs that is not installed."""
    missing = [
        f"{name} is missing: {ADVICE.get(name, 'install the package of that name')}."
        for name in programs
        if not shutil.which(name)
    ]
    if missing:
        sys.exit("\n".join(missing))


def environment(**changes):
    """Copy the environment without the caller's BRICKOUT_ switches, and with the tools on PATH."""
    clean = {name: value for name, value in os.environ.items() if not name.startswith("BRICKOUT_")}
    path = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
    return clean | {"PATH": path} | {name: str(value) for name, value in changes.items()}


def run(*command, cwd=None, **variables):
    """Run a command and return its output, which is shown only if it fails."""
    words = list(map(str, command))
    result = subprocess.run(
        words,
        cwd=cwd,
        env=environment(**variables),
        stdin=subprocess.DEVNULL,
        capture_output=True,
        encoding="utf-8",
        errors="replace",
    )
    if result.returncode:
        sys.exit(f"{result.stdout}{result.stderr}\nFAILED ({result.returncode}): {' '.join(words)}")
    return result.stdout


def tool(*command, **options):
    return run(sys.executable, "-m", *command, **options)


def only(folder, pattern):
    found = list(folder.glob(pattern))
    if len(found) != 1:
        sys.exit(f"There should be one {pattern} in {folder}, and there are {len(found)}.")
    return found[0]


@contextmanager
def step(title):
    """Say what is being done, and then how long it took."""
    print(f"{title} ... ", end="", file=sys.stderr, flush=True)
    start = time.monotonic()
    yield
    print(f"{time.monotonic() - start:.0f} s", file=sys.stderr)


def cached(name, recipe, fill):
    """Return a folder of the cache, which `fill` makes anew if it is unfinished or out of date."""
    folder = CACHE / name
    stamp, wanted = folder / ".recipe", hashlib.sha256(repr(recipe).encode()).hexdigest()
    if not stamp.exists() or stamp.read_text() != wanted:
        with step(f"Fetching {name}"):
            shutil.rmtree(folder, ignore_errors=True)
            CACHE.mkdir(parents=True, exist_ok=True)
            fill(folder)
            stamp.write_text(wanted)
    return folder


def conda_python(name, platform=None, *options):
    """Return a folder with conda-forge's Python for a platform, by default this one."""

    def fill(folder):
        need("micromamba")
        (CACHE / "mamba").mkdir(exist_ok=True)
        (CACHE / "mamba/.mambarc").write_text(MAMBA_SETTINGS)
        run(
            *("micromamba", "create", "--yes", "--prefix", folder, *options),
            *("--override-channels", "--channel", "conda-forge", f"python={PYTHON}"),
            *(("--platform", platform) if platform else ()),
            MAMBA_ROOT_PREFIX=CACHE / "mamba",
            CONDA_OVERRIDE_GLIBC="2.28",
            CONDA_OVERRIDE_OSX="11",
            CONDA_OVERRIDE_WIN="10",
        )

    return cached(name, (PYTHON, platform, options), fill)


def own_python():
    """Return the pinned Python for this platform."""
    return conda_python("python") / ("python.exe" if sys.platform == "win32" else "bin/python")


def install(python, *what):
    """Install wheels at their pinned versions, with the overrides in pyproject.toml."""
    options = "--python", python, "--constraints", PINS, "--only-binary", ":all:"
    tool("uv", "pip", "install", *options, "--compile-bytecode", *what, cwd=ROOT)


def venv_python(folder):
    return folder / ("Scripts/python.exe" if sys.platform == "win32" else "bin/python")


def tools_python():
    """Return a Python that has the `release` group of pyproject.toml."""
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))
    group = project["dependency-groups"]["release"]

    def fill(folder):
        run(sys.executable, "-m", "venv", folder)
        python = venv_python(folder)
        run(python, "-m", "pip", "install", "--constraint", PINS, "uv")
        run(python, "-m", "uv", "pip", "install", "--constraints", PINS, *group, cwd=ROOT)

    return venv_python(cached("tools", (sys.version, group, PINS.read_text()), fill))


if __name__ == "__main__":
    print(tools_python().as_posix())
