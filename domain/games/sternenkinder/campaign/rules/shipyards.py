"""Buying and disbanding units (SKC-25, SKC-60 to SKC-62)."""

from collections.abc import Iterable, Iterator
from functools import cache
from itertools import chain

from starledger.domain.games.sternenkinder.campaign.core import bills
from starledger.domain.games.sternenkinder.campaign.core.actions import Action
from starledger.domain.games.sternenkinder.campaign.core.asks import One
from starledger.domain.games.sternenkinder.campaign.core.cards import HELD, IN_FORCE, LYING, PLANETS, Use, bearing_on
from starledger.domain.games.sternenkinder.campaign.core.galaxy import Galaxy, momentary, remembered
from starledger.domain.games.sternenkinder.campaign.core.goods import GCAP, SCAP, Goods
from starledger.domain.games.sternenkinder.campaign.core.hooks import Figure, Gathered, Moment
from starledger.domain.games.sternenkinder.campaign.points import (
    COST,
    EXTRA_PARTS,
    PLANET_YIELD,
    UNIT_DESTROYED,
    UNLOCKS,
)
from starledger.domain.games.sternenkinder.campaign.rules import cargo
from starledger.domain.games.sternenkinder.campaign.rules.building import start_work
from starledger.domain.games.sternenkinder.campaign.state import accounts, bargains, designs, outfitting, planets, units
from starledger.domain.games.sternenkinder.campaign.state.holdings import unlocked
from starledger.domain.games.sternenkinder.units.ground import GROUND_UNITS
from starledger.domain.games.sternenkinder.units.parts import HULLS
from starledger.domain.games.sternenkinder.units.ships import SHIPS

# Give further systems: for new ships, for new ground units, and that count as having a research ship for a starbase.
SHIPYARDS = Gathered("shipyards")
BARRACKS = Gathered("barracks")
STARBASE_BUILDERS = Gathered("starbase-builders")
HULL_PER_CAPACITY = Figure("hull-per-capacity")
DISBANDED = Moment("disbanded", "system design unit")

# Half hull points that this round's space capacity has paid for and no ship has used.
_BERTHS = "berths"


@remembered(HELD, LYING, IN_FORCE, PLANETS)
def buildable(g: Galaxy, seat: int) -> list[str]:
    """A standard design comes with its hull. Any other finished design must be unlocked by its id."""
    known = unlocked(g, seat)
    found = [design for design in designs.BLUEPRINT_DESIGNS if design.removesuffix("-2") in known]
    found += [ship.id for ship in SHIPS.values() if ship.id in known or (ship.standard and ship.built_on in known)]
    return found + [it for it in GROUND_UNITS if it in known and it not in planets.KINDS and it not in SHIPS]


def unit_price(g: Galaxy, seat: int, design: str) -> dict[str, int]:
    """As printed, before discounts."""
    return {designs.currency(design): designs.printed_price(g, seat, design)}


def is_starbase(design: str) -> bool:
    return designs.hull_of(design) == "starbase"


@remembered(units.UNITS)
def _with_hull(g: Galaxy, seat: int, hull: str) -> list[tuple[str, units.Unit]]:
    return [(system, unit) for system, unit in units.units_of(g, seat) if designs.hull_of(unit["design"]) == hull]


def _produces_space_capacity(g: Galaxy, seat: int, system: str) -> bool:
    printed = planets.printed_yield(g, system).get(SCAP, 0)
    return bool(
        planets.active(g, system, "shipyard") or PLANET_YIELD.of(g, seat, printed, resource=SCAP, system=system)
    )


def _open(g: Galaxy, seat: int, places: Iterable[str]) -> list[str]:
    return [system for system in dict.fromkeys(places) if not planets.is_blockaded(g, seat, system)]


def own_shipyards(g: Galaxy, seat: int) -> list[str]:
    """Where the seat produces space capacity, and the planet that counts as its home world."""
    own = planets.planets(g, seat)
    found = [planets.home(g, seat)] if own else []
    if yards := [it for it in own if it not in found and _produces_space_capacity(g, seat, it)]:
        found += filter(yards.__contains__, planets.producing(g, seat))
    found += (system for system, _ in _with_hull(g, seat, "starbase"))
    return _open(g, seat, found)


@momentary
def shipyard_systems(g: Galaxy, seat: int) -> list[str]:
    return _open(g, seat, chain(own_shipyards(g, seat), *SHIPYARDS.all(g, seat)))


@cache
def _is_small(design: str) -> bool:
    built = SHIPS.get(design) or HULLS.get(designs.hull_of(design))
    return built is not None and "small" in built.keywords


def _carriers_with_room(g: Galaxy, seat: int) -> Iterator[tuple[str, units.Unit]]:
    for system, unit in _with_hull(g, seat, "carrier"):
        if cargo.room(g, system, unit, cargo.HANGAR):
            yield system, unit


def lacks_starbase(g: Galaxy, system: str) -> bool:
    return not any(is_starbase(unit["design"]) for unit in units.units_at(g, system))


