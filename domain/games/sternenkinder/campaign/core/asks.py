"""The details that an order needs. A detail's name also says how it is worded (wording/terms.py)."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any

from starledger.domain.games.sternenkinder.campaign.core.cards import Test, Use
from starledger.domain.games.sternenkinder.campaign.core.hooks import Amount

# Strings or whole numbers. A function sees the details chosen before.
Choices = Iterable[Any] | Callable[[Use], Iterable[Any]]


def _amount(amount: Amount, use: Use) -> int:
    return amount if isinstance(amount, int) else amount(use)


@dataclass(frozen=True)
class One:
    name: str
    question: str
    choices: Choices
    when: Test | None = None

    def among(self, use: Use) -> Iterable[Any]:
        return self.choices(use) if callable(self.choices) else self.choices

    trials = among

    def admits(self, use: Use, value: Any) -> bool:
        return value in self.among(use)


@dataclass(frozen=True)
class Some:
    """Without `most`, any number. A choice may be listed several times."""

    name: str
    question: str
    choices: Choices
    least: Amount = 1
    most: Amount | None = None
    when: Test | None = None
    ordered: bool = False

    def among(self, use: Use) -> list[Any]:
        return list(self.choices(use) if callable(self.choices) else self.choices)

    def bounds(self, use: Use, count: int) -> tuple[int, int]:
        return _amount(self.least, use), count if self.most is None else min(count, _amount(self.most, use))

    def trials(self, use: Use) -> Iterable[Any]:
        choices = self.among(use)
        least, most = self.bounds(use, len(choices))
        if least > most:
            return []
        return ([choice] for choice in choices) if least == 1 else [choices[:least]]

    def admits(self, use: Use, value: Any) -> bool:
        choices = self.among(use)
        least, most = self.bounds(use, len(choices))
        return least <= len(value) <= most and all(value.count(pick) <= choices.count(pick) for pick in value)


@dataclass(frozen=True)
class Many:
    """A number. A higher one must never be easier to pay."""

    name: str
    question: str
    least: Amount
    most: Amount
    when: Test | None = None

    def among(self, use: Use) -> range:
        return range(_amount(self.least, use), _amount(self.most, use) + 1)

    def trials(self, use: Use) -> Iterable[Any]:
        return self.among(use)[:1]

    def admits(self, use: Use, value: Any) -> bool:
        return value in self.among(use)


Ask = One | Some | Many
