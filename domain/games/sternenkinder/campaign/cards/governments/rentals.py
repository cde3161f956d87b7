"""A Corporatocracy's mercenaries, and their rental. The mark `lease` holds a ship as it was."""

from collections.abc import Iterator

from starledger.domain.games.sternenkinder.campaign.cards.governments.common import as_built, is_military
from starledger.domain.games.sternenkinder.campaign.core.actions import POLITICS, Action
from starledger.domain.games.sternenkinder.campaign.core.asks import One, Some
from starledger.domain.games.sternenkinder.campaign.core.cards import Use
from starledger.domain.games.sternenkinder.campaign.core.galaxy import Line
from starledger.domain.games.sternenkinder.campaign.core.goods import M
from starledger.domain.games.sternenkinder.campaign.points import (
    BAN,
    ELIMINATED,
    GAINED,
    INCOME_ENTRIES,
    LOST,
    PHASE_END,
    UNIT_PLACED,
    WAR_BEGAN,
)
from starledger.domain.games.sternenkinder.campaign.rules import shipyards
from starledger.domain.games.sternenkinder.campaign.rules.movement import MOVE, ships_of
from starledger.domain.games.sternenkinder.campaign.rules.paths import strategic_movement
from starledger.domain.games.sternenkinder.campaign.rules.treaties import contacts
from starledger.domain.games.sternenkinder.campaign.state import accounts, ledger, relations, systems, units
from starledger.domain.games.sternenkinder.campaign.state.holdings import holds
from starledger.domain.games.sternenkinder.campaign.state.ledger import Entry
from starledger.domain.games.sternenkinder.campaign.state.lineups import TRUCE

MARK = "corporatocracy"

RENTALS_TEXT = (
    "Your military units are mercenaries. A player in contact and at peace with you may rent your warships, as a "
    "treaty action, paying you their upkeep, at least 1 money each, at once and at each income. Rented ships never "
    "fight or blockade you, and unless you allow it cannot be split up or sent into dangerous systems. They come back "
    "when they are disbanded or not paid for, or if you go to war with the renter."
)

_RETURNS = Line("rental-returns", "{unit} returns to {seat}.")


def _enlist(use: Use) -> None:
    for _, unit in units.units_of(use.g, use.seat):
        if is_military(unit["design"]) and not any(mark in unit for mark in ("mercenary", "seele", "omega", "leaves")):
            units.change_unit(use.g, unit["id"], mercenary=MARK)


def _lessor(unit: units.Unit) -> int | None:
    seat: int | None = unit["lease"]["owner"] if "lease" in unit else None
    return seat


def _rented_out(use: Use) -> list[units.Unit]:
    return [unit for seat in use.g.seats for _, unit in units.units_of(use.g, seat) if _lessor(unit) == use.seat]


def _recall(use: Use, renter: int | None = None) -> None:
    for unit in _rented_out(use):
        if renter in (None, unit["owner"]):
            shipyards.disband(use.g, unit["id"])


def _give_back(use: Use) -> None:
    ship = use["unit"]["lease"]
    if ship["owner"] in use.g.players:
        units.restore_units(use.g, use["system"], [ship])
        _RETURNS(use.g, seat=ship["owner"], unit=ship["id"])


def _discharge(use: Use) -> None:
    _recall(use)
    for _, unit in units.units_of(use.g, use.seat):
        if unit.get("mercenary") == MARK:
            units.change_unit(use.g, unit["id"], mercenary=None)


def _to_let(use: Use) -> list[tuple[str, units.Unit]]:
    """Not one that is aboard another, has anything aboard or cannot move."""
    own = units.units_of(use.g, use["other"])
    laden = [unit["aboard"] for _, unit in own if "aboard" in unit]
    ships = (it for it in own if it[1].get("mercenary") == MARK and not {"lease", "aboard"} & it[1].keys())
    return [(system, it) for system, it in ships if it["id"] not in laden and strategic_movement(use.g, system, it)]


def _lessors(use: Use) -> Iterator[int]:
    return (it for it in contacts(use) if holds(use.g, it, MARK) and not relations.at_war(use.g, use.seat, it))


def _rents(use: Use) -> dict[str, int]:
    entries = [it for it in ledger.upkeep_entries(use.g, use["other"]) if it.resource == M]
    return {unit: max(1, sum(it.amount for it in entries if it.item == unit)) for unit in use["units"]}


def _rent(use: Use) -> None:
    g, lessor, rents = use.g, use["other"], _rents(use)
    accounts.gain(use.by(lessor), use["paid"])
    for ship in units.among(g, use["system"], use["units"]):
        kept = {} if "fitted" in ship else as_built(g, lessor, ship["design"])
        lease = {mark: value for mark, value in ship.items() if mark != "detected"}
        units.change_unit(g, ship["id"], owner=use.seat, lease=lease, upkeep={M: rents[ship["id"]]}, **kept)


def _rent_income(use: Use) -> list[Entry]:
    return [Entry(M, unit["upkeep"][M], "rental", unit["id"]) for unit in _rented_out(use)]


def _renters(use: Use) -> list[int]:
    return list(dict.fromkeys(unit["owner"] for unit in _rented_out(use)))


def _breaks_lease(use: Use) -> bool:
    g, renter = use.g, use["seat"]
    rented = [(system, unit["id"]) for system, unit in units.units_of(g, renter) if _lessor(unit) == use.seat]
    if not rented or renter in use.counter("trusted", []):
        return False
    going = [ship["id"] for ship in ships_of(use.by(renter))]
    origins = [system for system, unit in rented if unit in going]
    splits = any(system in origins and unit not in going for system, unit in rented)
    return bool(origins) and (splits or systems.tile(g, use["system"]) in systems.DANGEROUS)


RENTALS = [
    GAINED.then(_enlist),
    UNIT_PLACED.then(_enlist),
    # For ships that were captured, or bought back by a bid.
    PHASE_END.then(lambda use: _recall(use, use.seat), _enlist, phase="battles"),
    LOST.then(_discharge),
    Action(
        "rent",
        "Rent warships",
        _rent,
        [
            One("other", "From whom?", _lessors),
            One("system", "Where?", lambda use: dict.fromkeys(system for system, _ in _to_let(use))),
            Some(
                "units",
                "Which ships?",
                lambda use: [it["id"] for system, it in _to_let(use) if system == use["system"]],
            ),
        ],
        steps=POLITICS,
        price=lambda use: {M: sum(_rents(use).values())},
        item="rental",
        takes="treaty",
        reach="others",
    ),
    Action(
        "trust-renter",
        "Let renters split your ships up and send them into danger",
        lambda use: use.set_counter(use["others"], "trusted"),
        [Some("others", "Which renters, from now on?", _renters, least=0)],
        steps=POLITICS,
        when=_rented_out,
        once="round",
    ),
    INCOME_ENTRIES.give(_rent_income),
    TRUCE.give(when=lambda use: _lessor(use["unit"]) == use.seat),
    BAN.give(action=MOVE.id, reach="others", when=_breaks_lease),
    WAR_BEGAN.then(lambda use: _recall(use, use["other"])),
    ELIMINATED.then(lambda use: _recall(use, use["seat"]), reach="others", rank=-10),
]

RULES = [shipyards.DISBANDED.then(_give_back, when=lambda use: "lease" in use["unit"])]
