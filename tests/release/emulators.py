"""Sets up x86-64 Linux under qemu, and x86-64 Windows under Wine and box64, on Debian for ARM64.

Packages are unpacked in the cache. Nothing is installed, and no binfmt handler is registered.
"""

import os
import shlex
import shutil
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.release.tools import CACHE, cached, conda_python, environment, run

SUITE = "trixie"  # Debian 13, the first with box64. It keeps only the latest patch of a version.
EMULATORS = "qemu-user=1:10.0.*", "box64=0.3.4*", "libc6"
WINE = "wine64=10.0*", "libwine=10.0*", "libz-mingw-w64"
X86_LIBRARIES = "libc6", "libgcc-s1", "libstdc++6", "libunwind8", "liblzma5", "zlib1g"
APT_SETTINGS = """
Dir::State "{0}"; Dir::State::status "/dev/null"; Dir::Cache "{0}";
Dir::Etc::sourcelist "{0}/sources.list"; Dir::Etc::sourceparts "{0}/none";
APT::Architecture "{1}"; Acquire::Languages "none";
#clear APT::Architectures;
#clear APT::Update::Post-Invoke;
#clear APT::Update::Post-Invoke-Success;
"""


def unpack_debian(folder, architecture, packages):
    """Unpack packages from this machine's own Debian mirror, leaving its apt lists alone."""
    mirrors = run("apt-get", "indextargets", "--format", "$(REPO_URI)", "Label: Debian").split()
    if not mirrors:
        sys.exit("apt knows no Debian mirror. On Debian, run `apt-get update` first.")
    with TemporaryDirectory() as scratch:
        apt = Path(scratch)
        (apt / "lists/partial").mkdir(parents=True)
        (apt / "sources.list").write_text(f"deb {mirrors[0]} {SUITE} main\n")
        (apt / "apt.conf").write_text(APT_SETTINGS.format(apt, architecture))
        run("apt-get", "-c", apt / "apt.conf", "update", "--error-on=any")
        run("apt-get", "-c", apt / "apt.conf", "download", *packages, cwd=apt)
        for package in apt.glob("*.deb"):
            run("dpkg-deb", "--extract", package, folder)


def write_script(path, *command):
    """Write a program that runs this command, followed by its own arguments."""
    path.unlink(missing_ok=True)
    path.write_text(f'#!/bin/sh\nexec {shlex.join(map(str, command))} "$@"\n')
    path.chmod(0o755)
    return path


def emulators():
    """Return the folder with qemu-x86_64 and box64."""

    def fill(folder):
        unpack_debian(folder, "arm64", EMULATORS)
        libraries = folder / "usr/lib/aarch64-linux-gnu"  # box64 needs Debian 13's own libc
        loader, box64 = libraries / "ld-linux-aarch64.so.1", folder / "usr/bin/box64"
        run("patchelf", "--set-interpreter", loader, box64)
        run("patchelf", "--force-rpath", "--set-rpath", libraries, box64)

    return cached("emulators", (SUITE, EMULATORS), fill) / "usr/bin"


def x86_root():
    """Return the root folder of a small x86-64 system that has Wine."""

    def fill(folder):
        unpack_debian(folder, "amd64", WINE + X86_LIBRARIES)
        for name in "lib", "lib64":
            (folder / name).symlink_to(f"usr/{name}")
        programs = folder / "usr/lib/wine"
        write_script(programs / "wineserver", box64, programs / "wineserver64")
        (folder / "usr/share/wine/wine").symlink_to(".")  # where it looks for its code pages
        dlls = folder / "usr/lib/x86_64-linux-gnu/wine/x86_64-windows"
        shutil.copy(folder / "usr/x86_64-w64-mingw32/lib/zlib1.dll", dlls)

    box64 = emulators() / "box64"
    return cached("x86-root", (SUITE, WINE, X86_LIBRARIES), fill)


def qemu_python():
    """Return a program that is x86-64 Linux's Python. It can start itself again, as tests do."""
    programs = conda_python("python-linux-64", "linux-64") / "bin"
    script = programs / "python-under-qemu"
    qemu = emulators() / "qemu-x86_64", "-L", x86_root(), "-0", script
    return write_script(script, *qemu, programs / "python3")


def windows_python():
    """Return the folder of x86-64 Windows' Python."""
    folder = conda_python("python-win-64", "win-64")
    shutil.rmtree(folder / "lib", ignore_errors=True)  # to Windows it would be the same as Lib
    return folder


def wine_program(display):
    """Return a program that runs a Windows one, in a Wine prefix of our own."""
    root, python, home = x86_root(), windows_python(), CACHE / "wine"
    libraries = root / "usr/lib/x86_64-linux-gnu"
    settings = {
        "DISPLAY": display,
        "HOME": home,
        "WINEPREFIX": home / "prefix",
        "WINESERVER": root / "usr/lib/wine/wineserver",
        "WINEDEBUG": os.environ.get("WINEDEBUG", "-all"),
        # No downloads of Mono or Gecko, no menu entries and no crash dialog. NumPy needs
        # Microsoft's C runtime, as Wine's lacks crealf.
        "WINEDLLOVERRIDES": "mscoree,mshtml,winemenubuilder.exe,winedbg.exe=;ucrtbase=n,b",
        "BOX64_NOBANNER": 1,
        "BOX64_LOG": 0,
        "BOX64_LD_LIBRARY_PATH": f"{libraries}/wine/x86_64-unix:{libraries}",
    }
    env = ["env", *(f"{name}={value}" for name, value in settings.items())]
    wine = write_script(
        CACHE / "run-wine", *env, emulators() / "box64", root / "usr/lib/wine/wine64"
    )
    server = write_script(CACHE / "run-wineserver", *env, settings["WINESERVER"])

    def fill(folder):
        system = folder / "prefix/drive_c/windows/system32"
        system.mkdir(parents=True)
        shutil.copy(libraries / "wine/x86_64-windows/zlib1.dll", system)  # or all exit with 53
        run(wine, "wineboot", "--init")
        run(server, "--wait")
        shutil.copy(python / "ucrtbase.dll", system)

    cached("wine", (SUITE, WINE), fill)
    return wine


@contextmanager
def running_wine(display):
    """Keep Wine's server and services up, and at the end stop all that runs in our prefix."""
    wine, server = wine_program(display), CACHE / "run-wineserver"
    # They would hold a pipe open, so they must not be started by a command whose output is read.
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL, "env": environment()}
    try:
        subprocess.run([server, "--persistent"], check=True, **quiet)
        subprocess.run([wine, "cmd", "/c", "exit"], check=True, **quiet)
        yield wine
    finally:
        subprocess.run([server, "--kill"], **quiet)
