"""What all institution actions share: the ship, the price, the bid and the guard limit (SKC-83, SKC-87 to SKC-89)."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from starledger.domain.games.sternenkinder.campaign.core import bills
from starledger.domain.games.sternenkinder.campaign.core.actions import ANY_STEP, POLITICS, Action
from starledger.domain.games.sternenkinder.campaign.core.asks import Ask, Many, One
from starledger.domain.games.sternenkinder.campaign.core.cards import Effect, Test, Use
from starledger.domain.games.sternenkinder.campaign.core.galaxy import Galaxy, Line
from starledger.domain.games.sternenkinder.campaign.core.goods import C
from starledger.domain.games.sternenkinder.campaign.core.layout import Value
from starledger.domain.games.sternenkinder.campaign.points import CAPACITY_COST, INSTITUTION_ACTED
from starledger.domain.games.sternenkinder.campaign.state import (
    accounts,
    networks,
    operatives,
    planets,
    relations,
    units,
)
from starledger.domain.games.sternenkinder.campaign.state.holdings import holds
from starledger.domain.games.sternenkinder.campaign.state.networks import UNDERWORLD
from starledger.domain.games.sternenkinder.campaign.wording.terms import TERMS

ITEM, KIND = "institution-action", "institution"
ILLEGAL = (
    *("build-network", "go-underground", "espionage", "theft", "sabotage", "recruit", "attrition"),
    *("assassination", "terror", "rebellion"),
)
_CAUSES_WAR = ("assassination", "terror", "rebellion")

# For each seat: its `limit`, and the `round` in which it was set. A public mark of use would give that away.
GUARD = Value("guard", {"limit": 0, "round": 0}, secret=True)

_FOILED = Line("foiled", "{seat} pays {goods} and foils it.")


def guarded(g: Galaxy, seat: int, strength: int) -> bool:
    """Whether the seat stops an illegal action of that strength, in which case it pays (SKC-89)."""
    g.needs_reality()
    if min(g.get(GUARD[seat])["limit"], accounts.amount(g, seat, C)) <= strength:
        return False
    accounts.change(g, seat, {C: -strength - 1})
    _FOILED(g, seat=seat, goods={C: strength + 1})
    return True


def surcharge(g: Galaxy, seat: int, act: str, system: str) -> int:
    security = sum(2 * operatives.police(g, it, system) + networks.watch_level(g, it, system) for it in g.others(seat))
    return operatives.SURCHARGE.of(g, seat, security, act=act, illegal=act in ILLEGAL, system=system)


def level(use: Use) -> int:
    return operatives.acting_level(use.g, use.seat, use["system"])


TERMS["culture_bid"] = lambda bid, names: f"bidding {bid} culture" if bid else ""


def _ship_system(use: Use) -> list[str]:
    found = units.find(use.g, use["unit"])
    return [found[0]] if found else []


def _host(use: Use) -> list[int]:
    return [other for other in relations.contacts(use.g, use.seat) if other == planets.owner(use.g, use["system"])]


HOST = One("other", "Against whom?", _host)


@dataclass(frozen=True)
class _Act:
    id: str
    effect: Effect
    role: str
    technology: str
    needs: Test | None

    def ships(self, use: Use) -> list[tuple[str, units.Unit]]:
        if self.role:
            return operatives.operatives(use.g, use.seat, self.role)
        return units.research_ships(use.g, use.seat) + operatives.operatives(use.g, use.seat, operatives.AGENT)

    def is_known(self, use: Use) -> bool:
        return (not self.technology or holds(use.g, use.seat, self.technology)) and bool(self.ships(use))

    def follows_up(self, use: Use, unit: str) -> bool:
        g, seat = use.g, use.seat
        only_one = bills.times_used(g, seat, f"acts/{unit}") == bills.times_used(g, seat, f"illegal-acts/{unit}") == 1
        return only_one and operatives.FOLLOW_UP.holds(g, seat, act=self.id)

    def actors(self, use: Use) -> Iterator[str]:
        g, seat = use.g, use.seat
        for unit, system in {unit["id"]: system for system, unit in self.ships(use)}.items():
            ready = use.get("granted") or not bills.times_used(g, seat, f"acts/{unit}") or self.follows_up(use, unit)
            if ready and (self.needs is None or self.needs(Use(g, seat, args={"unit": unit, "system": system}))):
                yield unit

    def is_placed(self, use: Use) -> bool:
        """A gift may name its ship, which is then not picked among the actors."""
        return not use.get("granted") or use["unit"] in self.actors(use)

    def actions_needed(self, use: Use) -> int:
        if use.get("granted") or self.follows_up(use, use["unit"]):
            return 0
        return operatives.ACTIONS_NEEDED.of(use.g, use.seat, 1, act=self.id, illegal=self.id in ILLEGAL)

    def has_actions(self, use: Use) -> bool:
        needed = self.actions_needed(use)
        return needed < 2 or needed <= sum(max(0, bills.actions_left(use.g, use.seat, it)) for it in (KIND, "free"))

    def carry_out(self, use: Use) -> None:
        g, seat, other, illegal = use.g, use.seat, use.get("other"), self.id in ILLEGAL
        for _ in range(self.actions_needed(use) - 1):
            bills.mark_used(g, seat, f"{bills.slot_for(g, seat, KIND)}-action")
        bills.mark_used(g, seat, "acts")
        if not use.get("granted"):
            bills.mark_used(g, seat, f"acts/{use['unit']}")
            bills.mark_used(g, seat, f"illegal-acts/{use['unit']}", int(illegal))
        succeeded = not illegal or other is None or not guarded(g, other, use["culture_bid"] + level(use))
        if self.id in _CAUSES_WAR:
            relations.give_cause(g, other, seat, 1)
        if succeeded:
            self.effect(use)
        INSTITUTION_ACTED.fire(
            g, seat, act=self.id, illegal=illegal, system=use["system"], other=other, succeeded=succeeded
        )


def institution_action(
    id: str, label: str, effect: Effect, *asks: Ask, role: str = "", technology: str = "", needs: Test | None = None
) -> Action:
    """Without a `role`, for any research ship. `needs` sees the `unit` and its `system`. The target is `other`."""
    act = _Act(id, effect, role, technology, needs)
    details: list[Ask] = [One("unit", "With which ship?", act.actors), One("system", "Where?", _ship_system), *asks]
    if id in ILLEGAL and any(ask.name == "other" for ask in asks):
        question = "How much culture do you add, to beat their guard?"
        details.append(Many("culture_bid", question, 0, lambda use: accounts.amount(use.g, use.seat, C)))
    return Action(
        id,
        label,
        act.carry_out,
        details,
        steps=POLITICS,
        when=act.is_known,
        provided=lambda use: act.has_actions(use) and act.is_placed(use),
        price={C: UNDERWORLD["prices"][id]},
        item=ITEM,
        # As a capacity would, the bid and the surcharge come on top of the price after discounts.
        capacity=lambda use, price: {C: use.get("culture_bid", 0)},
        takes=lambda use: KIND if act.actions_needed(use) else "",
    )


def granted(action: Action, id: str, label: str, **changes: Any) -> Action:
    """A variant for a card's gift, to offer with `granted=True`. It costs only the bid and the surcharge (SKC-87)."""
    return action.variant(id, label, price={}, steps=ANY_STEP, **changes)


SET_GUARD = Action(
    "guard",
    "Set your secret guard limit",
    lambda use: use.g.set(GUARD[use.seat], {"limit": use["limit"], "round": use.g.round}),
    [
        Many(
            "limit",
            "Up to how much culture do you pay to foil each illegal action against you, from now on?",
            0,
            UNDERWORLD["effects"]["highest_guard_limit"],
        )
    ],
    steps=POLITICS,
    when=lambda use: use.g.get(GUARD[use.seat])["round"] < use.g.round,
    secret=True,
    early=True,
)

RULES = [
    SET_GUARD,
    CAPACITY_COST.add(
        lambda use: surcharge(use.g, use.seat, use["action"], use["system"]), item=ITEM, label="police-and-watches"
    ),
]
