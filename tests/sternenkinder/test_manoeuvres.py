"""The approach phase, movement, hangars and the doctrine's choices on the map."""

import pytest

from starledger.domain.games.sternenkinder.forces import TERRAIN
from tests.sternenkinder.arena import at, cards, deployed, duel, give, ship, space

rule = pytest.mark.rule
FAR = at(ship(), 5, -5)


def reach(design, others=(), enemies=(FAR,), **more):
    return space([at(design, 0), *others], list(enemies), **more).play().offered("move", "hex", by=0)


def facings(design, hex):
    fight = space([at(design, 0)], [FAR]).play("", *[give("move", hex=hex)] * bool(design.speed))
    return fight.offered("facing", "facing", by=0) or [fight[0]["facing"]]


def moved(design, enemies, q=0, others=(), **more):
    fight = space([at(design, q), *others], enemies, **more).play(moving=True)
    return fight[0]["hex"], fight[0]["facing"]


@rule("SKB-47", "SKB-62", "SKB-156", "SKB-90")
def test_the_approach_phase_in_order_with_the_defender_first():
    scout = ship("light-cannon", speed=1, strategic=1, scout=True, parts=["hologram-field"])
    fight = deployed([scout], [ship(parts=["mines"]), scout], attacker=cards(omni_strike=1))
    asked = [(each["question"], each["side"][0]) for each in fight.decisions if each["question"] != "facing"]
    stages = [
        ("decline", "d"),
        ("decline", "a"),
        ("deploy", "d"),
        ("deploy", "a"),
        ("deploy", "d"),
        ("hologram", "d"),
        ("hologram", "a"),
    ]
    assert asked == [("mine", "d")] * 4 + stages + [("move", "d"), ("move", "a")]
    assert [event["event"] for event in fight.events][3:7] == ["mined", "card", "damaged", "deployed"]
    assert (fight.report, fight.play().events[0], bool(fight.finish().report)) == (
        None,
        {"event": "round", "round": 1},
        True,
    )


@rule("SKB-90", "SKB-124")
def test_a_scout_moves_after_deployment_or_leaves_before_it():
    assert deployed(["buryja"], ["k1"])[0]["hex"] == [-1, 0]
    assert deployed(["buryja"], ["k1"], give("decline", order="yes")).fates == ["retreated", "survived"]


@rule("SKB-63", "SKB-145")
def test_sides_deploy_in_turn_small_ships_last_armed_ones_in_front():
    fight = deployed(["pilum", "k1", ship(), "k1"], ["k1", "pilum"])
    assert fight.told("deployed", "unit", "hex") == [
        (4, [3, 0]),
        (1, [-3, 0]),
        (2, [-5, 0]),
        (3, [-2, -2]),
        (5, [4, -2]),
        (0, [-4, 2]),
    ]
    assert (
        fight[1]["facing"],
        fight[4]["facing"],
        len(fight.offered("deploy", "hex")),
        fight.offered("facing", "facing"),
    ) == (0, 3, 15, [*range(6)])


@rule("SKB-63")
def test_ships_without_a_hex_wait_in_reserve():
    fight = deployed(["k1"] * 16, [ship()])
    assert fight[15]["place"] == fight.play(moving=True)[15]["place"] == "reserve"
    assert fight.play(moving=True).told("deployed", "unit") == [15]


@rule("SKB-64")
def test_within_a_step_the_attackers_ships_go_first_in_unit_order():
    gunboat = ship("light-cannon")
    assert [shot.unit for shot in space([at(gunboat, 0, 1), at(gunboat, 0)], [at(gunboat, 1)]).play().shots()] == [
        0,
        1,
        2,
    ]


@rule("SKB-16")
def test_a_ship_destroyed_in_its_own_step_still_fires_but_is_no_target_and_then_leaves():
    frail = ship("light-cannon", hull=1)
    fight = space([at(ship("light-cannon", "light-cannon"), 0)], [at(frail, 1), at(ship(), 5)]).play("4 4")
    assert (fight.targets(0), fight.hulls[0], fight[1]["place"]) == ([1], 8, "destroyed")


@rule("SKB-49", "SKB-57", "SKB-66")
def test_ships_pass_through_friends_only_and_end_on_a_free_hex():
    titan = ship(size="MK", speed=3)
    assert reach(titan, [at(ship(), 1)]) == [[0, 0], [2, 0], [3, 0]]
    assert reach(titan, enemies=[at(ship(), 2)]) == reach(titan, terrain={"wrecks": [[2, 0]]}) == [[0, 0], [1, 0]]
    assert len(reach(ship(size="MK", speed=1, faceless=True))) == 7
    assert space([at(titan, 4)], [FAR]).play().offered("move", "hex", by=0) == [[4, 0], [5, 0]]


@rule("SKB-55", "SKB-56")
def test_asteroids_stop_large_ships_and_a_nebula_stops_none():
    def gets_through(size, kind):
        return [2, 0] in reach(ship(size=size, speed=2), terrain={kind: [[1, 0]]})

    assert [gets_through("US", "asteroids"), gets_through("HS", "asteroids"), gets_through("HS", "nebula")] == [
        True,
        False,
        True,
    ]


