"""Each scenario's own rules."""

from collections import Counter

import pytest

from starledger.domain.games.sternenkinder.forces import Force, Unit
from starledger.domain.games.sternenkinder.scenarios import SCENARIOS
from tests.sternenkinder.arena import Fight, at, give, ship, space

rule = pytest.mark.rule
OBJECTIVES = {"objectives": [[0, 0], [2, -4], [-2, 4]]}


def mission(key, force, quick=False, states=(), **fields):
    scenario = SCENARIOS[key]
    own = Force.of(scenario.theatre, force) if isinstance(force, dict) else Force([Unit(design) for design in force])
    fight = Fight(scenario.against(own, quick), states, **fields)
    return fight if fields else fight.play(moving=True)


def reward(key, fight, won_before=()):
    return SCENARIOS[key].reward_for(fight.engagement, fight.report, won_before)


@rule("SKB-158")
def test_there_are_nine_scenarios_in_each_theatre_in_three_levels():
    levels = Counter((scenario.theatre, scenario.level) for scenario in SCENARIOS.values())
    assert levels == {
        (theatre, level): count for theatre in ("ground", "space") for level, count in ((1, 4), (2, 3), (3, 2))
    }


@rule("SKB-159")
def test_only_a_win_pays_the_player_can_always_retreat_and_the_enemy_never_does():
    assert reward("deserters", mission("deserters", {"heavy-infantry": 2}).play("33")) == {"food": 2, "money": 6}
    fight = mission("pirate-ambush", {"pilum": 1}).play().play("", give("retreat", order="all"))
    assert (fight.fates[0], reward("pirate-ambush", fight)) == ("retreated", {})
    assert {each["side"] for each in fight.decisions if each["question"] == "retreat"} == {"attacker"}


@rule("SKB-14")
def test_the_uprising_doubles_up_to_24_and_arrivals_take_the_next_numbers():
    fight = mission("quell-the-uprising", {"infantry": 1})
    assert fight.play("3").told("arrived", "unit") == [4, 5]
    assert [sum(fight.play().hulls[1:]) for _ in range(4)] == [8, 16, 24, 24]


def test_deserters_get_away_after_two_rounds():
    assert mission("deserters", {"tank": 1}).finish().result == ("defender", 2)


def test_data_recovery_pays_for_patience_but_ends_after_three_rounds():
    fight = mission("data-recovery", {"heavy-infantry": 2}).play().play().play("44")
    assert (reward("data-recovery", fight), fight.targets(2)) == ({"research": 8}, [])
    assert mission("data-recovery", {"tank": 1}).finish().result == ("defender", 3)


def test_the_patrol_gets_an_air_force_for_round_3():
    fight = mission("combat-patrol", {"tank": 1})
    assert [fight.play().shots()[0].unit for _ in range(3)] == [1, 1, 4]


@rule("SKB-159")
def test_the_line_holds_for_three_rounds_and_a_failure_outweighs_a_win():
    fight = mission("hold-the-line", {"infantry": 1}).finish()
    assert (fight.result, len(fight.hulls)) == (("attacker", 3), 1 + 6 + 6)
    last = [{}, {}, *[{"hull": 0}] * 3, {}, *[{"hull": 0}] * 2]
    fight = mission("hold-the-line", {"infantry": 1, "artillery": 1}, states=last, round=1).play("66")
    assert (fight.result, fight.hulls[5]) == (("defender", 1), 0)


def test_destroying_the_gun_brings_two_air_forces():
    without_gun = [{}] * 5 + [{"hull": 0}]
    fight = mission("air-superiority", {"tank": 1}, states=without_gun, round=1)
    assert [fight.play().told("arrived", "side") for _ in range(2)] == [["attacker"] * 2, []]
    assert not mission("air-superiority", {"tank": 1}).play().told("arrived", "side")


def test_across_the_river_tanks_reach_only_the_front_row_and_drones_support():
    fight = mission("across-the-river", {"tank": 1, "infantry": 1}).play()
    assert (fight.offered("target", by=0), fight.offered("target", by=1)) == ([2, 3, 4, 5, 6], [2, 3, 4, 5, 6, 7, 8])
    assert fight.told("supported", "target") == [9, 10]
    no_artillery = [{}] * 8 + [{"hull": 0}] * 2
    assert mission("across-the-river", {"tank": 1}, states=no_artillery, round=1).play().told(
        "supported", "target"
    ) == [1, 2]


