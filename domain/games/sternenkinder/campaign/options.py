"""The options of a match (SKC-06)."""

from pydantic import Field

from starledger.domain.kernel import GameOptions


class CampaignOptions(GameOptions, frozen=True):
    max_rounds: int = Field(20, ge=1, le=1000, description="After this round the match is scored as it stands.")
    planet_events: bool = Field(True, description="Each named planet brings its chain of three events.")
    special_governments: bool = Field(True, description="Allow the Lobbyocracy and the Kleptocracy.")
    crisis: bool = Field(False, description="As the players grow, the Kosme fleet comes closer each round.")
    quick: bool = Field(False, description="Fight space battles without a map.")
