"""Equipment, protection, markers and boarding."""

import pytest

from tests.sternenkinder.arena import at, deployed, duel, give, ship, space

rule = pytest.mark.rule
YES, NO = {"order": "yes"}, {"order": "pass"}


@rule("SKB-79", "SKB-80")
def test_emp_disables_equipment_and_costs_hull_once():
    parts = ["frequency-modulator", "headquarters", "veteran-crew", "silksteel-armour"]
    victim = ship("light-cannon", initiative=1, hull=8, parts=parts)
    fight = duel(ship("sunfire-cannon", "nox-cannon", emp=2), victim, 2).play("44")
    assert (fight[1]["emp"], fight[1]["disabled"], fight[1]["hull"]) == (3, True, 2)
    assert (fight.needs(1), fight.rolls[-2:]) == ([5], [(1, 1), (1, 1)])
    assert [fight.play().needs(1) for _ in range(3)] == [[5], [5], [4]]
    assert not space([at(ship(), 0)], [at(victim, 3, emp=5, disabled=True)]).play().shots()
    again = space([at(ship("nox-cannon"), 0)], [at(victim, 1, emp=6, emp_struck=True)]).play("4")
    assert (again[1]["disabled"], again[1]["hull"]) == (True, 6)
    assert duel(ship("nox-cannon", emp=2), victim).play("1")[1]["emp"] == 0


@rule("SKB-81", "SKB-82", "SKB-74", "SKB-102", "SKB-72")
def test_boarders_beyond_the_remaining_hull_capture_a_ship_and_its_passengers_die():
    transport = at(ship("light-cannon", initiative=1, hull=2, transport=3), 1, passengers=3)
    fight = space([at(ship(boarding=4, initiative=1), 0, facing=3)], [transport]).play("4444 15")
    assert (fight.rolls, fight.result, fight.fates) == ([(0, 4), (1, 2)], ("attacker", 1), ["survived", "captured"])
    assert (fight[1]["boarders"], fight.report["passengers_lost"], fight.report["loot"]) == (0, [0, 3], 0)


@rule("SKB-81", "SKB-152")
def test_a_boarded_ship_repels_with_the_better_dice_and_later_gives_up_its_move_for_it():
    fight = duel(ship(boarding=2, initiative=3), ship(hull=2, boarding=2)).play("44")
    assert (fight.told("repelled", "unit", "need"), fight[1]["boarders"]) == ([(1, 4)], 2)
    fight.play("41", give("fire", by=0, order="pass"))
    assert (fight[1]["boarders"], fight.offered("move", "hex", by=1), fight.offered("facing", "facing", by=1)) == (
        1,
        [],
        [],
    )
    assert duel(ship(boarding=2), ship(hull=3, boarding=2)).play("44").told("repelled", "unit", "need")[0] == (1, 5)


@rule("SKB-81")
def test_losing_hull_with_boarders_aboard_also_captures():
    assert space([at(ship("light-cannon"), 0)], [at(ship(hull=2), 1, boarders=2)]).play("4").fates[1] == "captured"


@rule("SKB-82", "SKB-152", "SKB-124")
def test_who_can_be_boarded_and_when_the_doctrine_does():
    def boards(shooter, target, **state):
        return bool(space([at(shooter, 0)], [at(target, 1, **state)]).play().shots("boarded"))

    party = ship(parts=["boarding-party"])
    assert [boards(party, ship()), boards(party, ship(small=True)), boards(party, ship(), untouchable=True)] == [
        True,
        False,
        False,
    ]
    assert [boards(ship("light-cannon", boarding=6), ship(hull=hull)) for hull in (2, 3)] == [True, False]


@rule("SKB-86")
def test_being_a_privateer_changes_no_battle_except_that_a_diplomat_is_fair_game():
    plain, privateer = (
        duel(ship("light-cannon", privateer=flag), "kynzai").play(then=5).events for flag in (False, True)
    )
    assert plain == privateer != []
    envoy = ship(parts=["diplomat"])
    assert [duel(ship("light-cannon", privateer=flag), envoy).play().targets() for flag in (False, True)] == [[], [1]]


