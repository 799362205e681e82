import os

import pytest

from brickout.errors import BrickoutError
from brickout.files import write_with_backup


def test_every_content_that_is_replaced_is_kept_once_under_a_name_of_its_own(tmp_path):
    path = tmp_path / "mine"
    backups = [write_with_backup(path, content) for content in (b"1", b"2", b"2", b"1", b"3")]
    first, second = tmp_path / "mine.bak", tmp_path / "mine.2.bak"
    assert backups == [None, first, None, second, first]
    assert [each.read_bytes() for each in (first, second, path)] == [b"1", b"2", b"3"]


@pytest.mark.skipif(os.name != "posix", reason="Windows lets few users make links")
def test_a_link_or_a_folder_is_not_taken_for_a_backup(tmp_path):
    path = tmp_path / "mine"
    path.write_bytes(b"old")
    (tmp_path / "mine.bak").symlink_to(path)
    (tmp_path / "mine.2.bak").mkdir()
    assert write_with_backup(path, b"new").read_bytes() == b"old"


def test_a_file_that_cannot_be_backed_up_is_not_replaced(tmp_path, monkeypatch):
    def full(_file):
        raise OSError(28, "No space left on device")

    path = tmp_path / "mine"
    path.write_bytes(b"old")
    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(BrickoutError, match="no copy of it can be kept: No space"):
        write_with_backup(path, b"new")
    assert (list(tmp_path.iterdir()), path.read_bytes()) == ([path], b"old")
