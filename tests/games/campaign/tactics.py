"""Compares passing with taking half the field each: `python -m tests.games.campaign.tactics`.

Each pair of bots plays every level of the campaign by itself, on Normal. This gives the figures in
docs/together.md.
"""

from collections import Counter

from brickout.core.choose import choose_core
from brickout.games.breakout import events
from brickout.games.breakout.stats import SECOND
from brickout.games.breakout.teamwork import Teamwork
from brickout.games.campaign import Campaign, CampaignBot
from brickout.games.campaign.bot import EXPERT, HUMAN
from brickout.games.players import play_together
from brickout.games.protocol import Setup


class Halves(Teamwork):
    """The same teamwork, except that a ball is due to whoever has that half of the field."""

    def is_due(self, state, ball, landing):
        return (landing.x >= state.world.width // 2) == bool(self.seat)


def play_level(stage, seed, skill=EXPERT, team=Teamwork):
    """Count what two bots do in one level."""
    game = Campaign.start(Setup(seed, stage, players=2), choose_core().core)
    bots = [CampaignBot(game, skill, seat=seat) for seat in (0, 1)]
    for seat, bot in enumerate(bots):
        bot.level_bot.team = team(seat, skill.speed, skill.glance)
    counts = Counter(levels=1)
    for _commands in play_together(game, bots, 600 * SECOND):
        for event in game.events:
            counts["passes"] += isinstance(event, events.Passed)
            counts["misses"] += isinstance(event, events.LifeLost)
            if isinstance(event, events.PaddleHit):
                counts[f"returns by {event.seat + 1}"] += 1
        if game.cleared_levels():
            counts["cleared"] = 1
            break
    counts.update(score=game.state.score, seconds=game.state.clock // SECOND)
    return counts


if __name__ == "__main__":
    stages = range(1, Campaign.stage_count(Setup()) + 1)
    for name, skill in ("expert", EXPERT), ("human", HUMAN):
        for team in Teamwork, Halves:
            total = sum((play_level(stage, stage, skill, team) for stage in stages), Counter())
            print(name, team.__name__, dict(sorted(total.items())))
