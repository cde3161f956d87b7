"""Each card with a power uses it. Those that change a rule are also tested with that rule."""

import re
from pathlib import Path

import pytest

from starledger.domain.games.handful import layout as on
from starledger.domain.games.handful.wording.cards import card_summary
from starledger.domain.kernel import slug
from tests.handful.position import HOUSE, Scene, attack, siege


def playing(card, scene):
    return scene.give(card).do(f"play-{slug(card)}")


def test_every_card_with_a_power_is_named_in_a_test_and_worded():
    tests = "".join(path.read_text("utf-8") for path in Path(__file__).parent.glob("test_*.py"))
    assert [card.name for card in HOUSE.card.values() if card.does and f'"{card.name}"' not in tests] == []
    assert all(re.fullmatch(r"[A-Z][^{}]+\.", card_summary(card)) for card in HOUSE.card.values())
    assert card_summary(HOUSE.card["Fighter Wings"]) == (
        "Combat: +2 strength for each of your fleets in the battle. At most +8. Gives 1 Energy."
    )


@pytest.mark.parametrize("card", ["Levy", "Automated Factory"])
def test_free_fleets(card):
    def start():
        return playing(card, Scene().hold("Alder", "homeworld").hold("Brine", "colony").hold("Anvil", "outpost"))

    assert start().options == ["fleet-alder", "fleet-brine"]
    assert start().do("fleet-alder", "done").units() == {"Alder": (1, 0)}
    scene = start().do("fleet-alder", "fleet-brine")
    assert (scene.units(), scene.left) == ({"Alder": (1, 0), "Brine": (1, 0)}, 1)


def test_engineers_and_orbital_yards_build_at_outposts():
    assert playing("Engineers", Scene().hold("Anvil", "outpost")).units() == {"Anvil": (0, 1)}
    scene = Scene().hold("Anvil", "outpost").having("Orbital Yards").give("Foundry", "Settlers")
    assert scene.do("build-fleets", "pay").units() == {"Anvil": (2, 0)}


@pytest.mark.parametrize("card", ["Slipstream", "Jump Gate"])
@pytest.mark.rule("HAND-82")
def test_a_cheaper_move_adds_up_with_ion_drives(card):
    scene = playing(card, Scene().hold("Lens", fleets=7).having("Ion Drives").give("Settlers")).send("Lens", "Jet")
    assert scene.options == [f"f{count}b0" for count in range(1, 7)]
    assert (scene.do("f6b0").prompt.args["cost"], scene.do("pay").left) == ([1, 0, 0, 0], 1)


def test_ion_drives_do_not_help_in_a_battle():
    assert Scene().hold("Lens", fleets=1).having("Ion Drives").move("Lens", "Jet").units() == {"Jet": (1, 0)}
    scene = siege().hold("Kiln", fleets=1, seat=1).having("Ion Drives", seat=1)
    assert attack(scene).do("stand").options == ["concede"]


@pytest.mark.parametrize("card", ["Spore Fleet", "Colony Ark"])
def test_cheaper_colonising_adds_up_with_cryo_ships(card):
    scene = playing(card, Scene().hold("Alder", fleets=1).give("Settlers")).do("colony-alder")
    assert scene.prompt.args["missing"] == [0, 0, 1, 0]
    scene = playing(card, Scene().hold("Alder", "outpost").having("Cryo Ships")).do("colony-alder")
    assert (scene.settlements(), scene.left) == ({"Alder": "colony"}, 1)
    assert not Scene().hold("Anvil", fleets=1).having("Cryo Ships").offered("outpost")


def test_cheaper_drafts_save_only_research():
    scene = Scene().put(on.DISPLAY, "Great Library", "Central Archive", "Warehouse").having("Research Network")
    assert playing("Insight", scene).options == ["draft-central-archive"]
    assert scene.do("draft-central-archive").cards("discard") == ["Central Archive", "Insight"]
    scene = Scene().put(on.BESIDE_DISPLAY, "Wormhole Technology").having("Research Network").counters("ER")
    assert scene.do("draft-wormhole-technology", "pay").get(on.WORMHOLE_MARKER[0])


