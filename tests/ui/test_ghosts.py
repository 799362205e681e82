"""Racing a ghost on screen: one's own best, and a friend's replay."""

from dataclasses import asdict

import pytest
from PIL import ImageChops

from brickout.core.headings import PIXEL
from brickout.games.players import IdlePlayer
from brickout.replay.file import write_replay
from brickout.ui.art.scenery import landscape_of
from brickout.ui.screens.cascade.daily import daily_setup
from brickout.ui.screens.race import RaceScreen, Tracing
from brickout.ui.screens.viewer import Viewer
from tests.storage.playing import TOUR, advance, begin, clear_level, edited, record, with_chapter
from tests.ui.cascade.staging import clear_round


def drop_and_race(ui, tmp_path, replay):
    write_replay(path := tmp_path / "friend.replay", replay)
    ui.app.drop(path)
    ui.run_until(lambda: isinstance(ui.screen, Viewer))
    ui.tap("G")
    ui.run_until(lambda: not isinstance(ui.screen, Tracing))


def test_ones_best_shows_faintly_with_the_gap_unless_ghosts_are_off(ui):
    clear_level(begin(ui.app.services.profile, "campaign"))
    play = ui.start("campaign", seed=2)
    list(landscape_of(play.scene.setting.world).steps)  # or it may appear between the pictures
    assert "Level with the ghost" in ui.read()
    ui.tap("SPACE")
    advance(play.session, 100, IdlePlayer(play.game))
    play.game.state.clock = play.session.race.rival.ticks - 1
    ui.run(0)
    assert "s behind" in ui.read()
    shown = ui.screenshot()
    ui.app.services.change_settings(ghosts=False)
    play._show_help()
    assert "behind" not in ui.read()
    top = round(play.scene.layout.paddle_top) - 2  # below the plate that gives the gap
    paddles = ImageChops.difference(shown, ui.screenshot()).crop((0, top, 1280, 670))
    assert 0 < max(high for _low, high in paddles.getextrema()) < 200


def test_a_dropped_replay_is_raced_on_its_seed_and_stores_no_game(ui, tmp_path):
    ui.app.services.change_settings(ghosts=False)  # which is only of one's own best
    game, replay = record("campaign", 4000, seed=7)
    assert game.state.stage > 1
    drop_and_race(ui, tmp_path, replay)
    race = ui.screen
    assert (type(race), race.game.state.seed) == (RaceScreen, 7)
    assert "Level with the ghost" in ui.read()
    assert clear_level(race.session) == race.session.race.rival.ticks
    race.leave()
    profile = ui.app.services.profile
    assert (profile.saves(), profile.latest(), profile.all_scores()) == ([], [], {})


@pytest.mark.parametrize("forged", [False, True])
def test_a_replay_with_no_honest_clear_gives_no_ghost_and_says_why(ui, tmp_path, forged):
    _game, replay = record("campaign", 100)
    if forged:
        replay = with_chapter(replay, 0, snapshot=edited(replay.chapters[0].snapshot, score=5))
    drop_and_race(ui, tmp_path, replay)
    assert ("head start" if forged else "never clears this level") in ui.read()
    assert not isinstance(ui.screen, RaceScreen)


def test_levels_that_come_inside_a_replay_cannot_be_raced(ui, tmp_path):
    drop_and_race(ui, tmp_path, record("campaign", 100, levels=TOUR)[1])
    assert isinstance(ui.screen, Viewer)
    assert "Race its ghost" not in ui.read()


def test_a_second_try_at_the_daily_run_shows_the_first_ones_paddle(ui):
    daily = asdict(daily_setup("2027-01-01"))
    play = ui.start("cascade", **daily)
    clear_round(play)
    play.leave()
    play = ui.start("cascade", **daily)
    play.game.state.paddle.x -= 300 * PIXEL
    play.scene.mirror()
    assert "Level with the ghost" in ui.read()
    middle = 600, 600, 680, 630
    shown, play.scene.race = ui.screenshot().crop(middle), None
    assert ImageChops.difference(shown, ui.screenshot().crop(middle)).getbbox()
