from unittest.mock import patch

import pytest

from brickout.games.breakout import attacks, boss
from brickout.levels.boss import Look
from brickout.levels.bundled import boss_of
from brickout.levels.model import WorldName
from brickout.ui.art.bosses import piece_texture
from brickout.ui.drawing.stamps import Stamps
from brickout.ui.rect import Rect
from brickout.ui.sound.music import Piece
from tests.ui.scenes.campaign.staging import difference, picture_of, start


def wound(state):
    for row in boss.weak_spots(state):
        state.world.bodies.strength[row] = 1


@pytest.mark.parametrize("world", WorldName)
def test_a_boss_shows_each_phase_with_its_hint_and_then_dies(ui, world):
    play = start(ui, boss_of(world))
    state = play.game.state
    state.lives = 9
    assert play.scene.music.piece is Piece.BOSS
    for phase in state.level.boss.phases[1:]:
        wound(state)
        ui.run(2.3, frame=0.05)
        assert phase.hint in ui.read()
    wound(state)
    for _ in range(2):
        ui.run(2.5, frame=0.05)
        ui.draw()
    assert play.card


def test_an_attack_is_marked_where_it_will_land(ui):
    play = start(ui, boss_of(WorldName.NEBULA))
    state, layout = play.game.state, play.scene.layout
    ui.tap("SPACE")
    ui.run(0.1)
    place = Rect.around(*layout.at_pixel(state.field.width // 2 - attacks.SPACING, 427), 50, 40)
    before = picture_of(ui, place)
    state.fight.step, state.fight.age = 3, 0
    ui.run(0.05)
    assert difference(before, picture_of(ui, place)) > 100


@pytest.mark.parametrize("calm", [False, True])
def test_a_beaten_boss_falls_in_pieces_unless_motion_is_reduced(ui, calm):
    ui.app.services.change_settings(reduced_motion=calm)
    play = start(ui, boss_of(WorldName.NEBULA))
    for seconds in 2.3, 2.3, 3.9:
        wound(play.game.state)
        ui.run(seconds, frame=0.05)
    hull = piece_texture(Look.HULL)
    with patch.object(Stamps, "put", autospec=True) as put:
        ui.draw()
    assert any(call.args[1] is hull for call in put.call_args_list) != calm
