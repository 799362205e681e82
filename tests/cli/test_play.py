import pytest

from tests.commands import brickout


@pytest.mark.parametrize(
    ("arguments", "cause"), [(["pong"], "only storm"), (["storm", "--record"], "no replay")]
)
def test_the_sandbox_is_storms_alone_and_keeps_no_replay(arguments, cause):
    result = brickout("play", *arguments, "--sandbox")
    assert result.returncode == 2
    assert cause in result.stderr
