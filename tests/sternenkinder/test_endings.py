"""Retreat, loot, planets and quick mode."""

import pytest

from starledger.domain.games.sternenkinder.aftermath import Neighbour, loot_decks, retreat_systems
from starledger.domain.games.sternenkinder.forces import Force, Unit
from tests.sternenkinder.arena import Fight, at, deployed, duel, give, ship, space
from tests.sternenkinder.colonies import Colony, bombardment, planet_of

rule = pytest.mark.rule
ALL = {"order": "all"}


def bombard(fleet, dice="", *orders, level=2, garrison=(), **colony):
    planet = planet_of(Colony(level, Force.of("ground", dict(garrison)), **colony))
    units = [Unit(at(design).unit.design) for design in fleet]
    return Fight(bombardment(Force(units), planet)).play().play(dice, *orders)


def quick(attackers, defenders, round=2, **more):
    return space(
        [at(design, 0) for design in attackers],
        [at(design, 0) for design in defenders],
        quick=True,
        round=round,
        **more,
    )


@rule("SKB-13")
def test_event_damage_is_brought_into_the_battle_and_no_ship_takes_damage_out_of_it():
    fight = space([at(ship("light-cannon", shield=2), 0, damage={"shield": 1, "hull": 3})], [at(ship(hull=1), 1)])
    assert fight.layers(0) == (1, 0, 6)
    assert fight.play("4").report["units"][0] == {"side": "attacker", "design": 0, "fate": "survived", "damage": 0}


@rule("SKB-19")
def test_a_retreating_ship_takes_no_turn_but_intercepts_and_leaves_when_the_round_ends():
    fight = duel(ship("missile-launcher", strategic=1), ship("kinetic-gun", "light-cannon", strategic=1))
    assert not fight.play().offered("retreat", "order")
    fight.play("4", give("retreat", order="pass"), give("retreat", **ALL))
    assert (fight.targets(1), len(fight.shots("intercepted")), fight.result, fight.fates[1]) == (
        [],
        1,
        ("attacker", 2),
        "retreated",
    )


@rule("SKB-20", "SKB-74")
def test_a_ship_needs_a_way_out_and_a_drive_or_a_hangar_or_is_lost_when_forced():
    def at_the_cap(**party):
        fleet = [at(ship("light-cannon", hangar=1, strategic=1)), at("pilum"), at("pilum"), at(ship())]
        return deployed(fleet, [ship("light-cannon")], attacker=party).finish().fates[:4]

    assert at_the_cap() == ["retreated", "retreated", "destroyed", "destroyed"]
    assert (set(at_the_cap(way_out="cut_off")), set(at_the_cap(way_out="free"))) == ({"destroyed"}, {"retreated"})
    assert not duel("pilum", "pilum", round=2).play().offered("retreat", "order")
    assert duel("pilum", ship(hull=1)).play("4").fates[0] == "survived"


@rule("SKB-20")
def test_a_fleet_retreats_whence_it_came_or_else_to_a_safe_system_nearest_home():
    others = [
        Neighbour("far", 3),
        Neighbour("storm", 0, safe=False),
        Neighbour("near", 1),
        Neighbour("held", 0, hostile=True),
    ]
    assert retreat_systems([*others, Neighbour("back", 5, came_from=True)]) == ["back"]
    assert retreat_systems([*others, Neighbour("back", 5, came_from=True, hostile=True)]) == ["near", "far"]


@rule("SKB-21")
def test_neutrals_never_choose_to_retreat_and_from_some_the_opponent_withdraws():
    assert duel("k1", "k1", 5, attacker={"way_out": "never"}).finish().fates == ["survived", "retreated"]
    fight = duel("k1", "k1", 5, attacker={"way_out": "unwilling", "threshold": 100}).finish()
    assert (fight.result, fight.fates) == ((None, 12), ["retreated", "survived"])


@rule("SKB-153")
def test_a_fleet_retreats_at_its_threshold_or_when_it_has_no_weapon():
    def leaves(design, hull):
        return bool(space([at(design, 0, hull=hull)], [at("k1", 5)], round=2, attacker={"threshold": 50}).play().report)

    armed = ship("light-cannon", hull=4, strategic=1)
    assert [leaves(armed, 3), leaves(armed, 2), leaves(ship(strategic=1), 9)] == [False, True, True]


@rule("SKB-72", "SKB-75", "SKB-124")
def test_the_winner_loots_the_hull_destroyed_and_salvage_pays_the_loser():
    wrecks = ["invictus", "outpost", "sovereignty", "pilum", "pilum", "pilum"]
    fight = space(
        [at(ship(*["planet-breaker"] * 20, hull=900), 0)], [at(design, 0) for design in wrecks], quick=True, round=2
    )
    report = fight.play(then=6).report
    assert (report["loot"], report["victory_points"], report["salvage"]) == (6 + 5 + 1 + 1, [2, 0], [0, 3])
    assert duel(*[ship("light-cannon", hull=1)] * 2).play("44").report["loot"] == 0


@rule("SKB-73")
def test_a_loot_card_costs_its_level():
    assert [loot_decks(points) for points in (0, 2, 7)] == [[], [1, 2], [1, 2, 3]]


@rule("SKB-60", "SKB-61")
def test_guns_and_bases_fire_from_the_planet_and_drive_off_a_fleet_that_cannot_bombard():
    planet = [at(design, 4) for design in ("anti-orbital-gun", "missile-base", "fortress")]
    fight = space([at(ship("concave-cannon", strategic=1), 2)], planet, terrain="planet").play("4")
    assert ([shot.unit for shot in fight.shots()], fight.hulls[0], fight.report) == ([1, 2, 2], 7, None)
    assert (fight.play().result, fight.fates[0]) == (("defender", 2), "retreated")
    assert space([at("k1", 2)], planet[2:], terrain="planet").play().result == ("attacker", 1)


