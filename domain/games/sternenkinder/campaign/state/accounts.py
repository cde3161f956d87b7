"""Resources, capacities and permanent victory points."""

from starledger.domain.games.sternenkinder.campaign.core.bills import STOCK
from starledger.domain.games.sternenkinder.campaign.core.cards import Effect, Use
from starledger.domain.games.sternenkinder.campaign.core.galaxy import NEUTRAL, Galaxy, Line
from starledger.domain.games.sternenkinder.campaign.core.goods import Goods
from starledger.domain.games.sternenkinder.campaign.core.hooks import Amount, Reason
from starledger.domain.games.sternenkinder.campaign.core.layout import Value
from starledger.domain.games.sternenkinder.campaign.points import STOLE, VICTORY_POINTS

# For each seat: its permanent points, by the card or deed that gave them (SKC-132).
POINTS = Value[dict[str, int]]("points", {})

_GAINS = Line("gains", "{seat} gains {goods}{cause_card}.")
_LOSES = Line("loses", "{seat} loses {goods}{cause_card}.")
_TAKES = Line("takes", "{seat} takes {goods} from {other}{cause_card}.")
_SCORES = Line("scores", "{seat} scores {points}{cause_card}.")


def amount(g: Galaxy, seat: int, good: str) -> int:
    return g.get(STOCK[seat]).get(good, 0)


def has(g: Galaxy, seat: int, goods: Goods) -> bool:
    return all(amount(g, seat, good) >= count for good, count in goods.items() if count)


def change(g: Galaxy, seat: int, goods: Goods) -> None:
    """With no line in the log and no floor."""
    stock = g.get(STOCK[seat])
    g.set(STOCK[seat], stock | {good: stock.get(good, 0) + count for good, count in goods.items()})


def _held(g: Galaxy, seat: int, goods: Goods) -> dict[str, int]:
    """SKC-35."""
    return {good: taken for good, count in goods.items() if (taken := min(count, amount(g, seat, good))) > 0}


def gain(use: Use, goods: Goods) -> None:
    goods = {good: count for good, count in goods.items() if count > 0}
    if goods and use.seat != NEUTRAL:
        change(use.g, use.seat, goods)
        _GAINS(use.g, seat=use.seat, goods=goods, cause_card=use.card)


def lose(use: Use, goods: Goods) -> dict[str, int]:
    lost = {} if use.seat == NEUTRAL else _held(use.g, use.seat, goods)
    if lost:
        change(use.g, use.seat, {good: -count for good, count in lost.items()})
        _LOSES(use.g, seat=use.seat, goods=lost, cause_card=use.card)
    return lost


def take(use: Use, other: int, goods: Goods) -> dict[str, int]:
    """A payment from another player, of as much as they have."""
    taken = _held(use.g, other, goods)
    if taken:
        change(use.g, other, {good: -count for good, count in taken.items()})
        change(use.g, use.seat, taken)
        _TAKES(use.g, seat=use.seat, other=other, goods=taken, cause_card=use.card)
    return taken


def steal(use: Use, other: int, goods: Goods) -> dict[str, int]:
    if taken := take(use, other, goods):
        STOLE.fire(use.g, use.seat, other=other, goods=taken)
    return taken


def score(use: Use, points: int = 1, deed: str = "") -> None:
    """Permanent points, for the card or else for a rule's `deed`."""
    key = deed or use.card
    use.g.put(POINTS[use.seat], key, use.g.get(POINTS[use.seat]).get(key, 0) + points)
    _SCORES(use.g, seat=use.seat, points=points, cause_card=key)


def victory_points(g: Galaxy, seat: int, why: list[Reason] | None = None) -> int:
    permanent = g.get(POINTS[seat])
    if why is not None:
        why.extend(Reason(*entry) for entry in permanent.items())
    return VICTORY_POINTS.of(g, seat, sum(permanent.values()), why)


def gains(**goods: Amount) -> Effect:
    """As an effect: `gains(money=3, ground_capacity=lambda use: use.counter())`."""
    return lambda use: gain(
        use, {good.replace("_", "-"): it if isinstance(it, int) else it(use) for good, it in goods.items()}
    )


def scores(points: int = 1) -> Effect:
    return lambda use: score(use, points)
