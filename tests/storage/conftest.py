import pytest

from brickout.storage.folders import Folders
from brickout.storage.profile import Profile


@pytest.fixture
def folders(home):
    return Folders.under(home)


@pytest.fixture
def profile(folders):
    opened = Profile(folders)
    opened.wait()  # or its first reading might meet a file that the test is still copying
    yield opened
    opened.wait()
    list(opened.news())  # raises what went wrong in its thread
