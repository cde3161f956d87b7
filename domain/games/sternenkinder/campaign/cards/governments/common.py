"""What the regular governments share."""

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

def regular(
    id: str, german: str, text: str, *parts: Part, actions: dict[str, int], state_size: int, trade: Sequence[int], partner: str = "", **facts: Any
) -> Card:
    """Its text is framed by its actions, size and rates. With a `partner` it is of level II."""
    opening = listed(counted(count, f"{kind} action") for kind, count in actions.items())
    size = f"State size {state_size}." if state_size < len(systems.SYSTEMS) else "No limit to state size."
    rates = "Trades food for money at {}:1, money for food at {}:1, research for money at {}:1 and money for research at {}:1."
    return government(
        id, german, f"{opening}. {size} {text} {rates.format(*trade)}", *parts,
        level=2 if partner else 1, actions=actions, state_size=state_size, trade=trade, partner=partner, **facts,
    )

def at_war(use: Use) -> bool:
    return relations.at_war(use.g, use.seat)

def doubled_at_war(use: Use) -> int:
    return 2 if at_war(use) else 1

def is_military(design: str) -> bool:
    return not units.is_civil(design)

def own_levels(use: Use) -> int:
    return sum(planets.level(use.g, system) for system in planets.planets(use.g, use.seat))

def starbases(use: Use) -> list[str]:
    """Their systems."""
    return [system for system, unit in units.units_of(use.g, use.seat) if shipyards.is_starbase(unit["design"])]

def lasting_treaties(use: Use, other: int | None = None) -> int:
    return len(relations.treaties(use.g, use.seat, other, *LASTING))

def members(use: Use) -> list[int]:
    return relations.federation(use.g, use.seat)

def first_holder(g: Galaxy, seat: int, card: str) -> int | None:
    """In the seat's federation."""
    return next((member for member in relations.federation(g, seat) if holds(g, member, card)), None)

def serves_member(use: Use) -> bool:
    """For a part that reaches anyone: it works once for each member, however many of them hold the card."""
    return first_holder(use.g, use["seat"], use.card) == use.seat

def as_built(g: Galaxy, seat: int, design: str) -> dict[str, Any]:
    """The `design` and marks by which a ship keeps this seat's blueprint under another owner."""
    if design not in designs.BLUEPRINT_DESIGNS:
        return {"design": design}
    fitted = g.get(units.BLUEPRINTS[seat]).get(design, {"weapons": [], "parts": []})
    return {"design": designs.hull_id(g, seat, design), "fitted": fitted}
