"""Level-1 loot: resources, and a card to keep."""

from starledger.domain.games.sternenkinder.campaign.cards.loot.common import loot_card
from starledger.domain.games.sternenkinder.campaign.core.cards import Card, Use
from starledger.domain.games.sternenkinder.campaign.core.goods import C, F, M, R
from starledger.domain.games.sternenkinder.campaign.state import (
    accounts,
    holdings,
)
from starledger.domain.games.sternenkinder.campaign.state.shares import GAIN_SHARES

# By the number of other level-1 cards held.
_SET_BONUS = (0, 1, 2, 4, 8)


def _kept(id: str, german: str, reward: str, goods: dict[str, int]) -> Card:
    def keep(use: Use) -> None:
        accounts.gain(use, goods)
        if bonus := _SET_BONUS[min(len(holdings.held(use.g, use.seat, "loot")), len(_SET_BONUS) - 1)]:
            GAIN_SHARES.offer(use, count=bonus)
        holdings.give_card(use.g, use.seat, id, quietly=True)

    text = (
        f"Gain {reward}, and keep this card. If you hold 1, 2, 3, or 4 or more other level-1 loot cards, also gain "
        "1, 2, 4 or 8 resources of your choice."
    )
    return loot_card(id, german, 1, text, keep, copies=4)


DEFINITIONS = [
    _kept("data-core", "Datenspeicher", "2 research", {R: 2}),
    _kept("rare-earths", "Seltene Erden", "2 money", {M: 2}),
    _kept("flotsam", "Treibgut", "1 money, 1 food and 1 research", {M: 1, F: 1, R: 1}),
    _kept("trophy", "Trophäe", "2 culture", {C: 2}),
    _kept("supplies", "Vorräte", "2 food", {F: 2}),
]
