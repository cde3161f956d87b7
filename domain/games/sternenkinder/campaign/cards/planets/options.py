"""How the options of a chain are ordered and completed (SKC-52).

An option is known by its card's number and its label, as in "2b1".
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal

from starledger.domain.games.sternenkinder.campaign.cards.planets.progress import (
    bump,
    done,
    get,
    only_if,
    put,
    turn_over,
)
from starledger.domain.games.sternenkinder.campaign.core.actions import ORDERS, POLITICS, Action
from starledger.domain.games.sternenkinder.campaign.core.asks import Ask, One
from starledger.domain.games.sternenkinder.campaign.core.cards import Effect, Part, Test, Use
from starledger.domain.games.sternenkinder.campaign.core.galaxy import Line
from starledger.domain.games.sternenkinder.campaign.core.goods import Goods
from starledger.domain.games.sternenkinder.campaign.core.layout import Value
from starledger.domain.games.sternenkinder.campaign.points import ANOMALY_STUDIED
from starledger.domain.games.sternenkinder.campaign.rules.anomalies import RESTED, STAGE_ON_ARRIVAL
from starledger.domain.games.sternenkinder.campaign.rules.exchange import EXCHANGE
from starledger.domain.games.sternenkinder.campaign.rules.treaties import PERMITTED, ask_permission
from starledger.domain.games.sternenkinder.campaign.state import fights, holdings, planets, units

# For each seat: the options whose rewards it has had.
EARNED = Value[list[str]]("planetary-rewards", [])

_COMPLETED = Line("option-completed", "{seat} completes {option} at {system}.")
_STAGE = Line("option-stage", "{seat} studies {system} for {option}: stage {stage} of {stages}.")

Effects = Effect | Sequence[Effect]


def _run(effects: Effects, use: Use) -> None:
    for effect in effects if isinstance(effects, Sequence) else [effects]:
        effect(use)


@dataclass
class Option:
    """`text` has the condition and the reward. The planet `does` and `lasts`; the player `gets` and `keeps`."""

    label: str
    name: str
    text: str
    does: Effects = ()
    gets: Effects = ()
    lasts: Sequence[Part] = ()
    keeps: Sequence[Part] = ()
    needs: Test | None = None
    price: Goods | Callable[[Use], Goods] = field(default_factory=dict)
    asks: Sequence[Ask] = ()
    # With a political action, it is ordered in the politics step.
    takes: str | Callable[[Use], str] = ""
    step: str = ORDERS
    repeats: Literal[False, True, "round"] = False
    excludes: str = ""
    # Ordering it only begins it: a fight that must be won, so many stages of study, or something that calls `complete`.
    fight: Mapping[str, Any] | Callable[[Use], Mapping[str, Any]] | None = None
    stages: int = 0
    begins: Effect | None = None
    # Those whose permission does in place of the price.
    permit: Callable[[Use], Iterable[int]] | None = None
    late: bool = False
    # Set when its chain is made.
    key: str = ""
    card: str = ""
    after: str = ""

    @property
    def id(self) -> str:
        return f"{self.card}-{self.label}"

    @property
    def title(self) -> str:
        return f"{self.label.upper()} {self.name}"

    def is_open(self, use: Use) -> bool:
        completed = get(use, "done", ())
        if (self.key in completed and not self.repeats) or (self.after and self.after not in completed):
            return False
        return not done(use, *self.excludes.split()) and (self.needs is None or bool(self.needs(use)))

    def complete(self, use: Use) -> None:
        g, seat = use.g, use.seat
        if not done(use, self.key):
            put(use, "done", [*get(use, "done", ()), self.key])
            _COMPLETED(g, seat=seat, option=self.id, system=use.at)
        if self.repeats or self.id not in g.get(EARNED[seat]):
            if self.id not in g.get(EARNED[seat]):
                g.append(EARNED[seat], self.id)
                if self.keeps:
                    holdings.give_card(g, seat, self.id, quietly=True)
            _run(self.gets, use)
        _run(self.does, use)
        if planets.owner(g, use.at) is not None:
            turn_over(use)

    def _order(self, use: Use) -> None:
        if self.fight is not None:
            fight = dict(self.fight(use) if callable(self.fight) else self.fight)
            fights.stage_fight(use, fight.pop("theatre", "ground"), use.at, tag=self.key, **fight)
        elif self.stages or self.begins:
            put(use, f"{self.key}-begun")
            _run(self.begins or (), use)
            on_site = units.has_researcher(use.g, units.fleet(use.g, use.at, use.seat))
            if self.stages and on_site and STAGE_ON_ARRIVAL.holds(use.g, use.seat):
                self._study(use)
        else:
            self.complete(use)

    def _study(self, use: Use) -> None:
        stage = bump(use, f"{self.key}-stage")
        _STAGE(use.g, seat=use.seat, system=use.at, option=self.id, stage=stage, stages=self.stages)
        if stage == self.stages:
            self.complete(use)
            ANOMALY_STUDIED.fire(use.g, use.seat, system=use.at, card=self.id)

    def _by_permission(self, permit: Callable[[Use], Iterable[int]]) -> list[Part]:
        """A player who could grant it needs to ask nobody."""

        def others(use: Use) -> Iterable[int]:
            return (seat for seat in permit(use) if seat != use.seat)

        def is_granted(use: Use) -> bool:
            return use.get("option") == self.key and is_still_owned(use) and self.is_open(use)

        return [
            Action(
                f"{self.id}-ask",
                f"Ask for permission for {self.title}",
                lambda use: ask_permission(use, option=self.key),
                [One("other", "Whom do you ask?", others), *EXCHANGE],
                POLITICS,
                lambda use: self.is_open(use) and use.seat not in permit(use),
                once="round",
            ),
            Action(
                f"{self.id}-permit",
                f"{self.title}, with your own permission",
                self.complete,
                steps=POLITICS,
                when=lambda use: self.is_open(use) and use.seat in permit(use),
                once="round",
            ),
            PERMITTED.then(self.complete, when=is_granted),
        ]

    def parts(self) -> list[Part]:
        def is_under_way(use: Use) -> bool:
            return bool(get(use, f"{self.key}-begun")) and not done(use, self.key)

        order = Action(
            self.id,
            self.title,
            self._order,
            self.asks,
            steps=POLITICS if self.takes else self.step,
            when=lambda use: self.is_open(use) and not is_under_way(use),
            price=self.price,
            item="planetary-option",
            takes=self.takes,
            once="round" if self.repeats == "round" or self.fight is not None else "",
            late=self.late,
            text=self.text,
        )
        parts = [order, *only_if(lambda use: done(use, self.key), *self.lasts)]
        if self.fight is not None:
            parts.append(fights.FOUGHT.then(self.complete, tag=self.key, won=True, when=is_still_owned))
        if self.stages:
            parts.append(RESTED.then(self._study, here=True, when=is_under_way))
        return parts + (self._by_permission(self.permit) if self.permit else [])


OPTIONS: dict[str, Option] = {}


def complete(use: Use, key: str) -> None:
    """For an option that `begins`, or that another completes."""
    OPTIONS[f"{use.card.rpartition('-')[0]}-{key[0]}-{key[1:]}"].complete(use.of(f"{use.card[:-1]}{key[0]}"))


def is_still_owned(use: Use) -> bool:
    return planets.owner(use.g, use.at) == use.seat and use.card in holdings.lying(use.g, use.at)
