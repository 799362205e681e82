import pytest

from brickout.games.catalogue import GAMES
from brickout.games.players import play


@pytest.mark.parametrize("name", ["classic", "campaign", "storm", "pong", "sortie"])
def test_the_graph_times_either_core_apart_from_the_rules_and_changes_no_game(ui, compiled, name):
    entry, screen, graph = GAMES[name], ui.start(name), ui.app.services.graph
    plain = entry.rules.from_snapshot(screen.game.snapshot(), compiled)
    screen.player = entry.bot(screen.game)
    ui.tap("F3")
    for label in "Compiled core", "Pure Python core":
        ui.run(4)
        assert ui.read().count(label) == 2  # on the graph, and on the bar
        assert 0 < sum(graph.core) < sum(graph.ticks)
        ui.tap("F4")
    ui.tap("F3")
    assert "Core, per tick" not in ui.read()
    assert screen.game.core is compiled

    list(play(plain, entry.bot(plain), screen.game.state.ticks - plain.state.ticks))
    assert plain.digest() == screen.game.digest()
