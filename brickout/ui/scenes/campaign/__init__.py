"""The campaign on screen."""

from brickout.ui.scenes.campaign.scene import CampaignScene

__all__ = ["CampaignScene"]
