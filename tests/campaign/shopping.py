"""Arranging purchases, and reading what they cost."""

from starledger.domain.games.sternenkinder.campaign.core.actions import ACTIONS
from starledger.domain.games.sternenkinder.campaign.core.bills import price_of
from starledger.domain.games.sternenkinder.campaign.core.cards import CARDS, Use
from starledger.domain.games.sternenkinder.campaign.state import ledger, planets, units
from tests.campaign.scene import Scene


def rich(*cards, seats=2, each=50):
    scene = Scene(seats).give(0, *cards)
    for seat in range(seats):
        scene.fund(seat, each)
    return scene


def discover(scene, technology):
    """Seat 0 is given the prerequisites and orders it, so that its bonus is on offer."""
    return scene.give(0, *CARDS[technology].facts["needs"]).jump("orders").order(0, "research", technology=technology)


def price(scene, action, seat=0, **details):
    return price_of(ACTIONS[action], Use(scene.g, seat, args={"system": scene.home(seat)} | details))


def income(scene, good, seat=0):
    return ledger.income(scene.g, seat)[good]


def upkeep(scene, good, seat=0):
    return ledger.upkeep(scene.g, seat)[good]


def built(scene, system=None):
    return [(it["kind"], it["level"]) for it in scene.g.get(planets.BUILDINGS[system or scene.home(0)])]


def owned(scene, seat=0):
    """The designs of its units, without the two research ships that it starts with."""
    return [unit["design"] for _, unit in units.units_of(scene.g, seat) if unit["serial"] > 2]
