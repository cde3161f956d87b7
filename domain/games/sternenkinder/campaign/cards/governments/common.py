"""What the regular governments share."""

from collections.abc import Sequence
from typing import Any

from starledger.domain.games.sternenkinder.campaign.core.cards import (
    Card,
    Part,
    Use,
)
from starledger.domain.games.sternenkinder.campaign.core.galaxy import Galaxy
from starledger.domain.games.sternenkinder.campaign.rules import shipyards
from starledger.domain.games.sternenkinder.campaign.rules.government import (
    government,
)
from starledger.domain.games.sternenkinder.campaign.rules.treaties import LASTING
from starledger.domain.games.sternenkinder.campaign.state import designs, planets, relations, systems, units
from starledger.domain.games.sternenkinder.campaign.state.holdings import holds
from starledger.domain.kernel import counted, listed


def regular(
    id: str,
    german: str,
    text: str,
    *parts: Part,
    actions: dict[str, int],
    state_size: int,
    trade: Sequence[int],
    partner: str = "",
    **facts: Any,
) -> Card:
    """Its text is framed by its actions, size and rates. With a `partner` it is of level II."""
    opening = listed(counted(count, f"{kind} action") for kind, count in actions.items())
    size = f"State size {state_size}." if state_size < len(systems.SYSTEMS) else "No limit to state size."
    pairs = ("food for money", "money for food", "research for money", "money for research")
    rates = listed(f"{pair} at {rate}:1" for pair, rate in zip(pairs, trade, strict=True))
    return government(
        id,
        german,
        f"{opening}. {size} {text} Trades {rates}.",
        *parts,
        level=2 if partner else 1,
        actions=actions,
        state_size=state_size,
        trade=trade,
        partner=partner,
        **facts,
    )


def at_war(use: Use) -> bool:
    return relations.at_war(use.g, use.seat)


def doubled_at_war(use: Use) -> int:
    return 2 if at_war(use) else 1


def is_military(design: str) -> bool:
    return not designs.is_civil(design)


def own_levels(use: Use) -> int:
    return sum(planets.level(use.g, system) for system in planets.planets(use.g, use.seat))


def starbases(use: Use) -> list[str]:
    """Their systems."""
    return [system for system, unit in units.units_of(use.g, use.seat) if shipyards.is_starbase(unit["design"])]


def lasting_treaties(use: Use, other: int | None = None) -> int:
    return len(relations.treaties(use.g, use.seat, other, *LASTING))


def members(use: Use) -> list[int]:
    return relations.federation(use.g, use.seat)


def first_holder(g: Galaxy, seat: int, card: str) -> int | None:
    """In the seat's federation."""
    return next((member for member in relations.federation(g, seat) if holds(g, member, card)), None)


def serves_member(use: Use) -> bool:
    """For a part that reaches anyone: it works once for each member, however many of them hold the card."""
    return first_holder(use.g, use["seat"], use.card) == use.seat


def as_built(g: Galaxy, seat: int, design: str) -> dict[str, Any]:
    """The `design` and marks by which a ship keeps this seat's blueprint under another owner."""
    if design not in designs.BLUEPRINT_DESIGNS:
        return {"design": design}
    fitted = g.get(designs.BLUEPRINTS[seat]).get(design, {"weapons": [], "parts": []})
    return {"design": designs.hull_id(g, seat, design), "fitted": fitted}