@pytest.mark.parametrize(("card", "count"), [("Think Tank", 2), ("Data Uplink", 2)])
def test_drawing_ignores_the_hand_limit(card, count):
    scene = playing(card, Scene().give(*["Levy"] * 6).give(*["Foundry"] * 3, to="draw"))
    assert (scene.cards().count("Foundry"), scene.left) == (count, 2)


def test_ledgers_and_central_archive_add_up():
    assert len(Scene().having("Ledgers", "Central Archive").give(*["Levy"] * 9, to="draw").pass_turns().cards()) == 8


@pytest.mark.parametrize("card", ["Outriders", "Deep Scanner"])
@pytest.mark.rule("HAND-138", "HAND-139")
def test_a_scan_shows_its_player_alone(card):
    def start():
        scene = Scene(3).put(on.ALIEN_DOWN["Opal"], "7:VP").give("Levy", seat=1).give("Academy", seat=1, to="draw")
        return playing(card, scene)

    assert [option["label"] for option in start().prompt_view()["options"]] == ["Борис", "The aliens of Opal"]
    scene = start().do("opal")
    assert [scene.view(seat)["zones"]["alien_down@Opal"].get("pieces") for seat in (0, 1)] == [["7:VP"], None]
    assert ("strength 7" in scene.log(0), scene.log(1).splitlines()[-1]) == (
        True,
        "Ada looks at the alien counter of Opal.",
    )
    scene = start().do("p2").pass_turns(2)
    assert [scene.view(seat)["zones"]["hand:1"].get("pieces") for seat in (0, 2)] == [["Levy", None], None]
    assert ("It holds Levy." in scene.log(0), "It holds" in scene.log(2)) == (True, False)


@pytest.mark.parametrize("card", ["Investment", "Industrial Programme"])
def test_developing_gives_a_resource_counter(card):
    scene = playing(card, Scene())
    assert scene.options == ["em", "er", "mp", "pr"]
    assert (scene.do("pr").get(on.READY[0]), scene.names(on.REMOVED)) == (["PR"], [card])


def test_maintenance_drones_ready_one_counter():
    scene = playing("Maintenance Drones", Scene().set(on.USED[0], ["EM", "EM", "PR"])).do("em")
    assert (scene.get(on.READY[0]), scene.get(on.USED[0])) == (["EM"], ["EM", "PR"])


def test_purge_protocol_removes_up_to_two_other_cards():
    scene = playing("Purge Protocol", Scene().give("Levy", "Foundry").having("Ramparts"))
    assert (scene.options, scene.prompt.min, scene.prompt.max) == (["levy", "foundry", "ramparts"], 1, 2)
    assert scene.do("levy ramparts").get(on.OWNED[0]) == ["Foundry", "Purge Protocol"]


def test_commando_raid_destroys_a_fleet_next_door():
    scene = Scene().hold("Basalt", fleets=1).hold("Lens", bases=1).hold("Opal", bases=1, seat=1)
    for system in ("Marrow", "Mirage", "Alder", "Jet"):
        scene.hold(system, fleets=2, seat=1)
    assert playing("Commando Raid", scene).options == ["marrow", "mirage"]
    assert (scene.do("marrow").units(1)["Marrow"], scene.asked, scene.get(on.SHUFFLES)) == ((1, 0), (0, "action"), 0)


@pytest.mark.rule("HAND-142", "HAND-143")
def test_saboteurs_make_an_opponent_discard_two():
    def start():
        scene = Scene(3).give("Levy", "Foundry", "Academy", seat=1).having("Ramparts", seat=1).give("Levy", seat=2)
        return playing("Saboteurs", scene)

    scene = start().do("p2")
    assert (scene.asked, scene.prompt_view()["text"][:13]) == ((1, "sabotaged"), "Ada sabotages")
    assert (scene.options, scene.do("levy academy").cards(seat=1)) == (["levy", "foundry", "academy"], ["Foundry"])
    assert start().do("p3").cards("discard", 2) == ["Levy"]


def test_logistics_corps_reserve_for_free_even_into_their_own_slot():
    scene = Scene().give("Logistics Corps", "Levy", to="first").give("Foundry")
    scene.do("play-logistics-corps", "first-foundry", "done")
    assert (scene.cards("first"), scene.left) == (["Foundry", "Levy"], 2)


