"""The four wonders."""

from collections.abc import Iterator, Sequence

from starledger.domain.games.sternenkinder.campaign.core.actions import Action
from starledger.domain.games.sternenkinder.campaign.core.asks import One
from starledger.domain.games.sternenkinder.campaign.core.cards import PLANETS, Use
from starledger.domain.games.sternenkinder.campaign.core.galaxy import Galaxy, Line
from starledger.domain.games.sternenkinder.campaign.core.goods import GCAP, RESOURCES, SCAP, F, M, R
from starledger.domain.games.sternenkinder.campaign.core.hooks import Amount
from starledger.domain.games.sternenkinder.campaign.points import COST, INCOME, PHASE_END, PHASE_START, PLANET_YIELD
from starledger.domain.games.sternenkinder.campaign.rules import wonders
from starledger.domain.games.sternenkinder.campaign.rules.crises import KOSME_FIRST_TARGET, summon_kosme_fleet
from starledger.domain.games.sternenkinder.campaign.rules.events import clear_events
from starledger.domain.games.sternenkinder.campaign.rules.exploration import SUPERNOVA, replace_tile
from starledger.domain.games.sternenkinder.campaign.rules.outposts import remove_outposts
from starledger.domain.games.sternenkinder.campaign.rules.sanctions import TOP_LEVEL, change_sanctions
from starledger.domain.games.sternenkinder.campaign.rules.shipyards import SHIPYARDS
from starledger.domain.games.sternenkinder.campaign.rules.wonders import (
    SITE_CLEARED,
    STAGE_BUILT,
    TAKEN_OVER,
    Sites,
    manned,
    wonder,
)
from starledger.domain.games.sternenkinder.campaign.state import (
    accounts,
    designs,
    networks,
    planets,
    routes,
    systems,
    units,
)

_CHARGE = "singularity"
_BLAST = Line("singularity", "{seat} sets off the singularity at {system}.")


def _by_stage(*amounts: int) -> Amount:
    return lambda use: (0, *amounts)[wonders.stage(use.g, use.card)]


def _manned(tile: str) -> Sites:
    return lambda use: (system for system in manned(use) if systems.tile(use.g, system) == tile)


def _near_ships(use: Use) -> Sequence[str]:
    places = (system for system, _ in units.research_ships(use.g, use.seat))
    return list(dict.fromkeys(it for system in places for it in (system, *systems.NEIGHBOURS[system])))


def _stars(use: Use) -> Iterator[str]:
    """Not the seat's last planet."""
    g, own = use.g, planets.planets(use.g, use.seat)
    yield from (it for it in manned(use) if it in own and len(own) > 1 and systems.tile(g, it) in systems.NAMED_PLANETS)
    yield from (it for it in _near_ships(use) if systems.tile(g, it) == SUPERNOVA)


def _dismantle_planet(use: Use) -> None:
    for unit in units.units_at(use.g, use["system"]):
        if not units.is_ship(unit) and "aboard" not in unit:
            units.destroy_unit(use.g, unit["id"])
    planets.destroy_colony(use.g, use["system"])


def _inhabit(use: Use) -> None:
    """It is not settled, so nothing that rewards a new colony applies."""
    g, system = use.g, use["system"]
    g.set(planets.LEVEL[system], 4 * wonders.stage(g, use.card))
    if planets.owner(g, system) is None:
        g.set(planets.FOUNDER[system], use.seat)
        g.append(PLANETS[use.seat], system)


def _extract(use: Use) -> None:
    g, system = use.g, use["system"]
    ship = next(unit for place, unit in units.research_ships(g, use.seat) if place == system)
    units.change_unit(g, ship["id"], **{_CHARGE: True})
    g.set(units.CLAIM[system], None)
    replace_tile(g, system, SUPERNOVA)


def _charged(use: Use) -> list[tuple[str, units.Unit]]:
    return [(system, unit) for system, unit in units.units_of(use.g, use.seat) if _CHARGE in unit]


def _lay_waste(g: Galaxy, seat: int, system: str) -> None:
    for unit in units.units_at(g, system):
        units.destroy_unit(g, unit["id"], None if unit["owner"] == seat else seat)
    for building in g.get(planets.BUILDINGS[system]):
        planets.remove_building(g, building["id"])
    for other in g.seats:
        for markers in (routes.ROUTES, networks.NETWORKS, networks.WATCHES):
            g.put(markers[other], system, 0)
    remove_outposts(g, system)
    clear_events(g, system)
    planets.destroy_colony(g, system)


