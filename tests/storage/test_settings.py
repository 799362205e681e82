import pytest

from brickout.errors import BrickoutError
from brickout.storage.settings import Settings, SettingsFile

KEYS = {"left": frozenset({"A", "LEFT"})}
CLEAN = '# 내 설정\nsound_volume = 30\nmute = true\n\n[keys]\nleft = ["a"]\n'
EXPECTED = Settings(sound_volume=30, mute=True, keys={"left": ("a",)})


@pytest.fixture
def path(tmp_path):
    return tmp_path / "설정" / "settings.toml"


def opened(path, content):
    path.parent.mkdir(exist_ok=True)
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return SettingsFile(path, KEYS)


def test_without_a_file_the_defaults_hold_and_a_change_is_kept(path):
    settings = SettingsFile(path, KEYS)
    assert (settings.values, settings.fault) == (Settings(), None)
    settings.change(game_speed=70, keys={"left": ("A",)})
    assert SettingsFile(path, KEYS).values == Settings(game_speed=70, keys={"left": ("A",)})


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp949"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r", "  \n"])
def test_a_file_reads_the_same_however_an_editor_saved_it(path, encoding, line_end):
    assert opened(path, CLEAN.replace("\n", line_end).encode(encoding)).values == EXPECTED


def test_only_a_line_end_ends_a_comment(path):
    assert opened(path, "# pasted\u2028text\x85too\n" + CLEAN).values == EXPECTED


def test_a_change_keeps_comments_and_what_another_copy_changed(path):
    first, second = opened(path, CLEAN), SettingsFile(path, KEYS)
    first.change(music_volume=10)
    second.change(full_screen=True)
    values = SettingsFile(path, KEYS).values
    assert (values.music_volume, values.full_screen, values.keys) == (10, True, EXPECTED.keys)
    assert "# 내 설정" in path.read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("content", "line", "cause"),
    [
        ("mute = true\ngame_speed = \n", 2, "Unexpected character"),
        ("```toml\nmute = true\n```\n", 1, "not valid TOML"),
        ("# sound_volume = 1\n\nsound_volume = 900\n", 3, "from 0 to 100"),
        ("mute = true\ncolor_blind = true\n", 2, "no key “color_blind”"),
        ('language = "KO"', 1, '"en", "ko", "system"'),
        ('difficulty = "medium"', 1, '"easy", "normal", "hard"'),
        ('[keys]\nleft = ["A"]\n[right_keys]\nleft = ["BANANA"]\n', 4, "BANANA is no key"),
        ("left_keys = 1", 1, "[left_keys]"),
        ("keys = 1", 1, "[keys]"),
        ('\nmute = "yes"\n', 2, "true, false"),
        ("\nversion = 2\nshiny = true\n", 2, "newer Brickout"),
        ('[keys]\nleft = ["A"]\nlfet = ["A"]\n', 3, "no action called lfet"),
        ('[keys]\nleft = ["BANANA"]\n', 2, "BANANA is no key"),
        ('[keys]\nleft = "A"\n', 2, "list of keys"),
        ('[keys]\nleft = ["A"]\nleft = ["A"]\n', 3, "already exists"),
        ('[keys]\nleft = ["A"]\nmute = true\n', 3, "“mute” must stand above"),
        ("[keys]\nleft = [1]\n", 2, "list of keys"),
        ("[keys]\nleft = []\n", 2, "list of keys"),
        ("keys = " + "[" * 5000, 1, "not valid TOML"),
    ],
)
def test_a_broken_file_is_named_with_its_line_and_never_written(path, content, line, cause):
    settings = opened(path, content)
    assert settings.values == Settings()
    assert f"{path}, line {line}: " in settings.fault
    assert cause in settings.fault
    assert not settings.fault.endswith("..")
    with pytest.raises(BrickoutError):
        settings.change(mute=True)
    assert settings.values.mute
    assert path.read_text() == content


@pytest.mark.parametrize(
    ("comment", "encoding"), [("# 내 설정 똠", "cp949"), ("# Größe…", "cp1252")]
)
def test_a_change_keeps_the_bytes_of_comments_in_a_code_page(path, comment, encoding):
    before = f"{comment}\nmute = true  {comment}\n".encode(encoding)
    opened(path, before).change(mute=False)
    assert path.read_bytes().startswith(before.replace(b"true", b"false"))


@pytest.mark.parametrize("line", ['language = "한국어"', '"언어" = "ko"', '[keys]\nleft = ["ㅁ"]'])
def test_a_key_or_value_in_a_code_page_is_named_with_its_line(path, line):
    fault = opened(path, f"mute = true\n{line}\n".encode("cp949")).fault
    assert f"line {2 + line.startswith('[')}: " in fault


def test_a_table_that_is_defined_twice_is_refused(path):
    assert "not valid TOML" in opened(path, "[keys]\nleft.a = 1\n[keys.left]\nb = 1\n").fault


def test_a_file_that_is_no_text_is_named_and_never_written(path):
    settings = opened(path, content := CLEAN.encode("utf-16")[:-1])
    with pytest.raises(BrickoutError, match="Save it as UTF-8"):
        settings.change(mute=False)
    assert path.read_bytes() == content


def test_a_huge_file_is_refused(path):
    assert "larger than the limit" in opened(path, "#" * 100_000).fault
