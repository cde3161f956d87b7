"""The 18 scenarios of the Distant War (SKB-158, SKB-159)."""

from collections import Counter
from collections.abc import Collection, Mapping
from dataclasses import replace

from pydantic import Field

from starledger.domain.games.sternenkinder.forces import DESIGNS, TERRAIN, Design, Engagement, Force, Theatre, Unit
from starledger.domain.games.sternenkinder.names import Names
from starledger.domain.games.sternenkinder.units.notation import Entry, Json, read_entries

_ARRIVALS = ("latecomers", "waves", "prize")
_SINGLED_OUT = ("prey", "runner")


def mission_of(theatre: Theatre, rules: Json, numbers: Mapping[str, int]) -> tuple[Json, list[Design]]:
    """Special rules as the engine takes them, and the designs that arrive later. `numbers` has the enemies' by id."""
    reserves = list(dict.fromkeys(unit for rule in _ARRIVALS for unit in rules.get(rule, [])))
    mission = rules | {rule: list(map(reserves.index, rules[rule])) for rule in _ARRIVALS if rule in rules}
    mission |= {rule: numbers[rules[rule]] for rule in _SINGLED_OUT if rule in rules}
    return mission, [DESIGNS[theatre][unit] for unit in reserves]


class Scenario(Entry, frozen=True):
    theatre: Theatre
    level: int
    budget: int
    enemies: dict[str, int]
    terrain: str = "open"
    rules: Json = Field(default_factory=dict)
    marks: dict[str, Json] = Field(default_factory=dict)
    reward: dict[str, int]
    reward_per_round: dict[str, int] = Field(default_factory=dict)
    reward_per_hull: dict[str, int] = Field(default_factory=dict)
    pairs_with: str | None = None
    brief: str

    def against(self, force: Force, quick: bool = False) -> Engagement:
        units = [
            Unit(unit.design, self.marks.get(unit.design.id, {})) for unit in Force.of(self.theatre, self.enemies).units
        ]
        numbers = {unit.design.id: number for number, unit in enumerate(units, len(force.units))}
        mission, reserves = mission_of(self.theatre, self.rules, numbers)
        if self.theatre == "space":
            mission |= {"terrain": TERRAIN[self.terrain], "quick": quick}
        enemy = Force(units, way_out="unwilling", lawless=True)
        return Engagement(self.theatre, replace(force, way_out="free"), enemy, mission, reserves)

    def reward_for(self, engagement: Engagement, report: Json, won_before: Collection[str]) -> dict[str, int]:
        if report["winner"] != "attacker":
            return {}
        destroyed = [unit for unit in report["units"] if (unit["side"], unit["fate"]) == ("defender", "destroyed")]
        hull = sum(engagement.designs[unit["design"]].hull for unit in destroyed)
        reward = Counter(self.reward) + Counter(victory_points=int(self.pairs_with in won_before))
        for rates, times in ((self.reward_per_round, report["round"] - 1), (self.reward_per_hull, hull)):
            reward += Counter({resource: rate * times for resource, rate in rates.items()})
        return dict(reward)


SCENARIOS = read_entries("scenarios", Scenario)
SCENARIO_NAMES = Names("scenario", {key: [scenario.german] for key, scenario in SCENARIOS.items()})
