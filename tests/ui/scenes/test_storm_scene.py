import sys
from itertools import count

import numpy as np
import pytest

from brickout.core.headings import PIXEL
from brickout.games.breakout.state import Capsule
from brickout.games.catalogue import GAMES
from brickout.games.protocol import Setup
from brickout.games.storm.field import FIELD
from brickout.games.storm.gallery import painted
from brickout.games.storm.round import CAPSULES
from brickout.levels.picture import read_picture
from brickout.ui import theme
from brickout.ui.realtime.pace import Pace
from brickout.ui.scenes.storm.field import ORIGIN
from brickout.ui.scenes.storm.sound import GRAIN_SECONDS, Rain
from brickout.ui.screens.guide import GuideScreen
from brickout.ui.screens.pause import PauseScreen
from brickout.ui.screens.play import start_game
from brickout.ui.sound import synth
from tests.games.storm.situations import catch, fill_with_balls, leave_bricks, rainbow


def field_pixels(ui):
    return np.asarray(ui.screenshot()).astype(int)[ORIGIN[1] :, ORIGIN[0] :]


def grid_pixels(ui):
    corners = field_pixels(ui)[FIELD.grid_top :: 2, FIELD.grid_left :: 2]
    return corners[: FIELD.rows, : FIELD.columns]


def test_the_picture_on_screen_is_the_bricks_that_stand(ui):
    game = ui.start("storm").game
    game.state.running.clear()
    leave_bricks(game, 60_000)
    ui.draw()
    ui.play.scene.update(1)  # the embers cool
    shown, standing = grid_pixels(ui), np.array(game.state.strength).reshape(200, 600) > 0
    assert (shown[~standing] == theme.FIELD[:3]).all()
    assert np.abs(shown - game.picture.colours)[standing].max() < 36


@pytest.mark.parametrize("calm", [False, True])
def test_a_brick_that_is_hit_flashes_unless_motion_is_reduced(ui, calm):
    ui.app.services.change_settings(reduced_motion=calm)
    game = ui.start("storm").game
    before = grid_pixels(ui)[150, 100]
    game.state.strength[150 * 600 + 100] += 1
    assert (grid_pixels(ui)[150, 100] == before).all() == calm


def test_a_lone_ball_is_large_and_white_where_the_rules_have_it(ui):
    balls = ui.start("storm").game.state.balls
    ui.tap("SPACE")
    ui.run(0.25)
    x, y = balls.x[0] // PIXEL, balls.y[0] // PIXEL
    assert (field_pixels(ui)[y - 20 : y + 20, x - 20 : x + 20].min(axis=2) > 240).sum() > 90


