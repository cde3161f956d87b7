"""Hiring mercenaries (SKC-71)."""

from starledger.domain.games.sternenkinder.campaign.core.actions import POLITICS, Action
from starledger.domain.games.sternenkinder.campaign.core.asks import One, Some
from starledger.domain.games.sternenkinder.campaign.core.cards import Use
from starledger.domain.games.sternenkinder.campaign.core.galaxy import Galaxy
from starledger.domain.games.sternenkinder.campaign.core.goods import Goods, M
from starledger.domain.games.sternenkinder.campaign.rules.unit_upkeep import wage
from starledger.domain.games.sternenkinder.campaign.state import planets, units
from starledger.domain.games.sternenkinder.campaign.state.relations import COUNCIL

_HOUSE = COUNCIL["mercenaries"]
FOR_HIRE: list[str] = _HOUSE["designs"]


def place_mercenary(g: Galaxy, seat: int, system: str, design: str) -> units.Unit:
    return units.place_unit(g, seat, system, design, mercenary=True)


def _first_wages(use: Use) -> Goods:
    return {M: sum(wage(use.g, use.seat, use["system"], design) for design in use["designs"])}


def _hire(use: Use) -> None:
    for design in use["designs"]:
        place_mercenary(use.g, use.seat, use["system"], design)


HIRE = Action(
    "hire",
    "Hire mercenaries",
    _hire,
    [
        One("system", "To which planet?", lambda use: planets.planets(use.g, use.seat)),
        Some("designs", "Which units?", [it for it in FOR_HIRE for _ in range(_HOUSE["most"])], most=_HOUSE["most"]),
    ],
    steps=POLITICS,
    price=_first_wages,
    item="mercenary",
    takes="treaty",
)

RULES = [HIRE]
