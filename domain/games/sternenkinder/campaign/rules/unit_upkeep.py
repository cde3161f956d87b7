"""What units cost and yield each round (SKC-30, SKC-61, SKC-71).

A unit's mark `upkeep`, which maps resources to amounts, replaces its printed upkeep.
"""

from collections import Counter
from collections.abc import Iterator

from starledger.domain.games.sternenkinder.campaign.core.cards import Use
from starledger.domain.games.sternenkinder.campaign.core.galaxy import Galaxy
from starledger.domain.games.sternenkinder.campaign.core.goods import SCAP, Goods, M
from starledger.domain.games.sternenkinder.campaign.core.hooks import Reason
from starledger.domain.games.sternenkinder.campaign.points import INCOME_ENTRIES, UNIT_UPKEEP, UPKEEP_ENTRIES
from starledger.domain.games.sternenkinder.campaign.state import designs, planets, units
from starledger.domain.games.sternenkinder.campaign.state.ledger import Entry
from starledger.domain.games.sternenkinder.campaign.state.pirates import is_pirate
from starledger.domain.games.sternenkinder.campaign.state.relations import COUNCIL
from starledger.domain.games.sternenkinder.units.ground import GROUND_UNITS
from starledger.domain.games.sternenkinder.units.ships import SHIPS

_UPKEEP, _KEPT_FREE, _STARBASES = (designs.UNIT_COSTS[table] for table in ("upkeep", "kept_free", "starbases"))


def _printed(g: Galaxy, unit: units.Unit, kept: Counter[str]) -> Goods:
    """`kept` counts the older units of each hull."""
    design = unit["design"]
    if "upkeep" in unit:
        return dict(unit["upkeep"])
    if design in SHIPS and design in _UPKEEP:
        return {M: _UPKEEP[design]}
    if unit.get("mercenary"):
        return {M: -(-designs.printed_price(g, unit["owner"], design) // COUNCIL["mercenaries"]["price_per_wage"])}
    if is_pirate(design) and "bought" not in unit:
        return {}
    kind = designs.hull_id(g, unit["owner"], design) if units.is_ship(unit) else GROUND_UNITS[design].kind
    kept[kind] += 1
    return {designs.currency(design): _UPKEEP.get(kind, 0) if kept[kind] > _KEPT_FREE.get(kind, 0) else 0}


def _entries(g: Galaxy, system: str, unit: units.Unit, kept: Counter[str]) -> Iterator[Entry]:
    about = {"system": system, "design": unit["design"], "warship": units.is_warship(unit), "unit": unit}
    # Cards can add money to the upkeep of any unit.
    for good, base in {M: 0, **_printed(g, unit, kept)}.items():
        why: list[Reason] = []
        if amount := UNIT_UPKEEP.of(g, unit["owner"], base, why, resource=good, **about):
            yield Entry(good, amount, "unit", unit["id"], system, unit["serial"], why)


def unit_entries(g: Galaxy, seat: int) -> Iterator[Entry]:
    kept: Counter[str] = Counter()
    for system, unit in units.units_of(g, seat):
        yield from _entries(g, system, unit, kept)


def wage(g: Galaxy, seat: int, system: str, design: str) -> int:
    """Of a mercenary that is yet to be hired."""
    unit = {"id": "", "owner": seat, "design": design, "serial": 0, "mercenary": True}
    return sum(entry.amount for entry in _entries(g, system, unit, Counter()))


def _starbase_entries(use: Use) -> Iterator[Entry]:
    for system, unit in units.units_of(use.g, use.seat):
        amount = _STARBASES.get(designs.hull_id(use.g, use.seat, unit["design"]))
        if amount and not planets.is_blockaded(use.g, use.seat, system):
            yield Entry(SCAP, amount, "starbase", unit["id"], system)


RULES = [
    UPKEEP_ENTRIES.give(lambda use: unit_entries(use.g, use.seat)),
    INCOME_ENTRIES.give(_starbase_entries),
    UNIT_UPKEEP.add(
        -1,
        least=1,
        warship=True,
        when=lambda use: "headquarters" in units.parts(use.g, use["system"], use["unit"]),
        label="headquarters",
    ),
]
