"""The black-market cards that work through agents, diplomats and networks."""

from collections.abc import Iterator

from starledger.domain.games.sternenkinder.campaign.core.actions import ANY_STEP, ORDERS, POLITICS, Action
from starledger.domain.games.sternenkinder.campaign.core.asks import One
from starledger.domain.games.sternenkinder.campaign.core.cards import Card, Use
from starledger.domain.games.sternenkinder.campaign.core.galaxy import NEUTRAL
from starledger.domain.games.sternenkinder.campaign.core.goods import GOODS, RESOURCES, C, F
from starledger.domain.games.sternenkinder.campaign.points import (
    BUILDING_YIELD,
    EXTRA_PARTS,
    GAINED,
    LOST,
    PHASE_END,
    PLANET_YIELD,
    POLITICAL_ACTIONS,
    VOTES,
)
from starledger.domain.games.sternenkinder.campaign.rules import advisers
from starledger.domain.games.sternenkinder.campaign.rules.black_market import black_market_card, lose_black_market
from starledger.domain.games.sternenkinder.campaign.rules.building import GRADED
from starledger.domain.games.sternenkinder.campaign.rules.treaties import FORCE_TREATY, LASTING, may_sign
from starledger.domain.games.sternenkinder.campaign.state import fights, operatives, planets, relations, systems, units
from starledger.domain.games.sternenkinder.campaign.state.holdings import lay_card, lying
from starledger.domain.games.sternenkinder.campaign.state.networks import NETWORKS
from starledger.domain.games.sternenkinder.campaign.state.operatives import AGENT, DIPLOMAT
from starledger.domain.games.sternenkinder.campaign.state.passing import note_for_round, noted

COUNTESS, SOWN = "swan-countess", "mother-seed-sown"
_NOT_FOOD = tuple(good for good in GOODS if good != F)


def _infiltrated_colonies(use: Use) -> list[str]:
    g = use.g
    posts = [system for system, _ in operatives.operatives(g, use.seat, AGENT)]
    return [system for seat in g.players for system in planets.colonies(g, seat) if system in posts]


def _rigged_votes(use: Use) -> int:
    friends = relations.federation(use.g, use.seat)
    return sum(planets.owner(use.g, system) not in friends for system in _infiltrated_colonies(use))


def _characters(use: Use) -> Iterator[str]:
    for system, unit in units.units_of(use.g, use["other"]):
        if operatives.has_role(use.g, unit) and not units.is_hidden(use.g, system, unit):
            yield unit["id"]


def _blackmail(use: Use) -> None:
    FORCE_TREATY.offer(use, other=use["other"])
    lose_black_market(use.g, use.seat, use.card)


def _undermined(use: Use) -> list[str]:
    return [system for system in planets.planets(use.g, use["other"]) if system in use.g.get(NETWORKS[use.seat])]


def _prey(use: Use) -> Iterator[int]:
    return (it for it in relations.contacts(use.g, use.seat) if not relations.has_permission(use.g, use.seat, it))


def _rise_up(use: Use) -> None:
    fights.stage_fight(use, "ground", use["system"], other=use["other"], own=[], helpers={"infantry": 1})


def _clear_the_accused(use: Use) -> None:
    if accused := use.counter("accused", None):
        advisers.resume_adviser(use.g, accused["seat"], accused["adviser"])


def _accuse(use: Use) -> None:
    _clear_the_accused(use)
    advisers.suspend_adviser(use.g, use["other"], use["adviser"])
    use.set_counter({"seat": use["other"], "adviser": use["adviser"]}, "accused")


def _soldiers(use: Use) -> Iterator[str]:
    return (unit["id"] for _, unit in units.military(use.g, use.seat))


def _seedbeds(use: Use) -> Iterator[str]:
    for system in _infiltrated_colonies(use):
        if systems.tile(use.g, system) != systems.HOME and SOWN not in lying(use.g, system):
            yield system


def _sow(use: Use) -> None:
    """The mark is on the card, whoever holds it."""
    use.by(NEUTRAL).set_counter(1)
    lay_card(use.g, use["system"], SOWN)


def _planet_as_food(use: Use) -> int:
    return sum(planets.printed_yield(use.g, use["system"]).get(good, 0) for good in RESOURCES) + 2


def _building_as_food(use: Use) -> int:
    printed: int = sum(planets.KINDS[use["kind"]]["yields"].values()) * use["level"]
    return printed + 2


