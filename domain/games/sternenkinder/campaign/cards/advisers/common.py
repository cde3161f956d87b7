"""How an adviser is defined."""

from collections.abc import Sequence
from typing import Any

from starledger.domain.games.sternenkinder.campaign.core.cards import Card, Part
from starledger.domain.games.sternenkinder.campaign.core.goods import C, Goods
from starledger.domain.games.sternenkinder.campaign.rules.advisers import ABILITY
from starledger.domain.games.sternenkinder.campaign.wording.terms import goods_text
from starledger.domain.kernel import counted

Ability = tuple[str, str, tuple[Part, ...]]
_UPKEEP = {C: 3}


def ability(name: str, text: str, *parts: Part) -> Ability:
    return name, text, parts


def priced(good: str, *amounts: int) -> list[Goods]:
    return [{good: amount} for amount in amounts]


def adviser(
    id: str,
    name: str,
    german: str,
    text: str,
    *parts: Part,
    prices: Sequence[Goods],
    levels: Sequence[Ability],
    points: Sequence[int] = (0, 2),
    **facts: Any,
) -> list[Card]:
    """`levels` has the two abilities of level I, then those of level II. `points` are what each level adds."""
    cards = []
    for level, numeral in enumerate(("I", "II"), 1):
        pair = levels[2 * level - 2 : 2 * level]
        about: dict[str, Any] = {"adviser": id, "level": level, "points": points[level - 1]}
        for side, (title, effect, own) in zip("ab", pair, strict=True):
            cards.append(Card(f"{id}-{level}{side}", german, ABILITY, effect, *own, name=f"{name}: {title}", **about))
        price = f", for {goods_text(prices[level])}" if prices[level] else ""
        worth = f", {counted(points[level - 1], 'victory point')}" if points[level - 1] else ""
        text += f" Level {numeral}{price}{worth}. Either: {pair[0][1]} Or: {pair[1][1]}"
    return [Card(id, german, "adviser", text, *parts, name=name, prices=prices, upkeep=_UPKEEP, **facts), *cards]
