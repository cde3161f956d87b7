"""Ground battles, and the rules that all battles share."""

import pytest

from tests.sternenkinder.arena import cards, give, ground

rule = pytest.mark.rule


def first_target(attackers, defenders, unit=0, **more):
    fight = ground(attackers, defenders, **more).play()
    return fight[fight.targets(unit)[0]]["kind"]


@rule("SKB-14", "SKB-15", "SKB-22", "SKB-37")
def test_steps_go_by_initiative_then_attacker_first_then_unit_order_and_so_do_the_dice():
    fight = ground("tank heavy-infantry militia militia", "infantry militia").play()
    assert [shot.unit for shot in fight.shots()] == [4, 2, 3, 1, 5, 0]
    assert [side for side, _ in fight.rolls] == [1, 0, 0, 0, 1, 0]


@rule("SKB-16", "SKB-17")
def test_fire_within_a_step_is_simultaneous_and_an_earlier_step_is_not():
    assert ground("infantry", "infantry").play("6 6").result == (None, 1)
    fight = ground("infantry", "militia").play("6")
    assert (fight.result, len(fight.shots())) == (("attacker", 1), 1)


@rule("SKB-16", "SKB-38")
def test_each_unit_picks_its_target_after_seeing_the_earlier_attacks():
    assert [shot.target for shot in ground("infantry infantry infantry", "militia militia").play("6 6").shots()] == [
        3,
        4,
    ]


@rule("SKB-18")
def test_after_round_12_it_is_a_draw_and_the_attacker_withdraws():
    fight = ground("tank", "tank").finish()
    assert (fight.result, fight.report["reason"], fight.fates) == ((None, 12), "round_cap", ["retreated", "survived"])
    assert ground("tank", "tank", attacker={"way_out": "cut_off"}).finish().fates == ["destroyed", "survived"]


@rule("SKB-19", "SKB-20", "SKB-155")
def test_from_round_2_an_attacking_unit_may_retreat_and_is_a_target_until_the_round_ends():
    fight = ground("tank infantry", "militia").play()
    assert not fight.offered("retreat", "order")
    fight.play("", give("retreat", unit=1))
    assert [(shot.unit, shot.target) for shot in fight.shots()] == [(2, 1), (0, 2)]
    assert {each["side"] for each in fight.decisions if each["question"] == "retreat"} == {"attacker"}
    assert (fight[1]["left"], fight.play().targets(2)) == (True, [0])


@rule("SKB-153")
def test_an_army_retreats_at_its_threshold():
    assert ground("infantry infantry", "tank", attacker={"threshold": 50}).play("11 6").play().fates[:2] == [
        "destroyed",
        "retreated",
    ]
    assert not ground("infantry infantry", "tank", attacker={"threshold": 49}).play("11 6").play().report


@rule("SKB-25", "SKB-36")
@pytest.mark.parametrize(
    ("target", "need"), [("militia", 3), ("heavy-infantry", 3), ("tank", 5), ("fortress", 5), ("missile-base", 5)]
)
def test_the_line_depends_on_the_targets_class(target, need):
    assert ground("infantry", target).play().needs() == [need]


@rule("SKB-25", "SKB-09")
def test_damage_of_any_kind_goes_to_the_hull_unless_its_layer_is_there():
    assert ground("war-drones", "tank").play("6").layers(1) == (0, 0, 1)
    assert ground("war-drones", "flood-suit").play("1 6").layers(1) == (0, 1, 1)
    assert ground("infantry", "flood-suit").play("1 6").layers(1) == (1, 0, 1)


@rule("SKB-26", "SKB-27")
def test_only_artillery_is_screened_by_the_front_row_and_not_from_artillery_or_fliers():
    for shooter, legal in [
        ("tank", [1, 3]),
        ("artillery", [1, 2, 3]),
        ("air-force", [1, 2, 3]),
        ("flood-suit", [1, 2, 3]),
    ]:
        assert ground(shooter, "tank artillery war-drones").play().offered("target", by=0) == legal
    assert ground("tank", "fortress artillery").play().offered("target", by=0) == [1, 2]


