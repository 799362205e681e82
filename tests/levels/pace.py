"""Measures the campaign's pace and pars. `python -m tests.levels.pace --help` says how."""

import argparse
import re
from dataclasses import dataclass
from itertools import groupby, pairwise
from statistics import mean, median

from brickout.core.choose import choose_core
from brickout.games.breakout.events import BossHurt, BrickBroken, Cause
from brickout.games.breakout.stats import TICK_RATE
from brickout.games.campaign.bot import HUMAN, CampaignBot, CampaignNovice
from brickout.games.campaign.trial import Trial, play_level
from brickout.levels import bundled
from brickout.levels.model import round_par

PAR_SEEDS = range(1, 25)
PACE_SEEDS = range(1001, 1021)  # nothing was tuned to these
LONG_GAP = 3 * TICK_RATE
MISS_SECONDS = 20  # what a lost life adds to a level's difficulty
ALLOWANCE = 10  # seconds that a par gives a person beyond the handicapped bot's time
LEAST_PAR = 35  # seconds; a lucky blast should not set the time for people
NOVICE_LEVELS = 3  # the first ones, whose pars are set by the novice


@dataclass
class Pace:
    """How one game of one level went. Times are ticks on the level's clock."""

    trial: Trial
    tail: int  # since a fifth of the bricks, or fewer, were first left
    gaps: int  # the whole of each long gap between two breaks
    brick_gaps: int  # the same, if a hit on a boss is not taken for a break
    lightning: bool  # it broke the last brick


class Watched:
    """Passes on a player's commands, and notes each break: when, by what, and what was left.

    A hit that costs a boss health is a break with no cause.
    """

    def __init__(self, game, player):
        self.game, self.player, self.breaks = game, player, []

    def look(self):
        state = self.game.state
        for event in self.game.events:
            if isinstance(event, BrickBroken):
                self.breaks.append((state.clock, event.cause, state.remaining))
            elif isinstance(event, BossHurt):
                self.breaks.append((state.clock, None, state.remaining))

    def command(self):
        self.look()
        return self.player.command()


def handicapped(game):
    return CampaignBot(game, HUMAN, persist=True)


def long_gaps(clocks, last):
    return sum(end - start for start, end in pairwise([0, *clocks, last]) if end - start > LONG_GAP)


def measure(level, core, seed, player=handicapped):
    watched = None

    def watch(game):
        nonlocal watched
        watched = Watched(game, player(game))
        return watched

    trial = play_level(level, core, seed=seed, player=watch)
    watched.look()
    state, breaks = watched.game.state, watched.breaks
    last_fifth = (clock for clock, _cause, left in breaks if left * 5 <= state.to_break)
    return Pace(
        trial,
        tail=state.clock - next(last_fifth, state.clock),
        gaps=long_gaps([clock for clock, _cause, _left in breaks], state.clock),
        brick_gaps=long_gaps([clock for clock, cause, _left in breaks if cause], state.clock),
        lightning=trial.cleared and breaks[-1][1] is Cause.LIGHTNING,
    )


def play_all(levels, core, seeds, player=handicapped):
    """Each level's games. A seed is offset by the level, or all would open with the same serve."""
    return {
        level: [measure(level, core, seed * 100 + stage, player) for seed in seeds]
        for stage, level in enumerate(levels, 1)
    }


def figures(games):
    games = [game for each in games.values() for game in each]
    ticks = sum(game.trial.ticks for game in games)
    return {
        "tail": sum(game.tail for game in games) / ticks,
        "gaps": sum(game.gaps for game in games) / ticks,
        "brick_gaps": sum(game.brick_gaps for game in games) / ticks,
        "lightning": mean(game.lightning for game in games),
        "median": median(game.trial.ticks for game in games) / TICK_RATE,
    }


def difficulty(games):
    return mean(game.trial.seconds + MISS_SECONDS * game.trial.misses for game in games)


def par_of(games, allowance=0):
    """Give the time that three games in four are within."""
    times = sorted(game.trial.seconds for game in games)
    return max(round_par(times[max(len(times) * 3 // 4 - 1, 0)] + allowance), LEAST_PAR)


def measured_pars(games, core, seeds):
    novices = play_all(list(games)[:NOVICE_LEVELS], core, seeds, CampaignNovice)
    return {
        level: par_of(novices[level]) if level in novices else par_of(each, ALLOWANCE)
        for level, each in games.items()
    }


def write_pars(pars):
    """Rewrite the `par` line of each level in the bundled worlds' files."""
    for name, levels in groupby(pars, lambda level: f"{'boss_' * bool(level.boss)}{level.world}"):
        path = bundled.FOLDER / f"{name}.toml"
        first, *rests = re.split(r"(?m)^par = \d+", path.read_text("utf-8"))
        lines = (f"par = {pars[level]}{rest}" for level, rest in zip(levels, rests, strict=True))
        path.write_text(first + "".join(lines), "utf-8", newline="\n")


def print_pace(games):
    found = figures(games)
    print(f"| time on the last fifth of the bricks | {found['tail']:.1%} |")
    print(f"| time in gaps of over 3 s with no break | {found['gaps']:.1%} |")
    print(f"| the same, if hits on a boss are no breaks | {found['brick_gaps']:.1%} |")
    print(f"| levels finished by lightning | {found['lightning']:.1%} |")
    print(f"| median level | {found['median']:.0f} s |")
    print("\n| World | Seconds | Misses | Difficulty |")
    for world, levels in groupby(games, lambda level: level.world):
        played = [game for level in levels for game in games[level]]
        seconds = mean(game.trial.seconds for game in played)
        misses = mean(game.trial.misses for game in played)
        print(f"| {world} | {seconds:.0f} | {misses:.2f} | {difficulty(played):.0f} |")


def main():
    parser = argparse.ArgumentParser(description="Print the campaign's pace, or set its pars.")
    parser.add_argument("--pars", action="store_true", help="measure the pars, and write them")
    parser.add_argument("--games", type=int, help="play only so many games of each level")
    options, core = parser.parse_args(), choose_core().core
    levels = bundled.campaign_set().levels
    seeds = (PAR_SEEDS if options.pars else PACE_SEEDS)[: options.games]
    games = play_all(levels, core, seeds)
    print_pace(games)
    if options.pars:
        pars = measured_pars(games, core, seeds)
        write_pars(pars)
        print("\n| Level | Name | Bricks | Difficulty | Par |")
        for stage, level in enumerate(levels, 1):
            row = stage, level.name, level.to_break, round(difficulty(games[level])), pars[level]
            print("|", " | ".join(map(str, row)), "|")
    else:
        novices = play_all(levels[:NOVICE_LEVELS], core, seeds, CampaignNovice)
        print("\n| Level | The novice's seconds | Misses | Games within par |")
        for level, played in novices.items():
            seconds = [game.trial.seconds for game in played]
            misses = mean(game.trial.misses for game in played)
            within = mean(each <= level.par for each in seconds)
            print(f"| {level.name} | {median(seconds):.0f} | {misses:.1f} | {within:.0%} |")


if __name__ == "__main__":
    main()