def _set_off(use: Use) -> None:
    g, seat = use.g, use.seat
    use.set_counter(0, "armed")
    for system, _ in _charged(use):
        _BLAST(g, seat=seat, system=system)
        use.set_counter(1, "fired")
        accounts.score(use, 3)
        change_sanctions(g, seat, TOP_LEVEL, unlimited=True)
        for place in (system, *systems.NEIGHBOURS[system]):
            _lay_waste(g, seat, place)
        if system != systems.CENTRE and systems.tile(g, system) not in g.get(wonders.WONDERS):
            replace_tile(g, system, "black-hole")


SET_OFF = Action(
    "set-off-singularity",
    "Set off the singularity after this round's battles",
    lambda use: use.set_counter(1, "armed"),
    [
        One(
            "unit",
            "Everything in and next to this ship's system will be destroyed.",
            lambda use: [it["id"] for _, it in _charged(use)],
        )
    ],
    when=lambda use: not use.counter("armed"),
)

DEFINITIONS = [
    wonder(
        "stellar-swarm",
        "Stellar-Schwarm",
        "Replaces a colony of yours that has a research ship, or a supernova next to one. Three stages, each for 30 "
        "research, 15 money and 6 space capacity. It yields 12, 25, then 50 money. 3 victory points on completion.",
        SITE_CLEARED.then(_dismantle_planet),
        INCOME.add(_by_stage(12, 25, 50), resource=M),
        price={R: 30, M: 15, SCAP: 6},
        stages=3,
        sites=_stars,
        in_reach=_near_ships,
    ),
    wonder(
        "replication-yard",
        "Replikationswerft",
        "Replaces asteroids that you control with a research ship there. Three stages, each for 20 research, 10 money "
        "and 4 space capacity. It yields 3, 6, then 12 space capacity. Ships cost 1, 2, then 4 money less, and parts "
        "0, 2, then 4, down to 1. 3 victory points on completion.",
        INCOME.add(_by_stage(3, 6, 12), resource=SCAP),
        SHIPYARDS.give(lambda use: [wonders.site(use.g, use.card)] if wonders.stage(use.g, use.card) else []),
        COST.add(
            _by_stage(-1, -2, -4),
            least=1,
            item="unit",
            resource=M,
            when=lambda use: designs.is_ship(use.get("design", "")),
        ),
        COST.add(_by_stage(0, -2, -4), least=1, item="part", resource=M),
        price={R: 20, M: 10, SCAP: 4},
        stages=3,
        sites=_manned("asteroids"),
    ),
    wonder(
        planets.HABITAT,
        "Leerenhabitat",
        "Replaces a nebula that you control with a research ship there. Two stages, each for 20 research, 20 food and "
        "6 ground capacity. It is a planet of level 4, then 8, beyond your state size and with no points for levels. "
        "It yields 1, then 3 of each resource. 3 victory points on completion.",
        STAGE_BUILT.then(_inhabit),
        TAKEN_OVER.then(_inhabit),
        PLANET_YIELD.add(
            _by_stage(1, 3), resource=RESOURCES, when=lambda use: use["system"] == wonders.site(use.g, use.card)
        ),
        price={R: 20, F: 20, GCAP: 6},
        stages=2,
        sites=_manned("nebula"),
    ),
    wonder(
        "singularity-extraction",
        "Singularitätsextraktion",
        "Calms a black hole that you control with a research ship there. Two stages, each for 40 research. It then "
        "becomes a supernova, and the ship leaves with the singularity. Set off after a battle phase, that destroys "
        "everything in and next to the ship's system, which becomes a black hole. You gain 3 victory points and the "
        "highest sanctions, and in the next round the Kosme fleet comes for you.",
        STAGE_BUILT.then(_extract, stage=2),
        SET_OFF,
        PHASE_END.then(_set_off, phase="battles", when=lambda use: use.counter("armed")),
        PHASE_START.then(
            lambda use: summon_kosme_fleet(use.g), phase="politics", when=lambda use: use.counter("fired")
        ),
        KOSME_FIRST_TARGET.give(when=lambda use: use.counter("fired")),
        price={R: 40},
        stages=2,
        sites=_manned("black-hole"),
        points=0,
    ),
]