@rule("SKB-10", "SKB-28", "SKB-155")
def test_all_dice_go_at_one_target_and_a_unit_may_hold_its_fire():
    assert ground("war-drones", "militia militia").play("66").hulls == [1, 0, 1]
    assert ground("infantry", "militia militia").play("6", give("target", unit=2)).hulls == [1, 1, 0]
    assert ground("infantry", "militia").play("", give("target", order="pass")).targets() == []


@rule("SKB-29")
def test_artillerys_excess_passes_to_the_weakest_of_the_same_id():
    fight = ground("artillery", "tank tank tank militia", states={3: {"hull": 1}})
    assert fight.play("1 11 11 11 6", give("target", by=0, unit=2)).hulls == [1, 2, 0, 0, 1]


@rule("SKB-30")
def test_swarms_are_harder_to_hit_but_not_for_artillery():
    assert [ground(unit, "war-drones").play().needs() for unit in ("heavy-infantry", "artillery")] == [[4], [5]]


@rule("SKB-31", "SKB-36", "SKB-41")
def test_heavy_infantry_may_repair_any_vehicle_but_the_doctrine_only_tanks():
    hurt = {number: {"hull": 1} for number in (2, 3, 4, 5)}
    fight = ground("militia", "heavy-infantry anti-orbital-gun fortress tank tank", states=hurt).play()
    assert (fight.offered("declare"), fight.hulls[2:], fight.targets(1)) == ([2, 4, 5], [1, 1, 2, 1], [])
    assert ground("militia", "heavy-infantry anti-orbital-gun", states=hurt).play().targets(1) == [0]


@rule("SKB-07", "SKB-32", "SKB-34", "SKB-38")
def test_support_adds_up_works_in_its_own_step_and_ends_with_the_round():
    fight = ground("infantry war-drones war-drones", "tank")
    assert fight.play("", give("declare", unit=0), give("declare", unit=0)).needs() == [3]
    assert (fight.offered("declare", by=1), fight.play().needs()) == ([0, 2], [5])
    fight = ground("infantry war-drones war-drones", "militia").play(
        "", give("declare", unit=0), give("declare", unit=0)
    )
    assert fight.needs() == [2]


@rule("SKB-33")
def test_an_air_force_supports_one_or_two_and_is_then_out_of_reach():
    fight = ground("air-force tank tank", "infantry fortress").play("", give("declare", unit=1, bonus=1))
    assert (fight.needs(1), fight.needs(2)) == ([3], [3])
    assert (fight.offered("target", by=3), fight.offered("target", by=4)) == ([1, 2], [0, 1, 2])
    assert ground("air-force tank", "infantry").play("", give("declare", bonus=2)).needs(1) == [2]


@rule("SKB-35")
def test_the_anti_orbital_gun_fires_first_and_at_fliers_only_and_must_be_destroyed():
    fight = ground("tank air-force", "anti-orbital-gun").play("33")
    assert (fight.shots()[0], fight.offered("target", by=2)) == ((2, 1, 3, 2), [1])
    assert (fight.play().targets(2), fight.report) == ([], None)


@rule("SKB-39")
@pytest.mark.parametrize(("enemy", "supported"), [("tank", [(1, 2)]), ("flood-suit", []), ("anti-orbital-gun", [])])
def test_the_doctrines_air_force_guides_artillery_while_the_sky_is_safe(enemy, supported):
    assert ground("air-force artillery artillery", enemy).play().told("supported", "target", "bonus") == supported


@rule("SKB-40")
@pytest.mark.parametrize(("enemy", "supported"), [("tank", [3, 4]), ("tank militia", [])])
def test_the_doctrines_drones_guide_artillery_when_there_is_no_infantry_to_shoot(enemy, supported):
    assert (
        ground("war-drones war-drones war-drones artillery artillery", enemy).play().told("supported", "target")
        == supported
    )


