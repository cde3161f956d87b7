"""The score, and who wins."""

from starledger.domain.games.handful.empire import Empire
from starledger.domain.kernel import Outcome, Readable


def final_score(table: Readable, reason: str) -> Outcome:
    empires = [Empire(table, seat) for seat in table.seats]
    return Outcome.ranked([(empire.points, len(empire.controlled)) for empire in empires], reason)