@rule("SKB-96", "SKB-124", "SKB-150")
def test_repair_restores_hull_armour_shield_and_then_markers_while_charges_last():
    medic = at(ship(repair=1, parts=["logistics-centre"], initiative=5), 0, hull=1)
    patient = at(ship(shield=1, armour=1), 1, hull=8, shield=0, armour=0, acted=True, emp=1, burn=1)
    fight = space([medic, at(ship(armour=3), -1, armour=0), patient], [at(ship(), 5)]).play()
    assert (fight.layers(2), fight.offered("repair")) == ((0, 1, 9), [1, 2])
    assert [fight.play().told("repaired", "points") for _ in range(3)] == [[2], [2], []]
    fight = space(
        [at(ship(repair=2, initiative=5), 0), at(ship(shield=1), 1, shield=0, emp=1, burn=1, acted=True)],
        [at(ship(), 5)],
    ).play()
    assert (fight[1]["shield"], fight[1]["emp"], fight[1]["burn"]) == (1, 0, 1)


@rule("SKB-100")
def test_stabilisers_trade_the_move_for_aim_and_range_against_the_first_target():
    gunner = ship("concave-cannon", "light-cannon", "volcano-launcher", stabilisers=True, speed=1)
    fight = space([at(gunner, 0, stabilised=True)], [at(ship(hull=2), 3), at(ship(), 2, -1)]).play("3")
    assert (fight.shots(), fight.offered("move", "hex", by=0)) == ([(0, 1, 3, 1), (0, 2, 4, 0), (0, 2, 4, 0)], [])
    assert (fight.play("", give("fire", order="stabilise")).shots(), fight[0]["stabilised"]) == ([], False)


@rule("SKB-151")
def test_when_the_doctrine_stabilises_and_gives_it_up():
    ships = [
        ship(weapon, speed=speed, parts=["stabilisers"])
        for weapon, speed in [("light-cannon", 0), ("light-main-gun", 1), ("kinetic-artillery", 1)]
    ]
    assert deployed(ships, ["k1"]).told("stance", "unit") == [0, 1]
    assert deployed(ships, ["k1"], quick=True).told("stance", "unit") == [0, 1, 2]
    fight = space([at(ships[1], -5, stabilised=True)], [at(ship(), 5)])
    assert [fight.play()[0]["stabilised"] for _ in range(4)] == [True, True, False, False]


@rule("SKB-103", "SKB-124", "SKB-150")
def test_only_colossal_weapons_attack_the_untouchable_from_its_choice_to_the_end_of_the_round():
    shooter = ship("light-cannon", "planet-breaker")
    assert duel(shooter, ship(parts=["gravity-shield"], initiative=4)).play().needs() == [4]
    assert len(duel(shooter, ship(untouchable=True)).play().shots()) == 2
    fight = deployed(
        [ship("ure-beam", "light-cannon")], [ship(untouchable=True), ship()], give("untouchable", unit=2), quick=True
    )
    assert (fight[2]["untouchable"], fight.play().offered("untouchable"), fight[2]["untouchable"]) == (True, [], False)


@rule("SKB-108", "SKB-110")
def test_capacitors_and_regenerative_armour_recover_at_the_start_of_the_turn():
    tough = ship(shield=3, armour=3, parts=["shield-capacitors", "regenerative-armour"])
    fight = duel(ship("concave-cannon", "heavy-gun", "heavy-gun"), tough)
    assert [fight.play(dice).layers(1) for dice in ("441", "144", "")] == [(2, 3, 9), (3, 0, 8), (3, 0, 8)]


@rule("SKB-109")
def test_an_absorption_shield_takes_one_whole_hit_unless_it_is_colossal_and_comes_back_last():
    target = ship(shield=2, size="HS", parts=["absorption-shield"])
    assert duel(ship("mass-driver"), target).play("4").layers(1) == (1, 0, 9)
    assert duel(ship("ure-beam"), target).play("4").layers(1) == (1, 0, 8)
    fight = space(
        [at(ship(), 0)],
        [at(ship(shield=2, parts=["absorption-shield", "shield-capacitors"]), 1, shield=0, absorption=0)],
    )
    assert [(fight.play()[1]["shield"], fight[1]["absorption"]) for _ in range(2)] == [(1, 0), (1, 1)]


