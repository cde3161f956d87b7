"""Companies and clans, and the favour that gathers on them."""

from typing import Any

from starledger.domain.games.sternenkinder.campaign.core import bills
from starledger.domain.games.sternenkinder.campaign.core.actions import ANY_STEP, POLITICS, Action
from starledger.domain.games.sternenkinder.campaign.core.asks import Ask, One
from starledger.domain.games.sternenkinder.campaign.core.cards import Card, Effect, Part, Test, Use
from starledger.domain.games.sternenkinder.campaign.core.galaxy import Galaxy, Line
from starledger.domain.games.sternenkinder.campaign.points import INCOME
from starledger.domain.games.sternenkinder.campaign.state.holdings import give_card, holds

MOST_INCOME = 10
PRICE = 10

_FAVOUR = Line("favour", "The favour of {seat} with {card} is now {amount}.")


def favour(g: Galaxy, seat: int, company: str) -> int:
    amount: int = Use(g, seat, company).counter("favour")
    return amount


def change_favour(use: Use, company: str, by: int) -> None:
    if by:
        _FAVOUR(use.g, seat=use.seat, card=company, amount=Use(use.g, use.seat, company).raise_counter(by, "favour"))


def gain_favour(use: Use, amount: int = 1) -> None:
    """On the card at work."""
    change_favour(use, use.card, amount)


def has_spent_favour(use: Use) -> bool:
    """In this round, on the card at work."""
    return bills.times_used(use.g, use.seat, f"favour/{use.card}") > 0


def company(id: str, german: str, text: str, *parts: Part, income: str, name: str = "") -> Card:
    yields = INCOME.add(lambda use: min(MOST_INCOME, favour(use.g, use.seat, id)), resource=income)
    return Card(
        id, german, "company", f"{text} +1 {income} for each favour, up to {MOST_INCOME}.", yields, *parts, name=name
    )


def for_favour(
    company: str, cost: int, id: str, label: str, effect: Effect, *asks: Ask, when: Test | None = None, **keywords: Any
) -> Action:
    """An action that spends favour, by default in any step."""

    def can_pay(use: Use) -> object:
        return favour(use.g, use.seat, company) >= cost and (when is None or when(use))

    def pay_and_act(use: Use) -> None:
        change_favour(use, company, -cost)
        bills.mark_used(use.g, use.seat, f"favour/{company}")
        effect(use)

    keywords.setdefault("steps", ANY_STEP)
    return Action(id, f"Spend {cost} favour to {label}", pay_and_act, asks, when=can_pay, **keywords)


def favour_for_sale(id: str, name: str, resource: str) -> Action:
    return Action(id, f"Buy 1 favour with {name}", gain_favour, steps=POLITICS, price={resource: PRICE}, item="favour")


def activation(company: str, id: str, noun: str, *others: str) -> Action:
    inactive = One("card", f"Which {noun}?", lambda use: (it for it in others if not holds(use.g, use.seat, it)))
    return for_favour(
        company, 1, id, f"activate a {noun}", lambda use: give_card(use.g, use.seat, use["card"]), inactive
    )
