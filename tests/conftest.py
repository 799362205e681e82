import gc
import os
import sys

import pytest
from hypothesis import settings

from brickout.core.choose import choose_core

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=60)
settings.load_profile("seeded")

os.environ["LANGUAGE"] = "en"
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # or each child process compiles the game anew
# Both are read when Arcade is imported.
os.environ["PYGLET_AUDIO"] = "silent"
if sys.platform == "linux":
    os.environ["ARCADE_HEADLESS"] = "1"


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """No test reads or writes the real player's files."""
    folder = tmp_path / "home"
    monkeypatch.setenv("BRICKOUT_HOME", str(folder))
    monkeypatch.delenv("BRICKOUT_CORE", raising=False)
    return folder


@pytest.fixture(scope="session")
def compiled():
    return choose_core("compiled").core


@pytest.fixture(scope="session")
def pure():
    return choose_core("pure").core


@pytest.fixture(scope="session", params=["compiled", "pure"])
def core(request):
    return choose_core(request.param).core


def pytest_collection_finish():
    gc.freeze()  # or every full collection would walk through all the tests and modules


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    report = yield
    if report.skipped and os.environ.get("BRICKOUT_NO_SKIP"):
        report.outcome = "failed"
        report.longrepr = f"BRICKOUT_NO_SKIP allows no skip: {report.longrepr}"
    return report
