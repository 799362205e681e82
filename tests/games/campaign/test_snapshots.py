import zlib
from dataclasses import replace

import msgspec
import pytest

from brickout.core.rng import Rng
from brickout.games.breakout.events import LevelFinished
from brickout.games.campaign import Campaign, CampaignBot, playlist
from brickout.games.command import Button, tap
from brickout.games.players import RandomPlayer, play
from brickout.games.protocol import LevelResult, SnapshotError
from brickout.levels.boss import Boss, BossPhase
from brickout.levels.kinds import BONUSES
from brickout.levels.model import Level, LevelSet
from brickout.levels.script import read_script
from tests.games.campaign.stage import SECOND, catch, hit, only, start, wait
from tests.games.stepping import edited
from tests.levels.samples import group, level

# Every kind of brick, with a capsule of every kind in the lowest rows.
EVERYTHING = level(
    ". abcvxyz*!#@EFd " + "dexfghijk*!ydd " * 5,
    ". . . . " + " ".join(("".join(BONUSES) + "bbbppmmgg*wwj")[n : n + 14] for n in (0, 14, 28)),
)


def busy(core, ticks=5 * SECOND):
    game = start(EVERYTHING, replace(EVERYTHING, name="Again"), core=core)
    game.step(tap(Button.FIRE))
    catch(game, "bbbpg*w")
    list(play(game, CampaignBot(game), ticks))
    return game


def test_a_snapshot_in_mid_rally_alone_gives_the_same_future_on_either_core(compiled, core):
    game = busy(compiled, 3 * SECOND)
    state, bot = game.state, CampaignBot(game)
    assert all([state.capsules, state.shots.count, state.running, state.healing])
    for _ in range(4):
        copy = Campaign.from_snapshot(game.snapshot(), core)
        for command in play(game, bot, 1000):
            copy.step(command)
            assert copy.events == game.events
        assert copy.snapshot() == game.snapshot()


def test_every_moment_of_play_can_be_restored(compiled):
    game = busy(compiled, 0)
    copy = Campaign.from_snapshot(game.snapshot(), compiled)
    for player in CampaignBot(game), RandomPlayer(game):
        for _ in play(game, player, 25 * SECOND):
            if game.events:
                copy.restore(game.snapshot())
    assert copy.state.score == game.state.score > 0


def test_a_game_keeps_its_own_numbers_and_levels(compiled):
    game = start(level("d", name="Mine"), width=120)
    copy = Campaign.from_snapshot(game.snapshot(), compiled)
    assert (copy.state.tuning.width, copy.level.name) == (120, "Mine")


def test_the_digest_does_not_depend_on_how_zlib_packed_the_levels(compiled):
    game = busy(compiled, 0)
    digest, packed = game.digest(), game.state.levels
    game.state.levels = zlib.compress(zlib.decompress(packed), 0)
    assert game.digest() == digest
    game.state.levels = playlist.pack(LevelSet("Test", (EVERYTHING, EVERYTHING)))
    assert game.digest() != digest


def test_a_cleared_level_is_told_to_the_players_progress_once():
    game = start(level("..d"), level("dE E"))
    game.step(tap(Button.FIRE))
    hit(game, 2, 0)
    assert game.cleared_levels() == [LevelResult(level("..d").identity, 3, 1)]
    for _ in range(2):
        game.step(tap(Button.SKIP))
        assert game.cleared_levels() == []
    assert only(LevelFinished, game.events)


