"""Compiles the core's one C file with zig for six platforms, and makes a wheel of each."""

import json
import platform
import shutil
import sys
import zipfile
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

import pefile
from elftools.elf.elffile import ELFFile
from macholib import mach_o
from macholib.MachO import MachO

from tests.release.build import unpack_sdist
from tests.release.tools import CACHE, conda_python, only, run, step, tool

# Asks setup.py for its extension, which also writes the C file.
DESCRIBE = """
import json, setuptools
from distutils.core import run_setup
(extension,) = run_setup("setup.py", stop_after="init").ext_modules
print(json.dumps(vars(extension), default=str))
"""


class Target(NamedTuple):
    """A platform that gets a wheel."""

    system: str  # as sys.platform has it
    processor: str
    oldest: str  # the oldest glibc or macOS that the wheel's tag promises
    tag: str
    headers: str  # the conda platform whose Python.h is used

    @property
    def zig(self):
        ending = {"linux": "linux-gnu.{}", "darwin": "macos.{}", "win32": "windows-gnu"}
        return f"{self.processor}-{ending[self.system].format(self.oldest)}"

    @property
    def suffix(self):
        return ".pyd" if self.system == "win32" else ".abi3.so"

    def wheel_in(self, folder):
        return only(folder, f"*-{self.tag}.whl")


TARGETS = (
    Target("linux", "x86_64", "2.17", "manylinux2014_x86_64.manylinux_2_17_x86_64", "linux-64"),
    Target(
        "linux", "aarch64", "2.17", "manylinux2014_aarch64.manylinux_2_17_aarch64", "linux-aarch64"
    ),
    Target("win32", "x86_64", "", "win_amd64", "win-64"),
    Target("win32", "aarch64", "", "win_arm64", "win-64"),  # both have the same headers
    Target("darwin", "x86_64", "10.13", "macosx_10_13_x86_64", "osx-64"),
    Target("darwin", "aarch64", "11.0", "macosx_11_0_arm64", "osx-arm64"),
)


def target_for(system=sys.platform, machine=None):
    """Find the target for a system and a processor, by default this machine's."""
    machine = (machine or platform.machine()).lower()
    processor = {"amd64": "x86_64", "arm64": "aarch64"}.get(machine, machine)
    for target in TARGETS:
        if (target.system, target.processor) == (system, processor):
            return target
    sys.exit(f"No wheel is made for {system} on {machine}. `make wheel` builds one natively.")


def describe_extension(sources):
    """Generate the C file in an unpacked sdist, and return the fields of setup.py's Extension."""
    return json.loads(run(sys.executable, "-c", DESCRIBE, cwd=sources).splitlines()[-1])


def zig(*arguments, cwd):
    """Run zig. Its C runtimes are kept, as they take minutes to build, but never our own code."""
    caches = {"ZIG_GLOBAL_CACHE_DIR": CACHE / "zig", "ZIG_LOCAL_CACHE_DIR": cwd / "build/zig"}
    tool("ziglang", *arguments, cwd=cwd, **caches)


def python_flags(target, sources):
    """Return the flags with which a module for a target finds Python's headers and functions."""
    python = conda_python(f"headers-{target.headers}", target.headers, "--no-deps")
    headers = f"-I{only(python, 'include/**/Python.h').parent}"
    if target.system == "linux":
        return [headers, "-fvisibility=hidden"]
    if target.system == "darwin":
        return [headers, "-fvisibility=hidden", "-undefined", "dynamic_lookup"]
    exports = pefile.PE(python / "python3.dll").DIRECTORY_ENTRY_EXPORT.symbols
    names = "\n".join(export.name.decode() for export in exports)
    (sources / "python3.def").write_text(f"LIBRARY python3.dll\nEXPORTS\n{names}\n")
    machine = {"x86_64": "i386:x86-64", "aarch64": "arm64"}[target.processor]
    zig("dlltool", "-m", machine, "-d", "python3.def", "-l", "python3.lib", cwd=sources)
    return [headers, "-DMS_WIN64", "python3.lib"]  # pyconfig.h defines it for MSVC alone


