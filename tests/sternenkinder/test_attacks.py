"""One attack in space: its number, dice, interception and damage."""

from collections import Counter
from fractions import Fraction

import pytest

from tests.sternenkinder.arena import Fight, at, cards, deployed, duel, give, ship, space

rule = pytest.mark.rule
FIGHTER = ship(size="KS", hull=1, small=True, close=True, swarm=True, evasion=1)


def guard(*weapons, **more):
    """It has point defence, and its turn comes too late to spend it."""
    return ship(*weapons, initiative=0, **more)


def stack(design, members, q, first):
    pooled = {layer: getattr(design, layer) * members for layer in ("shield", "armour", "hull")}
    return [
        at(design, q, mates=list(range(first + 1, first + members)), **pooled),
        *[at(design, place="stacked")] * (members - 1),
    ]


def hits_after_interception(build):
    """Tries every sequence of dice of unit 0's attack."""
    shares, waiting, start = Counter(), [""], build()
    units, fields = start.state["units"], {"round": start.state["round"], "command": "doctrine"}
    while waiting:
        dice = waiting.pop()
        fight = Fight(start.engagement, units, **fields).play(dice)
        rolled = sum(count for _, count in fight.rolls)
        if rolled > len(dice):
            waiting += [dice + face for face in "123456"]
        else:
            shares[fight.shots()[0].hits - sum(fight.told("intercepted", "cancelled"))] += Fraction(1, 6**rolled)
    return {hits: str(share) for hits, share in shares.items()}


def once(shooter, target, **state):
    """Only unit 0 attacks, as the target has had its turn."""
    return lambda: space(
        [at(shooter, 0, **state)], [at(target, 1, acted=True)], quick=True, round=2, command="doctrine"
    )


CORVETTE, HS, GS = (ship(size=size) for size in ("KS", "HS", "GS"))
WORKED = [
    (once(ship("light-cannon"), FIGHTER), {0: "2/3", 1: "1/3"}),
    (once(ship("missile-launcher"), HS), {0: "1/2", 1: "1/3", 2: "1/6"}),
    (once(ship("torpedo"), CORVETTE), {0: "5/6", 2: "1/6"}),
    (once(ship("torpedo"), GS), {0: "1/3", 1: "1/2", 2: "1/6"}),
    (once(ship("multi-core-torpedo"), HS), {0: "1/2", 1: "1/6", 2: "1/3"}),
    (once(ship("bombs"), CORVETTE), {0: "5/6", 2: "1/6"}),
    (once(ship("cluster-bombs"), CORVETTE), {0: "1/3", 1: "1/3", 2: "1/3"}),
    (once(ship("missile-launcher"), guard("kinetic-gun")), {0: "2/3", 1: "1/4", 2: "1/12"}),
    (once(ship("volcano-launcher"), guard("kinetic-gun")), {0: "7/12", 1: "7/24", 2: "1/8"}),
    (once(ship("gate-missile"), guard("rapid-fire-gun")), {0: "2/3", 1: "11/48", 2: "5/48"}),
    (once(ship("gate-missile"), guard("flash-fleet-defence", size="GS")), {0: "17/18", 1: "1/18"}),
    (
        once(ship("swarm-missiles", parts=["decoys"]), guard("convex-cannon")),
        {0: "43/108", 1: "25/81", 2: "11/54", 3: "2/27", 4: "5/324"},
    ),
    (once(ship("convex-cannon"), FIGHTER), {0: "7/27", 1: "4/9", 2: "8/27"}),
    (
        lambda: space([at(ship("rapid-fire-gun"), 0)], stack(FIGHTER, 4, 1, 1), command="doctrine"),
        {0: "1/32", 1: "5/32", 2: "5/16", 3: "5/16", 4: "5/32", 5: "1/32"},
    ),
    (once(ship("kinetic-artillery", stabilisers=True), GS, stabilised=True), {0: "1/3", 1: "2/3"}),
    (
        lambda: duel(
            ship("light-cannon", parts=["veteran-crew"]), ship(), 2, terrain={"asteroids": [[1, 0]]}, command="doctrine"
        ),
        {0: "4/9", 1: "5/9"},
    ),
]


