"""Technologies on loan, and those that rest because a loan that they were built on has ended."""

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

# Gives lists of technologies. A card that does must call `refresh_loans` when they change.
LENT = Gathered("lent-technologies")
# For each seat: researched, but out of play.
DORMANT = Value[list[str]]("dormant-technologies", [])

_RESTS = Line("technology-rests", "{card} of {seat} rests until its prerequisites are researched.")
_WAKES = Line("technology-wakes", "{card} of {seat} works again.")

def _put_to_rest(g: Galaxy, seat: int, lost: list[str]) -> None:
    """They keep their counters. The list grows as the loop runs, since one may depend on another."""
    for gone in lost:
        for technology in research.researched(g, seat):
            if gone in CARDS[technology].facts["needs"]:
                g.remove(HELD[seat], technology)
                g.append(DORMANT[seat], technology)
                _RESTS(g, seat=seat, card=technology)
                lost.append(technology)

def _wake(g: Galaxy, seat: int) -> None:
    def can_work(technology: str) -> bool:
        return holds(g, seat, technology) or all(holds(g, seat, it) for it in CARDS[technology].facts["needs"])

    while technology := next(filter(can_work, g.get(DORMANT[seat])), None):
        g.remove(DORMANT[seat], technology)
        if not holds(g, seat, technology):
            g.append(HELD[seat], technology)
            _WAKES(g, seat=seat, card=technology)

def _refresh(g: Galaxy, seat: int) -> None:
    lent = list(dict.fromkeys(technology for more in LENT.all(g, seat) for technology in more))
    ended = [technology for technology in g.get(research.BORROWED[seat]) if technology not in lent]
    for technology in ended:
        g.remove(research.BORROWED[seat], technology)
        take_card(g, seat, technology)
    _put_to_rest(g, seat, ended)
    for technology in lent:
        if not holds(g, seat, technology) and technology not in g.get(DORMANT[seat]):
            g.append(research.BORROWED[seat], technology)
            give_card(g, seat, technology)
    _wake(g, seat)

def refresh_loans(use: Use) -> None:
    for seat in use.g.players:
        _refresh(use.g, seat)

RULES = [research.RESEARCHED.then(lambda use: _wake(use.g, use.seat))]
