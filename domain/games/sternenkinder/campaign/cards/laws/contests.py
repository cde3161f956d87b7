"""The three contests (SKC-95)."""

from collections.abc import Callable

from starledger.domain.games.sternenkinder.campaign.core.actions import Action, choice
from starledger.domain.games.sternenkinder.campaign.core.asks import Many, One
from starledger.domain.games.sternenkinder.campaign.core.bills import in_debt
from starledger.domain.games.sternenkinder.campaign.core.cards import CARDS, Card, Effect, Part, Use
from starledger.domain.games.sternenkinder.campaign.core.galaxy import Line
from starledger.domain.games.sternenkinder.campaign.core.goods import RESOURCES, F, R
from starledger.domain.games.sternenkinder.campaign.points import ANOMALY_STUDIED, GAINED, LIMIT, PHASE_START, REVEALED
from starledger.domain.games.sternenkinder.campaign.rules.blueprints import INSTALL
from starledger.domain.games.sternenkinder.campaign.rules.building import BUILD, RAISE_LEVEL
from starledger.domain.games.sternenkinder.campaign.rules.events import CALM
from starledger.domain.games.sternenkinder.campaign.rules.exploration import TUNNEL, replace_tile
from starledger.domain.games.sternenkinder.campaign.rules.research import RESEARCH, grant_technology
from starledger.domain.games.sternenkinder.campaign.rules.shipyards import (
    BUY_UNIT,
    buildable,
    is_starbase,
    lacks_starbase,
)
from starledger.domain.games.sternenkinder.campaign.state import accounts, designs, holdings, planets, systems, units
from starledger.domain.games.sternenkinder.campaign.state.laws import LAWS, end_law, law
from starledger.domain.games.sternenkinder.campaign.state.outposts import OUTPOSTS

_PLACES = Line("contest-place", "{seat} takes place {rank} in {card}, with {result}.")


def _cubes(use: Use) -> int:
    count: int = use.counter(str(use.seat))
    return count


def _add_cubes(use: Use, count: int) -> None:
    use.raise_counter(count, str(use.seat))


def _contest(
    id: str,
    german: str,
    text: str,
    prizes: tuple[Effect, Effect, Effect],
    *parts: Part,
    result: Callable[[Use], int] = _cubes,
    name: str = "",
) -> Card:
    def judge(use: Use) -> None:
        results = {seat: result(use.by(seat)) for seat in use.g.players}
        for seat, own in results.items():
            rank = sum(other >= own for other in results.values())
            if own and rank <= len(prizes):
                _PLACES(use.g, seat=seat, rank=rank, card=id, result=own)
                if rank == 1:
                    accounts.score(use.by(seat))
                prizes[rank - 1](use.by(seat))
        end_law(use.g, id)
        LAWS.discard(use.g, id)

    return law(
        id,
        german,
        f"A contest, judged in the end phase of the round after it passes. Tied players take the lower place. {text}",
        *parts,
        GAINED.then(lambda use: use.set_counter(use.g.round, "passed")),
        PHASE_START.then(judge, phase="end", when=lambda use: use.g.round > use.counter("passed")),
        name=name,
    )


def _hull_on_parade(use: Use) -> int:
    own = planets.planets(use.g, use.seat)
    paraded = (unit for at, unit in units.military(use.g, use.seat) if at in own)
    return sum(units.design(use.g, unit).hull for unit in paraded)


def _feed_the_armies(use: Use) -> None:
    troops = (unit for _, unit in units.units_of(use.g, use.seat) if not units.is_ship(unit))
    accounts.gain(use, {F: sum(units.design(use.g, unit).hull for unit in troops)})


def _parade_grounds(use: Use) -> list[str]:
    own = planets.planets(use.g, use.seat)
    return [system for system in own if not is_starbase(use["design"]) or lacks_starbase(use.g, system)]


_PRIZE_UNIT = BUY_UNIT.free(
    "prize-unit",
    "Take a military unit as your prize",
    asks=[
        One("design", "Which unit?", lambda use: (it for it in buildable(use.g, use.seat) if not designs.is_civil(it))),
        One("system", "On which planet?", _parade_grounds),
    ],
)
_PRIZE_PART = INSTALL.free("prize-part", "Install a part as your prize")


