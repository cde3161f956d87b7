"""Building wonders stage by stage, and taking them. A wonder's card is held by its owner, and names its tile."""

from collections.abc import Callable, Iterable, Iterator
from typing import Any

from starledger.domain.games.sternenkinder.campaign.core import bills
from starledger.domain.games.sternenkinder.campaign.core.actions import Action
from starledger.domain.games.sternenkinder.campaign.core.asks import One
from starledger.domain.games.sternenkinder.campaign.core.cards import CARDS, Card, Part, Use, cards_of_kind
from starledger.domain.games.sternenkinder.campaign.core.galaxy import Galaxy, Line
from starledger.domain.games.sternenkinder.campaign.core.goods import Goods
from starledger.domain.games.sternenkinder.campaign.core.hooks import Figure, Moment
from starledger.domain.games.sternenkinder.campaign.core.layout import Value
from starledger.domain.games.sternenkinder.campaign.points import PHASE_START, PLANET_LOST
from starledger.domain.games.sternenkinder.campaign.rules.exploration import replace_tile
from starledger.domain.games.sternenkinder.campaign.rules.outposts import resent, taker
from starledger.domain.games.sternenkinder.campaign.state import accounts, planets, systems, units
from starledger.domain.games.sternenkinder.campaign.state.holdings import (
    give_card,
    held,
    holders,
    holds,
    take_card,
    unlocked,
)

# The permit to start one.
WONDER_PERMIT = "wonders"
# By wonder, once it is started: its `system` and `stage`.
WONDERS = Value[dict[str, dict[str, Any]]]("wonders", {})
# How many stages of one wonder can be built in a round.
WONDER_STAGES = Figure("wonder-stages")
# For the wonder's own card: before its tile is laid, after each stage, and when it has changed hands.
SITE_CLEARED = Moment("wonder-site-cleared", "system")
STAGE_BUILT = Moment("wonder-stage-built", "system stage")
TAKEN_OVER = Moment("wonder-taken-over", "system")

_STAGE = Line("wonder-stage", "{card} at {system} reaches stage {stage} of {stages}.")

Sites = Callable[[Use], Iterable[str]]


def manned(use: Use) -> list[str]:
    """The systems that the seat controls, with a research ship of its own."""
    places = dict.fromkeys(system for system, _ in units.research_ships(use.g, use.seat))
    return [system for system in places if units.controller(use.g, system) == use.seat]


def wonder(
    id: str,
    german: str,
    text: str,
    *parts: Part,
    price: Goods,
    stages: int,
    sites: Sites,
    in_reach: Sites = manned,
    points: int = 3,
) -> Card:
    """It is started on one of `sites`, and goes on while it is `in_reach`. The price is for each stage."""
    facts = {"price": price, "stages": stages, "sites": sites, "in_reach": in_reach, "points": points}
    return Card(id, german, "wonder", text, *parts, name="", copies=1, **facts)


def stage(g: Galaxy, id: str) -> int:
    built: int = g.get(WONDERS).get(id, {}).get("stage", 0)
    return built


def site(g: Galaxy, id: str) -> str:
    system: str = g.get(WONDERS).get(id, {}).get("system", "")
    return system


def is_complete(g: Galaxy, id: str) -> bool:
    return bool(stage(g, id) == CARDS[id].facts["stages"])


def _may_start(use: Use) -> bool:
    return holds(use.g, use.seat, "ships-5") and WONDER_PERMIT in unlocked(use.g, use.seat)


def _open_wonders(use: Use) -> Iterator[str]:
    g, seat = use.g, use.seat
    for card in cards_of_kind("wonder"):
        is_open = holds(g, seat, card.id) and not is_complete(g, card.id) if stage(g, card.id) else _may_start(use)
        if is_open and bills.times_used(g, seat, f"stages/{card.id}") < WONDER_STAGES.of(g, seat, 1):
            yield card.id


def _sites(use: Use) -> Iterator[str]:
    facts, started = CARDS[use["wonder"]].facts, site(use.g, use["wonder"])
    found = (it for it in facts["in_reach"](use) if it == started) if started else facts["sites"](use)
    return (system for system in found if not planets.is_blockaded(use.g, use.seat, system))


def _build(use: Use) -> None:
    g, seat, id, system = use.g, use.seat, use["wonder"], use["system"]
    own, built, facts = Use(g, seat, id), stage(g, id) + 1, CARDS[id].facts
    bills.mark_used(g, seat, f"stages/{id}")
    g.put(WONDERS, id, {"system": system, "stage": built})
    if built == 1:
        SITE_CLEARED.fire_on(own, system=system)
        replace_tile(g, system, id)
        g.set(units.CLAIM[system], seat)
        give_card(g, seat, id, quietly=True)
    _STAGE(g, card=id, system=system, stage=built, stages=facts["stages"])
    STAGE_BUILT.fire_on(own, system=system, stage=built)
    if is_complete(g, id) and facts["points"]:
        accounts.score(own, facts["points"])


def _pass_on(g: Galaxy, id: str, seat: int) -> None:
    for before in holders(g, id):
        take_card(g, before, id)
    g.set(units.CLAIM[site(g, id)], seat)
    give_card(g, seat, id)
    TAKEN_OVER.fire_on(Use(g, seat, id), system=site(g, id))


def _follow_planets(use: Use) -> None:
    """One that counts as a planet goes with it."""
    for id in held(use.g, use.seat, "wonder"):
        if (owner := planets.owner(use.g, site(use.g, id))) not in (None, use.seat):
            assert owner is not None
            _pass_on(use.g, id, owner)


def _change_hands(use: Use) -> None:
    """As an outpost does (SKC-50)."""
    g = use.g
    for id in g.get(WONDERS):
        owner = next(iter(holders(g, id)), None)
        if systems.tile(g, site(g, id)) == id and (seat := taker(g, site(g, id), owner)) is not None:
            _pass_on(g, id, seat)
            if owner is not None:
                resent(g, owner, seat)


BUILD_WONDER = Action(
    "build-wonder",
    "Build a stage of a wonder",
    _build,
    [One("wonder", "Which wonder?", _open_wonders), One("system", "Where?", _sites)],
    when=lambda use: held(use.g, use.seat, "wonder") or _may_start(use),
    price=lambda use: CARDS[use["wonder"]].facts["price"],
    item="wonder",
)

RULES = [BUILD_WONDER, PLANET_LOST.then(_follow_planets), PHASE_START.then(_change_hands, phase="end", rank=-1)]