@rule("SKB-161", "SKB-70", "SKB-76", "SKB-77", "SKB-88", "SKB-113", "SKB-123")
@pytest.mark.parametrize(("build", "shares"), WORKED, ids=range(1, 17))
def test_the_worked_distributions(build, shares):
    assert hits_after_interception(build) == shares


@rule("SKB-161", "SKB-09", "SKB-12", "SKB-101", "SKB-107")
@pytest.mark.parametrize(
    ("shooter", "target", "before", "after"),
    [
        (ship("concave-cannon"), {}, (1, 1, 2), (0, 1, 1)),
        (ship("torpedo"), {"size": "HS"}, (4, 1, 3), (4, 0, 1)),
        (ship("torpedo", deadly=["GS", "MK"]), {"size": "GS"}, (4, 3, 4), (4, 0, 2)),
        (ship("mass-driver"), {"size": "HS", "parts": ["heavy-armour"]}, (1, 1, 2), (1, 0, 2)),
        (ship("contempt-main-gun"), {}, (4, 4, 3), (0, 4, 1)),
        (ship("planet-breaker"), {"parts": ["heavy-armour"]}, (1, 1, 9), (1, 0, 6)),
        (ship("multi-core-torpedo"), {"size": "HS"}, (1, 1, 9), (0, 0, 7)),
        (ship("heavy-gun", deadly=["KS"]), {"size": "KS"}, (0, 0, 9), (0, 0, 5)),
    ],
)
def test_what_one_hit_leaves(shooter, target, before, after):
    target = ship(**dict(zip(("shield", "armour", "hull"), before, strict=True)), **target)
    assert duel(shooter, target).play("4").layers(1) == after


@rule("SKB-11")
def test_the_analyser_adds_before_deadly_doubles_and_heavy_armour_caps_after_both():
    def hull_after(**target):
        return space([at(ship("mass-driver"), 0)], [at(ship(hull=20, **target), 1, analysed=True)]).play("4").hulls[1]

    assert (hull_after(), hull_after(parts=["heavy-armour"])) == (12, 19)


@rule("SKB-04", "SKB-68")
def test_a_weapon_has_a_range_dice_a_number_and_damage_and_fires_once():
    fight = duel(ship("convex-cannon"), ship(), 2).play("54")
    assert (fight.rolls, fight.shots(), fight.hulls) == ([(0, 2)], [(0, 1, 5, 1)], [9, 8])
    assert not duel(ship("convex-cannon"), ship(), 3).play().shots()


@rule("SKB-10", "SKB-68")
def test_each_weapon_picks_its_target_after_the_last_and_excess_is_lost():
    fight = space([at(ship("concave-cannon", "concave-cannon"), 0)], [at(ship(hull=1), 1), at(ship(), 1, -1)]).play(
        "6 1"
    )
    assert (fight.targets(), fight.hulls) == ([1, 2], [9, 0, 9])


@rule("SKB-05", "SKB-06")
@pytest.mark.parametrize(
    ("weapon", "needs"),
    [
        ("torpedo", [6, 5, 4, 3, 2]),
        ("cluster-bombs", [3, 4, 0, 0, 0]),
        ("kinetic-artillery", [0, 6, 5, 4, 3]),
        ("sunfire-main-gun", [0, 0, 4, 4, 4]),
    ],
)
def test_numbers_that_depend_on_size(weapon, needs):
    assert [sum(duel(ship(weapon), ship(size=size)).play().needs()) for size in ("KS", "US", "HS", "GS", "MK")] == needs


@rule("SKB-07")
def test_modifiers_add_up_before_the_number_is_clamped():
    def need(weapon, target, **state):
        return space([at(ship(weapon), 0)], [at(target, 1, **state)]).play().needs()

    assert need("torpedo", FIGHTER) == need("torpedo", FIGHTER, marked=True) == [6]
    assert need("torpedo", ship(size="MK"), marked=True) == [2]


@rule("SKB-69")
def test_the_best_line_that_applies_is_used():
    assert [duel(ship("kinetic-gun"), target).play().needs() for target in (ship(), ship(close=True))] == [[5], [4]]
    assert duel(ship("swarm-missiles"), FIGHTER).play().rolls == [(0, 3)]
    assert not duel(ship("flash-fleet-defence"), ship()).play().shots()


@rule("SKB-77")
def test_automatic_hits_come_on_top_and_only_against_the_kind_named():
    assert [
        duel(ship("autocannons"), target).play("6").shots()[0].hits
        for target in (ship(), ship(close=True), ship(swarm=True))
    ] == [1, 2, 2]


