"""Ruling purchases out before they are priced, which keeps the long menus cheap."""

from starledger.domain.games.sternenkinder.campaign.core.bills import STOCK
from starledger.domain.games.sternenkinder.campaign.core.cards import HELD, IN_FORCE, LYING, PLANETS, Use, bearing_on
from starledger.domain.games.sternenkinder.campaign.core.galaxy import Galaxy, remembered
from starledger.domain.games.sternenkinder.campaign.core.goods import GCAP, GOODS, RESOURCES
from starledger.domain.games.sternenkinder.campaign.core.hooks import Hook
from starledger.domain.games.sternenkinder.campaign.points import CAPACITY_COST, COST, PAY_WITH

_ADDITION = COST.add(0).rank


def _reached(g: Galaxy, seat: int, hook: Hook, action: str, item: str) -> set[str]:
    """The goods about which some part could speak. A discount that stops at 1 or more waives nothing."""
    goods: set[str] = set()
    for part, *_ in bearing_on(g, hook.name, seat):
        only, has_floor = dict(part.only), part.rank == _ADDITION and part.extra
        if action in only.get("action", [action]) and item in only.get("item", [item]) and not has_floor:
            goods.update(only.get("resource", GOODS))
    return goods


@remembered(HELD, LYING, IN_FORCE, PLANETS)
def _waivable(g: Galaxy, seat: int, action: str, item: str) -> set[str]:
    resources = _reached(g, seat, COST, action, item).intersection(RESOURCES)
    capacities = _reached(g, seat, CAPACITY_COST, action, item).difference(RESOURCES)
    # A building's capacity follows its price.
    follows = {GCAP} if resources and item == "building" else set()
    return resources | capacities | follows | _reached(g, seat, PAY_WITH, action, item)


def _is_plain_trial(use: Use) -> bool:
    """A card's variant may have another price, and an order that resolves must lapse for the right reason."""
    return use.g.is_sketch and not use.card and not use.get("free")


def is_too_dear(use: Use, action: str, item: str, good: str, price: int) -> bool:
    """Whether the seat has less than this printed price, and no card could help with it."""
    g, seat = use.g, use.seat
    if not _is_plain_trial(use) or price <= g.get(STOCK[seat]).get(good, 0):
        return False
    return not COST.concerns(g, seat, action, item) and good not in _waivable(g, seat, action, item)


def lacking(use: Use, action: str, item: str) -> set[str]:
    """The goods that the seat has none of, and that no card could waive. Only for `in`, since it has no order."""
    if not _is_plain_trial(use):
        return set()
    empty = {good for good, amount in use.g.get(STOCK[use.seat]).items() if amount <= 0}
    return empty - _waivable(use.g, use.seat, action, item) if empty else empty