@rule("SKB-78", "SKB-134", "SKB-136", "SKB-146")
def test_a_bombard_weapon_attacks_the_planet_in_a_battle_if_it_has_nothing_else_to_hit():
    def attack(q, *others, facing=0):
        fight = space([at(ship("nox-bombs"), q, facing=facing)], [at("anti-orbital-gun", 4), *others], terrain="planet")
        return fight.play(then=2).shots()[:1], fight.hulls[1]

    assert attack(3) == ([(0, 1, 2, 1)], 1)
    assert attack(2)[1] == attack(3, facing=3)[1] == attack(3, at(ship(), 3, 1))[1] == 3


@rule("SKB-134", "SKB-137", "SKB-138")
def test_each_bombard_weapon_attacks_once_and_he_counts_and_damage_stays():
    fleet = [ship("nox-bombs", "light-cannon"), ship("bombs")]
    fight = bombard(
        fleet, "2 5", give("fire", unit=4), give("fire", unit=3), garrison={"militia": 1}, buildings=1, level=1
    )
    assert (fight.offered("fire"), fight.shots()) == ([3, 4], [(0, 4, 2, 1), (1, 3, 2, 2)])
    assert [(unit["fate"], unit["damage"]) for unit in fight.report["units"][3:]] == [("destroyed", 0), ("survived", 2)]


@rule("SKB-138")
def test_a_colony_falls_with_its_last_level_but_a_home_world_keeps_it():
    assert set(bombard([ship("bombs")], "2", give("fire", unit=2), level=1, buildings=1).fates[1:]) == {"destroyed"}
    assert bombard([ship("bombs")], level=2, home_world=True).offered("fire") == [1]


@rule("SKB-135")
def test_area_damage_is_added_once_and_its_excess_passes_on():
    assert bombard(["daemmerstern"], "2", garrison={"infantry": 6}).hulls[1:7] == [0, 0, 0, 1, 1, 1]
    assert bombard([ship("bombs")], "2", garrison={"infantry": 2}).hulls[1:3] == [0, 1]


@rule("SKB-139", "SKB-140")
def test_the_doctrine_bombards_the_shield_then_defences_then_units_and_nothing_else():
    fight = bombard(
        [ship(*["bombs"] * 8)],
        "222222",
        garrison={"infantry": 1, "tank": 1, "artillery": 1, "fortress": 1},
        shielded=True,
        buildings=1,
    )
    assert (fight.offered("fire", "unit"), fight.targets()) == ([5] * 8, [5, 5, 4, 3, 2, 1])
    planet = [at(design, 4) for design in ("fortress", "missile-base", "anti-orbital-gun")]
    assert space([at(ship(*["bombs"] * 3), 3)], planet, terrain="planet").play("222").targets() == [3, 2, 1]


@rule("SKB-92", "SKB-140")
def test_massive_bombardment_needs_an_order_and_a_colossal_weapon_and_ignores_the_shield():
    order = give("fire", order="annihilate")
    assert [set(bombard(["invictus"], die, order, shielded=True).fates[1:]) for die in "12"] == [
        {"survived"},
        {"destroyed"},
    ]
    assert (set(bombard(["hegemony"], "", order).fates[1:]), set(bombard(["invictus"]).fates)) == (
        {"destroyed"},
        {"survived"},
    )
    for fight in (bombard([ship("bombs", massive_bombardment=True)]), bombard(["invictus"], home_world=True)):
        assert "annihilate" not in fight.offered("fire", "order")


@rule("SKB-141", "SKB-142")
def test_in_quick_mode_the_distance_is_3_or_2_and_then_1():
    guns = ("mass-driver", "light-cannon", "heavy-gun")
    assert [
        len(quick([ship(*guns, **fast)], [ship()], round=1).play().shots())
        for fast in ({}, {"speed": 3}, {"scout": True})
    ] == [1, 2, 2]
    assert len(quick([ship(*guns)], [ship()]).play().shots()) == 3
    fight = space(
        [at(ship("light-cannon", size="HS", repair=1), 0, flagship=True), at(ship(), 5, hull=1)],
        [at(ship(), 0)],
        quick=True,
        round=2,
    ).play()
    assert (fight.targets(), fight.hulls[1]) == ([2, 2], 2)


@rule("SKB-143")
def test_quick_mode_has_nothing_that_needs_a_map():
    fight = deployed(
        [ship("light-cannon", hangar=6, repulsion=True, parts=["mines"]), "pilum", "pilum"],
        [ship()],
        quick=True,
        terrain="nebula",
    )
    assert (fight.events, {(unit["place"], len(unit["mates"])) for unit in fight.state["units"]}) == ([], {("map", 0)})
    assert {each["question"] for each in fight.play().play().decisions} == {"fire"}
    assert (fight.needs(), fight.offered("fire", "order")) == ([4], ["fire", "pass"])
    assert not space([at(ship("light-cannon"), 0, hacked=1)], [at(ship(), 0)], quick=True, round=2).play().shots()
    assert space(
        [at(ship("light-cannon", stabilisers=True), 0, stabilised=True)], [at(ship(), 0)], quick=True
    ).play().needs() == [3]


@rule("SKB-144")
def test_lines_broadsides_and_areas_in_quick_mode():
    row = [ship(), ship(), ship()]
    assert [quick([ship(weapon)], row).play().targets() for weapon in ("focus-beam", "broadside")] == [[1], [1, 2]]
    assert quick([ship("cluster-bombs"), ship()], row).play("", give("fire", unit=4)).told("splashed", "target") == [2]