def test_salvage_crew_takes_back_no_free_card():
    scene = playing("Salvage Crew", Scene().give("Levy", "Think Tank", "Foundry", to="discard"))
    assert (scene.options, scene.do("levy").cards()) == (["levy", "foundry"], ["Levy"])


def test_overdrive_gives_one_more_action_once_a_turn():
    scene = Scene().give("Overdrive", "Overdrive").do("pass", "pass", "play-overdrive")
    assert (scene.left, scene.offered("play-")) == (1, [])
    assert (scene.pass_turns().left, scene.pass_turns().do("play-overdrive").left) == (2, 3)


def test_terraforming_makes_a_system_habitable_for_everybody():
    scene = Scene().hold("Mirage", "outpost").hold("Alder", "outpost").hold("Lens", fleets=1).give("Hatchery")
    assert playing("Terraforming", scene).offered("colony") == ["colony-alder", "colony-mirage"]
    scene = Scene().set(on.TERRAFORMED, ["Mirage"]).hold("Basalt", fleets=1).give("Antimatter Reactor")
    assert attack(scene, "Mirage").strengths == [3, 0]


def test_singularity_engineering_opens_a_link():
    scene = playing("Singularity Engineering", Scene().hold("Mirage", fleets=1).give("Flare"))
    assert scene.options == ["c5-c6", "c5-d5"]
    assert scene.do("c5-d5").move("Mirage", "Pulse").units() == {"Pulse": (1, 0)}


@pytest.mark.parametrize(
    ("cards", "attacking", "defending"),
    [
        (["Veteran Crews"], 2, 0),
        (["Ramparts"], 0, 2),
        (["Space Mines"], 0, 3),
        (["Dreadnoughts"], 3, 1),
        (["Super Dreadnoughts"], 6, 2),
        (["Super Dreadnoughts", "Dreadnoughts"], 6, 2),
        (["Fortress Doctrine"], 0, 2),
        (["Ramparts", "Space Mines"], 0, 5),
    ],
)
@pytest.mark.rule("HAND-91")
def test_reserve_cards_add_strength(cards, attacking, defending):
    assert attack(siege().having(*cards).having(*cards, seat=1)).strengths == [9 + attacking, 8 + defending]


def test_space_mines_need_a_settlement_and_veteran_crews_fight_aliens_too():
    assert attack(siege(kind="").having("Space Mines", seat=1)).strengths == [9, 8]
    assert attack(siege().having("Veteran Crews"), "Opal").strengths == [11, 2]


@pytest.mark.parametrize(
    ("card", "fleets", "colonies", "added"),
    [
        ("Warlords", 1, 0, 3),
        ("Plasma Torpedoes", 1, 0, 4),
        ("Fighter Wings", 2, 0, 4),
        ("Fighter Wings", 5, 0, 8),
        ("Endless Brood", 1, 2, 3),
        ("Endless Brood", 1, 6, 5),
    ],
)
def test_combat_cards_add_strength(card, fleets, colonies, added):
    scene = siege(fleets + 1, (fleets, 0)).give(card, seat=1).give("Flare")
    for system in ("Brine", "Delve", "Ember", "Garnet", "Haven", "Quill")[:colonies]:
        scene.hold(system, "colony", seat=1)
    scene.send("Basalt", "Marrow", f"f{fleets + 1}b0").do("pay", "stand", f"play-{slug(card)}")
    assert scene.strengths[1] == 3 * fleets + added


def test_boarding_parties_destroy_a_fleet_but_no_aliens():
    scene = attack(siege().give("Boarding Parties", seat=1)).do("stand", "play-boarding-parties")
    assert (scene.strengths, scene.units()) == ([6, 8], {"Marrow": (2, 0)})
    scene = attack(siege(1).give("Boarding Parties", "Anvil"), "Calyx").do("stand")
    assert scene.options == ["lead", "anvil-m", "concede"]


def test_deflector_shields_add_two_and_spare_a_unit():
    scene = attack(siege().give("Deflector Shields", seat=1)).do("stand", "play-deflector-shields")
    assert (scene.strengths, scene.do("concede").units(1)) == ([9, 10], {"Marrow": (1, 1)})
