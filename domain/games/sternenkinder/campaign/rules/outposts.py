"""Founding outposts, their income, and taking them (SKC-50)."""

from starledger.domain.games.sternenkinder.campaign.core.cards import Use
from starledger.domain.games.sternenkinder.campaign.core.galaxy import Galaxy, Line
from starledger.domain.games.sternenkinder.campaign.core.goods import Goods
from starledger.domain.games.sternenkinder.campaign.points import ELIMINATED, INCOME_ENTRIES, PHASE_START
from starledger.domain.games.sternenkinder.campaign.state import planets, relations, units
from starledger.domain.games.sternenkinder.campaign.state.ledger import Entry
from starledger.domain.games.sternenkinder.campaign.state.outposts import OUTPOSTS, outposts

_FOUNDED = Line("outpost-founded", "{seat} has an outpost at {system}, which yields {goods}.")
_TAKEN = Line("outpost-taken", "{seat} takes the outpost of {other} at {system}.")


def found_outpost(use: Use, system: str, goods: Goods) -> None:
    use.g.append(OUTPOSTS, {"system": system, "owner": use.seat, "card": use.card, "goods": dict(goods)})
    use.g.set(units.CLAIM[system], use.seat)
    _FOUNDED(use.g, seat=use.seat, system=system, goods=dict(goods))


def remove_outposts(g: Galaxy, system: str, seat: int | None = None) -> None:
    for outpost in g.get(OUTPOSTS):
        if outpost["system"] == system and seat in (None, outpost["owner"]):
            g.remove(OUTPOSTS, outpost)
            g.set(units.CLAIM[system], next((it["owner"] for it in g.get(OUTPOSTS) if it["system"] == system), None))


def _income(use: Use) -> list[Entry]:
    return [
        Entry(good, amount, "outpost", outpost["card"], outpost["system"])
        for outpost in outposts(use.g, use.seat)
        if not planets.is_blockaded(use.g, use.seat, outpost["system"])
        for good, amount in outpost["goods"].items()
    ]


def taker(g: Galaxy, system: str, owner: int | None) -> int | None:
    """Who takes the outpost or wonder there from its owner, if anyone."""
    seat = units.holder(g, system)
    spares = seat is None or seat == owner or (owner is not None and relations.has_permission(g, seat, owner))
    return None if spares else seat


def resent(g: Galaxy, owner: int, seat: int) -> None:
    """SKC-119."""
    if not relations.hostile(g, seat, owner):
        relations.give_cause(g, owner, seat, 2)


def _change_hands(use: Use) -> None:
    g = use.g
    for index, outpost in enumerate(g.get(OUTPOSTS)):
        system, before = outpost["system"], outpost["owner"]
        if (seat := taker(g, system, before)) is None:
            continue
        g.set(OUTPOSTS, [it | {"owner": seat} if at == index else it for at, it in enumerate(g.get(OUTPOSTS))])
        g.set(units.CLAIM[system], seat)
        _TAKEN(g, seat=seat, other=before, system=system)
        resent(g, before, seat)


def _abandon(use: Use) -> None:
    for outpost in outposts(use.g, use.seat):
        remove_outposts(use.g, outpost["system"], use.seat)


RULES = [INCOME_ENTRIES.give(_income), PHASE_START.then(_change_hands, phase="end", rank=-1), ELIMINATED.then(_abandon)]
