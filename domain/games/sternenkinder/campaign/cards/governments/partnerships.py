"""The four policies that are partnerships with a company of the Lobbyocracy."""

from collections.abc import Iterator

from starledger.domain.games.sternenkinder.campaign.core import bills
from starledger.domain.games.sternenkinder.campaign.core.actions import ORDERS
from starledger.domain.games.sternenkinder.campaign.core.cards import (
    Card,
    Part,
    Use,
)
from starledger.domain.games.sternenkinder.campaign.core.galaxy import Galaxy
from starledger.domain.games.sternenkinder.campaign.core.goods import RESOURCES, M, R
from starledger.domain.games.sternenkinder.campaign.points import (
    CARD_UPKEEP,
    GAINED,
    INCOME,
    INCOME_ENTRIES,
    ORDERED,
    REVEALED,
    UNIT_UPKEEP,
    UNLOCKS,
    VICTORY_POINTS,
)
from starledger.domain.games.sternenkinder.campaign.rules.government import (
    family,
    policy,
)
from starledger.domain.games.sternenkinder.campaign.rules.hiring import HIRE
from starledger.domain.games.sternenkinder.campaign.rules.movement_phase import ROUTE_USED
from starledger.domain.games.sternenkinder.campaign.state import accounts, planets, relations, routes, systems, units
from starledger.domain.games.sternenkinder.campaign.state.holdings import holders, holds
from starledger.domain.games.sternenkinder.campaign.state.ledger import Entry

SEELE = "seele-partnership"


def _pay_the_lobby(use: Use) -> None:
    for other in use.g.others(use.seat):
        if "lobbyocracy" in family(use.g, other):
            accounts.gain(use.by(other), use.counter("paid", {}))


def _partnership(id: str, german: str, text: str, *parts: Part, of: str, price: int) -> Card:
    text += " Its price goes to the Lobbyocracy, if there is one."
    return policy(id, german, text, *parts, GAINED.then(_pay_the_lobby), of=of, price=price)


def _benefits(use: Use, seat: int) -> bool:
    """The holder does, and so does the company's owner, once."""
    company = use.card.removesuffix("-partnership")
    if seat == use.seat:
        return True
    return (
        holds(use.g, seat, company) and not holds(use.g, seat, use.card) and holders(use.g, use.card)[:1] == [use.seat]
    )


def _serves(use: Use) -> bool:
    return _benefits(use, use["seat"])


def _joined(g: Galaxy, seat: int, other: int) -> list[str]:
    """The other's routes that the seat's own lead into."""
    theirs = [system for system in routes.routes(g, other) if not planets.is_blockaded(g, seat, system)]
    return systems.joined([system for system in routes.reached(g, seat) if system in theirs], theirs)


def _foreign_trade(use: Use) -> Iterator[Entry]:
    g, seat = use.g, use["seat"]
    for other in g.others(seat):
        for system in _joined(g, seat, other):
            if system in planets.colonies(g, other):
                yield Entry(M, planets.level(g, system), "route", use.card, system)


def _collect_toll(use: Use) -> None:
    g, mover = use.g, use["seat"]
    for seat in relations.enemies(g, mover):
        if _benefits(use, seat) and any(system in use["path"] for system in _joined(g, seat, mover)):
            accounts.take(use.by(seat), mover, {M: 2 * len(use["units"])})


def _refund_a_third(use: Use) -> None:
    accounts.gain(use.by(use["seat"]), {good: paid // 3 for good, paid in use["paid"].items() if good in RESOURCES})


def _top_planets(use: Use) -> int:
    own = (system for system in planets.planets(use.g, use["seat"]) if systems.is_planet(use.g, system))
    return sum(planets.level(use.g, system) >= planets.TOP_LEVEL for system in own)


def may_hire_freely(use: Use) -> bool:
    """Once a round, or infantry that costs no wage would be endless."""
    return holds(use.g, use.seat, SEELE) and not bills.times_used(use.g, use.seat, SEELE)


def hire_freely(use: Use) -> None:
    bills.mark_used(use.g, use.seat, SEELE)
    HIRE.effect(use)


DEFINITIONS = [
    _partnership(
        SEELE,
        "Seele-Partnerschaft",
        "You may buy the Seele mercenaries that have no requirement. Every mercenary costs you 1 money less in "
        "upkeep. Once a round you may hire mercenaries in the economy phase, with no action.",
        UNLOCKS.give(("seele-mercenaries",)),
        UNIT_UPKEEP.add(-1, resource=M, when=lambda use: use["unit"].get("mercenary")),
        CARD_UPKEEP.add(-1, resource=M, kind="mercenary"),
        HIRE.variant(
            "hire-freely", "Hire mercenaries", effect=hire_freely, steps=ORDERS, takes="", when=may_hire_freely
        ),
        of="plutocracy",
        price=6,
    ),
    _partnership(
        "tor-partnership",
        "Tor-Partnerschaft",
        "Your trade routes join another player's where you both have one in a system. Each of their colonies that is "
        "so linked to your home world gives you its level in money income. If they are at war with you and do not "
        "have Tor, each of their ships that moves faster along the joined routes pays you 2 money. The owner of Tor "
        "has all this too.",
        INCOME_ENTRIES.give(_foreign_trade, reach="anyone", when=_serves),
        ROUTE_USED.then(_collect_toll, reach="anyone", when=lambda use: not holds(use.g, use["seat"], "tor")),
        of="plutocracy",
        price=5,
    ),
    _partnership(
        "form-partnership",
        "Form-Partnerschaft",
        "For every 3 resources that you pay for one building, 1 is refunded. Each of your planets at level 4, the "
        "home world included, is worth 1 more victory point. The owner of Form has all this too.",
        ORDERED.then(_refund_a_third, item="building", reach="anyone", when=_serves),
        VICTORY_POINTS.add(_top_planets, reach="anyone", when=_serves),
        of="sociocracy",
        price=4,
    ),
    _partnership(
        "welle-partnership",
        "Welle-Partnerschaft",
        "+1 research income for each of your research ships, up to 4, and 1 research whenever one reveals a system. "
        "The owner of Welle has all this too.",
        INCOME.add(
            lambda use: min(4, len(units.research_ships(use.g, use["seat"]))), resource=R, reach="anyone", when=_serves
        ),
        REVEALED.then(
            lambda use: accounts.gain(use.by(use["seat"]), {R: 1}),
            reach="anyone",
            when=lambda use: _serves(use) and units.has_researcher(use.g, use["units"]),
        ),
        of="technocracy",
        price=5,
    ),
]