@rule("SKB-42", "SKB-43")
@pytest.mark.parametrize(
    ("shooters", "order"),
    [
        (
            "militia infantry war-drones fortress",
            "heavy-infantry infantry militia air-force flood-suit artillery war-drones tank",
        ),
        (
            "heavy-infantry tank air-force flood-suit missile-base",
            "air-force flood-suit artillery tank war-drones heavy-infantry infantry militia",
        ),
    ],
)
def test_the_doctrines_lists_of_targets(shooters, order):
    kinds = [*order.split(), "missile-base", "fortress", "anti-orbital-gun"]
    for shooter in shooters.split():
        for place, kind in enumerate(kinds):
            # No front row may screen the artillery, and no air force go aloft for it.
            others = [
                other for other in kinds[place + 1 :] if kind != "artillery" or other in ("war-drones", "fortress")
            ]
            others = [other for other in others if other != "artillery" or kind != "air-force"]
            assert first_target(shooter, " ".join([*reversed(others), kind])) == kind


@rule("SKB-44")
@pytest.mark.parametrize(
    ("enemy", "kind"),
    [
        ("tank militia militia militia", "militia"),
        ("tank tank " + "militia " * 5, "tank"),
        ("fortress militia", "militia"),
        ("fortress missile-base", "missile-base"),
    ],
)
def test_artillery_goes_for_the_most_hull(enemy, kind):
    assert first_target("artillery", enemy) == kind


@rule("SKB-45")
def test_within_an_id_the_weakest_and_then_the_lowest_number_is_attacked():
    assert ground("infantry", "tank tank tank", states={2: {"hull": 1}, 3: {"hull": 1}}).play().targets() == [2]


@rule("SKB-132")
def test_prefixes():
    fight = ground("sworbjorn-infantry", "fortress").play()
    assert (fight.needs(), fight.play("4").needs(), fight.hulls) == ([], [4], [1, 2])
    fight = ground("militia", "elite-militia").play()
    assert fight.shots()[0] == (1, 0, 3, 0)
    fight = ground("iron-eater-infantry", "fortress")
    assert [fight.play().needs() for _ in range(3)] == [[5], [4], [5]]
    fight = ground("infantry", "crystal-militia").play("6")
    assert (fight.told("damaged", "armour"), fight.layers(1)) == ([1], (0, 1, 1))


@rule("SKB-130")
def test_kosmoral_on_the_ground():
    assert ground("infantry", "infantry", defender=cards(kosmoral_first=True)).play("6", then=6).result == (
        "defender",
        1,
    )
    assert ground("artillery artillery", "tank", attacker=cards(kosmoral_second_attack=True)).play().targets() == [2, 2]
    fight = ground("infantry", "tank", attacker=cards(kosmoral_aim=True))
    assert [fight.play().needs() for _ in range(3)] == [[4], [4], [5]]


@rule("SKB-131")
def test_sanktis_saves_one_unit_from_a_whole_attack_once():
    fight = ground("tank", "artillery", defender=cards(sanktis=True)).play("66")
    assert (fight.hulls, fight.play("61").result, fight.report["sanktis_used"]) == (
        [2, 1],
        ("attacker", 2),
        [False, True],
    )


@rule("SKB-133")
def test_cards_on_the_ground():
    assert ground("tank", "tank fortress", round=0, attacker=cards(omni_strike=1, hatred_victim=2)).play().hulls == [
        2,
        1,
        0,
    ]
    fight = ground("infantry", "militia", defender=cards(xolotwa=True)).play("6", give("xolotwa", order="yes"))
    assert (fight.hulls, fight.play("6").hulls) == ([1, 1], [1, 0])
    fight = ground("tank", "tank tank", attacker=cards(storm_prison=True))
    assert (fight.play("2").hulls, fight.play().hulls) == ([2, 2, 1], [1, 2, 1])
    fight = ground("tank", "tank tank", attacker=cards(storm_prison=True), defender=cards(storm_eye=True))
    assert fight.play("", give("storm_prison", unit=2)).hulls == [2, 2, 1]
    fight = ground("tank", "tank", marks={0: {"crystal_plague": True}}, defender=cards(flytrap=True))
    assert [(fight.play().layers(0), bool(fight.offered("retreat", "order"))) for _ in range(3)] == [
        ((0, 2, 2), False),
        ((0, 3, 2), False),
        ((0, 4, 1), True),
    ]
    assert ground(
        "tank", "tank", marks={0: {"crystal_plague": True}}, defender=cards(hastens_plague=True)
    ).play().hulls == [1, 2]
