"""Measures Cascade's balance. `python -m tests.games.cascade.balance --help` says how."""

import argparse
from collections import Counter, defaultdict
from dataclasses import dataclass
from functools import partial
from statistics import mean, median

from brickout.core.choose import choose_core
from brickout.games.breakout.state import Phase
from brickout.games.cascade import Cascade, CascadeBot, CascadeNovice
from brickout.games.cascade.bot import HUMAN, at_random, sensibly
from brickout.games.cascade.perk import Family
from brickout.games.cascade.perks import PERKS
from brickout.games.cascade.state import CascadeState
from brickout.games.cascade.tuning import TICK_RATE, act_number, has_boss
from brickout.games.command import Button, tap
from brickout.games.players import IdlePlayer, fill_seats
from brickout.games.protocol import Setup, Status

FRESH_SEEDS = 9001  # nothing was tuned to the seeds from here on
LONG_GAP = 3 * TICK_RATE
LONGEST = 30 * 60 * TICK_RATE
LAST_ACT, LAST_WALL = 9, 11


def sensible(game):
    """The handicapped bot. Its favourite family goes by the seed, so that each gets its turn."""
    favourite = list(Family)[game.state.seed % len(Family)]
    return CascadeBot(game, HUMAN, partial(sensibly, favourite=favourite))


# A batch has a player, what is set besides the seed, and its share of the seeds.
BATCHES = {
    "human": (sensible, {}, 1),
    "random": (partial(CascadeBot, skill=HUMAN, picker=at_random), {}, 1),
    "novice": (CascadeNovice, {}, 1),
    "idle": (IdlePlayer, {}, 1 / 100),
    "expert": (CascadeBot, {}, 1 / 4),
    "tier10": (CascadeBot, {"tier": 10}, 1 / 4),
    "two": (partial(CascadeBot, skill=HUMAN), {"players": 2}, 1 / 5),
}


@dataclass
class Run:
    state: CascadeState
    gaps: int  # ticks of rally: the whole of each long gap between two breaks

    @property
    def won(self):
        return self.state.status is Status.WON

    @property
    def family(self):
        """The one with the most ranks, and of equals the first picked."""
        ranks = Counter()
        for name, rank in self.state.perks.items():
            ranks[PERKS[name].family] += rank
        return ranks.most_common(1)[0][0] if ranks else None

    def rate(self, stage):
        result = self.state.results[stage - 1]
        return result.broken / result.ticks


def play_run(new_player, setup, core):
    game = Cascade.start(setup, core)
    state, players, gaps, quiet = game.state, fill_seats(game, new_player), 0, 0
    while state.status is Status.PLAYING and state.ticks < LONGEST:
        game.step(*[player.command() for player in players])
        if state.quiet < quiet > LONG_GAP:
            gaps += quiet
        quiet = state.quiet
    return Run(state, gaps + quiet * (quiet > LONG_GAP and state.phase is not Phase.FINISHED))


def still_paddle_wins(state, core):
    """Give a won run's build and every life to a paddle that only serves and lets the Surge go."""
    game = Cascade.start(Setup(state.seed), core)
    game.skip_to(LAST_ACT, state.perks)
    game.state.lives = game.round.stats.most_lives
    while not game.over:
        game.step(tap(Button.FIRE | Button.SURGE))
    return game.state.status is Status.WON


def wins(runs):
    return f"{sum(run.won for run in runs)} of {len(runs)} ({100 * mean(r.won for r in runs):.0f}%)"


def report_builds(runs, core):
    won = [run for run in runs if run.won]
    for family in Family:
        if of_family := [run for run in runs if run.family is family]:
            print(f"  mainly {family}: {wins(of_family)}")
    if not won:
        return
    held = Counter(name for run in won for name in run.state.perks).most_common(3)
    print("  commonest in wins:", ", ".join(f"{name} {n * 100 // len(won)}%" for name, n in held))
    gain = median(run.rate(LAST_WALL) / run.rate(1) for run in won)
    print(f"  the median win breaks bricks {gain:.0f} times as fast in round {LAST_WALL} as in 1")
    still = sum(still_paddle_wins(run.state, core) for run in won)
    print(f"  with a still paddle, {still} of these {len(won)} builds win the last act")
    if swarms := [run.state.most_balls for run in won if run.family is Family.SWARM]:
        print(
            f"  most balls, {len(swarms)} swarm wins: median {median(swarms)}, least {min(swarms)}"
        )


def boss_seconds(runs):
    seconds = defaultdict(list)
    for run in runs:
        for stage, result in enumerate(run.state.results, 1):
            if has_boss(stage):
                seconds[run.state.bosses[act_number(stage)].world].append(result.ticks // TICK_RATE)
    return ", ".join(f"{world} {median(seconds[world]):.0f}" for world in sorted(seconds))


def report(name, runs):
    print(f"{name}: wins {wins(runs)}")
    if minutes := sorted(run.state.ticks / TICK_RATE / 60 for run in runs if run.won):
        within = sum(10 <= each <= 15 for each in minutes)
        print(
            f"  minutes of a win: median {median(minutes):.1f}, from {minutes[0]:.1f} to "
            f"{minutes[-1]:.1f}; {within} of {len(minutes)} take 10 to 15"
        )
    if played := [run for run in runs if run.state.played]:
        shares = [100 * run.gaps / run.state.ticks for run in played]
        over = sum(share >= 10 for share in shares)
        print(
            f"  time in long gaps: mean {mean(shares):.1f}%, worst {max(shares):.1f}%; {over} over"
        )
        seconds = [
            median(ticks) / TICK_RATE
            for at in range(12)
            if (ticks := [r.state.results[at].ticks for r in runs if len(r.state.results) > at])
        ]
        print("  median seconds of each round:", *(f"{each:.0f}" for each in seconds))
        print("  lost in round:", sorted(Counter(r.state.stage for r in runs if not r.won).items()))
        if bosses := boss_seconds(runs):
            print("  median seconds of each boss:", bosses)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("batches", nargs="*", help=f"any of {', '.join(BATCHES)}; by default, all")
    parser.add_argument("--seeds", type=int, default=200, help="for the largest batch")
    parser.add_argument("--first", type=int, default=FRESH_SEEDS, help="the first seed")
    options, core = parser.parse_args(), choose_core().core
    for name in options.batches or BATCHES:
        new_player, setup, share = BATCHES[name]
        seeds = range(options.first, options.first + max(round(options.seeds * share), 1))
        report(name, runs := [play_run(new_player, Setup(n, **setup), core) for n in seeds])
        if name == "human":
            report_builds(runs, core)


if __name__ == "__main__":
    main()
