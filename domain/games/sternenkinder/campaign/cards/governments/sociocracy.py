"""The Sociocracy, its goals and its policies."""

from collections.abc import Iterator

from starledger.domain.games.sternenkinder.campaign.cards.governments.common import regular
from starledger.domain.games.sternenkinder.campaign.core.actions import ORDERS, POLITICS, Action
from starledger.domain.games.sternenkinder.campaign.core.asks import One
from starledger.domain.games.sternenkinder.campaign.core.cards import Use
from starledger.domain.games.sternenkinder.campaign.core.goods import (
    C,
    F,
    M,
)
from starledger.domain.games.sternenkinder.campaign.points import CAPACITY_COST, COST, INCOME, INCOME_PAID
from starledger.domain.games.sternenkinder.campaign.rules import settling, shipyards
from starledger.domain.games.sternenkinder.campaign.rules.building import RAISE_LEVEL
from starledger.domain.games.sternenkinder.campaign.rules.goals import achieved, completes, goal, is_open
from starledger.domain.games.sternenkinder.campaign.rules.government import policy
from starledger.domain.games.sternenkinder.campaign.rules.paths import strategic_movement
from starledger.domain.games.sternenkinder.campaign.state import accounts, designs, planets, systems, units, voyages

_ROUTES = ("route", "lifeline")


def _slotted(use: Use) -> list[int]:
    """How many buildings the seat has in the slots of each of its planets."""
    return [
        sum(it["owner"] == use.seat for it in planets.in_slots(use.g, system))
        for system in planets.planets(use.g, use.seat)
    ]


FREE_LEVEL = RAISE_LEVEL.free(
    "free-level",
    "Raise a colony by a level for free",
    provided=lambda use: not planets.is_own_home(use.g, use.seat, use["system"]),
    waits=True,
)


def _at_the_rim(use: Use) -> Iterator[str]:
    g, seat = use.g, use.seat
    for system, unit in units.units_of(g, seat):
        ready = settling.is_colony_ship(unit) and unit["id"] not in voyages.engaged(g, seat)
        if ready and systems.ring(system) == systems.RADIUS and strategic_movement(g, system, unit):
            yield unit["id"]


def _leave_the_map(use: Use) -> None:
    units.remove_unit(use.g, use["unit"])
    use.raise_counter()


def _feed(use: Use) -> None:
    g = use.g
    for seat in g.players:
        for system in planets.colonies(g, seat):
            if systems.tile(g, system) != systems.HOME and planets.level(g, system) < planets.top_level(
                g, seat, system
            ):
                planets.change_level(g, system, 1)


_CIVILIAN_SHIP = shipyards.BUY_UNIT.free(
    "civil-society-ship",
    "Take a free civilian ship",
    steps=ORDERS,
    provided=lambda use: designs.is_civil(use["design"]),
)

DEFINITIONS = [
    regular(
        "sociocracy",
        "Soziokratie",
        "+3 food income.",
        INCOME.add(3, resource=F),
        actions={"free": 1, "government": 1},
        state_size=4,
        trade=(4, 4, 5, 5),
        bonus=F,
    ),
    goal(
        "dominant-economy",
        "Dominierende Volkswirtschaft",
        "End an economy phase with 3 planets that each have 3 buildings in slots. Reward: 3 food for each building in "
        "your planets' slots.",
        achieved(
            lambda use: sum(count >= 3 for count in _slotted(use)) >= 3,
            accounts.gains(food=lambda use: 3 * sum(_slotted(use))),
            after="economy",
        ),
        of="sociocracy",
    ),
    goal(
        "home-of-the-oppressed",
        "Heimat der Unterdrückten",
        "Have 3 colonies. Reward: 2 free levels, to share among your colonies.",
        achieved(lambda use: len(planets.colonies(use.g, use.seat)) >= 3, FREE_LEVEL.offer, FREE_LEVEL.offer),
        of="sociocracy",
    ),
    goal(
        "settle-the-unknown",
        "Unbekannte Welten besiedeln",
        "Send 3 colony ships off the map from its outer ring. Reward: 1 victory point.",
        Action(
            "beyond-the-rim",
            "Send a colony ship off the map",
            _leave_the_map,
            [One("unit", "Which ship?", _at_the_rim)],
            when=lambda use: is_open(use) and use.counter() < 3,
        ),
        achieved(lambda use: use.counter() >= 3, accounts.scores()),
        of="sociocracy",
    ),
    goal(
        "feed-the-worlds",
        "Weltenernährungsprogramm",
        "In politics, pay 5 food for each player, and at least 20. Reward: every player's colonies rise by a level, "
        "to level 4 only with a hub.",
        Action(
            "feed-the-worlds",
            "Feed the worlds",
            completes(_feed),
            steps=POLITICS,
            when=is_open,
            price=lambda use: {F: max(20, 5 * len(use.g.seats))},
        ),
        of="sociocracy",
    ),
    policy(
        "mobility-reform",
        "Mobilitätsreform",
        "Trade routes and lifelines cost 2 money less, and need no capacity.",
        COST.add(-2, item="building", kind=_ROUTES, resource=M),
        CAPACITY_COST.at_most(0, item="building", kind=_ROUTES),
        of="sociocracy",
        price=2,
    ),
    policy(
        "equality-ideal",
        "Realisierung des Gleichheitsideals",
        "+1 culture income for each level of your colonies.",
        INCOME.add(lambda use: sum(planets.level(use.g, it) for it in planets.colonies(use.g, use.seat)), resource=C),
        of="sociocracy",
        price=7,
    ),
    policy(
        "civil-society",
        "Zivilgesellschaft",
        "In each economy phase you may take a civilian ship for no price or capacity. Levels cost 3 food less, down "
        "to 1.",
        INCOME_PAID.then(_CIVILIAN_SHIP.offer),
        COST.add(-3, least=1, item="level", resource=F),
        of="sociocracy",
        price=10,
    ),
]
