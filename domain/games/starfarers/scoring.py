"""Points, and who wins."""

from starledger.domain.games.starfarers.content.terms import PEOPLES
from starledger.domain.games.starfarers.holdings import disc_holder
from starledger.domain.games.starfarers.layout import ACTIVE, CLEARED, COLONIES, FAME, SPACEPORTS, STATIONS
from starledger.domain.kernel import Outcome, Readable

POINTS_TO_WIN = 15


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
