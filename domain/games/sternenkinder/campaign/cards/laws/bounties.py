"""The law that pays for neutral units."""

from starledger.domain.games.sternenkinder.campaign.core.cards import Use
from starledger.domain.games.sternenkinder.campaign.core.galaxy import NEUTRAL
from starledger.domain.games.sternenkinder.campaign.points import BATTLE_ENDED, UNIT_DESTROYED
from starledger.domain.games.sternenkinder.campaign.state import accounts, designs
from starledger.domain.games.sternenkinder.campaign.state.laws import law
from starledger.domain.games.sternenkinder.campaign.state.shares import offer_resources
from starledger.domain.games.sternenkinder.units.ground import GROUND_UNITS
from starledger.domain.games.sternenkinder.units.parts import HULLS
from starledger.domain.games.sternenkinder.units.ships import FLEETS

# A player who owns one of these has taken over a neutral unit.
_NEUTRAL_DESIGNS = frozenset(design for name, fleet in FLEETS.items() if name != "kosme-fleet" for design in fleet)


def _class_price(design: str) -> int:
    if not designs.is_ship(design):
        return GROUND_UNITS[GROUND_UNITS[design].kind].cost
    return HULLS[hull].cost if (hull := designs.hull_of(design)) else 0


def _pay_bounty(use: Use, design: str) -> None:
    if design.endswith("militia"):
        return
    if price := _class_price(design):
        accounts.gain(use, {designs.currency(design): (price + 1) // 2})
    else:
        offer_resources(use, 5)
    if use.raise_counter(name=str(use.seat)) == 5:
        use.set_counter(0, str(use.seat))
        accounts.score(use)


def _for_a_unit(use: Use) -> None:
    if use["by"] in use.g.others(use.seat) and (use.seat == NEUTRAL or use["design"] in _NEUTRAL_DESIGNS):
        _pay_bounty(use.by(use["by"]), use["design"])


def _for_a_cards_enemies(use: Use) -> None:
    """They were never on the map."""
    for design in use["slain"]:
        _pay_bounty(use, design)


DEFINITIONS = [
    law(
        "bounties",
        "Kopfgelder",
        "For each neutral unit that a player destroys, even one that another player has taken over, they gain half "
        "the price of its class, rounded up, or 5 resources of their choice if it has none. Every fifth brings "
        "1 victory point. Militia and the enemies of the Distant War do not count.",
        UNIT_DESTROYED.then(_for_a_unit),
        BATTLE_ENDED.then(_for_a_cards_enemies, other=NEUTRAL, kind=("space", "ground")),
    ),
]
