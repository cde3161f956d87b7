"""An agent's illegal institution actions against a player (SKC-84)."""

from collections.abc import Iterator

from starledger.domain.games.sternenkinder.campaign.core.asks import One
from starledger.domain.games.sternenkinder.campaign.core.cards import CARDS, Test, Use
from starledger.domain.games.sternenkinder.campaign.core.goods import RESOURCES, C
from starledger.domain.games.sternenkinder.campaign.core.hooks import Moment
from starledger.domain.games.sternenkinder.campaign.core.layout import Value
from starledger.domain.games.sternenkinder.campaign.points import PHASE_START
from starledger.domain.games.sternenkinder.campaign.rules import advisers, black_market, research, sanctions
from starledger.domain.games.sternenkinder.campaign.rules.institution_procedure import HOST, institution_action, level
from starledger.domain.games.sternenkinder.campaign.state import (
    accounts,
    operatives,
    planets,
    relations,
    systems,
    units,
)
from starledger.domain.games.sternenkinder.campaign.state.holdings import holds
from starledger.domain.games.sternenkinder.campaign.state.lineups import BATTLE_SETUP
from starledger.domain.games.sternenkinder.campaign.state.networks import UNDERWORLD
from starledger.domain.games.sternenkinder.campaign.state.operatives import AGENT

AGENT_STOLE = Moment("agent-stole", "other goods")
# By system: the seat whose army there is worn down in this round.
WORN_DOWN = Value[dict[str, list[int]]]("worn-down", {})

_HYBRID_WAR, _SABOTAGE = "hybrid-war", "sabotage"


def _on_a_planet(least: int = 0) -> Test:
    return lambda use: planets.owner(use.g, use["system"]) not in (None, use.seat) and level(use) >= least


def _secrets(use: Use) -> Iterator[str]:
    for technology in research.researchable(use.g, use.seat):
        if holds(use.g, use["other"], technology) and CARDS[technology].facts["tier"] <= level(use) + 1:
            yield technology


def _booty(use: Use) -> Iterator[str]:
    yield from RESOURCES
    if level(use) >= 2:
        cards = black_market.black_market_cards(use.g, use["other"])
        yield from (card for card in cards if not holds(use.g, use.seat, card))


def _steal(use: Use) -> None:
    if use["booty"] in RESOURCES:
        goods = accounts.steal(use, use["other"], {use["booty"]: UNDERWORLD["effects"]["theft"] + level(use)})
        AGENT_STOLE.fire(use.g, use.seat, other=use["other"], goods=goods)
    else:
        black_market.pass_black_market(use.g, use["other"], use.seat, use["booty"])


def _working_buildings(use: Use) -> Iterator[str]:
    return (it["id"] for it in planets.active(use.g, use["system"]) if it["owner"] == use["other"])


def _buildings(use: Use) -> Iterator[str]:
    return (it["id"] for it in use.g.get(planets.BUILDINGS[use["system"]]) if it["owner"] == use["other"])


def _recruits(use: Use) -> Iterator[str]:
    return (unit["id"] for unit in units.army(use.g, use["system"], use["other"]) if not unit.get("seele"))


def _recruit(use: Use) -> None:
    units.change_unit(use.g, use["target"], owner=use.seat)
    units.move_units(use.g, [use["target"]], use["system"], use["destination"])


def _wear_down(use: Use) -> None:
    use.g.put(WORN_DOWN, use["system"], [use["other"]])
    if relations.at_war(use.g, use.seat, use["other"]):
        accounts.lose(use.by(use["other"]), {C: level(use)})


def _hit_worse(use: Use) -> None:
    for member in use["side"].of(use.seat):
        member.refit(keywords={"to_hit": member.design.keywords.get("to_hit", 0) - 1})


def _victims(use: Use) -> Iterator[str]:
    g, system, other = use.g, use["system"], use["other"]
    for unit in units.units_at(g, system, other):
        if operatives.has_role(g, unit) and not units.is_hidden(g, system, unit):
            yield unit["id"]
    if planets.owner(g, system) == other and system == planets.home(g, other) and level(use) >= 3:
        for adviser in advisers.in_slots(g, other):
            if advisers.adviser_level(g, other, adviser) or adviser in advisers.replaceable(g, other):
                yield adviser


def _assassinate(use: Use) -> None:
    g, found = use.g, units.find(use.g, use["target"])
    if found is None:
        advisers.lower_adviser(g, use["other"], use["target"])
        return
    if operatives.is_immune(g, found[1]):
        sanctions.change_sanctions(g, use.seat, 1, other=use["other"], unlimited=True)
    units.destroy_unit(g, use["target"], by=use.seat)


def _recover(use: Use) -> None:
    g = use.g
    g.set(WORN_DOWN, {})
    for system in planets.built_up(g):
        for building in g.get(planets.BUILDINGS[system]):
            if building.get("off") == _SABOTAGE:
                planets.change_building(g, building["id"], off=None)


ESPIONAGE = institution_action(
    "espionage",
    "Spy out a technology",
    lambda use: research.grant_technology(use.g, use.seat, use["technology"]),
    HOST,
    One("technology", "Which technology?", _secrets),
    role=AGENT,
    needs=_on_a_planet(),
)
THEFT = institution_action(
    "theft", "Steal", _steal, HOST, One("booty", "What do you steal?", _booty), role=AGENT, needs=_on_a_planet()
)
SABOTAGE = institution_action(
    _SABOTAGE,
    "Sabotage a building for this round",
    lambda use: planets.change_building(use.g, use["building"], off=_SABOTAGE),
    HOST,
    One("building", "Which building?", _working_buildings),
    role=AGENT,
    needs=_on_a_planet(1),
)
RECRUIT = institution_action(
    "recruit",
    "Win over a ground unit",
    _recruit,
    HOST,
    One("target", "Which unit?", _recruits),
    One("destination", "To which of your planets?", lambda use: planets.planets(use.g, use.seat)),
    role=AGENT,
    needs=_on_a_planet(2),
)
ATTRITION = institution_action("attrition", "Wear down an army", _wear_down, HOST, role=AGENT, needs=_on_a_planet(1))
ASSASSINATION = institution_action(
    "assassination",
    "Assassinate",
    _assassinate,
    One("other", "Against whom?", lambda use: relations.contacts(use.g, use.seat)),
    One("target", "Whom?", _victims),
    role=AGENT,
    technology=_HYBRID_WAR,
    needs=level,
)
TERROR = institution_action(
    "terror",
    "Destroy a building by terror",
    lambda use: planets.remove_building(use.g, use["building"]),
    HOST,
    One("building", "Which building?", _buildings),
    role=AGENT,
    technology=_HYBRID_WAR,
    needs=_on_a_planet(2),
)
REBELLION = institution_action(
    "rebellion",
    "Incite a rebellion",
    lambda use: planets.change_level(use.g, use["system"], -1),
    HOST,
    role=AGENT,
    technology=_HYBRID_WAR,
    needs=lambda use: _on_a_planet(3)(use) and systems.tile(use.g, use["system"]) != systems.HOME,
)

RULES = [
    ESPIONAGE,
    THEFT,
    SABOTAGE,
    RECRUIT,
    ATTRITION,
    ASSASSINATION,
    TERROR,
    REBELLION,
    BATTLE_SETUP.then(
        _hit_worse, kind="ground", when=lambda use: use.seat in use.g.get(WORN_DOWN).get(use["system"], ())
    ),
    PHASE_START.then(_recover, phase="end", rank=-10),
]
