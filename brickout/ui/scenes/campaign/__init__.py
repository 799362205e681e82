"""This package draws the campaign."""

from brickout.ui.scenes.campaign.scene import CampaignScene

__all__ = ["CampaignScene"]
