"""Endless on screen: the campaign's scene, with no last level."""

from dataclasses import replace

from brickout.i18n import _
from brickout.ui.scenes.base import SceneContext
from brickout.ui.scenes.campaign import CampaignScene
from brickout.ui.scenes.common.guide import GuidePage
from brickout.ui.widgets.card import Card


class EndlessScene(CampaignScene):
    """This scene differs from the campaign's only in its words."""

    @classmethod
    def guide(cls, context: SceneContext) -> list[GuidePage]:
        return []  # the campaign's pages serve both

    @property
    def own_levels(self) -> bool:
        return True

    def progress(self) -> str:
        return _("Endless, level {number}").format(number=self.game.state.stage)

    def ending(self) -> Card:
        title = _("You reached level {number}").format(number=self.game.state.stage)
        card = super().ending()
        return replace(card, title=title, kicker=_("Endless"), stats=card.stats[1:], picture=None)
