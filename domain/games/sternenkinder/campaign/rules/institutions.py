"""Institution actions on networks and watches, and the upkeep and fall of a watch (SKC-84 to SKC-86).

Those against a player are in agents.py, and the diplomats' in diplomats.py.
"""

from collections.abc import Iterator

from starledger.domain.games.sternenkinder.campaign.core.asks import One
from starledger.domain.games.sternenkinder.campaign.core.cards import Use
from starledger.domain.games.sternenkinder.campaign.core.galaxy import Galaxy
from starledger.domain.games.sternenkinder.campaign.core.goods import C
from starledger.domain.games.sternenkinder.campaign.points import PHASE_START, UPKEEP_ENTRIES
from starledger.domain.games.sternenkinder.campaign.rules.exploration import shift
from starledger.domain.games.sternenkinder.campaign.rules.institution_procedure import (
    granted,
    institution_action,
    level,
)
from starledger.domain.games.sternenkinder.campaign.state import designs, networks, operatives, relations, units
from starledger.domain.games.sternenkinder.campaign.state.ledger import Entry
from starledger.domain.games.sternenkinder.campaign.state.networks import NETWORKS, UNDERWORLD, WATCHES
from starledger.domain.games.sternenkinder.campaign.state.operatives import AGENT, POLICE_UNIT


def _hideouts(use: Use) -> list[str]:
    g, seat, found = use.g, use.seat, units.find(use.g, use["unit"])
    assert found
    more = [system for given in operatives.HIDEOUTS.all(g, seat, system=found[0], unit=found[1]) for system in given]
    return list(dict.fromkeys([*g.get(NETWORKS[seat]), *more]))


def _controls(use: Use) -> bool:
    return units.controller(use.g, use["system"]) == use.seat


def _network_owners(use: Use) -> list[int]:
    return [other for other in relations.contacts(use.g, use.seat) if use["system"] in use.g.get(NETWORKS[other])]


def _uncover(use: Use) -> None:
    by = 1 + networks.watch_level(use.g, use.seat, use["system"])
    networks.change_network(use.g, use["other"], use["system"], -by)


def _suspects(use: Use) -> Iterator[str]:
    g, system = use.g, use["system"]
    for unit in units.units_at(g, system, use["other"]):
        cloaked = designs.is_civil(unit["design"]) and "cloak" in units.parts(g, system, unit)
        immune = operatives.is_immune(g, unit) or units.is_hidden(g, system, unit)
        if (cloaked or operatives.has_role(g, unit, AGENT)) and not immune:
            yield unit["id"]


BUILD_NETWORK = institution_action(
    "build-network",
    "Build a network",
    lambda use: networks.change_network(use.g, use.seat, use["system"], 1),
    technology="strategic-infiltration",
    needs=lambda use: networks.network_can_rise(use.g, use.seat, use["system"]),
)
GO_UNDERGROUND = institution_action(
    "go-underground",
    "Go underground",
    lambda use: shift(use.g, use.seat, [use["unit"]], use["system"], use["destination"]),
    One("destination", "To which of your networks?", lambda use: (it for it in _hideouts(use) if it != use["system"])),
    needs=lambda use: level(use) or use["system"] in _hideouts(use),
)
# To offer with `unit` and `granted=True`.
FREE_GO_UNDERGROUND = granted(GO_UNDERGROUND, "go-underground-free", "Go underground with {unit} for free")
BUILD_WATCH = institution_action(
    "build-watch",
    "Build a watch",
    lambda use: networks.change_watch(use.g, use.seat, use["system"], 1),
    role=POLICE_UNIT,
    needs=lambda use: _controls(use) and use.g.get(WATCHES[use.seat]).get(use["system"], 0) < networks.TOP_LEVEL,
)
UNCOVER_NETWORK = institution_action(
    "uncover-network", "Uncover a network", _uncover, One("other", "Whose?", _network_owners), role=POLICE_UNIT
)
ARREST = institution_action(
    "arrest",
    "Make an arrest",
    lambda use: units.destroy_unit(use.g, use["target"]),
    One("other", "Whose ship?", lambda use: relations.contacts(use.g, use.seat)),
    One("target", "Which ship?", _suspects),
    role=POLICE_UNIT,
    needs=_controls,
)


def _watch_upkeep(use: Use) -> list[Entry]:
    serials, amount = use.g.get(networks.WATCH_SERIALS[use.seat]), UNDERWORLD["effects"]["watch_upkeep"]
    return [Entry(C, amount, "watch", system=it, serial=serials.get(it, 0)) for it in use.g.get(WATCHES[use.seat])]


def _is_overrun(g: Galaxy, seat: int, system: str) -> bool:
    warships = [unit for unit in units.units_at(g, system) if units.is_warship(unit)]
    return all(it["owner"] != seat for it in warships) and any(
        relations.hostile(g, it["owner"], seat) for it in warships
    )


def _lose_overrun_watches(use: Use) -> None:
    for system in use.g.get(WATCHES[use.seat]):
        if _is_overrun(use.g, use.seat, system):
            networks.remove_watch(use.g, use.seat, system)


RULES = [
    BUILD_NETWORK,
    GO_UNDERGROUND,
    BUILD_WATCH,
    UNCOVER_NETWORK,
    ARREST,
    UPKEEP_ENTRIES.give(_watch_upkeep),
    PHASE_START.then(_lose_overrun_watches, phase="end", each=True),
]
