"""Hulls and ground units."""

from collections.abc import Iterator

from starledger.domain.games.sternenkinder.campaign.cards.technologies.common import Field, own_planets
from starledger.domain.games.sternenkinder.campaign.core.actions import choice
from starledger.domain.games.sternenkinder.campaign.core.asks import One
from starledger.domain.games.sternenkinder.campaign.core.cards import Card, Effect, Use
from starledger.domain.games.sternenkinder.campaign.points import GAINED
from starledger.domain.games.sternenkinder.campaign.rules.shipyards import BUY_UNIT, lacks_starbase
from starledger.domain.games.sternenkinder.campaign.state import designs, outfitting, planets, units
from starledger.domain.games.sternenkinder.campaign.state.accounts import gains

technology = Field("military")


def _ships(level: int, tier: int, hulls: str, text: str = "", parts: str = "") -> Card:
    own = tuple(design for design in designs.BLUEPRINT_DESIGNS if designs.hull_of(design) in hulls.split())
    ship = BUY_UNIT.free(f"bonus-ships-{level}", "Take a free ship of the new class", only={"design": own})
    return technology(
        f"ships-{level}",
        "Schiffe",
        tier,
        f"Each hull comes with its standard designs. {text}".strip(),
        unlocks=f"{hulls} {parts}",
        bonus=("a free ship of one of these hulls, to your own blueprint", ship.offer),
    )


def _raise_troops(use: Use, troops: str) -> None:
    for design in troops.split():
        units.place_unit(use.g, use.seat, use["system"], design)


def _troops(id: str, troops: str) -> tuple[str, Effect]:
    where = One("system", "On which planet?", own_planets)
    action = choice(f"bonus-{id}", "Take one of each new ground unit", lambda use: _raise_troops(use, troops), where)
    return "one of each of these ground units, on one of your planets", action.offer


def _defence_sites(use: Use) -> Iterator[str]:
    if use["defence"] == "garrison":
        return iter(own_planets(use))
    places = dict.fromkeys([*own_planets(use), *(system for system, _ in units.research_ships(use.g, use.seat))])
    return (system for system in places if lacks_starbase(use.g, system))


def _defend(use: Use) -> None:
    g, system = use.g, use["system"]
    if use["defence"] == "starbase":
        units.place_unit(g, use.seat, system, "starbase")
        return
    _raise_troops(use, "infantry tank")
    if planets.has_free_slot(g, system) and all(it["kind"] != "fortress" for it in planets.in_slots(g, system)):
        planets.add_building(g, use.seat, system, "fortress")


DEFENCES = choice(
    "bonus-defences",
    "Take a free garrison or starbase",
    _defend,
    One("defence", "Infantry, a tank and a fortress, or a starbase?", ("garrison", "starbase")),
    One("system", "Where?", _defence_sites),
)


def _half_the_fleet(use: Use) -> int:
    ships = (unit["design"] for _, unit in units.units_of(use.g, use.seat) if units.is_ship(unit))
    return (sum(designs.printed_price(use.g, use.seat, design) for design in ships) + 1) // 2


DEFINITIONS = [
    _ships(1, 1, "fighter bomber corvette", parts="hangar"),
    _ships(2, 2, "destroyer frigate"),
    _ships(3, 3, "cruiser battlecruiser"),
    _ships(4, 3, "battleship carrier"),
    _ships(5, 4, "titan", "With a government that allows it, you may start wonders."),
    technology(
        "defence-forces",
        "Verteidigungsgruppen",
        1,
        "",
        unlocks="infantry tank starbase fortress",
        bonus=(
            "infantry, a tank and, given a free slot, a fortress on one of your planets; "
            "or a starbase where you have a planet or a research ship",
            DEFENCES.offer,
        ),
    ),
    technology(
        "combined-arms",
        "Verbundene Waffen",
        2,
        "",
        needs="defence-forces",
        unlocks="artillery air-force heavy-infantry transport",
        bonus=_troops("combined-arms", "artillery air-force heavy-infantry"),
    ),
    technology(
        "invasion-tactics",
        "Invasionstaktik",
        3,
        "",
        needs="combined-arms",
        unlocks="anti-orbital-gun war-drones boarding-party assault-ramp",
        bonus=_troops("invasion-tactics", "anti-orbital-gun war-drones"),
    ),
    technology(
        "advanced-construction",
        "Fortschrittliche Konstruktion",
        4,
        "Your blueprints and their ships take the advanced form of their hull, and keep the parts that fit.",
        GAINED.then(lambda use: outfitting.trim_blueprints(use.g, use.seat)),
        needs="ships-3",
        bonus=("half the price of all your ships, rounded up, in money", gains(money=_half_the_fleet)),
    ),
]
