"""What a bot buys."""

from starledger.domain.games.sternenkinder.campaign.bots.fleets import free_planets, way_to
from starledger.domain.games.sternenkinder.campaign.bots.strategies import OPENING, TECHNOLOGIES, Strategy, Wishes
from starledger.domain.games.sternenkinder.campaign.core.cards import CARDS
from starledger.domain.games.sternenkinder.campaign.core.galaxy import Galaxy
from starledger.domain.games.sternenkinder.campaign.core.goods import RESOURCES, C, F, M, R
from starledger.domain.games.sternenkinder.campaign.rules import research
from starledger.domain.games.sternenkinder.campaign.rules.trade import trade_rate
from starledger.domain.games.sternenkinder.campaign.state import (
    accounts,
    designs,
    ledger,
    planets,
    routes,
    systems,
    units,
)

MONEY, FOOD, RESEARCH, CULTURE = planets.RESOURCE_BUILDINGS
# What it keeps of a resource when it trades the rest away.
RESERVE = {M: 12, F: 20}


def technologies(g: Galaxy, seat: int, strategy: Strategy) -> Wishes:
    """It saves up for one of the next two. Once its list is done, it finishes the fields that are nearest."""
    within_reach = research.researchable(g, seat)
    wanted = [it for it in (*OPENING, *strategy.technologies, *TECHNOLOGIES) if it in within_reach][:2]
    known = research.technologies(g, seat)

    def still_to_pay(technology: str) -> int:
        field = research.fields()[CARDS[technology].facts["field"]]
        return sum(research.technology_price(it) for it in field if it not in known)

    for technology in wanted or sorted(within_reach, key=still_to_pay)[:2]:
        yield "research", {"technology": technology}


def ships(g: Galaxy, seat: int, strategy: Strategy) -> Wishes:
    own = [unit for _, unit in units.units_of(g, seat)]
    settlers = sum(unit["design"] == "colony-ship" for unit in own)
    room = strategy.colonies - len(planets.colonies(g, seat))
    if settlers < min(room, 2, len(free_planets(g, seat)) + (g.round <= 2)):
        yield "buy-unit", {"design": "colony-ship"}
    if room > 0 and len(units.research_ships(g, seat)) < 2:
        yield "buy-unit", {"design": "research-ship"}
    if sum(designs.printed_price(g, seat, it["design"]) for it in own if units.is_warship(it)) < strategy.fleet:
        yield from (("buy-unit", {"design": it, "system": planets.home(g, seat)}) for it in strategy.warships)


def buildings(g: Galaxy, seat: int, strategy: Strategy) -> Wishes:
    """A hub goes on a colony, which then can reach level 4 and its second point."""
    producing = planets.producing(g, seat)
    colonies = sorted(planets.colonies(g, seat), key=lambda it: -planets.level(g, it))
    yield from (("build", {"kind": "hub", "system": it}) for it in colonies if planets.level(g, it) >= 2)
    for system in colonies:
        # Several planets' events ask for a capacity building before the colony may grow.
        if planets.top_level(g, seat, system) == planets.level(g, system) < 3 and not planets.active(
            g, system, "factory"
        ):
            yield "build", {"kind": "factory", "level": 1, "system": system}
    income, upkeep = ledger.income(g, seat), ledger.upkeep(g, seat)
    net = {good: income[good] - upkeep[good] for good in RESOURCES}
    # How badly each is lacking. Food pays for nearly everything else.
    need = {FOOD: net[F] / 3, RESEARCH: net[R] / 2, CULTURE: net[C] + 2, MONEY: net[M] + 2}
    if strategy.fleet and net[C] >= 4:
        need[MONEY] = net[M] / 4
    kinds = sorted(need, key=lambda kind: need[kind]) if net[F] >= 4 else [FOOD]
    lacks_hub = not planets.buildings_of(g, seat, "hub")
    for kind in kinds:
        for system in producing:
            yield "upgrade", {"system": system, "kind": kind}
        for system in producing:
            kept_free = lacks_hub and colonies[:1] == [system] and len(planets.in_slots(g, system)) >= 2
            if not kept_free:
                yield "build", {"kind": kind, "level": 1, "system": system}


def levels(g: Galaxy, seat: int, strategy: Strategy) -> Wishes:
    producing = planets.producing(g, seat)
    for system in sorted(planets.colonies(g, seat), key=lambda it: (it not in producing, planets.level(g, it))):
        yield "raise-level", {"system": system}


def trade_routes(g: Galaxy, seat: int, strategy: Strategy) -> Wishes:
    reached = routes.reached(g, seat)
    for colony in (it for it in planets.producing(g, seat) if it not in reached):
        start = min(reached, key=lambda it: systems.distance(it, colony), default=colony)
        if 0 < len(way := way_to(g, seat, start, [colony], explored=True)) <= 3:
            yield "build", {"kind": "route", "system": way[0]}


def trades(g: Galaxy, seat: int, strategy: Strategy) -> Wishes:
    stock = {good: accounts.amount(g, seat, good) for good in RESOURCES}
    for take in (good for good in RESOURCES if stock[good] < 0):
        for give in sorted(RESOURCES, key=lambda good: -stock[good]):
            if rate := trade_rate(g, seat, give, take):
                yield "trade", {"give": give, "take": take, "amount": min(-stock[take], stock[give] // rate)}
    for give, take in ((M, F if stock[F] < 2 * stock[R] else R), (F, M)):
        kept = RESERVE[give] + strategy.fleet * (give == M)
        if rate := trade_rate(g, seat, give, take):
            yield (
                "trade",
                {"give": give, "take": take, "amount": (stock[give] - kept) // rate},
            )
