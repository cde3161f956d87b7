"""The Utopia, its influence and its policies."""

from collections.abc import Iterator

from starledger.domain.games.sternenkinder.campaign.cards.governments.common import members, regular
from starledger.domain.games.sternenkinder.campaign.cards.governments.sociocracy import FREE_LEVEL
from starledger.domain.games.sternenkinder.campaign.core.actions import POLITICS, Action
from starledger.domain.games.sternenkinder.campaign.core.asks import One
from starledger.domain.games.sternenkinder.campaign.core.cards import Use
from starledger.domain.games.sternenkinder.campaign.core.galaxy import Galaxy, Line
from starledger.domain.games.sternenkinder.campaign.core.goods import F, M
from starledger.domain.games.sternenkinder.campaign.points import INCOME, LIMIT, PHASE_END, UNIT_UPKEEP, VICTORY_POINTS
from starledger.domain.games.sternenkinder.campaign.rules import settling
from starledger.domain.games.sternenkinder.campaign.rules.government import (
    policy,
)
from starledger.domain.games.sternenkinder.campaign.rules.war import LOST_COLONY
from starledger.domain.games.sternenkinder.campaign.state import planets, relations, systems, units
from starledger.domain.games.sternenkinder.campaign.state.fights import order_attack
from starledger.domain.games.sternenkinder.campaign.state.lineups import BATTLE_SETUP

_INFLUENCE = Line("influence", "The influence of {seat} is now at level {level}.")


def influence(g: Galaxy, seat: int) -> int:
    level: int = Use(g, seat, "utopia").counter()
    return level


def in_range(g: Galaxy, seat: int, system: str) -> bool:
    return any(systems.distance(system, own) <= influence(g, seat) for own in planets.planets(g, seat))


def _influenced(use: Use) -> list[str]:
    """Other players' planets."""
    g = use.g
    return [it for other in g.others(use.seat) for it in planets.planets(g, other) if in_range(g, use.seat, it)]


def _is_outside_federation(use: Use, system: str) -> bool:
    return planets.owner(use.g, system) not in members(use)


def _influenced_colonies(use: Use) -> list[str]:
    return [system for system in _influenced(use) if systems.tile(use.g, system) != systems.HOME]


def _colony_ships(use: Use, system: str) -> list[units.Unit] | None:
    """Those that it takes beside the influence, or None if the seat cannot settle there."""
    g, seat = use.g, use.seat
    if not (settling.is_unsettled(g, system) and in_range(g, seat, system) and settling.can_settle(g, seat, system)):
        return None
    if settling.KEEPS_COLONY_SHIP.holds(g, seat, system=system):
        return None
    ships = list(filter(settling.is_colony_ship, units.fleet(g, system, seat)))
    needed = settling.COLONY_SHIPS.of(g, seat, 1, system=system) - 1
    return ships[:needed] if len(ships) >= needed else None


def _open_planets(use: Use) -> Iterator[str]:
    return (system for system in systems.revealed(use.g) if _colony_ships(use, system) is not None)


def _settle(use: Use) -> None:
    for system in use.counter("settling", []):
        if (ships := _colony_ships(use, system)) is not None:
            for ship in ships:
                units.remove_unit(use.g, ship["id"])
            settling.settle(use.g, use.seat, system)
    use.set_counter([], "settling")


def _surrounded(use: Use) -> Iterator[str]:
    for system in _influenced_colonies(use):
        if _is_outside_federation(use, system) and all(
            in_range(use.g, use.seat, it) for it in systems.NEIGHBOURS[system]
        ):
            yield system


def _incite(use: Use) -> None:
    owner = planets.owner(use.g, use["system"])
    assert owner is not None
    relations.give_cause(use.g, owner, use.seat, LOST_COLONY)
    order_attack(use.g, use.seat, use["system"], "uprising", owner)


def _win_the_militia(use: Use) -> None:
    use["enemy"].militia_defect = True


def _home_worlds(use: Use) -> int:
    return sum(systems.tile(use.g, it) == systems.HOME and _is_outside_federation(use, it) for it in _influenced(use))


DEFINITIONS = [
    regular(
        "utopia",
        "Utopie",
        "+2 food income for each colony. Each warship costs 1 more money in upkeep. Once a round, a government action "
        "raises your influence by a level, for 5 food times the new level; it reaches that many systems from each of "
        "your planets. You may settle planets in its range as if you had a colony ship there, unless the planet needs "
        "the ship to stay. The militia of other players' colonies in range fight for you. Once for each colony "
        "outside your federation whose neighbouring systems are all in range, you may start an uprising: a ground "
        "battle for it, which gives its owner a casus belli. Each home world in range, outside your federation, is "
        "worth 1 victory point.",
        INCOME.add(lambda use: 2 * len(planets.colonies(use.g, use.seat)), resource=F),
        UNIT_UPKEEP.add(1, resource=M, warship=True),
        Action(
            "raise-influence",
            "Raise your influence",
            lambda use: _INFLUENCE(use.g, seat=use.seat, level=use.raise_counter()),
            steps=POLITICS,
            price=lambda use: {F: 5 * (use.counter() + 1)},
            takes="government",
            once="round",
        ),
        Action(
            "settle-by-influence",
            "Settle a planet by influence",
            lambda use: use.set_counter([*use.counter("settling", []), use["system"]], "settling"),
            [One("system", "Which planet?", _open_planets)],
            when=Use.counter,
            once="round",
            per="system",
        ),
        # After the colony ships that are really there.
        PHASE_END.then(_settle, phase="movement", rank=-9),
        BATTLE_SETUP.then(
            _win_the_militia, theatre="ground", when=lambda use: use["system"] in _influenced_colonies(use)
        ),
        Action(
            "uprising",
            "Start an uprising",
            _incite,
            [One("system", "Where?", _surrounded)],
            when=Use.counter,
            once="match",
            per="system",
        ),
        VICTORY_POINTS.add(_home_worlds, when=Use.counter),
        actions={"free": 1, "government": 2},
        state_size=5,
        trade=(4, 4, 5, 5),
        partner="sociocracy",
    ),
    policy(
        "argaean-harmony",
        "Argäische Harmonie",
        "Each of your planets has one more slot.",
        LIMIT.add(1, what="slots"),
        of="utopia",
        price=8,
        bound=True,
    ),
    policy(
        "high-council-patronage",
        "Förderung des Hohen Rates",
        "You have one more adviser slot. If you lose it, you choose the adviser who goes.",
        LIMIT.add(1, what="advisers"),
        of="utopia",
        price=7,
        bound=True,
        name="High Council patronage",
    ),
    policy(
        "great-refuge",
        "Die große Zuflucht",
        "Once a round, a government action raises one of your colonies by a level for free.",
        FREE_LEVEL.variant("great-refuge", FREE_LEVEL.label, steps=POLITICS, takes="government", once="round", per=""),
        of="utopia",
        price=4,
    ),
    policy(
        "beacon-of-progress",
        "Leuchtfeuer des Fortschrittes",
        "Every 6 levels of other players' planets in the range of your influence are worth 1 victory point, while "
        "they are in range.",
        VICTORY_POINTS.add(lambda use: sum(planets.level(use.g, it) for it in _influenced(use)) // 6),
        of="utopia",
        price=10,
    ),
]
