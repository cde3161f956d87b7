"""Arranging operatives, networks and favour."""

from starledger.domain.games.sternenkinder.campaign.cards.special.favour import change_favour
from starledger.domain.games.sternenkinder.campaign.core.bills import USED
from starledger.domain.games.sternenkinder.campaign.core.cards import Use
from starledger.domain.games.sternenkinder.campaign.rules.government import install_government
from starledger.domain.games.sternenkinder.campaign.state import networks, units
from tests.campaign.politics import council


def acquainted(seats=2):
    """All are in contact and have 20 of everything, but only their own political actions."""
    scene = council(seats)
    for seat in range(seats):
        scene.g.set(USED[seat], {})
    return scene


def operative(scene, role, system, seat=0):
    return scene.unit(seat, "research-ship", system, parts=[role])


def infiltrated(level=0, role="agent", seats=2):
    """Seat 0 has an operative, and a network of that level, at seat 1's home world."""
    scene = acquainted(seats)
    networks.change_network(scene.g, 0, scene.home(1), level)
    return scene, operative(scene, role, scene.home(1))


def ruled(government, *cards, seats=2, **favours):
    """Seat 0 has that government and those cards. A company's name takes `_` for `-`."""
    scene = acquainted(seats).give(0, *(it.replace("_", "-") for it in favours))
    install_government(scene.g, 0, government)
    for company, amount in favours.items():
        change_favour(Use(scene.g, 0), company.replace("_", "-"), amount)
    return scene.give(0, *cards)


def designs_at(scene, system, seat=0):
    return [unit["design"] for unit in units.units_at(scene.g, system, seat)]
