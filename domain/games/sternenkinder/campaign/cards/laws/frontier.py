"""Laws about exploring and settling."""

from collections.abc import Iterator

from starledger.domain.games.sternenkinder.campaign.core.actions import ENCOUNTERS, Action, choice
from starledger.domain.games.sternenkinder.campaign.core.asks import One
from starledger.domain.games.sternenkinder.campaign.core.bills import mark_used, times_used
from starledger.domain.games.sternenkinder.campaign.core.cards import Card, Use
from starledger.domain.games.sternenkinder.campaign.core.goods import F
from starledger.domain.games.sternenkinder.campaign.points import (
    ANOMALY_STUDIED,
    COLONISED,
    COST,
    LOST,
    PHASE_END,
    PHASE_START,
    REVEALED,
)
from starledger.domain.games.sternenkinder.campaign.rules import events
from starledger.domain.games.sternenkinder.campaign.rules.anomalies import RESTED
from starledger.domain.games.sternenkinder.campaign.rules.settling import COLONY_SHIPS, FOUNDING_LEVEL, is_unsettled
from starledger.domain.games.sternenkinder.campaign.state import accounts, fights, holdings, systems, units, voyages
from starledger.domain.games.sternenkinder.campaign.state.laws import end_law, law
from starledger.domain.games.sternenkinder.campaign.state.shares import offer_resources

_EXPEDITIONS, _CHARTER = "welle-expeditions", "welle-charter"


def _has_militia(use: Use, system: str = "") -> bool:
    system = system or use["system"]
    return is_unsettled(use.g, system) and system not in use.counter("cleared", [])


def _troops(use: Use, system: str) -> list[str]:
    return [unit["id"] for unit in units.units_at(use.g, system, use.seat) if not units.is_ship(unit)]


def _storm(use: Use) -> None:
    system = use["system"]
    militia = {"militia": systems.by_distance(system, 2, 4, 8)}
    fights.stage_fight(use, "ground", system, enemies=militia, own=_troops(use, system))


_FIGHT_MILITIA = choice(
    "fight-militia",
    "Fight the militia of {system}",
    _storm,
    steps=ENCOUNTERS,
    when=lambda use: _has_militia(use) and _troops(use, use["system"]),
)


def _offer_fights(use: Use) -> None:
    for system in dict.fromkeys(at for at, unit in units.units_of(use.g, use.seat) if not units.is_ship(unit)):
        if _has_militia(use, system):
            _FIGHT_MILITIA.offer(use, system=system)


def _clear(use: Use) -> None:
    use.set_counter([*use.counter("cleared", []), use["system"]], "cleared")
    accounts.gain(use, {F: systems.by_distance(use["system"], 8, 16, 32)})


def _forget(use: Use) -> None:
    use.set_counter([system for system in use.counter("cleared", []) if system != use["system"]], "cleared")


def _key(system: str) -> str:
    return f"expedition/{system}"


def _idle_ships(use: Use) -> Iterator[str]:
    g, seat = use.g, use.seat
    for system, ship in units.research_ships(g, seat):
        idle = ship["id"] not in voyages.engaged(g, seat) and not times_used(g, seat, _key(system))
        if idle and systems.tile(g, system) in events.CALM:
            yield ship["id"]


def _set_out(use: Use) -> None:
    found = units.find(use.g, use["unit"])
    assert found is not None
    voyages.spend_movement(use.g, [use["unit"]])
    mark_used(use.g, use.seat, _key(found[0]))


def _finish_expedition(use: Use) -> None:
    g, seat, system = use.g, use.seat, use["system"]
    if times_used(g, seat, _key(system)):
        mark_used(g, seat, _key(system), -1)
        events.draw_event(g, seat, system, unit_ids=[use["unit"]["id"]])
        ANOMALY_STUDIED.fire(g, seat, system=system, card=_EXPEDITIONS)


_EXPEDITION = (
    Action(
        "expedition",
        "Stay for an expedition, and draw an event",
        _set_out,
        [One("unit", "With which research ship?", _idle_ships)],
        when=lambda use: holdings.in_force(use.g, _EXPEDITIONS) or holdings.holds(use.g, use.seat, "welle"),
    ),
    RESTED.then(_finish_expedition),
)


def _run_out(use: Use) -> None:
    if use.raise_counter() == 3:
        end_law(use.g, use.card)


DEFINITIONS = [
    law(
        "settlement-rush",
        "Besiedlungsturm des Regens zulassen",
        "Levels cost half. Each unsettled planet has 2, 4 or 8 neutral militia, in ring 4, ring 3 or further in. "
        "Settling it takes 2, 2 or 3 colony ships, and the colony starts at level 1, 2 or 3. Or defeat the militia "
        "with ground units, for 8, 16 or 32 food, and the planet is then settled as usual. Cannot be repealed.",
        COST.times(1, per=2, item="level"),
        COLONY_SHIPS.set(lambda use: systems.by_distance(use["system"], 2, 2, 3), when=_has_militia),
        FOUNDING_LEVEL.set(lambda use: systems.by_distance(use["system"], 1, 2, 3), when=_has_militia),
        PHASE_END.then(_offer_fights, phase="movement", each=True),
        fights.FOUGHT.then(_clear, won=True, when=_has_militia),
        COLONISED.then(_forget),
        permanent=True,
    ),
    law(
        "expedition-bounty",
        "Expeditionsprämie",
        "For each system that a player reveals, they gain 1 resource of their choice.",
        REVEALED.then(lambda use: offer_resources(use, 1)),
    ),
    law(
        _EXPEDITIONS,
        "Welle-Expeditionen",
        "A research ship may stay a round in revealed asteroids, a nebula or a void, to draw from that deck. This "
        "counts as studying an anomaly of 1 stage. The law leaves the game in its third end phase, "
        "but the holder of Welle keeps the right.",
        *_EXPEDITION,
        PHASE_START.then(_run_out, phase="end"),
        LOST.then(lambda use: holdings.enact(use.g, _CHARTER), when=lambda use: not holdings.in_force(use.g, _CHARTER)),
        stages=1,
    ),
    Card(_CHARTER, "Welle-Expeditionen", "legacy", "The holder of Welle may still make expeditions.", *_EXPEDITION),
]
