"""Trade with the bank (SKC-32). It has no price, since discounts and surcharges do not apply to it."""

from collections.abc import Iterator

from starledger.domain.games.sternenkinder.campaign.core.actions import Action
from starledger.domain.games.sternenkinder.campaign.core.asks import Many, One
from starledger.domain.games.sternenkinder.campaign.core.cards import Use
from starledger.domain.games.sternenkinder.campaign.core.galaxy import Galaxy, Line
from starledger.domain.games.sternenkinder.campaign.core.goods import RESOURCES
from starledger.domain.games.sternenkinder.campaign.points import TRADE_RATE
from starledger.domain.games.sternenkinder.campaign.state import accounts
from starledger.domain.games.sternenkinder.campaign.wording.terms import TERMS

_TRADED = Line("traded", "{seat} gives the bank {goods} for {received}.")

TERMS["rate"] = lambda rate, names: f"at {rate} for 1"


def trade_rate(g: Galaxy, seat: int, give: str, take: str) -> int:
    """0 if the pair cannot be traded."""
    return TRADE_RATE.of(g, seat, give=give, take=take) if give != take else 0


def _on_offer(use: Use) -> Iterator[str]:
    stock = accounts.amount(use.g, use.seat, use["give"])
    return (take for take in RESOURCES if 0 < trade_rate(use.g, use.seat, use["give"], take) <= stock)


def _trade(use: Use) -> None:
    given = use["rate"] * use["amount"]
    accounts.change(use.g, use.seat, {use["give"]: -given, use["take"]: use["amount"]})
    _TRADED(use.g, seat=use.seat, goods={use["give"]: given}, received={use["take"]: use["amount"]})


TRADE = Action(
    "trade",
    "Trade with the bank",
    _trade,
    [
        One(
            "give",
            "What do you give?",
            lambda use: (it for it in RESOURCES if accounts.amount(use.g, use.seat, it) > 0),
        ),
        One("take", "What do you want for it?", _on_offer),
        # This leaves no choice, and shows the rate before the amount is asked for.
        One("rate", "At which rate?", lambda use: [trade_rate(use.g, use.seat, use["give"], use["take"])]),
        Many(
            "amount",
            "How much do you want?",
            1,
            lambda use: accounts.amount(use.g, use.seat, use["give"]) // use["rate"],
        ),
    ],
)

RULES = [TRADE]
