"""The Logocracy and its policies."""

from collections.abc import Iterator, Sequence, Callable, Iterable
from dataclasses import replace
from typing import Any
from starledger.domain.games.sternenkinder.campaign.core import bills
from starledger.domain.games.sternenkinder.campaign.core.actions import Action, choice, POLITICS, ORDERS, ANSWERS
from starledger.domain.games.sternenkinder.campaign.core.asks import One, Some, Many
from starledger.domain.games.sternenkinder.campaign.core.cards import Card, CARDS, HELD, Part, Use, cards_of_kind, Effect, Test
from starledger.domain.games.sternenkinder.campaign.core.galaxy import Galaxy, Line, NEUTRAL
from starledger.domain.games.sternenkinder.campaign.core.goods import M, F, R, C, GCAP, SCAP, RESOURCES, CAPACITIES, Goods
from starledger.domain.games.sternenkinder.campaign.core.hooks import Gathered, Reason
from starledger.domain.games.sternenkinder.campaign.core.layout import Value
from starledger.domain.games.sternenkinder.campaign.points import COST, CAPACITY_COST, PAY_WITH, BAN, TRADE_RATE, BUILDING_YIELD, BUILDING_UPKEEP, UNIT_UPKEEP, CARD_UPKEEP, WAR_UPKEEP, INCOME_ENTRIES, INCOME, UPKEEP, LIMIT, VOTES, VICTORY_POINTS, UNLOCKS, GAINED, LOST, PHASE_START, PHASE_END, INCOME_PAID, ORDERED, CARD_GAINED, CONQUERED, REVEALED, ANOMALY_STUDIED, INSTITUTION_ACTED, WAR_BEGAN, VOTED, UNIT_PLACED, UNIT_DESTROYED, BATTLE_ENDED, ELIMINATED
from starledger.domain.games.sternenkinder.campaign.state import accounts, designs, laws, ledger, operatives, planets, relations, routes, systems, units, voyages
from starledger.domain.games.sternenkinder.campaign.state.fights import order_attack
from starledger.domain.games.sternenkinder.campaign.state.lineups import BATTLE_SETUP, TRUCE
from starledger.domain.games.sternenkinder.campaign.state.holdings import give_card, take_card, holds, holders, held
from starledger.domain.games.sternenkinder.campaign.state.ledger import Entry
from starledger.domain.games.sternenkinder.campaign.state.shares import GAIN_SHARES, shares, shares_in
from starledger.domain.games.sternenkinder.campaign.rules import research, settling, shipyards, wonders
from starledger.domain.games.sternenkinder.campaign.rules.anomalies import STAGE_ON_ARRIVAL
from starledger.domain.games.sternenkinder.campaign.rules.blueprints import known_parts
from starledger.domain.games.sternenkinder.campaign.rules.building import RAISE_LEVEL, building_price
from starledger.domain.games.sternenkinder.campaign.rules.cabinet import INVESTMENT
from starledger.domain.games.sternenkinder.campaign.rules.centre import CENTRE_ROUNDS
from starledger.domain.games.sternenkinder.campaign.rules.exchange import EXCHANGE, EXCHANGED
from starledger.domain.games.sternenkinder.campaign.rules.exploration import reveal, SUPERNOVA
from starledger.domain.games.sternenkinder.campaign.rules.federations import FEDERATION_CHANGED, is_member
from starledger.domain.games.sternenkinder.campaign.rules.goals import goal, achieved, completes, is_open, is_completed
from starledger.domain.games.sternenkinder.campaign.rules.government import government, policy, policies, family, government_of
from starledger.domain.games.sternenkinder.campaign.rules.hiring import HIRE, FOR_HIRE
from starledger.domain.games.sternenkinder.campaign.rules.income import LAST_INCOME
from starledger.domain.games.sternenkinder.campaign.rules.institution_procedure import ILLEGAL
from starledger.domain.games.sternenkinder.campaign.rules.laws import ENACT_LAW, give_special_laws
from starledger.domain.games.sternenkinder.campaign.rules.movement import MOVE, ships_of
from starledger.domain.games.sternenkinder.campaign.rules.movement_phase import ROUTE_USED
from starledger.domain.games.sternenkinder.campaign.rules.paths import strategic_movement
from starledger.domain.games.sternenkinder.campaign.rules.sanctions import SANCTIONS_STAY, change_sanctions
from starledger.domain.games.sternenkinder.campaign.rules.treaties import FORCE_TREATY, LASTING, answer, send, contacts
from starledger.domain.games.sternenkinder.campaign.rules.voting import PLANET_VOTES, EXTRA_YES
from starledger.domain.games.sternenkinder.campaign.rules.war import REPARATIONS, DECLARE_WAR, ATTACK, BLOCKADE, LOST_COLONY, GRIEVANCE
from starledger.domain.games.sternenkinder.campaign.wording.terms import TERMS
from starledger.domain.games.sternenkinder.units.ground import GROUND_UNITS, INFANTRY_CLASS
from starledger.domain.games.sternenkinder.units.parts import WEAPONS
from starledger.domain.kernel import counted, listed
from starledger.domain.games.sternenkinder.campaign.cards.governments.common import regular

