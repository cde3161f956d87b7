"""Agents, diplomats and police (SKC-63), and the hooks by which cards change their institution actions."""

from starledger.domain.games.sternenkinder.campaign.core import bills
from starledger.domain.games.sternenkinder.campaign.core.cards import COUNTERS, HELD, IN_FORCE, LYING, PLANETS
from starledger.domain.games.sternenkinder.campaign.core.galaxy import Galaxy, remembered
from starledger.domain.games.sternenkinder.campaign.core.hooks import Figure, Gathered
from starledger.domain.games.sternenkinder.campaign.points import IMMUNE
from starledger.domain.games.sternenkinder.campaign.state import designs, networks, planets, units

AGENT, DIPLOMAT, POLICE_UNIT = ROLES = ("agent", "diplomat", "police-unit")

# How many police the seat counts as having in a system.
POLICE = Figure("police", "system")
# What police and watches add to the actor's price. Discounts on the price itself do not touch it.
SURCHARGE = Figure("institution-surcharge", "act illegal system")
# The L of SKC-84.
ACTING_LEVEL = Figure("acting-level", "system")
# How many political actions one institution action uses.
ACTIONS_NEEDED = Figure("institution-actions-needed", "act illegal")
# A ship whose first action of the round was illegal may add this one, without a political action.
FOLLOW_UP = Gathered("institution-follow-up", "act")
# Gives systems that count as the seat's networks when this unit goes underground.
HIDEOUTS = Gathered("hideouts", "system unit")


@remembered(units.UNITS, designs.BLUEPRINTS, HELD, LYING, IN_FORCE, PLANETS, COUNTERS)
def _crews(g: Galaxy, seat: int) -> dict[str, list[tuple[str, units.Unit]]]:
    fitted = [(system, unit, units.parts(g, system, unit)) for system, unit in units.units_of(g, seat)]
    return {role: [(system, unit) for system, unit, parts in fitted if role in parts] for role in ROLES}


def operatives(g: Galaxy, seat: int, role: str) -> list[tuple[str, units.Unit]]:
    """With their systems."""
    return _crews(g, seat)[role]


def has_role(g: Galaxy, unit: units.Unit, *roles: str) -> bool:
    """Without `roles`, any of the three."""
    return any(it["id"] == unit["id"] for role in roles or ROLES for _, it in operatives(g, unit["owner"], role))


def is_immune(g: Galaxy, unit: units.Unit) -> bool:
    return has_role(g, unit, DIPLOMAT) or IMMUNE.holds(g, unit["owner"], unit=unit)


def is_present(g: Galaxy, seat: int, role: str, system: str) -> bool:
    return any(at == system for at, _ in operatives(g, seat, role))


def at_foreign_homes(g: Galaxy, seat: int, role: str) -> dict[int, str]:
    """The home worlds at which the seat has such an operative, by owner."""
    hosts = ((planets.owner(g, system), system) for system, _ in operatives(g, seat, role))
    return {
        host: system for host, system in hosts if host is not None and host != seat and planets.home(g, host) == system
    }


def police(g: Galaxy, seat: int, system: str) -> int:
    return POLICE.of(g, seat, sum(at == system for at, _ in operatives(g, seat, POLICE_UNIT)), system=system)


def acting_level(g: Galaxy, seat: int, system: str) -> int:
    return ACTING_LEVEL.of(g, seat, networks.network_level(g, seat, system), system=system)


def acts_this_round(g: Galaxy, seat: int) -> int:
    return bills.times_used(g, seat, "acts")