@rule("SKB-67")
@pytest.mark.parametrize(
    ("size", "hexes", "on_the_spot", "ahead", "after_turning"),
    [
        ("KS", 19, [0, 1, 2, 3, 4, 5], [0, 1, 2, 3, 4, 5], [0, 1, 2, 3, 4, 5]),
        ("US", 11, [0, 1, 2, 4, 5], [0, 1, 5], [0, 1, 2]),
        ("HS", 7, [0, 1, 2, 4, 5], [0, 1, 5], [0, 1, 2]),
        ("GS", 7, [0, 1, 5], [0, 1, 5], [1]),
        ("MK", 3, [0, 1, 5], [0], None),
    ],
)
def test_turning_by_size(size, hexes, on_the_spot, ahead, after_turning):
    design = ship(size=size, speed=2)
    assert (len(reach(design)), facings(design, [0, 0]), facings(design, [2, 0])) == (hexes, on_the_spot, ahead)
    assert (facings(design, [2, -2]) if [2, -2] in reach(design) else None) == after_turning


@rule("SKB-124", "SKB-128")
def test_the_rotation_drive_and_spacetime_control():
    assert reach(ship(size="MK", speed=2, parts=["rotation-drive"])) == reach(ship(size="GS", speed=2))
    assert len(reach(ship(size="MK", spacetime=True), enemies=[at(ship(), 1)])) == 18
    fight = space([at("hegemony", 0)], [FAR]).play("", give("move", hex=[-2, 0]), give("facing", facing=3))
    assert (fight[0]["hex"], fight[0]["facing"]) == ([-2, 0], 3)


@rule("SKB-54")
def test_the_terrain_of_each_system_is_the_same_from_both_sides_but_for_the_planet():
    sizes = {name: sum(map(len, layout.values())) for name, layout in TERRAIN.items()}
    assert sizes == {
        "open": 0,
        "asteroids": 6,
        "nebula": 6,
        "doubled-nebula": 12,
        "black-hole": 1,
        "planet": 1,
        "wrecks": 4,
    }
    for places in (places for name, layout in TERRAIN.items() if name != "planet" for places in layout.values()):
        assert sorted(places) == sorted([-q, -r] for q, r in places)
    assert [4, 0] not in deployed(["k1"], ["k1"], terrain="planet").offered("deploy", "hex")


@rule("SKB-57", "SKB-71")
def test_a_black_hole_tears_at_its_neighbours_before_they_can_retreat():
    fight = space([at(ship(hull=1, shield=3, strategic=1), 1), at(ship(), 2)], [FAR], terrain="black-hole", round=2)
    assert (fight.play().hulls, fight.told("retreating", "unit"), fight[0]["place"]) == ([0, 9, 9], [0], "destroyed")


@rule("SKB-58", "SKB-145")
def test_mines_are_laid_outside_the_zones_from_the_middle():
    layer = ship(parts=["mines"])
    fight = deployed([layer], [layer], terrain="black-hole")
    assert fight.told("mined", "side", "hex")[:5] == [
        *(("defender", hex) for hex in ([1, -2], [-1, 2], [2, -4], [-2, 4])),
        ("attacker", [0, -1]),
    ]
    assert (len(fight.state["mines"]), len(fight.offered("mine", "hex"))) == (8, 91 - 30 - 1)


@rule("SKB-58")
def test_a_mine_strikes_by_size_and_spares_light_and_cloaked_ships():
    def run(size, **more):
        fight = space([at(ship("light-cannon", size=size, speed=2, **more), 0)], [at(ship(), 3)], mines=[[1, 0]])
        fight.play("", give("move", hex=[1, 0] if size == "KS" else [2, 0]))
        return fight[0]["hull"], len(fight.state["mines"]), fight[0]["hex"], len(fight.shots())

    assert [run(size)[:2] for size in ("KS", "US", "HS", "GS", "MK")] == [(9, 1), (6, 0), (5, 0), (4, 0), (3, 0)]
    assert (run("HS", parts=["cloak"])[:2], run("HS", hull=4)) == ((9, 1), (0, 0, [1, 0], 0))


@rule("SKB-59", "SKB-152")
@pytest.mark.parametrize(
    ("part", "left"), [("mines", [[4, 0]]), ("minesweeper", [[4, 0]]), ("decoys", [[3, 0], [4, 0]])]
)
def test_sweeping_clears_three_hexes_around(part, left):
    assert space([at(ship(parts=[part]), 0)], [FAR], mines=[[3, 0], [4, 0]]).play().state["mines"] == left


@rule("SKB-87", "SKB-145", "SKB-124")
def test_small_ships_fill_hangars_and_deploy_as_stacks_beside_them():
    fight = deployed([ship("light-cannon", parts=["hangar"]), "pilum", "pilum", "pilum", "k1"], [ship()])
    assert (fight[1]["mates"], fight[3]["mates"], fight[1]["hex"], fight[4]["place"]) == ([2], [], [-3, -1], "map")
    assert fight.offered("deploy", "hex", by=1) == [[-4, 0], [-4, 1], [-3, -1]]
    fight = deployed(["pilum"] * 8, [ship()])
    assert (fight[0]["mates"], fight[6]["mates"]) == ([1, 2, 3, 4, 5], [7])


