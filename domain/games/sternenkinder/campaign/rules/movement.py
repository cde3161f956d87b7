"""Movement orders, which are given in step 3 and carried out in rules/movement_phase.py (SKC-107, SKC-118)."""

from collections.abc import Callable, Iterable, Iterator
from typing import Any

from starledger.domain.games.sternenkinder.campaign.core.actions import Action
from starledger.domain.games.sternenkinder.campaign.core.asks import One, Some
from starledger.domain.games.sternenkinder.campaign.core.cards import Test, Use
from starledger.domain.games.sternenkinder.campaign.core.galaxy import Galaxy
from starledger.domain.games.sternenkinder.campaign.rules import cargo, events, exploration, sensors
from starledger.domain.games.sternenkinder.campaign.rules.paths import Group, strategic_movement
from starledger.domain.games.sternenkinder.campaign.rules.tasks import NOTHING, tasks
from starledger.domain.games.sternenkinder.campaign.state import systems, units, voyages
from starledger.domain.games.sternenkinder.campaign.wording.terms import TERMS, Names, thing
from starledger.domain.kernel import listed

# The detail `ships` is one ship's id, or one of these before a system.
ALL, SOME = "all-at-", "some-at-"
_KINDS_OF_TILE = ("planet", *events.EVENT_DECKS)


def _word_ships(ships: str, names: Names) -> str:
    how_many, at, system = ships.partition("-at-")
    return f"{how_many.capitalize()} ships at {system}" if at else thing(ships)


def _word_cargo(cargo: str | list[str], names: Names) -> str:
    if isinstance(cargo, str):
        return thing(cargo)
    return f"loading {listed(map(thing, cargo))}" if cargo else ""


TERMS.update(
    fighters=_word_cargo,
    troops=_word_cargo,
    ships=_word_ships,
    path=lambda path, names: path.replace("-", " ", 1).replace("-", ", "),
    avoid=lambda kinds, names: (
        f"avoiding {', '.join(map(thing, kinds)) or 'nothing'}" if isinstance(kinds, list) else thing(kinds)
    ),
    finding=lambda finding, names: "a planet, for 3 event cards" if finding == "planet" else "a tile from the bag",
)


def _can_go(g: Galaxy, system: str, unit: units.Unit) -> bool:
    return unit["id"] not in voyages.engaged(g, unit["owner"]) and strategic_movement(g, system, unit) > 0


def _fleet(g: Galaxy, seat: int, system: str) -> list[units.Unit]:
    return [unit for unit in units.fleet(g, system, seat) if _can_go(g, system, unit)]


def _groups(use: Use) -> Iterator[str]:
    g = use.g
    for system in dict.fromkeys(system for system, _ in units.units_of(g, use.seat)):
        ships = []
        for unit in units.fleet(g, system, use.seat):
            if _can_go(g, system, unit):
                ships.append(unit)
                yield unit["id"]
        if sum("aboard" not in ship for ship in ships) > 1:
            yield ALL + system
        if len(ships) > 2:
            yield SOME + system


def _origin(use: Use) -> str:
    found = units.find(use.g, use["ships"])
    origin: str = found[0] if found else use["ships"].rpartition("-")[2]
    return origin


def ships_of(use: Use) -> list[units.Unit]:
    """Those that a movement order names."""
    if use["ships"].startswith(ALL):
        return [ship for ship in _fleet(use.g, use.seat, _origin(use)) if "aboard" not in ship]
    return units.among(use.g, _origin(use), use["units"] if use["ships"].startswith(SOME) else [use["ships"]])


def _group(use: Use) -> Group:
    return Group(use.g, use.seat, _origin(use), ships_of(use))


def _extra(test: Test) -> Test:
    """It is checked in the movement phase, so that others' purchases cannot make the whole order lapse."""
    return lambda use: use.g.is_sketch and test(use)


def _paths(use: Use) -> list[str]:
    return ["-".join(("via", *path[:-1])) for path in _group(use).paths_to(use["system"])]


def _has_paths(use: Use) -> bool:
    return use["system"] not in systems.NEIGHBOURS[_origin(use)] and len(_paths(use)) > 1


def _ask_cargo(name: str, question: str, berth: str) -> Some:
    def room(use: Use) -> int:
        return sum(cargo.room(use.g, _origin(use), ship, berth) for ship in ships_of(use) if units.is_warship(ship))

    def waiting(use: Use) -> list[str]:
        return cargo.loadable(use.g, use.seat, _origin(use), ships_of(use), berth)

    return Some(name, question, waiting, least=0, most=room, when=_extra(lambda use: room(use) and waiting(use)))


