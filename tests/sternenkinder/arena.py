"""Sets up a battle in any position, and plays it with chosen dice and orders. Units are numbered from 0."""

import json
from collections import namedtuple

from starledger._core import Battle
from starledger.domain.games.sternenkinder.forces import DESIGNS, SIDES, TERRAIN, Engagement, Force, Unit
from starledger.domain.games.sternenkinder.units.ships import Ship

Placed = namedtuple("Placed", "unit state")
Shot = namedtuple("Shot", "unit target need hits")
MARKS = ("damage", "flagship", "crystal_plague", "explosive_hull", "passengers", "start")


def ship(*weapons, size="US", initiative=None, hull=9, parts=(), **more):
    """A ship for one purpose. With a weapon it acts before one without, and it has hull to spare."""
    numbers = {name: more.pop(name) for name in ("speed", "strategic", "shield", "armour", "cost") if name in more}
    initiative = 3 * bool(weapons) if initiative is None else initiative
    return Ship(
        id="test", size=size, initiative=initiative, hull=hull, weapons=weapons, parts=parts, keywords=more, **numbers
    )


def at(design, q=None, r=0, **state):
    """A unit for space. Without a hex it waits to be deployed."""
    marks = {name: state.pop(name) for name in MARKS if name in state}
    unit = Unit(DESIGNS["space"][design] if isinstance(design, str) else design, marks)
    return Placed(unit, state if q is None else {"place": "map", "hex": [q, r], **state})


def give(question, by=None, **fields):
    """The first order with these fields, when that question is next put (about the unit `by`)."""
    return question, by, fields


class Fight:
    def __init__(self, engagement, states=(), command="consulted", **fields):
        state = json.loads(Battle(engagement.json).state()) | fields | {"command": [command, command]}
        for unit, changes in zip(state["units"], states, strict=False):
            unit |= changes
        self.engagement, self.battle = engagement, Battle(engagement.json, json.dumps(state))
        self.events, self.decisions, self.rolls = [], [], []

    def play(self, dice="", *orders, moving=False, then=1):
        """One round. Further dice show `then`. Further orders are the doctrine's, but no moves unless `moving`."""
        faces, orders = [int(face) for face in dice.replace(" ", "")], list(orders)
        self.events, self.decisions, self.rolls = [], [], []

        def roll(side, _, count):
            self.rolls.append((side, count))
            return [(faces.pop(0) if faces else then) - 1 for _ in range(count)]

        while decision := self.battle.play(roll, lambda text: self.events.append(json.loads(text)[0])):
            self.decisions.append(json.loads(decision))
            self.battle.order(self._answer(self.decisions[-1], orders, moving))
        assert not faces, "dice are left over"
        assert not orders, "an order was never asked for"
        return self

    def _answer(self, decision, orders, moving):
        question, unit, wanted = decision["question"], decision["unit"], {}
        if orders and orders[0][0] == question and orders[0][1] in (None, unit):
            wanted = orders.pop(0)[2]
        elif not moving and question in ("move", "facing"):
            field = "hex" if question == "move" else "facing"
            wanted = {field: self[unit][field]}
            wanted = wanted if any(wanted.items() <= order.items() for order in decision["orders"]) else {}
        matches = [index for index, order in enumerate(decision["orders"]) if wanted.items() <= order.items()]
        assert matches, f"{wanted} is not among {decision}"
        return matches[0]

    def finish(self, then=1, moving=False):
        while not self.report:
            self.play(then=then, moving=moving)
        return self

    @property
    def state(self):
        return json.loads(self.battle.state())

    @property
    def report(self):
        return json.loads(self.battle.report() or "null")

    @property
    def result(self):
        return self.report and (self.report["winner"], self.report["round"])

    @property
    def fates(self):
        return [unit["fate"] for unit in self.report["units"]]

    @property
    def hulls(self):
        return [unit["hull"] for unit in self.state["units"]]

    def __getitem__(self, number):
        return self.state["units"][number]

    def layers(self, number):
        unit = self[number]
        return unit["shield"] + unit.get("absorption", 0), unit["armour"], unit["hull"]

    def told(self, kind, *fields):
        """Those fields of the last round's events of one kind; a single field comes bare."""
        rows = [tuple(event[field] for field in fields) for event in self.events if event["event"] == kind]
        return [row[0] for row in rows] if len(fields) == 1 else rows

    def shots(self, kind="fired"):
        return [Shot(*row) for row in self.told(kind, *Shot._fields)]

    def targets(self, unit=0):
        return [shot.target for shot in self.shots() if shot.unit == unit]

    def needs(self, unit=0):
        return [shot.need for shot in self.shots() if shot.unit == unit]

    def offered(self, question, field="unit", by=None):
        """That field of the orders of the first such decision, sorted; nothing if it was not put."""
        put = (each for each in self.decisions if each["question"] == question and by in (None, each["unit"]))
        return sorted(order[field] for order in next(put, {"orders": []})["orders"] if field in order)


def _forces(units, parties):
    return [Force(own, **parties.pop(side, {})) for side, own in zip(SIDES, units, strict=True)]


def ground(attackers, defenders, states=(), round=1, command="consulted", marks=(), **parties):
    """Units are given as ids with spaces between them; `states` and `marks` change them by number."""
    ids = attackers.split(), defenders.split()
    units = [Unit(DESIGNS["ground"][unit], dict(marks).get(number, {})) for number, unit in enumerate(ids[0] + ids[1])]
    engagement = Engagement("ground", *_forces([units[: len(ids[0])], units[len(ids[0]) :]], parties))
    return Fight(engagement, [dict(states).get(number, {}) for number in range(len(units))], command, round=round)


def space(attackers, defenders, round=1, terrain="open", mines=(), command="consulted", **mission):
    """The attacker faces east and the defender west, unless a unit says otherwise."""
    forces = _forces([[placed.unit for placed in own] for own in (attackers, defenders)], mission)
    engagement = Engagement(
        "space", *forces, mission | {"terrain": TERRAIN[terrain] if isinstance(terrain, str) else terrain}
    )
    states = [{"facing": facing} | placed.state for own, facing in ((attackers, 0), (defenders, 3)) for placed in own]
    return Fight(engagement, states, command, round=round, mines=list(mines))


def duel(shooter, target, distance=1, **more):
    return space([at(shooter, 0)], [at(target, distance)], **more)


def deployed(attackers, defenders, *orders, **more):
    """After the approach phase."""
    units = ([unit if isinstance(unit, Placed) else at(unit) for unit in own] for own in (attackers, defenders))
    return space(*units, round=0, **more).play("", *orders, moving=True)


def cards(**held):
    return {"cards": held}
