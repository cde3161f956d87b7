"""Everything that a player can order: a rule's action, a card's ability, or a choice that was put to them."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Literal, TypedDict

from starledger.domain.games.sternenkinder.campaign.core.asks import Ask
from starledger.domain.games.sternenkinder.campaign.core.cards import Effect, Part, Reach, Test, Use
from starledger.domain.games.sternenkinder.campaign.core.goods import Goods
from starledger.domain.games.sternenkinder.campaign.core.layout import Value, register

# The steps of SKC-18 in which orders are given.
POLITICS, ANSWERS, ORDERS, ENCOUNTERS, LOOT = "politics", "answers", "orders", "encounters", "loot"
ANY_STEP: tuple[str, ...] = ()
# SKC-64, in the order in which they resolve.
POLITICAL_KINDS = ("treaty", "institution", "law", "government", "underground", "cabinet")

ACTIONS: dict[str, "Action"] = {}


class Offer(TypedDict):
    """A choice that waits for a seat (SKC-20), with the details that are already fixed."""

    action: str
    card: str
    at: str
    args: dict[str, Any]


OFFERS = Value[list[Offer]]("offers", [])


@dataclass(eq=False)
class Action(Part):
    """Among a card's parts or the rules, it can be ordered at will. Otherwise `offer` puts it to a seat once."""

    id: str
    label: str
    effect: Effect
    asks: Sequence[Ask] = ()
    # A step with answers, encounters or loot is held for those who have an action that names it.
    steps: tuple[str, ...] | str = (ORDERS,)
    # Tested before any detail is chosen, and after the last.
    when: Test | None = None
    provided: Test | None = None
    # The details after this one always leave a choice and cost nothing, so a menu need not try them.
    decided_by: str = ""
    price: Goods | Callable[[Use], Goods] = field(default_factory=dict)
    # What it is, for the cards that change prices.
    item: str = ""
    # The capacity needed, given the price after discounts, and the one that may lower the price (SKC-26).
    capacity: Callable[[Use, Goods], Goods] | None = None
    spare: str | Callable[[Use], str] = ""
    # The kind of political action that it uses.
    takes: str | Callable[[Use], str] = ""
    once: Literal["", "round", "match"] = ""
    # With `once`: once for each value of this detail.
    per: str = ""
    # Carried out after everyone's other orders, since it reaches other players (SKC-36).
    late: bool = False
    # Carried out before all others.
    early: bool = False
    # Left out of the others' log.
    secret: bool = False
    # Possible while an account is negative (SKC-33).
    in_debt: bool = False
    # As an offer: it cannot be passed up; or it stays until it is used; and what happens if it is not used.
    required: bool = False
    waits: bool = False
    otherwise: Effect | None = None
    reach: Reach = "owner"
    # The values that some details are limited to.
    only: dict[str, tuple[Any, ...]] = field(default_factory=dict)
    # The action of which this is a variant. Hooks and bans know it by that id.
    base: str = ""
    is_free: bool = False
    # Shown under the label.
    text: str = ""

    def __post_init__(self) -> None:
        self.hook, self.rank = "action", 0
        self.base = self.base or self.id
        self.steps = (self.steps,) if isinstance(self.steps, str) else self.steps
        register(ACTIONS, self.id, self)

    def variant(self, id: str, label: str, *, only: dict[str, Any] | None = None, **changes: Any) -> "Action":
        limits = {name: value if isinstance(value, tuple) else (value,) for name, value in (only or {}).items()}
        return replace(self, id=id, label=label, only=self.only | limits, **changes)

    def free(self, id: str, label: str, **changes: Any) -> "Action":
        """The same for no price, capacity or political action (SKC-02), in any step. `use["free"]` is then true."""
        waived: dict[str, Any] = {"is_free": True, "takes": "", "once": "", "steps": ANY_STEP}
        return self.variant(id, label, **waived | changes)

    def offer(self, use: Use, /, **args: Any) -> None:
        """To `use.seat`, for its next submission that this action fits."""
        if use.seat in use.g.players:
            use.g.append(OFFERS[use.seat], Offer(action=self.id, card=use.card, at=use.at, args=args))

    def allows(self, name: str, values: Iterable[Any]) -> Iterable[Any]:
        return (value for value in values if value in self.only[name]) if name in self.only else values


def choice(id: str, label: str, effect: Effect, *asks: Ask, **keywords: Any) -> Action:
    """An action that is only ever offered, by default for the next submission of any step."""
    keywords.setdefault("steps", ANY_STEP)
    return Action(id, label, effect, asks, **keywords)
