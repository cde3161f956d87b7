"""A Corporatocracy's branches on other players' planets. They outlast the government."""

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
from starledger.domain.games.sternenkinder.campaign.cards.governments.common import members

BRANCH = "branch"

BRANCHES_TEXT = (
    "As a treaty action you may ask a player outside your federation to allow a branch on one of their planets, one to a planet. It costs 5 money, takes no slot and has no upkeep. Each branch yields 1 money for every branch in play, and gives its host +2 money income."
)

def has_branch(g: Galaxy, system: str) -> bool:
    return any(building["kind"] == BRANCH for building in g.get(planets.BUILDINGS[system]))

def outsiders(use: Use) -> Iterator[int]:
    return (other for other in contacts(use) if other not in members(use))

def _can_open(g: Galaxy, seat: int, host: int, system: str, gift: int) -> bool:
    """`gift` is the money that the seat has offered for the permission."""
    has_room = planets.owner(g, system) == host and not has_branch(g, system)
    return has_room and accounts.has(g, seat, {M: building_price(BRANCH)[M] + gift})

def _open(use: Use) -> None:
    accounts.lose(use.by(use["other"]), building_price(BRANCH))
    planets.add_building(use.g, use["other"], use["system"], BRANCH)

def _hosted(use: Use) -> Iterator[Entry]:
    for system in planets.planets(use.g, use.seat):
        if has_branch(use.g, system) and not planets.is_blockaded(use.g, use.seat, system):
            yield from (Entry(M, 2, "foreign-branch", it["id"], system) for it in planets.active(use.g, system, BRANCH))

_ALLOW = answer(
    "allow-branch", "Let {other} open a branch at {system}", _open,
    lambda use: _can_open(use.g, use["other"], use.seat, use["system"], use["exchange"]["given"]["goods"].get(M, 0)),
)
OPEN_BRANCH = Action(
    "open-branch", "Ask to open a branch",
    lambda use: send(_ALLOW, use, system=use["system"]),
    [
        One("other", "With whom?", outsiders),
        One("system", "Where?", lambda use: (it for it in planets.planets(use.g, use["other"]) if _can_open(use.g, use.seat, use["other"], it, 0))),
        *EXCHANGE,
    ],
    steps=POLITICS,
    provided=lambda use: _can_open(use.g, use.seat, use["other"], use["system"], use.get("given_money", 0)),
    takes="treaty",
)

RULES = [
    BUILDING_YIELD.add(lambda use: sum(has_branch(use.g, it) for it in planets.built_up(use.g)), kind=BRANCH, resource=M, label="branches"),
    INCOME_ENTRIES.give(_hosted),
]
