"""Games whose every bit is pinned, so that a processor or a compiler that disagrees fails here.

After a deliberate change of rules or tuning, run the `sim` line and pin the digest that it prints.
"""

import json
from pathlib import Path

import pytest
from typer.testing import CliRunner

from brickout.cli import command_line

PINNED = json.loads((Path(__file__).parent / "data" / "digests.json").read_text())


@pytest.mark.parametrize("pinned", PINNED, ids=lambda pinned: pinned["sim"].split()[0])
def test_a_recorded_game_ends_in_its_pinned_state(core, pinned):
    line = f"sim {pinned['sim']} --core {core.NAME}"
    result = CliRunner().invoke(command_line(["sim"]), line, catch_exceptions=False)
    played = json.loads(result.stdout)
    assert (played["score"], played["digest"]) == (pinned["score"], pinned["digest"])
