"""Income and upkeep, entry by entry, so that each figure can explain itself (SKC-28, SKC-30)."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from starledger.domain.games.sternenkinder.campaign import points
from starledger.domain.games.sternenkinder.campaign.core.cards import CARDS, HELD
from starledger.domain.games.sternenkinder.campaign.core.galaxy import Galaxy
from starledger.domain.games.sternenkinder.campaign.core.goods import GOODS, RESOURCES, M
from starledger.domain.games.sternenkinder.campaign.core.hooks import Figure, Reason
from starledger.domain.games.sternenkinder.campaign.state import planets, routes
from starledger.domain.games.sternenkinder.campaign.state.holdings import CARD_SERIALS


class Entry(NamedTuple):
    resource: str
    amount: int
    # planet, building, route, outpost, unit, treaty, card, watch, war, sanctions and so on.
    source: str
    # The id of the building, unit or card.
    item: str = ""
    system: str = ""
    # Of what can be given up to clear a deficit: higher is newer (SKC-33).
    serial: int = 0
    why: Sequence[Reason] = ()


def planet_entries(g: Galaxy, seat: int, system: str) -> Iterator[Entry]:
    printed = planets.printed_yield(g, system)
    for good in GOODS:
        why: list[Reason] = []
        if amount := points.PLANET_YIELD.of(g, seat, printed.get(good, 0), why, resource=good, system=system):
            yield Entry(good, amount, "planet", system=system, why=why)


def building_entries(g: Galaxy, system: str, building: planets.Building, side: str = "yields") -> Iterator[Entry]:
    """Cards can add any resource to a building's yield or upkeep, so each is asked for."""
    figure = points.BUILDING_YIELD if side == "yields" else points.BUILDING_UPKEEP
    kind, level = building["kind"], building["level"]
    printed = planets.KINDS[kind].get(side, {})
    for good in GOODS if side == "yields" else RESOURCES:
        why: list[Reason] = []
        base = printed.get(good, 0) * level
        amount = figure.of(
            g, building["owner"], base, why, resource=good, system=system, kind=kind, level=level, building=building
        )
        if amount:
            yield Entry(good, amount, "building", building["id"], system, building["serial"], why)


def route_yield(g: Galaxy, seat: int, system: str, good: str, why: list[Reason] | None = None) -> int:
    """Of a connected colony (SKC-47)."""
    base = planets.level(g, system) * (2 if system in routes.reached(g, seat, routes.LIFELINE) else 1)
    return points.ROUTE_YIELD.of(g, seat, base * (good == M), why, resource=good, system=system)


def route_entries(g: Galaxy, seat: int, system: str) -> Iterator[Entry]:
    for good in RESOURCES:
        why: list[Reason] = []
        if amount := route_yield(g, seat, system, good, why):
            yield Entry(good, amount, "route", system=system, why=why)


def produced(g: Galaxy, system: str, good: str, *, by_buildings: bool = False) -> int:
    """What a planet and its buildings yield, whether or not it counts within the state size."""
    seat = planets.owner(g, system)
    entries = [] if by_buildings or seat is None else list(planet_entries(g, seat, system))
    entries += [entry for it in planets.active(g, system) for entry in building_entries(g, system, it)]
    return sum(entry.amount for entry in entries if entry.resource == good)


def income_entries(g: Galaxy, seat: int) -> list[Entry]:
    entries: list[Entry] = []
    producing, connected = planets.producing(g, seat), routes.connected(g, seat)
    for system in producing:
        if not planets.is_blockaded(g, seat, system):
            entries += planet_entries(g, seat, system)
        elif planets.is_own_home(g, seat, system):
            entries += (entry for entry in planet_entries(g, seat, system) if entry.resource in RESOURCES)
        if system in connected:
            entries += route_entries(g, seat, system)
    for system, building in planets.buildings_of(g, seat):
        works = system in producing or planets.owner(g, system) != seat
        if works and not planets.is_blockaded(g, seat, system):
            entries += building_entries(g, system, building)
    return entries + [entry for more in points.INCOME_ENTRIES.all(g, seat) for entry in more]


def upkeep_entries(g: Galaxy, seat: int) -> list[Entry]:
    entries = [
        it for system, built in planets.buildings_of(g, seat) for it in building_entries(g, system, built, "upkeep")
    ]
    for card in g.get(HELD[seat]):
        for good, base in CARDS[card].facts.get("upkeep", {}).items():
            why: list[Reason] = []
            if amount := points.CARD_UPKEEP.of(g, seat, base, why, resource=good, card=card, kind=CARDS[card].kind):
                entries.append(Entry(good, amount, "card", card, serial=g.get(CARD_SERIALS[seat])[card], why=why))
    return entries + [entry for more in points.UPKEEP_ENTRIES.all(g, seat) for entry in more]


def _with_cards(g: Galaxy, seat: int, entries: list[Entry], figure: Figure) -> list[Entry]:
    for good in GOODS:
        why: list[Reason] = []
        base = sum(entry.amount for entry in entries if entry.resource == good)
        floored = figure.of(g, seat, base, why, resource=good) - base - sum(reason.change for reason in why)
        entries += [Entry(good, reason.change, "card", reason.card) for reason in why]
        entries += [Entry(good, floored, "floor")] * bool(floored)
    return entries


def income_statement(g: Galaxy, seat: int) -> list[Entry]:
    """All of it. A part on INCOME or INCOME_ENTRIES must not ask for this, but for `income_entries` or `produced`."""
    return _with_cards(g, seat, income_entries(g, seat), points.INCOME)


def upkeep_statement(g: Galaxy, seat: int) -> list[Entry]:
    return _with_cards(g, seat, upkeep_entries(g, seat), points.UPKEEP)


def totals(entries: Sequence[Entry]) -> dict[str, int]:
    sums = dict.fromkeys(GOODS, 0)
    for entry in entries:
        sums[entry.resource] += entry.amount
    return sums


def income(g: Galaxy, seat: int) -> dict[str, int]:
    """Before upkeep, which is what cards mean by income."""
    return totals(income_statement(g, seat))


def upkeep(g: Galaxy, seat: int) -> dict[str, int]:
    return totals(upkeep_statement(g, seat))