def test_the_two_great_ground_battles_pay_more_together():
    fight = mission("decisive-battle", {"flood-suit": 40}).finish(then=6)
    assert [reward("decisive-battle", fight, won)["victory_points"] for won in ([], ["assault-on-headquarters"])] == [
        1,
        2,
    ]


@rule("SKB-160", "SKB-71")
def test_whoever_holds_more_objectives_scores_and_three_points_win():
    holders = [at(ship(), 0), at(ship(), 2, -4)]
    assert space(holders, [at(ship(), -2, 4)], **OBJECTIVES).finish().result == ("attacker", 3)
    assert space(holders[:1], [at(ship(), -2, 4)], **OBJECTIVES).play().state["points"] == [0, 0]
    assert space(holders, [at(ship(), -2, 4)], quick=True, **OBJECTIVES).finish().result == (None, 12)


@rule("SKB-160")
def test_a_doctrine_ship_without_a_target_makes_for_a_free_objective_and_stays():
    scout = ship("heavy-gun", size="KS", speed=2)
    fight = (
        space([at(scout, 0), at(scout, 0, -2)], [at(ship(), -5, 5)], **OBJECTIVES).play(moving=True).play(moving=True)
    )
    assert (fight[0]["hex"], fight[1]["hex"]) == ([0, 0], [2, -4])


def test_the_equipment_pays_for_each_hull_point_and_the_ambush_has_mines():
    fight = mission("protect-the-equipment", [ship(*["planet-breaker"] * 3, initiative=5)], quick=True).finish(then=6)
    assert reward("protect-the-equipment", fight) == {"loot": 1, "money": 6}
    assert len(mission("pirate-ambush", {"k1": 1}).state["mines"]) == 4


def test_the_old_battleship_dies_of_one_hit_from_astern_once_its_armour_is_gone():
    def hull_after(facing, armour, quick=False):
        states = [{"place": "map", "hex": [2, 0]}, {"place": "map", "hex": [3, 0], "facing": facing, "armour": armour}]
        return mission("terror-of-an-old-war", [ship("light-cannon")], quick, states, round=2).play("4").hulls[1]

    assert [hull_after(0, 0), hull_after(0, 1), hull_after(3, 0), hull_after(0, 0, quick=True)] == [0, 2, 2, 2]


@pytest.mark.parametrize(
    ("key", "prey", "hull"), [("raid-the-research-frigate", 5, 2), ("take-out-the-flagship", 9, 4)]
)
def test_one_ship_is_all_that_must_be_destroyed(key, prey, hull):
    fight = mission(key, [ship(*["planet-breaker"] * (hull // 2), initiative=5)], quick=True)
    assert fight.hulls[prey] == hull
    fight.play("", *[give("fire", unit=prey)] * (hull // 2), then=6)
    assert (fight.result, fight.fates.count("destroyed")) == (("attacker", 1), 1)


def test_the_cruiser_runs_for_the_players_zone():
    fight = mission("prevent-the-breakthrough", [ship("light-cannon")])
    assert fight[2]["hex"] == [5, 0]
    assert (fight.finish(moving=True).report["reason"], fight.result[0]) == ("mission", "defender")
    assert 2 * fight[2]["hex"][0] + fight[2]["hex"][1] <= -6
    assert mission("prevent-the-breakthrough", [ship("light-cannon")], quick=True).finish().result == ("defender", 4)


def test_the_hunters_are_cloaked():
    assert [unit["cloaked"] for unit in mission("hunters-in-the-nebula", {"k1": 1}).state["units"]] == [
        False,
        True,
        True,
    ]


def test_the_corporate_seat_falls_only_to_bombardment_or_a_landing():
    def siege(force):
        no_ships = [{}] + [{"hull": 0, "place": "destroyed"}] * 9
        return mission("destroy-the-corporate-seat", force, states=no_ships, round=0)

    assert siege({"advanced-transport": 1}).finish(moving=True).result[0] == "attacker"
    assert siege({"transport": 1}).finish(moving=True).result == ("defender", 2)
    fight = siege([ship(*["artillery-torpedo"] * 5, speed=2, hull=99)]).finish(then=2, moving=True)
    assert (fight.result[0], set(fight.fates[1:])) == ("attacker", {"destroyed"})
