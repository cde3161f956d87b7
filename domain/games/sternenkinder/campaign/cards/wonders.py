"""The four wonders."""

from collections.abc import Iterator, Sequence

from starledger.domain.games.sternenkinder.campaign.cards.singularity import charge
from starledger.domain.games.sternenkinder.campaign.core.cards import PLANETS, Use
from starledger.domain.games.sternenkinder.campaign.core.goods import GCAP, RESOURCES, SCAP, F, M, R
from starledger.domain.games.sternenkinder.campaign.core.hooks import Amount
from starledger.domain.games.sternenkinder.campaign.points import COST, INCOME, PLANET_YIELD
from starledger.domain.games.sternenkinder.campaign.rules import wonders
from starledger.domain.games.sternenkinder.campaign.rules.exploration import SUPERNOVA, replace_tile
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
    designs,
    planets,
    systems,
    units,
)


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
    charge(g, use.seat, ship["id"], 3)
    g.set(units.CLAIM[system], None)
    replace_tile(g, system, SUPERNOVA)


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
        price={R: 40},
        stages=2,
        sites=_manned("black-hole"),
        points=0,
    ),
]