@rule("SKB-52")
def test_no_fire_into_the_stern_and_a_bonus_from_the_targets():
    assert not space([at(ship("light-cannon"), 0, facing=3)], [at(ship(), 1)]).play().shots()
    assert space([at(ship("light-cannon"), 0)], [at(ship(), 1, facing=0)]).play().needs() == [3]


@rule("SKB-50")
def test_faceless_units_have_no_stern():
    assert space(
        [at(ship("light-cannon", faceless=True), 0, facing=3)], [at(ship(small=True), 1, facing=0)]
    ).play().needs() == [4]


@rule("SKB-53", "SKB-57")
def test_sight_is_blocked_by_solid_terrain_and_by_ships_larger_than_both():
    def sees(between, **more):
        return bool(space([at(ship("light-cannon"), 0), *between], [at(ship(), 2)], **more).play().shots())

    assert [sees([at(ship(size=size), 1)]) for size in ("US", "HS")] == [True, False]
    assert not any(sees([], terrain={kind: [[1, 0]]}) for kind in ("wrecks", "planet", "black_hole"))


@rule("SKB-55", "SKB-56", "SKB-91")
@pytest.mark.parametrize(
    ("kind", "q", "plain", "light"),
    [("asteroids", 2, [4], [6]), ("asteroids", 1, [3], [5]), ("nebula", 2, [4], []), ("nebula", 1, [3], [])],
)
def test_cover_and_light_weapons(kind, q, plain, light):
    needs = [
        duel(ship(weapon), ship(), 2, terrain={kind: [[q, 0]]}).play().needs()
        for weapon in ("quantum-light-cannon", "light-cannon")
    ]
    assert needs == [plain, light]


@rule("SKB-83")
def test_a_line_attacks_everything_ahead_until_solid_terrain():
    row = [at(ship(size="GS"), 1), at(ship(size="HS"), 2), at(ship(size="HS"), 3)]
    assert space([at(ship("focus-beam"), 0)], row).play().shots() == [(0, 1, 3, 0), (0, 2, 4, 0), (0, 3, 5, 0)]
    assert space([at(ship("mass-driver"), 0)], row).play("666").hulls == [9, 6, 7, 8]
    assert space([at(ship("focus-beam"), 0)], [row[0], row[2]], terrain={"wrecks": [[2, 0]]}).play().targets() == [1]
    assert space([at(ship("focus-beam"), 0)], [at(ship(parts=["cloak"]), 1), row[1]]).play().shots() == [(0, 2, 3, 0)]
    assert not space([at(ship("focus-beam"), 0)], [at(ship(), 1, -1)]).play().shots()
    assert space([at(ship("focus-beam", faceless=True), 0)], [at(ship(), 1, -1)]).play().targets() == [1]


@rule("SKB-83", "SKB-84", "SKB-146")
def test_lines_and_areas_hit_friends_so_the_doctrine_holds_them():
    def line():
        return space([at(ship("focus-beam"), 0), at(ship(), 1)], [at(ship(), 2)])

    def area():
        return space(
            [at(ship("cluster-bombs"), 0), at(ship(size="KS"), 1, -1)],
            [at(ship(), 1), at(ship(), 2), at(ship(size="HS"), 1, 1)],
        )

    assert not line().play().shots() + area().play().shots()
    assert line().play("", give("fire", unit=2)).targets() == [1, 2]
    fight = area().play("1 6 6", give("fire", unit=2))
    assert (fight.shots("splashed"), fight.hulls) == ([(0, 1, 3, 1), (0, 3, 4, 1)], [9, 8, 9, 8, 9])


@rule("SKB-106")
def test_a_broadside_attacks_once_on_each_side_left_first():
    around = [at(ship(), 1), at(ship(), 0, 1), at(ship(), 0, -1), at(ship(), 1, -1)]
    fight = space([at(ship("broadside"), 0)], around).play()
    assert (fight.targets(), fight.rolls, fight.offered("fire")) == ([3, 2], [(0, 3), (0, 3)], [2, 3, 4])
    assert space([at(ship("broadside", faceless=True), 0)], around[:1] + around[3:]).play().targets() == [1, 2]