# For each seat. It is chosen once in a match, so it outlasts the policy.
FOCUS = Value("hyperfocus", "")

def _topic(use: Use) -> str:
    """The wonder that was named, until it is finished."""
    wonder: str = use.counter("wonder", "")
    return wonder if wonder and not wonders.is_complete(use.g, wonder) else ""

def _is_halved(use: Use) -> bool:
    return bool(use["resource"] != R and use["wonder"] == _topic(use))

def _in_focus(use: Use) -> bool:
    return bool(CARDS[use["technology"]].facts["field"] == use.g.get(FOCUS[use.seat]))

def _distracts(use: Use) -> bool:
    focus = use.g.get(FOCUS[use.seat])
    return bool(focus) and not _in_focus(use) and focus not in use.g.get(research.FIELDS_DONE[use.seat])

DEFINITIONS = [
    regular(
        "logocracy", "Logokratie",
        "+4 research income for each research building. With Ships V you may start wonders.",
        INCOME.add(lambda use: 4 * len(planets.buildings_of(use.g, use.seat, "research-building")), resource=R),
        UNLOCKS.give((wonders.WONDER_PERMIT,)),
        actions={"free": 2}, state_size=2, trade=(5, 5, 3, 3), partner="technocracy",
    ),
    policy(
        "great-symposium", "Das große Symposium",
        "Name a wonder. Its stages cost you half of everything but research. When it is finished, name another.",
        Action(
            "symposium", "Name the wonder of your symposium",
            lambda use: use.set_counter(use["wonder"], "wonder"),
            [One("wonder", "Which wonder?", lambda use: (it.id for it in cards_of_kind("wonder") if not wonders.is_complete(use.g, it.id)))],
            when=lambda use: not _topic(use),
        ),
        COST.times(1, 2, item="wonder", when=_is_halved),
        CAPACITY_COST.times(1, 2, item="wonder", when=_is_halved),
        of="logocracy", price=10,
    ),
    policy(
        "holistic-thinking", "Ganzheitliches Denken",
        "+1 culture income for every 2 technologies that you have.",
        INCOME.add(lambda use: len(research.technologies(use.g, use.seat)) // 2, resource=C),
        of="logocracy", price=10,
    ),
    policy(
        "hyperfocus", "Hyperfokus",
        "Once in the match, name a field of research. Its technologies cost you half, rounded down. Until you have completed it, all others cost 3 research more.",
        Action(
            "focus", "Name the field that you focus on",
            lambda use: use.g.set(FOCUS[use.seat], use["field"]),
            [One("field", "Which field?", lambda use: research.fields())],
            once="match",
        ),
        COST.times(1, 2, item="technology", resource=R, when=_in_focus),
        COST.add(3, item="technology", resource=R, when=_distracts),
        of="logocracy", price=10, bound=True,
    ),
    policy(
        "transmutation", "Transmutation",
        "You trade research for money or food at 2:1. Your money and food buildings yield 2 more.",
        TRADE_RATE.set(2, give=R, take=(M, F)),
        BUILDING_YIELD.add(2, kind="money-building", resource=M),
        BUILDING_YIELD.add(2, kind="food-building", resource=F),
        of="logocracy", price=8,
    ),
]