DEFINITIONS = [
    black_market_card(
        "rigged-counters",
        "Manipulierte Zählmaschinen",
        "+1 vote for each colony outside your federation at which you have an agent.",
        VOTES.add(_rigged_votes),
        name="Rigged counting machines",
    ),
    black_market_card(
        "four-winds",
        "Vier Winde",
        "Gain the Countess of the Swan, as a copy if another player has her, and in place of another adviser if you "
        "have no slot. You cannot lose her while you hold this card. Once in each politics phase, 7 culture destroys "
        "any agent, diplomat or police unit that is not hidden, without a sanction.",
        GAINED.then(lambda use: advisers.grant_adviser(use.g, use.seat, COUNTESS)),
        advisers.KEEPS_ADVISER.give(adviser=COUNTESS),
        Action(
            "four-winds",
            "Have the Four Winds destroy an operative",
            lambda use: units.destroy_unit(use.g, use["target"]),
            [One("other", "Whose?", lambda use: use.g.others(use.seat)), One("target", "Which one?", _characters)],
            steps=POLITICS,
            price={C: 7},
            once="round",
        ),
        name="Four Winds",
    ),
    black_market_card(
        "scandal-photos",
        "Skandalfotos",
        "In politics, with your diplomat at another player's home world, force a treaty on them, but no ceasefire. "
        "This card then goes under the deck.",
        Action(
            "scandal-photos",
            "Use the scandal photos to force a treaty",
            _blackmail,
            [One("other", "On whom?", lambda use: operatives.at_foreign_homes(use.g, use.seat, DIPLOMAT))],
            steps=POLITICS,
            provided=lambda use: any(may_sign(use.g, use.seat, use["other"], kind) for kind in LASTING),
        ),
    ),
    black_market_card(
        "three-eyes",
        "Drei Augen",
        "Once a round, 2 culture buys an institution action. In that round you may also attack a planet at which you "
        "have a network, as a freebooter, with 1 infantry that disbands afterwards. If you win, the planet loses a "
        "level.",
        Action(
            "three-eyes",
            "Call on Three Eyes, for an institution action and an attack",
            lambda use: note_for_round(use, "called", True),
            steps=(POLITICS, ORDERS),
            price={C: 2},
            once="round",
            early=True,
        ),
        POLITICAL_ACTIONS.add(1, kind="institution", when=lambda use: noted(use, "called")),
        Action(
            "three-eyes-attack",
            "Attack a planet with Three Eyes' infantry",
            _rise_up,
            [One("other", "Whose?", _prey), One("system", "Which planet?", _undermined)],
            when=lambda use: noted(use, "called") and not relations.TRUCE.holds(use.g, use.seat),
            once="round",
        ),
        fights.FOUGHT.then(lambda use: planets.change_level(use.g, use["system"], -1), won=True),
        name="Three Eyes",
    ),
    black_market_card(
        "forged-evidence",
        "Gefälschte Beweise",
        "In politics, with your agent at another player's home world, name one of their advisers. It has no effect and "
        "no upkeep, but keeps its victory points, until you name another or lose this card.",
        Action(
            "forged-evidence",
            "Frame an adviser",
            _accuse,
            [
                One("other", "Whose?", lambda use: operatives.at_foreign_homes(use.g, use.seat, AGENT)),
                One("adviser", "Which adviser?", lambda use: advisers.advisers(use.g, use["other"])),
            ],
            steps=POLITICS,
            once="round",
        ),
        LOST.then(_clear_the_accused),
    ),
    black_market_card(
        "infiltration-squad",
        "Infiltrationskommando",
        "Once a round, for 1 culture, one of your military units counts as an agent for the rest of the round.",
        Action(
            "infiltration-squad",
            "Make a military unit an agent for this round",
            lambda use: use.set_counter(use["unit"], "agent"),
            [One("unit", "Which unit?", _soldiers)],
            steps=ANY_STEP,
            price={C: 1},
            once="round",
            early=True,
        ),
        EXTRA_PARTS.give([AGENT], when=lambda use: use["unit"]["id"] == use.counter("agent", None)),
        PHASE_END.then(lambda use: use.set_counter(None, "agent"), phase="end"),
    ),
    black_market_card(
        "mother-seed",
        "Muttersamen",
        "Once in the match, in politics, sow it on a colony at which you have an agent. For the rest of the match, "
        "that planet and each resource building there yield food instead, each 2 more than before, and nothing else is "
        "produced.",
        Action(
            "mother-seed",
            "Sow the mother seed",
            _sow,
            [One("system", "On which colony?", _seedbeds)],
            steps=POLITICS,
            when=lambda use: not use.by(NEUTRAL).counter(),
        ),
    ),
    Card(
        SOWN,
        "Muttersamen",
        "marker",
        "This planet and each resource building here yield food instead, each 2 more than before. Nothing else is "
        "produced.",
        PLANET_YIELD.set(_planet_as_food, resource=F, here=True),
        PLANET_YIELD.at_most(0, resource=_NOT_FOOD, here=True),
        BUILDING_YIELD.set(_building_as_food, resource=F, kind=planets.RESOURCE_BUILDINGS, here=True, reach="anyone"),
        BUILDING_YIELD.at_most(0, resource=_NOT_FOOD, kind=GRADED, here=True, reach="anyone"),
        name="The mother seed",
    ),
]
