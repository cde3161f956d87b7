"""What a chain remembers, which is on its first card, and when its next card is revealed (SKC-51)."""

from copy import copy
from typing import Any

from starledger.domain.games.sternenkinder.campaign.core.actions import Action
from starledger.domain.games.sternenkinder.campaign.core.cards import CARDS, Effect, Part, Test, Use
from starledger.domain.games.sternenkinder.campaign.state import holdings


def _memory(use: Use) -> Use:
    return use.of(f"{use.card.rpartition('-')[0]}-1")


def get(use: Use, name: str, default: Any = 0) -> Any:
    return _memory(use).counter(name, default)


def put(use: Use, name: str, value: Any = True) -> None:
    _memory(use).set_counter(value, name)


def bump(use: Use, name: str, by: int = 1, most: int | None = None) -> int:
    return _memory(use).raise_counter(by, name, most)


def sets(name: str, value: Any = True) -> Effect:
    return lambda use: put(use, name, value)


def bumps(name: str, by: int = 1) -> Effect:
    return lambda use: bump(use, name, by)


def done(use: Use, *options: str) -> bool:
    """Any of them."""
    completed = get(use, "done", ())
    return any(option in completed for option in options)


def revealed(use: Use) -> int:
    count: int = get(use, "cards")
    return count


def only_if(test: Test, *parts: Part) -> list[Part]:
    def guarded(part: Any) -> Part:
        inner, part = part.when, copy(part) if not isinstance(part, Action) else part
        part.when = test if inner is None else lambda use: test(use) and inner(use)
        guarded_part: Part = part
        return guarded_part

    return [guarded(part) for part in parts]


def until(options: str, *parts: Part) -> list[Part]:
    """Rules that end with any of these options."""
    return only_if(lambda use: not done(use, *options.split()), *parts)


def reveal(use: Use, number: int) -> None:
    put(use, "cards", number)
    put(use, "revealed-in", use.g.round)
    holdings.lay_card(use.g, use.at, f"{use.card[:-1]}{number}")


def turn_over(use: Use) -> None:
    """At most one card in a round; one that is due waits for the next."""
    number = revealed(use)
    if 0 < number < 3 and get(use, "revealed-in") != use.g.round:
        facts = CARDS[f"{use.card[:-1]}{number}"].facts
        if done(use, *facts["then"]):
            reveal(use, number + 1)
