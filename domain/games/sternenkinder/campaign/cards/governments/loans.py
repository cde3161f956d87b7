"""Loans from a Corporatocracy. A debt outlasts the government."""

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

MOST = 10
# For each seat: what it owes, by lender.
DEBTS = Value[dict[str, int]]("debts", {})

LOANS_TEXT = (
    "In the economy phase, before any purchase, each other player may borrow up to 10 money in all from your account. At each income they pay you 1 in interest, or 2 on more than 5, in money or else in any resource."
)

def debt(g: Galaxy, seat: int, lender: int) -> int:
    return g.get(DEBTS[seat]).get(str(lender), 0)

def _owed(use: Use) -> int:
    return debt(use.g, use.seat, use["other"])

def _creditors(use: Use) -> list[int]:
    return [other for other in use.g.others(use.seat) if debt(use.g, use.seat, other)]

def _lenders(use: Use) -> Iterator[int]:
    """A loan resolves before a repayment, so it cannot follow one."""
    lenders = holders(use.g, "corporatocracy")
    return (it for it in lenders if it != use.seat and not bills.times_used(use.g, use.seat, f"repay/{it}"))

def _borrow(use: Use) -> None:
    use.g.put(DEBTS[use.seat], str(use["other"]), _owed(use) + use["amount"])
    accounts.take(use, use["other"], {M: use["amount"]})

def _repay(use: Use) -> None:
    use.g.put(DEBTS[use.seat], str(use["other"]), _owed(use) - use["amount"])
    accounts.take(use.by(use["other"]), use.seat, {M: use["amount"]})

def _pay_interest(use: Use) -> None:
    for lender in _creditors(use):
        due = 1 if debt(use.g, use.seat, lender) <= MOST // 2 else 2
        for resource in RESOURCES:
            due -= accounts.take(Use(use.g, lender, "interest"), use.seat, {resource: due}).get(resource, 0)

BORROW = Action(
    "borrow", "Borrow money", _borrow,
    [
        One("other", "From whom?", _lenders),
        Many("amount", "How much?", 1, lambda use: min(MOST - _owed(use), accounts.amount(use.g, use["other"], M))),
    ],
    once="round", per="other", early=True, reach="others",
)
REPAY = Action(
    "repay", "Repay a loan", _repay,
    [
        One("other", "To whom?", _creditors),
        Many("amount", "How much?", 1, lambda use: min(_owed(use), accounts.amount(use.g, use.seat, M))),
    ],
    when=lambda use: use.g.get(DEBTS[use.seat]), once="round", per="other",
)

RULES = [REPAY, INCOME_PAID.then(_pay_interest, when=lambda use: use.g.get(DEBTS[use.seat]))]