@pytest.mark.parametrize(
    ("path", "value"),
    [
        (["stage"], 3),
        (["levels"], b"not zlib"),
        (["levels"], zlib.compress(bytes(playlist.MAX_UNPACKED + 1))),
        (["levels"], zlib.compress(msgspec.msgpack.encode({"name": "", "levels": []}))),
        (["remaining"], 1),
        (["to_break"], 10**12),
        (["phase"], "bonus round"),
        (["bonus_rounds"], [{"name": "campaign", "left": 1}]),
        (["bonus_rounds"], [{"name": "pong", "left": 1, "snapshot": b"?"}]),
        (["hidden"], {0: "nothing"}),
        (["hidden"], {266: "gun"}),
        (["running"], {"nothing": {"left": 1, "full": 1}}),
        (["healing"], {266: 0}),
        (["capsules", 0, "effect"], "Z"),
        (["tuning", "easing"], 0),
        (["world", "radius"], 5),
        (["world", "walls"], bytes(4)),
        (["world", "bricks", "strength"], b"\x09" * 266),
        (["world", "balls", "status"], b"\x02" * 24),
    ],
    ids=lambda value: str(value)[:24],
)
def test_a_state_that_play_cannot_lead_to_is_refused(compiled, path, value):
    with pytest.raises(SnapshotError):
        Campaign.from_snapshot(edited(busy(compiled, 3 * SECOND), path, value), compiled)


def test_a_save_from_before_a_bonus_was_added_opens_and_keeps_its_own_times(compiled):
    old = edited(busy(compiled, SECOND), ["tuning", "durations"], {"gun": 7})
    play = Campaign.from_snapshot(old, compiled).round
    assert [play.duration(play.effects[name]) for name in ("gun", "freeze")] == [7, SECOND]


def test_a_strangers_level_names_come_out_as_plain_text(compiled):
    named = Level("a\x1b[2J\nb", "", EVERYTHING.bricks, EVERYTHING.bonuses)
    assert Campaign.from_snapshot(start(named).snapshot(), compiled).level.name == "a[2J b"


def leaves(part, path=()):
    if isinstance(part, dict | list):
        for key in part if isinstance(part, dict) else range(len(part)):
            yield from leaves(part[key], (*path, key))
    else:
        yield path, part


def edits(value, rng, count):
    if isinstance(value, bytes):
        for _ in range(count):
            changed = bytearray(value or b"\0")
            changed[rng.below(min(len(value), rng.choice((8, 300))))] = rng.below(256)
            yield bytes(changed)
    elif isinstance(value, int):
        extremes = [0, 1, 10, 40, 99, 500, 2000, 10_000, 432_000, 573_440, 10**12]
        rng.shuffle(extremes)
        yield from extremes[:count]
    else:
        yield from ("serve", "missed", "finished", "impossible", "joker")[:count]


def in_a_fight(core, ticks):
    """With a missile in the air, a paddle narrowed, and a guard on the move."""
    script = tuple(step for _row, step in read_script("throw from eye\nwait 0.1s"))
    phase = BossPhase(9, ("eye",), guard=("eye",), script=script)
    eye = group("E", at=(400, 100), name="eye")
    game = start(level(".", groups=(eye,), boss=Boss((phase,))), core=core)
    game.step(tap(Button.FIRE))
    wait(game, ticks + SECOND)
    assert game.state.fight.missiles
    assert game.state.fight.pinches
    return game


@pytest.mark.fuzz
@pytest.mark.parametrize(
    ("count", "ticks"), [(3, 40), pytest.param(30, 1500, marks=pytest.mark.soak)]
)
@pytest.mark.parametrize(
    ("moment", "parts"), [(busy, set()), (in_a_fight, {"fight", "boss", "groups", "bodies"})]
)
def test_an_edited_snapshot_is_refused_or_plays_on_without_a_crash(
    compiled, moment, parts, count, ticks
):
    game, rng, accepted = moment(compiled, 3 * SECOND), Rng.seeded(1), 0
    for path, old in leaves(msgspec.msgpack.decode(game.snapshot())):
        for value in () if parts and parts.isdisjoint(path) else edits(old, rng, count):
            try:
                copy = Campaign.from_snapshot(edited(game, path, value), compiled)
            except SnapshotError:
                continue
            accepted += 1
            catch(copy, "+>b")
            for player in CampaignBot(copy), RandomPlayer(copy):
                list(play(copy, player, ticks))
            assert copy.trace()["score"] >= 0
    assert accepted > (30 if parts else 100)