@rule("SKB-112", "SKB-150")
def test_electronic_warfare_takes_an_action_the_move_first():
    hacker, victim = at(ship(parts=["ew-centre"], initiative=5), 0), at(ship("light-cannon", hull=3, speed=1), 2)
    fight = space([hacker], [at(ship(hull=8), 0, 1), victim]).play("5")
    assert (fight.shots("hacked"), fight.offered("move", "hex", by=2), fight.targets(2)) == ([(0, 2, 5, 1)], [], [0])
    assert space([hacker], [victim]).play("5", give("lose_action", order="attack")).shots() == []
    assert space([hacker, at(hacker.unit.design, 0, 1)], [victim]).play("55").shots() == []


@rule("SKB-114", "SKB-117", "SKB-113", "SKB-150")
def test_the_modulator_the_magazine_and_a_veteran_crew():
    assert duel(ship("light-cannon", "torpedo", parts=["frequency-modulator"]), ship(), 3).play().needs() == [4]
    assert duel(ship("light-cannon", "torpedo", "torpedo", parts=["macro-magazine"]), ship()).play().rolls == [
        (0, 1),
        (0, 2),
        (0, 1),
    ]
    fight = duel(ship(*["light-cannon"] * 3, parts=["veteran-crew"]), ship()).play("4 1 4 1")
    assert [shot.hits for shot in fight.shots()] == [1, 1, 0]


@rule("SKB-115", "SKB-151")
def test_a_hologram_field_hides_a_ship_that_then_only_intercepts():
    veiled = ship("kinetic-gun", initiative=4, parts=["hologram-field"])
    fight = duel(ship("missile-launcher"), veiled).play("5", give("hologram", **YES))
    assert (fight.shots(), len(fight.shots("intercepted"))) == ([(0, 1, 5, 1)], 1)
    assert deployed([veiled], ["k1"])[0]["hologram"]
    assert [duel(ship(), veiled, distance).play()[1]["hologram"] for distance in (1, 2)] == [False, True]


@rule("SKB-116", "SKB-150")
def test_a_command_centre_gives_small_friends_he_against_its_target():
    def hits(weapon, face, size="US"):
        centre = at(ship(parts=["command-centre"], initiative=5), -5)
        fight = space(
            [at(ship(weapon, size=size), 0), centre, at(centre.unit.design, -4)], [at(ship(hull=2), 5), at(ship(), 1)]
        )
        return fight.play(face).shots()[0].hits

    assert [
        hits("light-cannon", "6"),
        hits("light-cannon", "5"),
        hits("missile-launcher", "5"),
        hits("light-cannon", "6", "HS"),
    ] == [2, 1, 2, 1]


@rule("SKB-118")
def test_the_analyser_adds_one_to_the_next_hit_of_a_projectile_weapon():
    def hull_after(first, *later):
        scout = at(ship(*first, initiative=4, parts=["weak-point-analyser"]), 0)
        return space([scout, at(ship(*later), 1, -1)], [at(ship(hull=20), 1)]).play(then=4).hulls[2]

    assert hull_after(["heavy-gun", "heavy-gun"], "missile-launcher") == 20 - 2 - 2 - 1
    assert hull_after(["heavy-gun"], "heavy-gun", "heavy-gun") == 20 - 2 - 3 - 2
    assert hull_after(["light-cannon"], "heavy-gun") == 20 - 1 - 2


@rule("SKB-119")
def test_a_squadron_centre_helps_fighters_and_bombers_within_three_hexes_once():
    def need(q, **shooter):
        centres = [at(ship(parts=["squadron-centre"]), q), at(ship(parts=["squadron-centre"]), q, 1)]
        return space([at(ship("light-cannon", **shooter), 0), *centres], [at(ship(), 1)]).play().needs()

    assert [need(-3, squadron=True), need(-4, squadron=True), need(-3)] == [[3], [4], [4]]


@rule("SKB-120", "SKB-151")
def test_a_jammer_stops_active_equipment_of_both_sides_within_three_hexes():
    loader, jammer = ship("torpedo", parts=["macro-magazine"]), ship(parts=["jammer"], initiative=5)
    assert [space([at(loader, 0)], [at(ship(), 1), at(jammer, q)]).play().rolls for q in (3, 4)] == [[(0, 1)], [(0, 2)]]
    assert space([at(loader, 0), at(jammer, -1)], [at(ship(), 1)]).play("", give("jammer", **YES)).rolls == [(0, 1)]
    assert not space([at(loader, 0), at(jammer, -1)], [at(loader, 1)]).play()[1]["jamming"]
    medic = at(ship(repair=1, parts=["logistics-centre"]), 0)
    assert space([medic, at(ship(), -1, hull=1)], [at(jammer, 2)]).play().told("repaired", "points") == [1]


