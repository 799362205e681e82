"""Plays a whole campaign: each level with the engine's bot, and each bonus round with its own."""

from brickout.games.breakout.bot import EXPERT, HUMAN, LevelBot, Skill
from brickout.games.breakout.novice import LevelNovice
from brickout.games.campaign.bonus_round import GUESTS
from brickout.games.campaign.rules import Campaign
from brickout.games.command import Button, Command
from brickout.games.protocol import AnyGame, Player

__all__ = ["EXPERT", "HUMAN", "CampaignBot", "CampaignNovice"]


class CampaignBot:
    """This bot plays levels and bonus rounds. With `persist` it never skips a level."""

    def __init__(
        self, game: Campaign, skill: Skill = EXPERT, *, seat: int = 0, persist: bool = False
    ) -> None:
        self._game, self._seat = game, seat
        self.level_bot: LevelBot | LevelNovice
        self.level_bot = LevelBot(game.round, skill, seat=seat, persist=persist)
        self._guest: tuple[AnyGame, Player] | None = None
        self._held = Button.NONE  # in a bonus round

    def command(self) -> Command:
        if not self._game.bonus_rounds:
            return self.level_bot.command(self._game.round)
        bonus = self._game.bonus_rounds[self._seat]
        if self._guest is None or self._guest[0] is not bonus.guest:
            self._guest = bonus.guest, GUESTS[bonus.state.name].bot(bonus.guest)
        if bonus.guest.over or not bonus.guest_is_due:
            return Command(self._held)
        command = self._guest[1].command()
        self._held = command.held
        return command


class CampaignNovice(CampaignBot):
    """This player takes the levels as a newcomer, and leaves the bonus rounds to their own bots."""

    def __init__(self, game: Campaign, *, seat: int = 0) -> None:
        super().__init__(game, seat=seat)
        self.level_bot = LevelNovice(seat)
