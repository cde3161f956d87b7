"""The ground rules once more, in plain Python and from the rules' text: a cross-check, and the benchmark's yardstick.

It knows the regular units without prefixes or cards. Only their numbers come from the product.
"""

from collections import defaultdict
from dataclasses import dataclass
from functools import cache
from math import comb

from starledger.domain.games.sternenkinder.units.ground import GROUND_UNITS

INFANTRY = {"militia", "infantry", "heavy-infantry"}
FRONT = INFANTRY | {"tank"}
FLIERS = {"air-force", "flood-suit"}
SWARMS = {"war-drones", "flood-suit"}
BUILDINGS = {"anti-orbital-gun", "fortress", "missile-base"}
LAST = ["missile-base", "fortress", "anti-orbital-gun"]
SOFT_FIRST = [
    "heavy-infantry",
    "infantry",
    "militia",
    "air-force",
    "flood-suit",
    "artillery",
    "war-drones",
    "tank",
    *LAST,
]
HARD_FIRST = [
    "air-force",
    "flood-suit",
    "artillery",
    "tank",
    "war-drones",
    "heavy-infantry",
    "infantry",
    "militia",
    *LAST,
]
UNIT_ORDER = list(GROUND_UNITS)[:11]
INITIATIVE = {kind: GROUND_UNITS[kind].initiative for kind in UNIT_ORDER}
STEPS = range(5, -1, -1)


@dataclass(slots=True)
class Unit:
    kind: str
    shield: int
    armour: int
    hull: int
    support: int = 0
    aloft: bool = False
    firing: bool = False


def army(counts):
    units = [GROUND_UNITS[kind] for kind in UNIT_ORDER for _ in range(counts.get(kind, 0))]
    return [Unit(unit.id, unit.shield, unit.armour, unit.hull) for unit in units]


def declare(own, enemy, step):
    for unit in own:
        if INITIATIVE[unit.kind] != step or not unit.hull:
            continue
        if unit.kind in ("air-force", "war-drones"):
            threats = FLIERS | BUILDINGS if unit.kind == "air-force" else INFANTRY
            gun = next((other for other in own if other.kind == "artillery" and other.hull and not other.support), None)
            if gun and not any(other.hull and other.kind in threats for other in enemy):
                unit.aloft = unit.kind == "air-force"
                gun.support = 2 if unit.aloft else 1
                continue
        elif unit.kind == "heavy-infantry":
            tank = next((other for other in own if other.kind == "tank" and other.hull == 1), None)
            if tank:
                tank.hull += 1
                continue
        unit.firing = True


def legal_targets(shooter, enemy):
    living = [unit for unit in enemy if unit.hull]
    if shooter.kind == "anti-orbital-gun":
        return [unit for unit in living if unit.kind in FLIERS]
    if shooter.kind in FLIERS:
        return living
    screened = shooter.kind != "artillery" and any(unit.kind in FRONT for unit in living)
    return [
        unit
        for unit in living
        if not (screened and unit.kind == "artillery") and (not unit.aloft or shooter.kind in BUILDINGS)
    ]


def aim(shooter, enemy):
    """The legal targets of the kind that the doctrine picks, weakest first, with the dice, number and damage."""
    by_kind = defaultdict(list)
    for unit in legal_targets(shooter, enemy):
        by_kind[unit.kind].append(unit)
    order = SOFT_FIRST if shooter.kind in ("militia", "infantry", "war-drones", "fortress") else HARD_FIRST
    kinds = [kind for kind in order if kind in by_kind]
    if not kinds:
        return [], 0, 6, {}
    kind = kinds[0]
    if shooter.kind == "artillery":
        kind = max(kinds, key=lambda kind: 0 if kind in BUILDINGS else min(3, sum(unit.hull for unit in by_kind[kind])))
    design = GROUND_UNITS[shooter.kind]
    line = design.against_infantry if kind in INFANTRY else design.against_vehicles
    need = line["need"] - shooter.support + (kind in SWARMS and shooter.kind != "artillery")
    return sorted(by_kind[kind], key=lambda unit: unit.hull), line["dice"], min(6, max(2, need)), line["damage"]


def strike(shooter, targets, hits, damage):
    for _ in range(hits):
        projectile, energy = damage.get("projectile", 0), damage.get("energy", 0)
        for target in targets if shooter.kind == "artillery" else targets[:1]:
            armour, shield = min(target.armour, projectile), min(target.shield, energy)
            through = projectile - armour + energy - shield
            target.armour -= armour
            target.shield -= shield
            projectile, target.hull = max(0, through - target.hull), max(0, target.hull - through)


def verdict(armies):
    attacker, defender = (any(unit.hull for unit in units) for units in armies)
    if attacker and defender:
        return None
    return "attacker_wins" if attacker else "defender_wins" if defender else "draw"


def end_round(armies):
    for units in armies:
        for unit in units:
            unit.support, unit.aloft = 0, False


def fight(attacker, defender, luck):
    armies = army(attacker), army(defender)
    steps = sorted({INITIATIVE[kind] for kind in (*attacker, *defender)}, reverse=True)
    for _ in range(12):
        for step in steps:
            declare(*armies, step)
            declare(*armies[::-1], step)
            for own, enemy in (armies, armies[::-1]):
                for unit in own:
                    if unit.firing:
                        unit.firing = False
                        targets, dice, need, damage = aim(unit, enemy)
                        strike(unit, targets, sum(luck.random() * 6 >= need - 1 for _ in range(dice)), damage)
            if result := verdict(armies):
                return result
        end_round(armies)
    return "draw"


def freeze(armies):
    return tuple(
        tuple((u.kind, u.shield, u.armour, u.hull, u.support, u.aloft, u.firing) for u in units) for units in armies
    )


def thaw(position):
    return [[Unit(*fields) for fields in units] for units in position]


def exact_odds(attacker, defender):
    """Carries the probability of each position forward. The rules run only once for a position that recurs."""

    @cache
    def successors(position, step):
        """Each outcome of the next thing to happen, as (probability, position, step); or the result."""
        armies = thaw(position)
        shooter = next(
            ((side, place) for side in (0, 1) for place, unit in enumerate(armies[side]) if unit.firing), None
        )
        if shooter is None:
            if result := verdict(armies):
                return result
            if step == 0:
                end_round(armies)
            else:
                declare(*armies, step - 1)
                declare(*armies[::-1], step - 1)
            return [(1.0, freeze(armies), step - 1)]
        (side, place), outcomes = shooter, []
        for hits in range(aim(armies[side][place], armies[1 - side])[1] + 1):
            armies = thaw(position)
            unit = armies[side][place]
            targets, dice, need, damage = aim(unit, armies[1 - side])
            unit.firing, chance = False, (7 - need) / 6
            strike(unit, targets, hits, damage)
            outcomes.append((comb(dice, hits) * chance**hits * (1 - chance) ** (dice - hits), freeze(armies), step))
        return outcomes

    odds = dict.fromkeys(("attacker_wins", "defender_wins", "draw"), 0.0)
    undecided = {freeze((army(attacker), army(defender))): 1.0}
    for _ in range(12):
        positions = undecided
        for step in (6, *STEPS):
            stepped = defaultdict(float)
            while positions:
                layer, positions = positions, defaultdict(float)
                for position, weight in layer.items():
                    outcomes = successors(position, step)
                    if isinstance(outcomes, str):
                        odds[outcomes] += weight
                        continue
                    for probability, after, then in outcomes:
                        (positions if then == step else stepped)[after] += weight * probability
            positions = stepped
        undecided = positions
    odds["draw"] += sum(undecided.values())
    return odds
