"""The three kinds of hook on which cards hang: figures, lists and moments.

Each way of hanging a part takes these keywords: `when`, a test of the `Use`; `reach`, to be about "others" or "anyone"
in place of the owner, who is then `use.seat` while the subject is `use["seat"]`; `here=True`, for the system in which
the card lies; and any detail of the hook, with the value, or a tuple of values, that it must have.
"""

from collections.abc import Callable, Iterable, Iterator
from typing import Any, NamedTuple

from starledger.domain.games.sternenkinder.campaign.core.cards import (
    HELD,
    IN_FORCE,
    LYING,
    PLANETS,
    Effect,
    Part,
    Reach,
    Source,
    Test,
    Use,
    bearing_on,
    in_play,
    sources_of,
)
from starledger.domain.games.sternenkinder.campaign.core.galaxy import NEUTRAL, Galaxy, remembered
from starledger.domain.games.sternenkinder.campaign.core.layout import register

HOOKS: dict[str, "Hook"] = {}

Amount = int | Callable[[Use], int]

# In the order of SKC-02.
_SET, _ADD, _TIMES, _AT_MOST, _AT_LEAST = range(5)


class Reason(NamedTuple):
    """What one card, or a rule with that label, changed in a figure."""

    card: str
    change: int


class Hung(Part):
    def __init__(
        self,
        hook: "Hook",
        rank: int,
        value: Any,
        extra: Any = None,
        /,
        *,
        when: Test | None = None,
        reach: Reach = "owner",
        here: bool = False,
        label: str = "",
        **only: Any,
    ) -> None:
        if "*" not in hook.details and (unknown := only.keys() - hook.details):
            raise ValueError(f"{hook.name} has no detail {', '.join(sorted(unknown))}")
        self.hook, self.rank, self.value, self.extra = hook.name, rank, value, extra
        self.when, self.reach, self.here, self.label = when, reach, here, label
        self.only = [(name, wanted if isinstance(wanted, tuple) else (wanted,)) for name, wanted in only.items()]


def _matches(g: Galaxy, sources: Iterable[Source], seat: int, about: dict[str, Any]) -> Iterator[tuple[Hung, Use]]:
    for part, card, holder, at in sources:
        for name, wanted in part.only:
            if about.get(name) not in wanted:
                break
        else:
            if part.here and about.get("system") != at:
                continue
            use = Use(g, seat if holder is None else holder, card, at, about)
            if part.when is None or part.when(use):
                yield part, use


@remembered(HELD, LYING, IN_FORCE, PLANETS)
def _bearing_on_orders(g: Galaxy, hook: str, seat: int, action: str, item: str) -> list[Source]:
    about = {"action": action, "item": item}
    sources = bearing_on(g, hook, seat)
    return [it for it in sources if all(about[name] in wanted for name, wanted in it.part.only if name in about)]


class Hook:
    def __init__(self, name: str, details: str = "") -> None:
        """`details` names what comes with it, apart from `seat`. With `*`, more may come."""
        self.name, self.details = name, {"seat", *details.split()}
        register(HOOKS, name, self)

    def concerns(self, g: Galaxy, seat: int, action: str, item: str) -> bool:
        """Whether any part could apply to such an order. Mostly none can, and menus then need not ask."""
        return bool(_bearing_on_orders(g, self.name, seat, action, item))


class Figure(Hook):
    """A number that cards change. They can read its `base`. A rule's part has a `label`, to explain it."""

    def set(self, amount: Amount, **keywords: Any) -> Part:
        return Hung(self, _SET, amount, **keywords)

    def add(self, amount: Amount, *, least: int | None = None, **keywords: Any) -> Part:
        """`least` is how far this one discount can lower the figure."""
        return Hung(self, _ADD, amount, least, **keywords)

    def times(self, amount: Amount, per: int = 1, **keywords: Any) -> Part:
        return Hung(self, _TIMES, amount, per, **keywords)

    def at_most(self, amount: Amount, **keywords: Any) -> Part:
        return Hung(self, _AT_MOST, amount, **keywords)

    def at_least(self, amount: Amount, **keywords: Any) -> Part:
        return Hung(self, _AT_LEAST, amount, **keywords)

    def of(self, g: Galaxy, seat: int, base: int = 0, /, why: list[Reason] | None = None, **about: Any) -> int:
        sources = bearing_on(g, self.name, seat)
        if not sources:
            return base
        about["seat"], about["base"], value = seat, base, base
        for part, use in _matches(g, sources, seat, about):
            amount, before = part.value if isinstance(part.value, int) else part.value(use), value
            if part.rank == _ADD:
                value = value + amount if part.extra is None else max(value + amount, min(value, part.extra))
            elif part.rank == _TIMES:
                value = value * amount // part.extra
            else:
                value = amount if part.rank == _SET else (min if part.rank == _AT_MOST else max)(value, amount)
            if why is not None and value != before:
                why.append(Reason(part.label or use.card, value - before))
        return max(0, value)


class Gathered(Hook):
    """Things that cards contribute. With nothing but True, it says whether something holds."""

    def give(self, value: Any = True, **keywords: Any) -> Part:
        """A function is called with the `Use`."""
        return Hung(self, 0, value, **keywords)

    def all(self, g: Galaxy, seat: int, /, **about: Any) -> list[Any]:
        sources = bearing_on(g, self.name, seat)
        if not sources:
            return []
        about["seat"] = seat
        found = _matches(g, sources, seat, about)
        return [part.value(use) if callable(part.value) else part.value for part, use in found]

    def holds(self, g: Galaxy, seat: int, /, **about: Any) -> bool:
        return any(self.all(g, seat, **about))


class Moment(Hook):
    def then(self, *effects: Effect, rank: int = 0, each: bool = False, **keywords: Any) -> Part:
        """Lower ranks go first. At a moment without a seat, a law or rule runs once, or with `each` for each player."""
        return Hung(self, rank, effects, each, **keywords)

    def fire(self, g: Galaxy, seat: int, /, **about: Any) -> None:
        """For what one seat did or suffered."""
        self._run(g, bearing_on(g, self.name, seat), seat, about)

    def fire_for_all(self, g: Galaxy, /, **about: Any) -> None:
        """Laws first, then each player's cards in turn order (SKC-123)."""
        places = {None: -1} | {seat: place for place, seat in enumerate(g.players)}
        sources = sorted(in_play(g, self.name), key=lambda it: (it.part.rank, places.get(it.holder, len(places))))
        for source in sources:
            for seat in g.players if source.holder is None and source.part.extra else [NEUTRAL]:
                # An earlier effect may have taken the card away.
                if not source.card or source in in_play(g, self.name):
                    self._run(g, [source], seat if source.holder is None else source.holder, about.copy())

    def fire_on(self, use: Use, /, **about: Any) -> None:
        """For the parts of that one card, in play or not."""
        sources = [source for source in sources_of(use.card, use.seat, use.at) if source.part.hook == self.name]
        self._run(use.g, sources, use.seat, about)

    def _run(self, g: Galaxy, sources: Iterable[Source], seat: int, about: dict[str, Any]) -> None:
        about["seat"] = seat
        for part, use in _matches(g, sources, seat, about):
            for effect in part.value:
                effect(use)
