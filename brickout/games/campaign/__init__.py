"""The campaign: its rules, their events and its bot. docs/campaign.md describes the rules."""

from brickout.games.campaign.bot import CampaignBot
from brickout.games.campaign.rules import Campaign

__all__ = ["Campaign", "CampaignBot"]
