"""Sanctions, and what a raid costs its raider (SKC-79 to SKC-81)."""

from starledger.domain.games.sternenkinder.campaign.core.bills import mark_used, times_used
from starledger.domain.games.sternenkinder.campaign.core.cards import Use
from starledger.domain.games.sternenkinder.campaign.core.galaxy import NEUTRAL, Galaxy, Line
from starledger.domain.games.sternenkinder.campaign.core.goods import C
from starledger.domain.games.sternenkinder.campaign.core.hooks import Gathered
from starledger.domain.games.sternenkinder.campaign.core.layout import Value
from starledger.domain.games.sternenkinder.campaign.points import PHASE_START, UPKEEP_ENTRIES, VOTES
from starledger.domain.games.sternenkinder.campaign.rules.treaties import LASTING, end_treaties
from starledger.domain.games.sternenkinder.campaign.state import relations
from starledger.domain.games.sternenkinder.campaign.state.ledger import Entry
from starledger.domain.games.sternenkinder.campaign.state.relations import COUNCIL, SANCTIONS

TOP_LEVEL = 3
_UPKEEP = (0, 1, 4, 8)
_VOTES_LOST = (0, 1, 3, 6)

# For each seat: the end phases since its level last changed.
SANCTION_AGE = Value("sanction-age", 0)

# The seat gains no level. `other` is the victim of its deed, if there is one.
UNSANCTIONED = Gathered("unsanctioned", "other")
# The seat's level does not fall by itself.
SANCTIONS_STAY = Gathered("sanctions-stay")
# The seat's raids bring neither a casus belli nor a sanction.
FREE_RAIDS = Gathered("free-raids", "other")

_LEVEL = Line("sanctions", "{seat} is now at sanction level {level}.")


def sanction_level(g: Galaxy, seat: int) -> int:
    return g.get(SANCTIONS[seat])


def can_be_sanctioned(g: Galaxy, seat: int, other: int | None = None, *, unlimited: bool = False) -> bool:
    if seat not in g.players or UNSANCTIONED.holds(g, seat, other=other):
        return False
    return unlimited or not times_used(g, seat, "sanctioned")


def change_sanctions(g: Galaxy, seat: int, by: int, *, other: int | None = None, unlimited: bool = False) -> None:
    """`other` is the victim. A player gains one level a round, not counting those that are `unlimited`."""
    if seat == NEUTRAL or (by > 0 and not can_be_sanctioned(g, seat, other, unlimited=unlimited)):
        return
    if by > 0 and not unlimited:
        mark_used(g, seat, "sanctioned")
        by = 1
    g.set(SANCTION_AGE[seat], 0)
    level = max(0, min(TOP_LEVEL, sanction_level(g, seat) + by))
    if level != sanction_level(g, seat):
        g.set(SANCTIONS[seat], level)
        _LEVEL(g, seat=seat, level=level)
    if level >= 2:
        end_treaties(g, seat, None, *LASTING)


def punish_raid(g: Galaxy, seat: int, other: int) -> None:
    if not FREE_RAIDS.holds(g, seat, other=other):
        relations.give_cause(g, other, seat)
        change_sanctions(g, seat, 1, other=other)


def _age(use: Use) -> None:
    g, seat = use.g, use.seat
    if sanction_level(g, seat) and not SANCTIONS_STAY.holds(g, seat):
        g.add(SANCTION_AGE[seat], 1)
        if g.get(SANCTION_AGE[seat]) >= COUNCIL["sanctions"]["rounds"]:
            change_sanctions(g, seat, -1)


def _upkeep(use: Use) -> list[Entry]:
    level = sanction_level(use.g, use.seat)
    return [Entry(C, _UPKEEP[level], "sanctions")] if level else []


RULES = [
    VOTES.add(lambda use: -_VOTES_LOST[sanction_level(use.g, use.seat)], label="sanctions"),
    UPKEEP_ENTRIES.give(_upkeep),
    PHASE_START.then(_age, phase="end", each=True, rank=-1),
]