def test_every_ball_of_a_swarm_is_drawn_and_none_hides_the_paddle(ui):
    game = ui.start("storm").game
    fill_with_balls(game, FIELD.most_balls)
    ui.play._pace.phase = 1
    pixels, balls = field_pixels(ui), game.state.balls
    lit = pixels[np.array(balls.y) // PIXEL, np.array(balls.x) // PIXEL]
    assert (lit.max(axis=1) > 100).all()
    assert pixels[FIELD.paddle_top + 3, game.state.paddle.x // PIXEL].min() > 200


def test_a_frame_runs_no_line_of_python_for_each_ball(ui):
    game = ui.start("storm").game

    def lines(balls):
        fill_with_balls(game, balls)
        ui.run(0.2)
        ui.draw()
        counter, tracer = count(), sys.gettrace()

        def trace(*_):
            next(counter)
            return trace

        sys.settrace(trace)
        try:
            ui.run(1 / 60)
            ui.draw()
        finally:
            sys.settrace(tracer)
        return next(counter)

    assert lines(20_000) - lines(1000) < 19_000 // 2


def test_the_mouse_and_the_keys_move_the_paddle(ui):
    play = ui.start("storm")
    state, start = play.game.state, play.game.state.paddle.x // PIXEL
    assert play.captures_mouse
    play.slide(-150, 40)
    ui.run(0.05)
    assert state.paddle.x // PIXEL == start - 150
    ui.app.dispatcher.press("RIGHT")
    ui.run(0.3)
    assert state.paddle.x // PIXEL > start


def test_on_a_core_that_cannot_keep_up_the_game_slows_says_so_and_answers_keys(ui):
    play = ui.start("storm")
    fill_with_balls(play.game, 300)
    play._pace = Pace(play.game.tick_rate, count(step=0.05).__next__)  # 50 ms a tick
    ui.tap("F3", "F4")
    before = play.game.state.ticks
    ui.run(1, frame=0.1)
    assert (play.game.core.NAME, play.game.state.ticks - before) == ("pure", 10)
    assert "cannot keep up" in ui.read()
    assert "Core, per tick" in ui.read()
    ui.tap("F4")
    assert play.game.core.NAME == "compiled"
    ui.tap("P")
    assert isinstance(ui.screen, PauseScreen)


def test_the_cards_lead_from_stage_to_stage_and_to_victory(ui):
    start_game(ui.app.nav, ui.app.services, GAMES["storm"], Setup(stage=5))
    titles = []
    while len(titles) < 6:
        if not ui.play.scene.cards:
            fill_with_balls(ui.play.game, 200)
            leave_bricks(ui.play.game, ui.play.game.round.spared + 1)
            ui.play.game.state.balls.y[0] = 10 * PIXEL  # above the bricks that are left
        while not ui.play.card:
            ui.run(0.1)
        titles.append(ui.play.card.title)
        assert not ui.layout_faults()
        ui.tap("ENTER")
    cleared = "Stage cleared"
    assert titles == ["Storm", "Dragon", cleared, "Eye of the Storm", cleared, "Victory"]


def test_when_time_runs_out_the_card_says_how_near_it_was(ui):
    game = ui.start("storm").game
    leave_bricks(game, game.round.spared + 1234)
    game.state.ticks_left = 1
    ui.run(1.2)
    assert "Time ran out BRICKS TO GO 1,234" in ui.read()


def test_running_powers_are_named_and_nothing_overlaps(ui):
    game = ui.start("storm").game
    fill_with_balls(game, FIELD.most_balls)
    for power in "fire", "narrow":
        catch(game, power)
    game.state.score = 9_999_999
    game.state.capsules = [
        Capsule(power, (100 + 100 * index) * PIXEL, 300 * PIXEL, 5)
        for index, power in enumerate(CAPSULES)
    ]
    assert all(text in ui.read() for text in ("Safety net", "Blaze", "Narrow paddle", "×5", "÷2"))
    assert not ui.layout_faults()


def test_the_menu_and_each_stage_paint_the_next_picture_before_it_is_needed(open_app):
    painted.cache_clear()
    ui = open_app()
    ui.run_until(lambda: painted.cache_info().currsize == 1, seconds=20)
    ui.start("storm")
    ui.run_until(lambda: painted.cache_info().currsize == 2, seconds=20)


def test_a_players_picture_is_shown(ui, tmp_path):
    game = ui.start("storm", picture=read_picture(rainbow(tmp_path))).game
    game.state.running.clear()
    assert np.abs(grid_pixels(ui) - game.picture.colours).max() < 36
    assert "1 / 1" in ui.read()


def test_the_guide_explains_every_capsule(ui):
    ui.app.nav.push(GuideScreen(ui.app.nav, ui.app.services))
    ui.screen.turn_to([page.title for page in ui.screen.pages].index("Storm"))
    assert sum(bool(entry.picture) for entry in ui.screen.pages[ui.screen.index].entries) == 6
    assert not ui.layout_faults()


def test_the_sound_swells_with_the_rate_of_hits_and_never_clips():
    rain, loudness = Rain(), []
    assert rain.due(1) is None
    for hits in 1, 30, 1000, 10**6:
        rain.add(hits)
        samples = synth.render(rain.due(GRAIN_SECONDS))
        loudness.append((samples**2).sum())
        assert np.abs(samples).max() < 0.7
    assert loudness == sorted(set(loudness))


def test_however_many_hits_there_are_few_sounds():
    rain, sounds = Rain(), 0
    for _ in range(60):
        rain.add(5000)
        sounds += rain.due(1 / 60) is not None
    assert 8 <= sounds <= 11