def build_wheel(target, pure_wheel, sources, extension):
    """Add the core, compiled for a target, to a copy of the pure wheel. Return that new wheel."""
    inside = Path(extension["name"].replace(".", "/") + target.suffix)
    macros = [
        f"-D{name}={1 if value is None else value}" for name, value in extension["define_macros"]
    ]
    zig(
        *("cc", "-target", target.zig, "-shared", "-s", "-o", inside.name),
        *("-O3", "-DNDEBUG", "-fwrapv"),  # what Python itself gives a native build
        *extension["extra_compile_args"],
        *macros,
        *(f"-I{folder}" for folder in extension["include_dirs"]),
        *extension["sources"],
        *python_flags(target, sources),
        cwd=sources,
    )
    with TemporaryDirectory() as scratch:
        tool("wheel", "unpack", "--dest", scratch, pure_wheel)
        tree = only(Path(scratch), "*")
        shutil.move(sources / inside.name, tree / inside)
        metadata = only(tree, "*.dist-info/WHEEL")
        tags = "\n".join(f"Tag: cp311-abi3-{tag}" for tag in target.tag.split("."))
        text = metadata.read_text().replace("Purelib: true", "Purelib: false")
        metadata.write_text(text.replace("Tag: py3-none-any", tags), newline="\n")
        tool("wheel", "pack", "--dest-dir", pure_wheel.parent, tree)
    return target.wheel_in(pure_wheel.parent)


def build_wheels(sdist, pure_wheel, targets=TARGETS):
    """Put a checked wheel for each target beside the pure one, and return them."""
    wheels = []
    with TemporaryDirectory() as scratch:
        sources = unpack_sdist(sdist, Path(scratch))
        with step("Generating the C file"):
            extension = describe_extension(sources)
        for target in targets:
            with step(f"Compiling for {target.zig}"):
                wheels.append(build_wheel(target, pure_wheel, sources, extension))
                check_binary(wheels[-1], target)
    return wheels


def version(text):
    return tuple(map(int, text.split(".")))


def check_elf(path, target):
    elf = ELFFile(BytesIO(path.read_bytes()))
    assert elf["e_machine"] == f"EM_{target.processor.upper()}", elf["e_machine"]
    for library, needs in elf.get_section_by_name(".gnu.version_r").iter_versions():
        for need in needs:
            assert need.name.startswith("GLIBC_"), (library.name, need.name)
            assert version(need.name.removeprefix("GLIBC_")) <= version(target.oldest), need.name
    return [symbol.name for symbol in elf.get_section_by_name(".dynsym").iter_symbols()]


def check_pe(path, target):
    pe = pefile.PE(data=path.read_bytes())
    machine = {"x86_64": "AMD64", "aarch64": "ARM64"}[target.processor]
    assert pefile.MACHINE_TYPE[pe.FILE_HEADER.Machine] == f"IMAGE_FILE_MACHINE_{machine}"
    for library in (entry.dll.decode().lower() for entry in pe.DIRECTORY_ENTRY_IMPORT):
        assert library.startswith(("python3.dll", "kernel32.dll", "api-ms-win-crt-")), library
    return [export.name.decode() for export in pe.DIRECTORY_ENTRY_EXPORT.symbols]


def check_mach_o(path, target):
    (image,) = MachO(str(path), allow_unknown_load_commands=True).headers
    processor = mach_o.CPU_TYPE_NAMES[image.header.cputype]
    assert processor == {"x86_64": "x86_64", "aarch64": "ARM64"}[target.processor], processor
    commands = {load.cmd: command for load, command, _data in image.commands}
    build = commands.get(mach_o.LC_BUILD_VERSION)
    oldest = build.minos if build else commands[mach_o.LC_VERSION_MIN_MACOSX].version
    assert (oldest >> 16, oldest >> 8 & 255) <= version(target.oldest), hex(oldest)
    assert processor != "ARM64" or mach_o.LC_CODE_SIGNATURE in commands, "macOS would not load it"
    libraries = [name for load, _, name in image.commands if load.cmd == mach_o.LC_LOAD_DYLIB]
    assert all(name.startswith(b"/usr/lib/libSystem.") for name in libraries), libraries
    table = commands[mach_o.LC_SYMTAB]
    names = path.read_bytes()[table.stroff : table.stroff + table.strsize]
    return [name.decode().removeprefix("_") for name in names.split(b"\0")]


def check_binary(wheel, target):
    """Fail unless a wheel's binary is a module for the system and processor that its tag names."""
    check = {"linux": check_elf, "win32": check_pe, "darwin": check_mach_o}[target.system]
    with zipfile.ZipFile(wheel) as archive, TemporaryDirectory() as scratch:
        (name,) = (name for name in archive.namelist() if name.endswith(target.suffix))
        path = Path(archive.extract(name, scratch))
        assert f"PyInit_{path.name.removesuffix(target.suffix)}" in check(path, target), wheel.name