@rule("SKB-89")
def test_a_small_ship_next_to_a_capital_ship_counts_as_astern():
    def needs(**large):
        fight = duel(
            ship("light-cannon", size="KS", small=True), ship("light-cannon", "kinetic-gun", size="GS", **large)
        ).play()
        return fight.needs(0), fight.needs(1)

    assert (needs(), needs(faceless=True)) == (([3], [5]), ([4], [4, 5]))


@rule("SKB-93", "SKB-94", "SKB-149")
def test_point_defence_cancels_hits_and_what_is_left_strikes_a_close_shooter():
    bomber = ship("light-cannon", close=True)
    assert duel(bomber, guard("rapid-fire-gun")).play("6 444").hulls == [7, 9]
    assert duel(ship("missile-launcher"), guard("rapid-fire-gun")).play("4 444").hulls == [9, 9]
    assert duel(bomber, guard("rapid-fire-gun"), 2).play("6 444").hulls == [9, 9]
    assert space([at(bomber, 0)], [at(guard("rapid-fire-gun"), 1, facing=0)]).play("6 444").hulls == [9, 9]
    assert not duel(ship("light-cannon"), guard("rapid-fire-gun")).play("6").shots("intercepted")


@rule("SKB-93")
def test_a_shooter_that_point_defence_destroys_completes_its_attack():
    fight = duel(ship("light-cannon", close=True, hull=1), guard("kinetic-gun")).play(
        "6 6", give("return_fire", count=1)
    )
    assert fight.hulls == [0, 8]


@rule("SKB-94", "SKB-149")
def test_weapons_intercept_one_at_a_time_by_their_best_line_and_without_modifiers():
    def needs(shooter, dice):
        fight = space([at(shooter, 0, marked=True)], [at(guard("interceptor-gun", "convex-cannon"), 1)]).play(dice)
        return [shot.need for shot in fight.shots("intercepted")]

    assert needs(ship("missile-launcher"), "4 1") == [5, 3]
    assert needs(ship("missile-launcher", swarm=True), "4 4") == [4]


@rule("SKB-85", "SKB-95")
def test_fleet_defence_covers_friends_in_range_so_often_in_a_round():
    def interceptors(weapon, distance):
        fight = space([at(ship(*["missile-launcher"] * 3), 0)], [at(ship(), 1), at(guard(weapon), 1 + distance)])
        return [shot.unit for shot in fight.play(then=4).shots("intercepted")]

    assert [
        interceptors("flash-fleet-defence", 2),
        interceptors("flash-fleet-defence", 3),
        interceptors("kinetic-gun", 1),
    ] == [[2, 2], [], []]


@rule("SKB-95", "SKB-71")
def test_point_defence_either_intercepts_or_attacks_once_in_a_round():
    fight = duel(ship("missile-launcher", "missile-launcher"), guard("kinetic-gun"))
    for _ in range(2):
        assert (len(fight.play(then=4).shots("intercepted")), fight.targets(1)) == (1, [])
    fight = duel(ship("missile-launcher"), ship("kinetic-gun", initiative=4)).play("1 4", give("fire", by=1, unit=0))
    assert not fight.shots("intercepted")


@rule("SKB-149")
def test_the_doctrine_holds_point_defence_back_while_a_close_attack_may_come():
    def fires(q, **enemy):
        return bool(
            space([at(ship("kinetic-gun"), 0)], [at(ship(), 1), at(ship("missile-launcher", speed=1, **enemy), q)])
            .play()
            .targets()
        )

    assert [fires(2, initiative=1), fires(3, initiative=1), fires(2, initiative=4)] == [False, True, True]


@rule("SKB-98", "SKB-99", "SKB-95", "SKB-16")
def test_a_stack_pools_its_dice_and_points_and_loses_its_highest_numbers_first():
    wing = ship("interceptor-gun", size="KS", hull=1, shield=1, swarm=True, small=True)
    fight = space([at(ship("heavy-gun", initiative=3), 0)], stack(wing, 6, 1, 1)).play("5")
    assert (fight.needs(), fight.told("destroyed", "unit"), fight.layers(1)) == ([5], [6, 5, 4, 3], (2, 0, 2))
    assert (fight.rolls[1], fight.play().rolls[1]) == ((1, 6), (1, 2))
    assert space([at(ship("torpedo"), 0)], stack(wing, 3, 1, 1)).play("6").rolls[1] == (1, 3)


