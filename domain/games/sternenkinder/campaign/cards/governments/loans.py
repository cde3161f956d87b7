"""Loans from a Corporatocracy. A debt outlasts the government."""

from collections.abc import Iterator

from starledger.domain.games.sternenkinder.campaign.core import bills
from starledger.domain.games.sternenkinder.campaign.core.actions import Action
from starledger.domain.games.sternenkinder.campaign.core.asks import Many, One
from starledger.domain.games.sternenkinder.campaign.core.cards import Use
from starledger.domain.games.sternenkinder.campaign.core.galaxy import Galaxy
from starledger.domain.games.sternenkinder.campaign.core.goods import RESOURCES, M
from starledger.domain.games.sternenkinder.campaign.core.layout import Value
from starledger.domain.games.sternenkinder.campaign.points import INCOME_PAID
from starledger.domain.games.sternenkinder.campaign.state import accounts
from starledger.domain.games.sternenkinder.campaign.state.holdings import holders

MOST = 10
# For each seat: what it owes, by lender.
DEBTS = Value[dict[str, int]]("debts", {})

LOANS_TEXT = (
    "In the economy phase, before any purchase, each other player may borrow up to 10 money in all from your account. "
    "At each income they pay you 1 in interest, or 2 on more than 5, in money or else in any resource."
)


def debt(g: Galaxy, seat: int, lender: int) -> int:
    return g.get(DEBTS[seat]).get(str(lender), 0)


def _owed(use: Use) -> int:
    return debt(use.g, use.seat, use["other"])


def _creditors(use: Use) -> list[int]:
    return [other for other in use.g.others(use.seat) if debt(use.g, use.seat, other)]


def _lenders(use: Use) -> Iterator[int]:
    """A loan resolves before a repayment, so it cannot follow one."""
    lenders = holders(use.g, "corporatocracy")
    return (it for it in lenders if it != use.seat and not bills.times_used(use.g, use.seat, f"repay/{it}"))


def _borrow(use: Use) -> None:
    use.g.put(DEBTS[use.seat], str(use["other"]), _owed(use) + use["amount"])
    accounts.take(use, use["other"], {M: use["amount"]})


def _repay(use: Use) -> None:
    use.g.put(DEBTS[use.seat], str(use["other"]), _owed(use) - use["amount"])
    accounts.take(use.by(use["other"]), use.seat, {M: use["amount"]})


def _pay_interest(use: Use) -> None:
    for lender in _creditors(use):
        due = 1 if debt(use.g, use.seat, lender) <= MOST // 2 else 2
        for resource in RESOURCES:
            due -= accounts.take(Use(use.g, lender, "interest"), use.seat, {resource: due}).get(resource, 0)


BORROW = Action(
    "borrow",
    "Borrow money",
    _borrow,
    [
        One("other", "From whom?", _lenders),
        Many("amount", "How much?", 1, lambda use: min(MOST - _owed(use), accounts.amount(use.g, use["other"], M))),
    ],
    once="round",
    per="other",
    early=True,
    reach="others",
)
REPAY = Action(
    "repay",
    "Repay a loan",
    _repay,
    [
        One("other", "To whom?", _creditors),
        Many("amount", "How much?", 1, lambda use: min(_owed(use), accounts.amount(use.g, use.seat, M))),
    ],
    when=lambda use: use.g.get(DEBTS[use.seat]),
    once="round",
    per="other",
)

RULES = [REPAY, INCOME_PAID.then(_pay_interest, when=lambda use: use.g.get(DEBTS[use.seat]))]