@momentary
def unit_sites(g: Galaxy, seat: int, design: str) -> list[str]:
    """SKC-61."""
    if not designs.is_ship(design):
        found = [*planets.planets(g, seat), *chain(*BARRACKS.all(g, seat))]
    elif is_starbase(design):
        manned = chain((system for system, _ in units.research_ships(g, seat)), *STARBASE_BUILDERS.all(g, seat))
        found = [it for it in manned if lacks_starbase(g, it) and units.controller(g, it) == seat]
    elif _is_small(design):
        found = shipyard_systems(g, seat) + [system for system, _ in _carriers_with_room(g, seat)]
    else:
        return shipyard_systems(g, seat)
    return _open(g, seat, found)


def _hull_points(g: Galaxy, seat: int, design: str) -> int:
    return (SHIPS.get(design) or GROUND_UNITS.get(design) or HULLS[designs.hull_id(g, seat, design)]).hull


@momentary
def _berthing(g: Galaxy, seat: int, design: str) -> tuple[int, int]:
    """The space capacity that a ship needs, and the half hull points that it leaves for the next."""
    halves = (1 if _is_small(design) else 2 * _hull_points(g, seat, design)) - bills.times_used(g, seat, _BERTHS)
    each = 2 * HULL_PER_CAPACITY.of(g, seat, 1)
    needed = max(0, -(-halves // each))
    return needed, needed * each - halves


def _capacity(use: Use, price: Goods) -> Goods:
    if designs.is_ship(use["design"]):
        return {SCAP: _berthing(use.g, use.seat, use["design"])[0]}
    return {GCAP: _hull_points(use.g, use.seat, use["design"])}


def _buy(use: Use) -> None:
    g, seat, design, system = use.g, use.seat, use["design"], use["system"]
    start_work(BUY_UNIT, use)
    if designs.is_ship(design) and not use.get("free"):
        g.put(bills.USED[seat], _BERTHS, _berthing(g, seat, design)[1])
    marks = {}
    if _is_small(design) and system not in shipyard_systems(g, seat):
        marks = next(({"aboard": unit["id"]} for at, unit in _carriers_with_room(g, seat) if at == system), {})
    # For the cards that follow the order up.
    use.args["unit"] = units.place_unit(g, seat, system, design, quietly=True, **marks)["id"]


def disband(g: Galaxy, unit_id: str) -> None:
    """What it carries is unloaded, unless that is ground units away from their owner's planets."""
    if not (found := units.find(g, unit_id)):
        return
    system, unit = found
    for passenger in units.units_at(g, system):
        if passenger.get("aboard") == unit_id and (
            units.is_ship(passenger) or planets.owner(g, system) == passenger["owner"]
        ):
            units.change_unit(g, passenger["id"], aboard=None)
    units.remove_unit(g, unit_id)
    DISBANDED.fire(g, unit["owner"], system=system, design=unit["design"], unit=unit)


def own_units(use: Use) -> Iterator[str]:
    """Those that the seat may part with, which Seele's and the Hegemony are not."""
    own = (unit for _, unit in units.units_of(use.g, use.seat))
    return (unit["id"] for unit in own if not unit.get("seele") and unit["design"] != "hegemony")


def _within_means(use: Use) -> Iterator[str]:
    g, seat = use.g, use.seat
    lacking = bargains.lacking(use, "buy-unit", "unit")
    if bills.times_used(g, seat, _BERTHS):
        lacking.discard(SCAP)
    for design in buildable(g, seat):
        if designs.currency(design) not in lacking and (SCAP if designs.is_ship(design) else GCAP) not in lacking:
            yield design


BUY_UNIT = Action(
    "buy-unit",
    "Buy a unit",
    _buy,
    [
        One("design", "Which unit?", _within_means),
        One("system", "Where?", lambda use: unit_sites(use.g, use.seat, use["design"])),
    ],
    price=lambda use: unit_price(use.g, use.seat, use["design"]),
    item="unit",
    capacity=_capacity,
    spare=lambda use: SCAP if designs.is_ship(use["design"]) else GCAP,
)
DISBAND = Action(
    "disband",
    "Disband a unit",
    lambda use: disband(use.g, use["unit"]),
    [One("unit", "Which unit?", own_units)],
    when=lambda use: not bills.in_debt(use.g, use.seat),
)


def _has_headquarters(use: Use) -> bool:
    """A finished design has its own in its price."""
    design = use.get("design")
    if not design or not designs.is_ship(design):
        return False
    if "headquarters" in outfitting.installed(use.g, use.seat, design):
        return True
    if not bearing_on(use.g, EXTRA_PARTS.name, use.seat):
        return False
    unit = {"id": "", "owner": use.seat, "design": design, "serial": 0}
    about = {"system": use.get("system", ""), "design": design, "hull": designs.hull_of(design), "unit": unit}
    return any("headquarters" in given for given in EXTRA_PARTS.all(use.g, use.seat, **about))


def _salvage(use: Use) -> None:
    price = unit_price(use.g, use.seat, use["design"])
    accounts.gain(use.of("salvage-module"), {good: (amount + 1) // 2 for good, amount in price.items()})


RULES = [
    BUY_UNIT,
    DISBAND,
    UNLOCKS.give(("research-ship", "colony-ship")),
    COST.add(
        lambda use: -designs.size_class(use["design"]),
        least=1,
        item="unit",
        when=_has_headquarters,
        label="headquarters",
    ),
    UNIT_DESTROYED.then(_salvage, when=lambda use: "salvage-module" in units.parts(use.g, use["system"], use["unit"])),
]