@rule("SKB-122")
def test_a_cloak_hides_a_ship_until_its_first_attack_action_which_is_better():
    lurker = ship("light-cannon", "light-cannon", initiative=1, parts=["cloak"])
    fight = duel(ship("light-cannon"), lurker)
    assert [(fight.play().needs(0), fight.needs(1)) for _ in range(2)] == [([], [2, 2]), ([4], [4, 4])]
    spotters = [ship(parts=["sensors"], sensors=level) for level in (1, 2)]
    assert [deployed([spotter], [lurker])[1]["cloaked"] for spotter in spotters] == [True, False]
    assert not deployed(["k1"], [lurker], attacker={"watchful": True})[1]["cloaked"]
    assert deployed(["k1"], [lurker], give("decline", **YES)).result == ("attacker", 0)
    escort = at(ship("flash-fleet-defence", initiative=0, parts=["cloak"]), 2)
    assert not space([at(ship("missile-launcher"), 0)], [at(ship(), 1), escort]).play("4").shots("intercepted")


@rule("SKB-125", "SKB-152")
def test_an_infection_spreads_unless_the_ship_gives_something_up():
    assert [
        duel(ship("crystal-infector"), ship(shield=shield, initiative=4)).play("4")[1]["infection"] for shield in (0, 1)
    ] == [1, 0]

    def after(*orders):
        fight = space([at(ship("light-cannon", shield=5, speed=1), 0, infection=2)], [at(ship(), 2)]).play("", *orders)
        return fight[0]["hull"], fight[0]["infection"], bool(fight.offered("move", "hex", by=0)), bool(fight.shots())

    assert after() == (7, 2, False, True)
    assert after(give("infection", **NO)) == (7, 3, True, True)
    assert after(give("infection", order="whole_turn")) == (7, 1, False, False)


@rule("SKB-126")
def test_resonance_turns_infection_into_damage_all_around():
    near = [at(ship(shield=4), 1, infection=2, acted=True), at(ship(crystalline=True, hull=20), 0, 1)]
    fight = space([at(ship("resonance-generator"), 0), at(ship(), -1, infection=1, acted=True)], near).play()
    assert (fight.hulls, fight[2]["infection"], fight.rolls) == ([9, 7, 5, 8], 0, [])
    fight = space([at(ship("missile-launcher"), 0, infection=1)], [at(ship("resonance-generator", initiative=0), 1)])
    assert fight.play("4").hulls == [6, 8]


@rule("SKB-127")
def test_burn_markers_deal_energy_damage_and_die_down():
    fight = duel(ship("heavy-gun", burn=True), ship(shield=1))
    assert [(fight.play(dice).layers(1), fight[1]["burn"]) for dice in ("4", "1", "1")] == [
        ((0, 0, 6), 1),
        ((0, 0, 5), 0),
        ((0, 0, 5), 0),
    ]


@rule("SKB-129", "SKB-75")
def test_a_flagship_has_more_hull_fires_again_at_initiative_0_and_is_worth_a_point():
    fight = space(
        [at(ship("light-cannon", size="HS", hull=1), 0, flagship=True)], [at(ship("concave-cannon", initiative=1), 1)]
    )
    assert (fight.hulls[0], [shot.unit for shot in fight.play().shots()]) == (2, [0, 1, 0])
    assert fight.play("1 4").report["victory_points"] == [0, 1]


@rule("SKB-65")
def test_the_order_of_a_turn():
    parts = ["hologram-field", "command-centre", "ew-centre"]
    busy = at(ship("light-cannon", parts=parts, repair=1, speed=1), 0, burn=1, infection=1)
    fight = space([busy, at(ship(), -1, hull=1)], [at(ship(hull=2), 2)]).play(
        "", give("infection", **NO), give("action", order="attack")
    )
    asked = [each["question"] for each in fight.decisions if each["unit"] == 0]
    assert asked == [
        "infection",
        "hologram",
        "repair",
        "command_centre",
        "electronic_warfare",
        "action",
        "fire",
        "move",
        "facing",
    ]
    assert fight.told("marker", "marker")[:2] == ["burning", "festering"]