def _three_parts(use: Use) -> None:
    for _ in range(3):
        _PRIZE_PART.offer(use)


def _tunnel_sites(use: Use) -> list[str]:
    g = use.g
    claimed = [outpost["system"] for outpost in g.get(OUTPOSTS)]
    empty = systems.with_tile(g, *CALM, *systems.DANGEROUS, "anomaly", "supernova")
    return [it for it in empty if not (it in claimed or units.units_at(g, it) or holdings.lying(g, it))]


_PRIZE_TUNNEL = choice(
    "prize-tunnel",
    "Place a quantum tunnel as your prize",
    lambda use: replace_tile(use.g, use["system"], TUNNEL),
    One("system", "Where?", _tunnel_sites),
)
_PRIZE_TECHNOLOGY = RESEARCH.free("prize-technology", "Take a technology as your prize")


def _on_a_colony(use: Use) -> bool:
    return use["system"] in planets.colonies(use.g, use.seat)


_PRIZE_HUB = BUILD.free("prize-hub", "Build a hub as your prize", only={"kind": "hub"}, waits=True)
_PRIZE_LEVEL = RAISE_LEVEL.free("prize-level", "Raise a colony's level as your prize", provided=_on_a_colony)
_PRIZE_BUILDING = BUILD.free("prize-building", "Build on a colony as your prize", provided=_on_a_colony)


def _award_hub(use: Use) -> None:
    grant_technology(use.g, use.seat, "economic-hub")
    holdings.give_card(use.g, use.seat, "forum-seat")
    _PRIZE_HUB.offer(use)


def _contribute(use: Use) -> None:
    accounts.change(use.g, use.seat, {use["resource"]: -use["amount"]})
    _add_cubes(use, use["amount"] // 3)


_CONTRIBUTE = Action(
    "forum-payment",
    "Pay into the economic forum",
    _contribute,
    [
        One("resource", "Which resource?", RESOURCES),
        Many("amount", "How much? Every 3 count 1.", 3, lambda use: accounts.amount(use.g, use.seat, use["resource"])),
    ],
    when=lambda use: not in_debt(use.g, use.seat),
    once="round",
)

DEFINITIONS = [
    _contest(
        "parades",
        "Interportale Paraden",
        "Count the hull of each player's military units at their own planets. First: 1 victory point, and a free "
        "military unit that they could buy, on one of their planets. Second: up to 3 parts, installed for free. "
        "Third: as much food as their ground units have hull.",
        (_PRIZE_UNIT.offer, _three_parts, _feed_the_armies),
        result=_hull_on_parade,
        name="Interportal parades",
    ),
    _contest(
        "welle-expo",
        "Wellen-Expo",
        "Count 1 for each system revealed, and 2 for each stage of each anomaly finished. First: 1 victory point, and "
        "a quantum tunnel in place of a revealed system with no planet, centre, wonder, unit, outpost or event. "
        "Second: a free technology that they could research. Third: their count in research.",
        (_PRIZE_TUNNEL.offer, _PRIZE_TECHNOLOGY.offer, lambda use: accounts.gain(use, {R: _cubes(use)})),
        REVEALED.then(lambda use: _add_cubes(use, 1)),
        ANOMALY_STUDIED.then(lambda use: _add_cubes(use, 2 * CARDS[use["card"]].facts["stages"])),
    ),
    _contest(
        "economic-forum",
        "Weltenwirtschaftsforum",
        "In each economy phase, each player may pay any amount of one resource in secret, and counts 1 for every 3. "
        "First: 1 victory point, Economic hub, and a free hub beyond their limit. Second: a free level on a colony. "
        "Third: a free building on a colony.",
        (_award_hub, _PRIZE_LEVEL.offer, _PRIZE_BUILDING.offer),
        _CONTRIBUTE,
    ),
    Card(
        "forum-seat",
        "Weltenwirtschaftsforum",
        "legacy",
        "You may own 1 more hub.",
        LIMIT.add(1, what="hubs"),
        name="Seat of the economic forum",
    ),
]
