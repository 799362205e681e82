"""Lists the scenes by the name of their game."""

from brickout.games.protocol import AnyGame
from brickout.ui.scenes.base import AnyScene, SceneContext
from brickout.ui.scenes.campaign import CampaignScene
from brickout.ui.scenes.campaign.guest import GUEST_SCENES
from brickout.ui.scenes.cascade import CascadeScene
from brickout.ui.scenes.classic import ClassicScene
from brickout.ui.scenes.endless import EndlessScene
from brickout.ui.scenes.practice import PracticeScene
from brickout.ui.scenes.storm import StormScene

SCENES: dict[str, type[AnyScene]] = {
    "cascade": CascadeScene,
    "campaign": CampaignScene,
    "endless": EndlessScene,
    "classic": ClassicScene,
    "storm": StormScene,
    "practice": PracticeScene,
    **GUEST_SCENES,
}


def scene_for(game: AnyGame, context: SceneContext) -> AnyScene:
    return SCENES[game.name].showing(game, context)
