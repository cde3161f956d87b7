"""The Federation and its policies, which work only while it has two members or more."""

from typing import Any

from starledger.domain.games.sternenkinder.campaign.cards.governments.borrowing import LENT, refresh_loans
from starledger.domain.games.sternenkinder.campaign.cards.governments.common import (
    as_built,
    first_holder,
    is_military,
    members,
    regular,
    serves_member,
)
from starledger.domain.games.sternenkinder.campaign.core import bills
from starledger.domain.games.sternenkinder.campaign.core.actions import POLITICS, Action
from starledger.domain.games.sternenkinder.campaign.core.asks import Many, One
from starledger.domain.games.sternenkinder.campaign.core.cards import Card, Part, Use
from starledger.domain.games.sternenkinder.campaign.core.galaxy import Line
from starledger.domain.games.sternenkinder.campaign.core.goods import CAPACITIES, RESOURCES, C
from starledger.domain.games.sternenkinder.campaign.core.layout import Value
from starledger.domain.games.sternenkinder.campaign.points import (
    BAN,
    BUILDING_YIELD,
    COST,
    GAINED,
    INCOME,
    INCOME_PAID,
    LOST,
    ORDERED,
    PHASE_END,
    PHASE_START,
)
from starledger.domain.games.sternenkinder.campaign.rules import research, shipyards
from starledger.domain.games.sternenkinder.campaign.rules.federations import FEDERATION_CHANGED, is_member
from starledger.domain.games.sternenkinder.campaign.rules.government import policy
from starledger.domain.games.sternenkinder.campaign.rules.income import LAST_INCOME
from starledger.domain.games.sternenkinder.campaign.rules.war import DECLARE_WAR
from starledger.domain.games.sternenkinder.campaign.state import accounts, designs, laws, ledger, planets, units

# For each seat, until its income is paid: `other`, `capacity` and `amount`.
PLEDGES = Value[list[dict[str, Any]]]("capacity-pledges", [])

_POOLED = Line("incomes-pooled", "The federation pools its incomes. For {seat}: {changes}.")


def _policy(id: str, german: str, text: str, *parts: Part, each: int) -> Card:
    text += f" It costs {each} culture for each member, and works only while there are two or more."
    return policy(id, german, text, *parts, of="federation", price=lambda use: {C: each * len(members(use))})


def _binds(use: Use) -> bool:
    return is_member(use.g, use.seat) and serves_member(use)


def _partners(use: Use, seat: int) -> list[int]:
    return [member for member in members(use) if member != seat]


def _raise_clouds(use: Use) -> None:
    for member in members(use):
        bills.mark_used(use.g, member, use.card)
        accounts.score(use.by(member))


def _pool_incomes(use: Use) -> None:
    g = use.g
    upkeeps = {seat: ledger.upkeep(g, seat) for seat in members(use)}
    nets = {
        seat: {it: g.get(LAST_INCOME[seat]).get(it, 0) - upkeep[it] for it in RESOURCES}
        for seat, upkeep in upkeeps.items()
    }
    splits = {it: divmod(sum(net[it] for net in nets.values()), len(nets)) for it in RESOURCES}
    for seat, net in nets.items():
        changes = {it: share + rest * (seat == use.seat) - net[it] for it, (share, rest) in splits.items()}
        accounts.change(g, seat, changes)
        _POOLED(g, seat=seat, changes=changes)


def _fusion_bonus(resource: str) -> Part:
    kind = planets.BUILDING_FOR[resource]
    return BUILDING_YIELD.add(lambda use: len(members(use)), kind=kind, resource=resource, reach="anyone", when=_binds)


def _arms_together(use: Use) -> bool:
    return is_military(use["design"]) and _binds(use)


