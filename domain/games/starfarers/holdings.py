"""What a player has, what it is worth and what more of it costs. All of it is public."""

from starledger.domain.games.starfarers.content.terms import PEOPLES
from starledger.domain.games.starfarers.friends import FRIEND, Friend
from starledger.domain.games.starfarers.layout import (
    ACTIVE,
    CLEARED,
    COLONIES,
    FAME,
    FRIENDS,
    ORDER,
    SHIPS,
    SPACEPORTS,
    STATIONS,
    UPGRADES,
)
from starledger.domain.kernel import Outcome, Readable, clockwise, name_of

POINTS_TO_WIN = 15
TRANSPORTERS = ("1", "2", "3")
PIECES = {"colony": 9, "trade": 7}
SPACEPORT_RINGS = 3
UPGRADE_LIMITS = {"booster": 6, "cannon": 6, "ring": 5}
COSTS = {
    "colony": ["ore", "fuel", "carbon", "food"],
    "trade": ["ore", "fuel", "goods", "goods"],
    "spaceport": ["carbon", "carbon", "carbon", "food", "food"],
    "booster": ["fuel", "fuel"],
    "cannon": ["carbon", "carbon"],
    "ring": ["ore", "ore"],
}


def from_active(table: Readable) -> list[int]:
    """All seats in turn order, the active player first."""
    return clockwise(table.get(ORDER), table.get(ACTIVE))


def friends(table: Readable, seat: int) -> list[Friend]:
    return [FRIEND[name_of(card)] for card in table[FRIENDS[seat]]]


def upgrades(table: Readable, seat: int, kind: str) -> int:
    return table.get(UPGRADES[kind][seat])


def speed_bonus(table: Readable, seat: int) -> int:
    return upgrades(table, seat, "booster") + sum(card.speed for card in friends(table, seat))


def firepower(table: Readable, seat: int) -> int:
    return upgrades(table, seat, "cannon") + sum(card.combat for card in friends(table, seat))


def bank_rate(table: Readable, seat: int, resource: str) -> int:
    return 2 if resource == "goods" or any(card.two_for_one == resource for card in friends(table, seat)) else 3


def sites(table: Readable, seat: int) -> list[str]:
    return table.get(COLONIES[seat]) + table.get(SPACEPORTS[seat])


def in_supply(table: Readable, seat: int, kind: str) -> int:
    """The colonies or trade stations that are neither founded nor on a ship."""
    flying = sum(ship["kind"] == kind for ship in table.get(SHIPS[seat]).values())
    if kind == "colony":
        return PIECES[kind] - flying - len(sites(table, seat))
    return PIECES[kind] - flying - sum(table.get(STATIONS[people]).count(seat) for people in PEOPLES)


def disc_holder(stations: list[int]) -> int | None:
    # `max` keeps the first of equals, which is the one with the oldest station.
    return max(stations, key=stations.count) if stations else None


def discs(table: Readable, seat: int) -> list[str]:
    return [people for people in PEOPLES if disc_holder(table.get(STATIONS[people])) == seat]


def points(table: Readable, seat: int) -> int:
    doubles = len(table.get(SPACEPORTS[seat])) + len(discs(table, seat))
    return len(table.get(COLONIES[seat])) + 2 * doubles + len(table[CLEARED[seat]]) + table.get(FAME[seat]) // 2


def has_won(table: Readable) -> bool:
    return points(table, table.get(ACTIVE)) >= POINTS_TO_WIN


def final_score(table: Readable, reason: str) -> Outcome:
    scores = [points(table, seat) for seat in table.seats]
    # Whoever wins on their turn is first, even if another has as many points.
    winner = table.get(ACTIVE) if reason == "points" else None
    ranked = Outcome.ranked([(seat == winner, score) for seat, score in enumerate(scores)], reason)
    return Outcome(scores, ranked.ranking, reason)
