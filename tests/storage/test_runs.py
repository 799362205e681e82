import sqlite3
from contextlib import closing
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from brickout.errors import BrickoutError
from brickout.games.cascade import Cascade, unlocks
from brickout.games.cascade.tuning import STARTERS
from brickout.games.catalogue import GAMES
from brickout.games.command import IDLE, Button, tap
from brickout.games.protocol import MAX_SEED, MAX_TIER, Setup, Status
from brickout.storage.folders import Folders
from brickout.storage.profile import Profile
from brickout.storage.records import Result, level_key
from brickout.storage.runs import DIGITS, code_of, daily_results, setup_of
from brickout.storage.session import KeptSession

DAILY = unlocks.daily_setup("2030-05-17")
SETUPS = st.builds(
    Setup,
    seed=st.integers(0, MAX_SEED),
    tier=st.integers(1, MAX_TIER),
    starter=st.sampled_from(list(STARTERS)),
    perks=st.builds(
        unlocks.open_perks, st.sets(st.sampled_from(list(unlocks.DEEDS))), st.integers(0, 150)
    ),
)


def begin(profile, core, setup, stage=1, score=0):
    session = KeptSession.start(profile, GAMES["cascade"], setup, core)
    session.game.skip_to(stage, {"fountain": 1})
    session.game.state.score = score
    session.step(*[tap(Button.FIRE)] * setup.players)
    return session


def reopened(profile, home):
    assert profile.wait()
    return Profile(Folders.under(home))


@given(SETUPS)
def test_a_code_gives_back_its_run(setup):
    read = setup_of(code_of(setup))
    assert replace(read, perks=set(read.perks)) == replace(setup, perks=set(setup.perks))
    assert len(code_of(setup)) <= 19


@pytest.mark.parametrize("setup", [Setup(perks=unlocks.open_perks(["win"], 30)), DAILY])
def test_a_code_starts_the_very_same_game(setup, compiled):
    one, other = (Cascade.start(each, compiled) for each in (setup, setup_of(code_of(setup))))
    assert one.digest() == other.digest()


def test_a_code_is_read_as_people_copy_it():
    code = code_of(DAILY)
    wide = "".join(chr(ord(each) + 0xFEE0) for each in code)
    for text in f" “{code.lower()}”\n", code.replace("-", " "), code.replace("1", "l"), wide:
        assert setup_of(text) == DAILY


@pytest.mark.parametrize("day", ["2027-03-04", "2027-03-05", "2031-12-31"])
def test_two_daily_codes_that_are_pasted_together_start_no_other_run(day):
    with pytest.raises(BrickoutError, match="mistyped"):
        setup_of(code_of(DAILY) + code_of(Setup(0, daily=day)))


@pytest.mark.parametrize("setup", [Setup(12345), DAILY])
def test_any_one_slip_in_a_code_is_noticed(setup):
    code = code_of(setup).replace("-", "")
    slips = {"", "hello", "코드", "9" * 40}
    for at in range(len(code)):
        slips |= {code[:at] + digit + code[at + 1 :] for digit in DIGITS}
        slips |= {code[:at] + code[at + 1 :], code[:at] + code[at : at + 2][::-1] + code[at + 2 :]}
    for slip in slips - {code}:
        with pytest.raises(BrickoutError, match="mistyped"):
            setup_of(slip)


def test_perks_that_no_profile_can_have_get_no_code():
    assert code_of(Setup(perks=("fountain",))) == code_of(Setup(perks=())) == ""


def test_a_run_over_several_sittings_is_one_row_of_the_history(profile, home, compiled):
    begin(profile, compiled, Setup(5)).close()
    profile = reopened(profile, home)
    session = KeptSession.resume(profile, profile.load(profile.saves()[0]), compiled)
    session.step(IDLE)
    session.game.state.status = Status.LOST
    session.close()
    [run] = reopened(profile, home).runs()
    assert (run.seed, run.status, run.perks) == (5, Status.LOST, {"fountain": 1})
    assert setup_of(run.code).seed == 5


def test_a_deed_is_kept_by_an_autosave_and_outlasts_its_save(profile, home, compiled):
    assert set(profile.unlocked().perks) == set(unlocks.FIRST_PERKS)
    begin(profile, compiled, Setup(), stage=3).save()
    profile.delete(profile.saves()[0])
    assert reopened(profile, home).unlocked().deeds == {"two_walls"}


def test_a_win_opens_the_next_tier_and_the_campaigns_stars_open_perks(profile, compiled):
    session = begin(profile, compiled, Setup())
    session.game.state.status = Status.WON
    session.close()
    needed, perk = min(unlocks.STAR_PERKS.items())
    for level in range(needed):
        assert perk not in profile.unlocked().perks
        profile.add_result(Result(level_key(level + 1), 1, 60))
        profile.add_result(Result(f"a level of one's own {level}", 3, 60))
    assert perk in profile.unlocked().perks
    assert profile.unlocked().tiers == 2


def test_a_daily_run_that_is_given_up_is_still_the_first_attempt(profile, compiled):
    begin(profile, compiled, replace(DAILY, players=2), score=900).close()
    for score in 100, 300, 200:
        begin(profile, compiled, DAILY, score=score).close()
    [(first, best, attempts)] = daily_results(profile.runs()).values()
    assert (first.score, best.score, attempts) == (100, 300, 3)


def test_the_daily_run_has_a_save_and_a_table_of_its_own(profile, compiled):
    for setup in Setup(), DAILY:
        begin(profile, compiled, setup).close()
    assert len({save.table for save in profile.saves()}) == 2


def test_the_history_is_carried_out_of_a_damaged_store(profile, home, compiled):
    for stage in 3, 1:
        begin(profile, compiled, Setup(), stage).close()
    assert profile.wait()
    with closing(sqlite3.connect(Folders.under(home).store)) as db, db:
        db.execute("UPDATE saves SET status = 'bent'")
        db.execute("UPDATE runs SET run = '{' WHERE serial = 2")
    assert [run.stage for run in Profile(Folders.under(home)).runs()] == [3]
