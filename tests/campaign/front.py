"""Arranging battles."""

from starledger.domain.games.sternenkinder.campaign.core.galaxy import NEUTRAL
from starledger.domain.games.sternenkinder.campaign.rules.war import begin_war
from starledger.domain.games.sternenkinder.campaign.state import fights, units
from starledger.domain.games.sternenkinder.campaign.state.engagements import STANCE
from tests.campaign.scene import Scene

# Two safe systems next to each other, far from the home worlds.
FRONT, REAR = "e4", "e3"


def front(seats=2, wars=((0, 1),), **options):
    scene = Scene(seats, **{"quick": True} | options)
    for unit in units.units_at(scene.g, "e5", NEUTRAL):
        units.remove_unit(scene.g, unit["id"])
    scene.tile(FRONT, "void")
    scene.tile(REAR, "void")
    for pair in wars:
        begin_war(scene.g, *pair)
    return scene


def force(scene, seat, system=FRONT, **counts):
    return [
        scene.unit(seat, design.replace("_", "-"), system) for design, count in counts.items() for _ in range(count)
    ]


def embark(scene, seat, system, *designs, ship="transport"):
    carrier = scene.unit(seat, ship, system)
    return [scene.unit(seat, design, system, aboard=carrier) for design in designs]


def attack(scene, seat, system, *kinds, other=None):
    for kind in kinds:
        fights.order_attack(scene.g, seat, system, kind, other)
    return scene


def stance(scene, seat, command="hand", threshold=0):
    scene.g.set(STANCE[seat], {"command": command, "threshold": threshold})
    return scene


def all_hit(scene):
    return scene.dice(*[6] * 300)


def designs_at(scene, system, seat=None):
    return sorted(unit["design"] for unit in units.units_at(scene.g, system, seat))


def lines(scene, *words):
    return [line for line in scene.log if any(word in line for word in words)]
