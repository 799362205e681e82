"""What the first release's manual promised still holds. Its stored data is tested in storage/."""

import json
from pathlib import Path

import pytest
import typer

from brickout.cli import command_line
from brickout.games.campaign import Campaign, CampaignBot
from brickout.games.campaign.bot import HUMAN
from brickout.games.protocol import Setup
from brickout.levels.bundled import FOLDER, campaign_set
from tests.commands import brickout

# Written by the first release: its options, exit statuses, JSON fields, keys, levels and example.
RELEASED = json.loads((Path(__file__).parent / "data" / "interface-1.json").read_text("utf-8"))


def fields_of(value, path=""):
    if isinstance(value, dict):
        return {
            each for key in value for each in {path + key, *fields_of(value[key], f"{path}{key}.")}
        }
    return fields_of(value[0], path) if isinstance(value, list) and value else set()


@pytest.mark.parametrize("words", RELEASED["options"])
def test_every_command_keeps_its_options(words):
    command = typer.main.get_command(command_line())
    for word in words.split():
        command = command.commands[word]
    options = {option for parameter in command.params for option in parameter.opts}
    assert options >= set(RELEASED["options"][words])


@pytest.mark.parametrize("line", RELEASED["json"])
def test_every_line_of_json_keeps_its_fields(line):
    words = [FOLDER / "meadow.toml" if word == "LEVELS" else word for word in line.split()]
    first = json.loads(brickout(*words).stdout.splitlines()[0])
    assert fields_of(first) >= set(RELEASED["json"][line])


@pytest.mark.parametrize(("line", "status"), RELEASED["statuses"].items())
def test_every_kind_of_ending_keeps_its_exit_status(line, status, tmp_path):
    assert brickout(*line.split(), cwd=tmp_path).returncode == status


def test_the_first_forty_stages_are_the_same_levels():
    assert [level.name for level in campaign_set().levels[:40]] == RELEASED["stages"]


def test_the_released_example_of_the_core_runs_to_the_same_score():
    names = {}
    exec(RELEASED["core_example"], names)
    assert names["score"] == 200


def test_a_program_can_play_the_campaign_with_the_released_names(core):
    game = Campaign.start(Setup(seed=1, stage=2), core)
    bot = CampaignBot(game, HUMAN)
    for _ in range(1200):
        game.step(bot.command())
    state = game.state
    assert (game.level, game.last_stage) == (game.level_set.levels[1], len(campaign_set().levels))
    assert 0 < state.remaining < state.to_break
    assert state.score > 0 < state.clock
    assert 0 < state.paddle.x < state.world.width
