"""The Sovereignty, the Autocracy's own ship, which has a blueprint to itself."""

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

CARD = "the-sovereignty"
_EQUIPMENT = ("light-cannon", "simple-shield", "simple-armour", "veteran-crew")
# By the size class that it has.
_NEXT_HULLS = {designs.KS: ("destroyer", "frigate"), designs.US: ("cruiser", "battlecruiser"), designs.HS: ("battleship", "carrier")}

SOVEREIGNTY_TEXT = (
    "Once in the match you receive the Sovereignty, a corvette. Once a round, where you produce space capacity, you may rebuild it one size class larger, short of a titan, for 1 space capacity and the new hull's price, less the old hull's if you have the technology for the new. Parts that do not fit are refunded."
)

def _found(use: Use) -> list[tuple[str, units.Unit]]:
    return [(system, unit) for system, unit in units.units_of(use.g, use.seat) if unit.get("sovereignty")]

def _ship(use: Use) -> units.Unit:
    return _found(use)[0][1]

def _hull(use: Use) -> str:
    return units.hull_of(_ship(use)["design"])

def _parts(use: Use) -> list[str]:
    fitted = _ship(use).get("fitted")
    return fitted["weapons"] + fitted["parts"] if fitted else list(_EQUIPMENT)

def _refit(use: Use, hull: str, parts: Sequence[str]) -> None:
    kept: list[str] = []
    for part in parts:
        if designs.fits(use.g, use.seat, hull, [*kept, part]):
            kept.append(part)
        else:
            accounts.gain(use, {M: designs.part_price(part)})
    units.change_unit(use.g, _ship(use)["id"], design=designs.hull_id(use.g, use.seat, hull), fitted=designs.as_blueprint(kept))

def _advance(use: Use) -> None:
    if _found(use) and holds(use.g, use.seat, "advanced-construction"):
        _refit(use, _hull(use), _parts(use))

def _launch(use: Use) -> None:
    give_card(use.g, use.seat, CARD, quietly=True)
    units.place_unit(use.g, use.seat, planets.home(use.g, use.seat), "sovereignty", sovereignty=True)
    _advance(use)

def _rebuilding_price(use: Use) -> Goods:
    g, seat, hull = use.g, use.seat, use["hull"]
    known = holds(g, seat, f"ships-{designs.size_class(hull)}")
    return {M: max(0, designs.printed_price(g, seat, hull) - known * designs.printed_price(g, seat, _hull(use))), SCAP: 1}

def _with_room(use: Use) -> Iterator[str]:
    fitted = _parts(use)
    return (it for it in known_parts(use.g, use.seat) if designs.fits(use.g, use.seat, use["design"], [*fitted, it]))

def _strip(use: Use) -> None:
    parts = _parts(use)
    parts.remove(use["part"])
    _refit(use, _hull(use), parts)

def _reward_destroyer(use: Use) -> None:
    for mark in ("sovereignty", "flagship"):
        if use["unit"].get(mark):
            accounts.score(use.by(use["by"]), deed=f"{mark}-destroyed")

SOVEREIGNTY = [
    GAINED.then(_launch, when=lambda use: not holds(use.g, use.seat, CARD) and planets.planets(use.g, use.seat)),
    Action(
        "rebuild-sovereignty", "Rebuild the Sovereignty",
        lambda use: _refit(use, use["hull"], _parts(use)),
        [One("hull", "As what?", lambda use: _NEXT_HULLS.get(designs.size_class(_hull(use)), ()))],
        when=lambda use: any(system in shipyards.shipyard_systems(use.g, use.seat) for system, _ in _found(use)),
        price=_rebuilding_price, once="round",
    ),
]

DEFINITIONS = [
    Card(
        CARD, "Die Souveränität", "reward",
        "The Sovereignty has no upkeep, has its own blueprint, and can build starbases as a research ship does. It stays when your government changes. Whoever destroys it gains 1 victory point, and it never returns.",
        UNIT_UPKEEP.at_most(0, when=lambda use: use["unit"].get("sovereignty")),
        shipyards.STARBASE_BUILDERS.give(lambda use: [system for system, _ in _found(use)]),
        CARD_GAINED.then(_advance, card="advanced-construction"),
        Action(
            "fit-sovereignty", "Install a part on the Sovereignty",
            lambda use: _refit(use, use["design"], [*_parts(use), use["part"]]),
            [One("design", "On which hull?", lambda use: [_hull(use)]), One("part", "Which part?", _with_room)],
            when=_found, price=lambda use: {M: designs.part_price(use["part"])}, item="part", spare=SCAP,
        ),
        Action(
            "strip-sovereignty", "Remove a part from the Sovereignty", _strip,
            [One("part", "Which part?", lambda use: dict.fromkeys(_parts(use)))],
            when=_found,
        ),
        name="The Sovereignty",
    )
]

# SKB-75, whoever has the ship by then.
RULES = [UNIT_DESTROYED.then(_reward_destroyer, when=lambda use: use["by"] in use.g.others(use.seat))]