@rule("SKB-121")
def test_an_assault_ramp_opens_the_zone_and_the_hexes_beside_the_carrier():
    fight = deployed([ship("light-cannon", hangar=2, parts=["assault-ramp"]), "pilum"], [ship()])
    assert (len(fight.offered("deploy", "hex", by=1)), fight[1]["hex"]) == (14 + 3, [-2, 0])


@rule("SKB-87", "SKB-74", "SKB-145")
def test_a_carried_ship_is_safe_launches_in_place_of_moving_docks_and_dies_with_its_carrier():
    def carried():
        return space(
            [at(ship(hangar=1, hull=1), 0), at("pilum", place="aboard", carrier=0)], [at(ship("light-cannon"), 2)]
        )

    fight = carried().play()
    assert (fight.offered("fire", by=2), fight[1]["hex"], fight.offered("move", "hex", by=1), fight.targets(1)) == (
        [0],
        [1, 0],
        [],
        [2],
    )
    assert (fight.play("", give("dock", unit=0)).targets(1), fight[1]["place"]) == ([], "aboard")
    assert carried().play("4").fates[:2] == ["destroyed", "destroyed"]


@rule("SKB-97", "SKB-133", "SKB-152")
def test_repulsion_pushes_chains_but_not_into_anything_fixed():
    mover = ship(speed=1)
    around = [at(mover, 1), at(mover, 2), at(mover, -1), at(ship(), -2), at(mover, 0, 1)]

    def pushes(*orders):
        fight = space(
            [at(ship("kinetic-gun"), 0)],
            around,
            mines=[[3, 0]],
            terrain={"wrecks": [[0, 2]]},
            attacker=cards(repulsion_field=True),
        )
        return fight.play("", *orders)

    fight = pushes(give("fire", order="repulse"))
    assert (fight.told("pushed", "unit", "hex"), fight.hulls[2], fight[1]["facing"], fight.shots()) == (
        [(2, [3, 0]), (1, [2, 0])],
        6,
        3,
        [],
    )
    assert not pushes().told("pushed", "unit")


@rule("SKB-146")
def test_the_doctrine_prefers_armed_then_easy_then_weak_then_near_targets():
    armed = {"initiative": 0, "boarding": 1}

    def second_wins(first, second, distance=1):
        return space([at(ship("light-cannon"), 0)], [at(first, distance), at(second, 1, -1)]).play().targets() == [2]

    assert second_wins(ship(hull=1), ship(swarm=True, **armed))
    assert second_wins(ship(hull=1, swarm=True), ship())
    assert second_wins(ship(hull=2, shield=2), ship(hull=3, armour=5))
    assert second_wins(ship(), ship(), distance=2)
    assert not second_wins(ship(), ship())


@rule("SKB-147")
def test_the_doctrine_moves_to_fire_most_weapons_from_furthest_or_else_closes_in():
    enemy = [at(ship(), 3)]
    assert moved(ship("light-cannon", size="HS", speed=2), enemy) == ([1, 0], 0)
    assert moved(ship("light-cannon", "heavy-gun", size="HS", speed=2), enemy) == ([2, 0], 0)
    assert moved(ship("heavy-gun", size="HS", speed=2), enemy, q=-4) == ([-2, 0], 0)
    assert moved(ship("heavy-gun", size="GS"), [at(ship(), 0, -4)]) == ([0, 0], 1)
    assert moved(ship(speed=2, boarding=1), enemy) == ([0, 0], 0)
    assert moved(ship("heavy-gun", size="MK", speed=2), enemy, mines=[[2, 0]])[0] != [2, 0]
    assert moved(ship("heavy-gun", size="MK", speed=2), enemy, terrain={"black_hole": [[2, 1]]})[0] == [1, 0]


@rule("SKB-148")
def test_the_quarry_is_the_nearest_that_a_weapon_could_attack_and_paths_go_round_obstacles():
    hunter = ship("cluster-bombs", size="KS", speed=1, small=True)
    assert moved(hunter, [at(ship(size="GS"), 3), at(ship(parts=["cloak"]), -4)])[0] == [-1, 0]
    assert moved(hunter, [at(ship(size="GS"), 3)])[0] == [1, 0]
    assert moved(hunter, [at(ship(), 4)], terrain={"wrecks": [[2, r] for r in range(-5, 2)]})[0] == [0, 1]


@rule("SKB-157")
def test_reactions_follow_the_doctrine_unless_the_commander_wants_to_be_consulted():
    def play(command):
        fight = duel(ship("volcano-launcher"), ship("kinetic-gun", initiative=0), command=command).play("4 4 4")
        return fight.hulls, {each["question"] for each in fight.decisions} & {"intercept", "evade"}

    assert (play("hand"), play("consulted")) == (([9, 9], set()), ([9, 9], {"intercept", "evade"}))
