"""A singularity aboard a ship, and setting it off."""

from starledger.domain.games.sternenkinder.campaign.core.actions import Action
from starledger.domain.games.sternenkinder.campaign.core.asks import One
from starledger.domain.games.sternenkinder.campaign.core.cards import Card, Use
from starledger.domain.games.sternenkinder.campaign.core.galaxy import Galaxy, Line
from starledger.domain.games.sternenkinder.campaign.points import PHASE_END, PHASE_START
from starledger.domain.games.sternenkinder.campaign.rules import wonders
from starledger.domain.games.sternenkinder.campaign.rules.crises import KOSME_FIRST_TARGET, summon_kosme_fleet
from starledger.domain.games.sternenkinder.campaign.rules.events import clear_events
from starledger.domain.games.sternenkinder.campaign.rules.exploration import raze, replace_tile
from starledger.domain.games.sternenkinder.campaign.rules.sanctions import TOP_LEVEL, change_sanctions
from starledger.domain.games.sternenkinder.campaign.state import (
    accounts,
    planets,
    systems,
    units,
)
from starledger.domain.games.sternenkinder.campaign.state.holdings import give_card, holds

# The card, and the ship's mark, which holds the victory points for setting it off.
_CHARGE = "singularity"
_BLAST = Line("singularity", "{seat} sets off the singularity at {system}.")


def charge(g: Galaxy, seat: int, unit_id: str, points: int) -> None:
    units.change_unit(g, unit_id, **{_CHARGE: points})
    if not holds(g, seat, _CHARGE):
        give_card(g, seat, _CHARGE)


def _charged(use: Use) -> list[tuple[str, units.Unit]]:
    return [(system, unit) for system, unit in units.units_of(use.g, use.seat) if _CHARGE in unit]


def _lay_waste(g: Galaxy, seat: int, system: str) -> None:
    for unit in units.units_at(g, system):
        units.destroy_unit(g, unit["id"], None if unit["owner"] == seat else seat)
    raze(g, system)
    clear_events(g, system)
    planets.destroy_colony(g, system)


def _set_off(use: Use) -> None:
    g, seat = use.g, use.seat
    use.set_counter(0, "armed")
    for system, ship in _charged(use):
        _BLAST(g, seat=seat, system=system)
        use.set_counter(1, "fired")
        accounts.score(use, ship[_CHARGE])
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
    Card(
        _CHARGE,
        "Singularität",
        "weapon",
        "Set off after a battle phase, it destroys everything in and next to its ship's system, which becomes a black "
        "hole. You gain its victory points and the highest sanctions, and in the next round the Kosme fleet comes for "
        "you.",
        SET_OFF,
        PHASE_END.then(_set_off, phase="battles", when=lambda use: use.counter("armed")),
        PHASE_START.then(
            lambda use: summon_kosme_fleet(use.g), phase="politics", when=lambda use: use.counter("fired")
        ),
        KOSME_FIRST_TARGET.give(when=lambda use: use.counter("fired")),
    )
]