def _surcharge(use: Use) -> int:
    return -(-designs.printed_price(use.g, use["seat"], use["design"]) * (len(members(use)) - 1) // 2)


def _note_purchase(use: Use) -> None:
    use.set_counter([*use.counter("bought", []), {"seat": use["seat"], "design": use["design"]}], "bought")


def _deliver(use: Use) -> None:
    """Only after everyone's orders, since a unit placed earlier would change the ids of those that a member buys."""
    g = use.g
    for bought in use.counter("bought", []):
        for member in _partners(use, bought["seat"]):
            for home in [planets.home(g, member)] if planets.planets(g, member) else []:
                if not shipyards.is_starbase(bought["design"]) or shipyards.lacks_starbase(g, home):
                    units.place_unit(g, member, home, **as_built(g, bought["seat"], bought["design"]))
    use.set_counter([], "bought")


def _pledge(use: Use) -> None:
    use.g.append(PLEDGES[use.seat], {name: use[name] for name in ("other", "capacity", "amount")})


def _honour_pledges(use: Use) -> None:
    g = use.g
    for pledge in g.get(PLEDGES[use.seat]):
        if pledge["other"] in members(use):
            accounts.take(Use(g, pledge["other"], "united-fleets"), use.seat, {pledge["capacity"]: pledge["amount"]})
    g.set(PLEDGES[use.seat], [])


def _partners_technologies(use: Use) -> list[str]:
    return [technology for member in _partners(use, use["seat"]) for technology in research.researched(use.g, member)]


DEFINITIONS = [
    regular(
        "federation",
        "Föderation",
        "+2 culture income for each law in force. You cannot declare war, but may join an ally's. As a treaty action "
        "you may invite a player into your federation, for as much culture as they have victory points, up to half of "
        "all players. Members are allied and win together, with 10 victory points for each.",
        INCOME.add(lambda use: 2 * len(laws.active_laws(use.g)), resource=C),
        BAN.give(action=DECLARE_WAR.id),
        actions={"free": 1, "law": 2},
        state_size=3,
        trade=(4, 4, 4, 4),
        partner="democracy",
    ),
    _policy(
        "new-clouds",
        "Die neuen Wolken",
        "Once a round, pay 10 of every resource for each member, and each member gains 1 victory point.",
        Action(
            "new-clouds",
            "Give each member a victory point",
            _raise_clouds,
            when=lambda use: is_member(use.g, use.seat) and not bills.times_used(use.g, use.seat, use.card),
            price=lambda use: dict.fromkeys(RESOURCES, 10 * len(members(use))),
        ),
        each=10,
    ),
    _policy(
        "economic-fusion",
        "Ökonomische Fusion",
        "The members' incomes after upkeep are pooled and split equally, with any remainder going to you; a peace "
        "dividend then counts only once. Every member's resource buildings yield 1 more for each member.",
        # Before any card has changed the upkeep that was paid.
        INCOME_PAID.then(
            _pool_incomes,
            reach="anyone",
            rank=-10,
            when=lambda use: (
                use["seat"] == use.g.players[0]
                and is_member(use.g, use.seat)
                and first_holder(use.g, use.seat, use.card) == use.seat
            ),
        ),
        *map(_fusion_bonus, RESOURCES),
        each=5,
    ),
    _policy(
        "united-fleets",
        "Vereinte Flotten",
        "A member pays half the printed price more for a military unit for each other member, rounded up, and each of "
        "those gets a duplicate at their home world when the economy phase ends. Members may build units at each "
        "other's planets and starbases, and in politics may lend each other capacity for the round.",
        COST.add(_surcharge, item="unit", reach="anyone", when=_arms_together),
        ORDERED.then(
            _note_purchase,
            action=shipyards.BUY_UNIT.id,
            reach="anyone",
            when=lambda use: any(it in RESOURCES for it in use["paid"]) and _arms_together(use),
        ),
        PHASE_END.then(_deliver, phase="economy"),
        shipyards.SHIPYARDS.give(
            lambda use: [it for member in _partners(use, use["seat"]) for it in shipyards.own_shipyards(use.g, member)],
            reach="anyone",
            when=_binds,
        ),
        shipyards.BARRACKS.give(
            lambda use: [it for member in _partners(use, use["seat"]) for it in planets.planets(use.g, member)],
            reach="anyone",
            when=_binds,
        ),
        Action(
            "lend-capacity",
            "Lend capacity to a member",
            _pledge,
            [
                One("capacity", "Which capacity?", CAPACITIES),
                One("other", "To whom?", lambda use: _partners(use, use.seat)),
                Many("amount", "How much?", 1, lambda use: ledger.income(use.g, use.seat)[use["capacity"]]),
            ],
            steps=POLITICS,
            when=lambda use: first_holder(use.g, use.seat, use.card) is not None,
            once="round",
            per="capacity",
            reach="anyone",
        ),
        each=10,
    ),
    _policy(
        "tech-parity",
        "Technologische Ebenbürtigkeit",
        "Each member has the others' technologies on loan, which complete no field. When a loan ends, the "
        "technologies built on it rest until their prerequisites are researched.",
        LENT.give(_partners_technologies, reach="anyone", when=_binds),
        GAINED.then(refresh_loans),
        LOST.then(refresh_loans),
        FEDERATION_CHANGED.then(refresh_loans),
        research.RESEARCHED.then(refresh_loans, reach="anyone", when=_binds),
        each=7,
    ),
]

RULES = [PHASE_START.then(_honour_pledges, phase="economy", rank=11, each=True)]