@rule("SKB-98", "SKB-99", "SKB-156")
def test_a_stack_splits_and_merges_and_each_member_acts_once():
    wing = ship("light-cannon", size="KS", hull=1, speed=1, swarm=True, small=True)
    fight = space(stack(wing, 3, 0, 0), [at(ship(), 2)]).play(
        "", give("action", count=1), give("move", by=2, hex=[1, 0])
    )
    assert (fight.rolls, fight[0]["mates"], fight[2]["hex"]) == ([(0, 2), (0, 1)], [1], [1, 0])
    fight.play("", give("move", by=0, hex=[1, 0]))
    assert (fight.rolls, fight[0]["mates"], fight[0]["hull"]) == ([(0, 2), (0, 1)], [1, 2], 3)


@rule("SKB-99")
def test_veteran_rerolls_count_once_for_each_member():
    wing = ship("convex-cannon", size="KS", hull=1, swarm=True, parts=["veteran-crew"])
    assert space(stack(wing, 2, 0, 0), [at(ship(), 1)]).play().rolls == [(0, 4), (0, 1), (0, 1)]


@rule("SKB-105", "SKB-146", "SKB-71")
def test_a_mark_helps_its_side_until_the_round_ends():
    fight = space([at(ship("target-marker", "target-marker", "light-cannon"), 0)], [at(ship(), 1)]).play("3")
    assert (fight.needs(), fight.hulls, fight.play().needs()) == ([3, 3], [9, 9], [3, 3, 4])


@rule("SKB-130", "SKB-131")
def test_advisers_in_space():
    gunboat = ship("light-cannon", hull=1, initiative=0)
    assert duel(gunboat, gunboat, defender=cards(kosmoral_first=True)).play(then=6).result == ("defender", 1)
    assert duel(gunboat, ship(), attacker=cards(kosmoral_second_attack=True, kosmoral_aim=True)).play().needs() == [
        3,
        3,
    ]
    fight = duel(ship("swarm-missiles"), ship(hull=2), defender=cards(sanktis=True)).play("66")
    assert (fight.hulls, fight.play("4").result) == ([9, 1], ("attacker", 2))


@rule("SKB-133", "SKB-152")
def test_cards_that_answer_an_attack_which_the_doctrine_never_plays():
    def layers(*orders, **held):
        return duel(ship("concave-cannon"), ship(shield=3), defender=cards(**held)).play("4", *orders).layers(1)

    assert layers(xolotwa=True, living_energy=True) == (1, 0, 9)
    assert (
        layers(give("xolotwa", order="yes"), xolotwa=True)
        == layers(give("living_energy", order="yes"), living_energy=True)
        == (3, 0, 9)
    )
    fight = duel(ship("heavy-gun", armour=2), ship(armour=2), defender=cards(rust_steel=True)).play("4")
    assert (fight[0]["armour"], fight[1]["armour"]) == (1, 0)


@rule("SKB-133")
def test_cards_played_before_or_during_a_space_battle():
    shielded = ship("light-cannon", shield=1, armour=1)
    fight = deployed(
        [shielded], [shielded, shielded], attacker=cards(omni_strike=1, dark_matter=2, storm={"energy": 1})
    )
    assert [fight.layers(unit) for unit in range(3)] == [(1, 1, 9), (0, 1, 8), (0, 1, 7)]
    assert deployed(["k1", "k1"], ["k1", "k1"], defender=cards(witnesses="deploy_last")).told("deployed", "unit") == [
        0,
        1,
        2,
        3,
    ]
    assert deployed(["k1"], ["k1"], defender=cards(witnesses="withdraw")).fates == ["survived", "retreated"]
    fight = space([at(ship(hull=2), 0, explosive_hull=True), at(ship(), -1)], [at(ship(armour=1), 1)])
    assert fight.play("", give("explode", order="yes")).hulls == [0, 5, 6]
    assert duel(ship(parts=["agent"]), ship(), attacker=cards(hatred=True)).play().rolls[0] == (0, 3)
    fight = space([at(ship(), 0, crystal_plague=True)], [at(ship(), 3)])
    assert [fight.play().layers(0) for _ in range(3)] == [(0, 2, 9), (0, 3, 9), (0, 4, 8)]
