"""Studying anomalies (SKC-116, SKC-117)."""

from collections.abc import Sequence
from typing import Any

from starledger.domain.games.sternenkinder.campaign.core.cards import CARDS, MARKED, Card, Effect, Part, Use
from starledger.domain.games.sternenkinder.campaign.core.galaxy import Galaxy, Line
from starledger.domain.games.sternenkinder.campaign.core.hooks import Gathered, Moment
from starledger.domain.games.sternenkinder.campaign.points import ANOMALY_STUDIED, ENTERED
from starledger.domain.games.sternenkinder.campaign.rules import events
from starledger.domain.games.sternenkinder.campaign.rules.exploration import replace_tile
from starledger.domain.games.sternenkinder.campaign.state import holdings, systems, units, voyages
from starledger.domain.kernel import counted

# The seat's first stage comes as soon as its research ship reaches the card, or draws it.
STAGE_ON_ARRIVAL = Gathered("stage-on-arrival")
# A research ship has stayed in the system for the whole movement phase. Once for each seat and system.
RESTED = Moment("rested", "system unit")
# For the card alone. `units` are the ids of the seat's research ships there.
_SOLVED = Moment("anomaly-solved", "system deck units origin")

_STAGE = Line("anomaly-stage", "{seat} studies {card} at {system}: stage {stage} of {stages}.")


def anomaly(
    id: str, german: str, text: str, reward: Effect, *parts: Part, stages: int, deck: str = events.ANOMALY, **facts: Any
) -> Card:
    """The card goes to the hand before its reward, unless it has the fact `wanders`."""
    parts += (_SOLVED.then(reward),)
    text = f"Anomaly, {counted(stages, 'stage')}. {text}"
    return events.event(id, german, deck, text, _appear, *parts, stages=stages, remote=True, **facts)


def _arrive(use: Use, card: str) -> None:
    if STAGE_ON_ARRIVAL.holds(use.g, use.seat) and not progress(use.g, use.seat, use["system"], card):
        add_stage(use.g, use.seat, use["system"], card)


def _appear(use: Use) -> None:
    if events.leave(use) and units.has_researcher(use.g, events.group(use)):
        _arrive(use, use.card)


def is_anomaly(card: str) -> bool:
    return "stages" in CARDS[card].facts and CARDS[card].kind == "event"


def anomalies_at(g: Galaxy, system: str) -> list[str]:
    return [card for card in holdings.lying(g, system) if is_anomaly(card)]


def open_anomalies(g: Galaxy) -> list[tuple[str, str]]:
    """Each system and card."""
    return [(system, card) for system in g.get(MARKED) for card in anomalies_at(g, system)]


def progress(g: Galaxy, seat: int, system: str, card: str) -> int:
    stages: int = Use(g, seat, card, system).counter(str(seat))
    return stages


def add_stage(g: Galaxy, seat: int, system: str, card: str = "") -> None:
    """By default to the oldest anomaly there."""
    card = card or next(iter(anomalies_at(g, system)), "")
    if card not in anomalies_at(g, system):
        return
    stage, stages = Use(g, seat, card, system).raise_counter(name=str(seat)), CARDS[card].facts["stages"]
    _STAGE(g, seat=seat, card=card, system=system, stage=stage, stages=stages)
    if stage < stages:
        return
    holdings.lift_card(g, system, card)
    if not CARDS[card].facts.get("wanders"):
        holdings.give_card(g, seat, card)
    ships = [unit["id"] for unit in units.fleet(g, system, seat) if units.can_research(g, unit)]
    _SOLVED.fire_on(Use(g, seat, card), system=system, deck=systems.tile(g, system), units=ships, origin="")
    if systems.tile(g, system) == events.ANOMALY and not anomalies_at(g, system):
        replace_tile(g, system, events.VOID)
    ANOMALY_STUDIED.fire(g, seat, system=system, card=card)


def explore_again(g: Galaxy, seat: int, unit_id: str) -> None:
    """The ship adds a stage to the anomaly in its system, or else draws another card of that system's deck."""
    if found := units.find(g, unit_id):
        system = found[0]
        if anomalies_at(g, system):
            add_stage(g, seat, system)
        elif events.has_event_for(g, system, [found[1]]):
            events.meet_events(g, seat, system, [found[1]], "")
        else:
            events.draw_event(g, seat, system, unit_ids=[unit_id])


def study(g: Galaxy, waiting: Sequence[tuple[str, str]]) -> None:
    """After all have moved. `waiting` are the anomalies that were there when the phase began."""
    for seat in g.players:
        resting = {system: it for system, it in units.research_ships(g, seat) if it["id"] not in g.get(voyages.MOVED)}
        for system, ship in resting.items():
            for card in (card for place, card in waiting if place == system):
                add_stage(g, seat, system, card)
            if events.has_event_for(g, system, [ship]):
                events.meet_events(g, seat, system, [ship], "")
            RESTED.fire(g, seat, system=system, unit=ship)


def _reach(use: Use) -> None:
    if units.has_researcher(use.g, use["units"]):
        for card in anomalies_at(use.g, use["system"]):
            _arrive(use, card)


RULES = [ENTERED.then(_reach)]
