import json
import shutil
from pathlib import Path

import pytest

import brickout as package
from tests.commands import brickout

PACKAGE = Path(package.__file__).parent


@pytest.fixture
def checkout(tmp_path):
    """A copy of the built project, to be broken."""
    shutil.copytree(PACKAGE, tmp_path / "brickout", ignore=shutil.ignore_patterns("ui", "bench"))
    shutil.copytree(Path(__file__).parents[2] / "ext", tmp_path / "ext")
    return tmp_path


def binary(checkout):
    files = (checkout / "brickout" / "core").glob("_compiled*")
    return next(path for path in files if path.suffix in (".so", ".pyd"))


def core_of(*options, **more):
    return json.loads(brickout("sim", "classic", "--ticks", 50, *options, **more).stdout)["core"]


def change_source(checkout):
    with (checkout / "ext" / "grid.pxd").open("a") as source:
        source.write("# changed\n")


def test_the_compiled_core_is_the_default():
    assert core_of() == "compiled"


def test_the_option_outranks_the_environment():
    assert core_of(BRICKOUT_CORE="pure") == "pure"
    assert core_of("--core", "compiled", BRICKOUT_CORE="pure") == "compiled"


def test_an_unknown_core_in_the_environment_is_an_error():
    result = brickout("sim", "classic", BRICKOUT_CORE="fast")
    assert (result.returncode, result.stdout) == (1, "")
    assert "use compiled or pure" in result.stderr


@pytest.mark.parametrize(
    ("damage", "reason"),
    [
        (lambda checkout: binary(checkout).write_bytes(b"no library"), "does not load"),
        (change_source, "older than its sources"),
    ],
)
def test_an_unusable_extension_gives_way_to_the_pure_core_unless_asked_for(
    checkout, damage, reason
):
    damage(checkout)
    assert core_of(cwd=checkout, apart=True) == "pure"
    refused = brickout("sim", "classic", "--core", "compiled", cwd=checkout, apart=True)
    assert refused.returncode == 1
    assert reason in refused.stderr
    assert "Traceback" not in refused.stderr


def test_windows_line_ends_in_the_sources_do_not_make_the_extension_stale(checkout):
    for source in (checkout / "ext").iterdir():
        source.write_bytes(source.read_bytes().replace(b"\r\n", b"\n").replace(b"\n", b"\r\n"))
    assert core_of(cwd=checkout, apart=True) == "compiled"


def test_sim_ends_the_same_without_look_ahead():
    plain, slow = (
        brickout("sim", "storm", "--ticks", 900, *option) for option in ([], ["--no-look-ahead"])
    )
    assert json.loads(plain.stdout) == json.loads(slow.stdout)