def _cargo(use: Use) -> list[str]:
    return [*use.get("fighters", ()), *use.get("troops", ())]


def _tasks(use: Use) -> list[str]:
    found = tasks(use.g, use.seat, _origin(use), use["system"], ships_of(use), _cargo(use))
    return [*found, NOTHING]


def _explores(test: Callable[[Use], object]) -> Test:
    return _extra(lambda use: not systems.tile(use.g, use["system"]) and test(use))


def _spare_cards(use: Use) -> list[str]:
    cards = list(events.hand(use.g, use.seat))
    for promised in (card for voyage in use.g.get(voyages.VOYAGES[use.seat]) for card in voyage.get("cards", ())):
        if promised in cards:
            cards.remove(promised)
    return cards


def _can_place_a_planet(use: Use) -> bool:
    enough = len(_spare_cards(use)) >= exploration.CARDS_FOR_A_PLANET
    return enough and bool(exploration.legal_planets(use.g, use["system"]))


def _can_look(use: Use) -> bool:
    return use.get("finding") != "planet" and any(sensors.sensors_of(use.g, _origin(use), it) for it in ships_of(use))


def _record(use: Use, origin: str, ships: Iterable[units.Unit], path: list[str], **extras: Any) -> None:
    voyage = {"units": [ship["id"] for ship in ships], "origin": origin, "path": path}
    use.g.append(voyages.VOYAGES[use.seat], voyage | {name: it for name, it in extras.items() if it and it != NOTHING})


def _move(use: Use) -> None:
    path = [*use["path"].split("-")[1:], use["system"]] if use.get("path") else _group(use).paths_to(use["system"])[0]
    extras = {name: use.get(name) for name in ("task", "avoid", "cards")}
    _record(use, _origin(use), ships_of(use), path, cargo=_cargo(use), **extras)


MOVE = Action(
    "move",
    "Move",
    _move,
    [
        One("ships", "Which ships?", _groups),
        Some(
            "units",
            "Which of them?",
            lambda use: [ship["id"] for ship in _fleet(use.g, use.seat, _origin(use))],
            when=lambda use: use["ships"].startswith(SOME),
        ),
        One("system", "Where to?", lambda use: _group(use).destinations()),
        One("path", "By which way?", _paths, when=_extra(_has_paths)),
        _ask_cargo("fighters", "Which small ships come along in the hangars?", cargo.HANGAR),
        _ask_cargo("troops", "Which troops come aboard?", cargo.TRANSPORT),
        One("finding", "What do they find there?", ("tile", "planet"), when=_explores(_can_place_a_planet)),
        Some(
            "cards",
            "Which event cards do you spend?",
            _spare_cards,
            exploration.CARDS_FOR_A_PLANET,
            exploration.CARDS_FOR_A_PLANET,
            when=_extra(lambda use: use.get("finding") == "planet"),
        ),
        Some(
            "avoid", "Your sensors look first. What do they stay out of?", _KINDS_OF_TILE, 0, when=_explores(_can_look)
        ),
        One("task", "What do they do there?", _tasks, when=_extra(lambda use: len(_tasks(use)) > 1)),
    ],
    decided_by="system",
)


def _staying(g: Galaxy, seat: int, system: str) -> list[units.Unit]:
    leaving = [unit for it in g.get(voyages.VOYAGES[seat]) if it["path"] for unit in it["units"]]
    return [ship for ship in units.fleet(g, system, seat) if ship["id"] not in leaving and "aboard" not in ship]


def _tasks_in_place(use: Use) -> Iterator[str]:
    g, system = use.g, use["system"]
    given = [it["task"] for it in g.get(voyages.VOYAGES[use.seat]) if it["origin"] == system and not it["path"]]
    found = tasks(g, use.seat, system, system, _staying(g, use.seat, system))
    return (task for task in found if task not in given and task != "land")


def _posts(use: Use) -> Iterable[str]:
    ships = units.units_of(use.g, use.seat)
    return dict.fromkeys(system for system, unit in ships if not units.is_research_ship(unit) and units.is_ship(unit))


def _order_task(use: Use) -> None:
    """The ships stay free to be ordered away, and the task then falls to those that are left."""
    ships = _staying(use.g, use.seat, use["system"])
    _record(use, use["system"], ships, [], task=use["task"])


ORDER_TASK = Action(
    "task",
    "Give a task to ships that stay",
    _order_task,
    [One("system", "Where?", _posts), One("task", "What do they do?", _tasks_in_place)],
)

RULES = [MOVE, ORDER_TASK]
