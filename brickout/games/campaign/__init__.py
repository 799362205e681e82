"""The campaign: its rules, their events and its bot. docs/campaign.md describes the rules."""

from brickout.games.campaign.bot import HUMAN, CampaignBot, CampaignNovice
from brickout.games.campaign.rules import Campaign

__all__ = ["HUMAN", "Campaign", "CampaignBot", "CampaignNovice"]
