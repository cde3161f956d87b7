"""Players discover each other (SKC-16)."""

from starledger.domain.games.sternenkinder.campaign.core.cards import Use
from starledger.domain.games.sternenkinder.campaign.core.galaxy import Galaxy
from starledger.domain.games.sternenkinder.campaign.core.goods import C
from starledger.domain.games.sternenkinder.campaign.points import PHASE_END
from starledger.domain.games.sternenkinder.campaign.state import accounts, planets, relations, systems, units

_DIPLOMAT_CULTURE = 3


def _is_present(g: Galaxy, seat: int, system: str) -> bool:
    return planets.owner(g, system) == seat or bool(units.units_at(g, system, seat))


def look_around(g: Galaxy, seat: int, system: str) -> None:
    """From the seat's planet or units in that system."""
    strangers = [other for other in g.others(seat) if other not in g.get(relations.CONTACTS[seat])]
    for other in strangers:
        places = [it for it in (system, *systems.NEIGHBOURS[system]) if _is_present(g, other, it)]
        if places and (_shows(g, seat, system) or any(_shows(g, other, place) for place in places)):
            _meet(g, seat, system, other)


def _shows(g: Galaxy, seat: int, system: str) -> bool:
    own = units.units_at(g, system, seat)
    return planets.owner(g, system) == seat or any(
        "aboard" not in unit and not units.is_hidden(g, system, unit) for unit in own
    )


def _meet(g: Galaxy, seat: int, system: str, other: int) -> None:
    """A diplomat who discovers a player is also introduced to everyone they know."""
    if other in g.get(relations.CONTACTS[seat]):
        return
    known = relations.contacts(g, other)
    relations.make_contact(g, seat, other)
    if any("diplomat" in units.parts(g, system, unit) for unit in units.fleet(g, system, seat)):
        accounts.gain(Use(g, seat, "diplomat"), {C: _DIPLOMAT_CULTURE})
        for third in known:
            relations.make_contact(g, seat, third)


def _look_everywhere(use: Use) -> None:
    g = use.g
    for seat in g.players:
        if len(relations.contacts(g, seat)) < len(g.players) - 1:
            for system in dict.fromkeys([*(it for it, _ in units.units_of(g, seat)), *planets.planets(g, seat)]):
                look_around(g, seat, system)


RULES = [PHASE_END.then(_look_everywhere, phase=("movement", "end"), rank=15)]
