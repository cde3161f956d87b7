"""Build, Colonise, Draft, Reserve, Card, Discard and Remove."""

import pytest

from starledger.domain.games.handful import layout as on
from tests.handful.position import HOUSE, Scene, attack, siege


@pytest.mark.rule("HAND-51", "HAND-52", "HAND-53", "HAND-147")
def test_two_units_cost_a_matter_and_a_population_at_any_homeworld_or_colony():
    scene = Scene().hold("Alder", "homeworld").hold("Brine", "colony").hold("Basalt", "outpost")
    scene.give("Foundry", "Settlers", "Flare").do("build")
    assert {name.partition("-")[2] for name in scene.options} == {"alder", "brine"}
    assert scene.do("fleets-alder").prompt.args["cost"] == [0, 1, 1, 0]
    assert scene.do("base-brine").prompt.args["cost"] == [0, 2, 2, 0]
    assert (scene.do("fleet-brine").prompt.args["cost"], scene.options) == ([0, 2, 2, 0], ["pay", "other"])
    scene.do("pay").move("Alder", "Flare", "f2b0")
    assert scene.units() == {"Brine": (1, 1), "Flare": (2, 0)}


@pytest.mark.rule("HAND-47", "HAND-49")
def test_pieces_are_limited_by_the_supply_and_not_by_the_system():
    scene = Scene().hold("Alder", "colony", 13, 6).give("Anvil", "Hatchery", "Levy", "Engineers")
    assert "play-engineers" not in scene.options
    assert scene.do("build").options == ["fleet-alder"]
    assert (scene.do("fleet-alder", "pay").units(), scene.offered("build")) == ({"Alder": (14, 6)}, [])
    scene = Scene().hold("Rowan", fleets=1).give("Hatchery")
    for system, kind in zip(HOUSE.system, ["colony"] * 8 + ["outpost"] * 9 + [""] + ["outpost"] * 5, strict=False):
        scene.hold(system, kind)
    assert scene.offered("outpost") + scene.offered("colony") == []


@pytest.mark.rule("HAND-48", "HAND-66", "HAND-67", "HAND-68", "HAND-70")
def test_a_unit_alone_in_a_system_lets_a_player_settle_it():
    scene = Scene().hold("Basalt", fleets=1).hold("Rowan", bases=1).hold("Anvil", "outpost", 1).give("Hatchery", "Levy")
    assert scene.offered("outpost") + scene.offered("colony") == ["outpost-basalt", "outpost-rowan", "colony-rowan"]
    assert (scene.do("outpost-basalt").prompt.args["missing"], scene.do("levy-p").left) == ([0, 0, 1, 0], 1)
    assert scene.do("colony-rowan").prompt.args["missing"] == [0, 0, 3, 0]
    assert scene.do("pay").settlements() == {"Anvil": "outpost", "Basalt": "outpost", "Rowan": "colony"}
    assert scene.cards("discard") == ["Basalt", "Hatchery", "Levy", "Rowan"]
    assert scene.units() == {"Anvil": (1, 0), "Basalt": (1, 0), "Rowan": (0, 1)}


@pytest.mark.rule("HAND-69")
def test_an_outpost_becomes_a_colony_without_a_unit_and_gives_no_card():
    scene = Scene().hold("Alder", "outpost").give("Hatchery").do("colony-alder", "pay")
    assert (scene.settlements(), scene.cards("discard"), scene.points()) == ({"Alder": "colony"}, ["Hatchery"], 5)


@pytest.mark.rule("HAND-71", "HAND-122")
def test_a_conquered_homeworld_is_settled_like_any_other_system():
    scene = attack(siege(kind="homeworld").give("Hatchery").give("Marrow", seat=1)).do("retreat")
    assert ("Marrow" in scene.settlements(), "Marrow" in scene.get(on.OWNED[0])) == (False, False)
    assert [name for name in scene.options if name.endswith("marrow")] == ["outpost-marrow", "colony-marrow"]
    assert "Marrow" in scene.do("colony-marrow", "pay").cards("discard")


@pytest.mark.rule("HAND-72", "HAND-73")
def test_a_drafted_card_is_replaced_while_the_deck_lasts():
    scene = Scene().put(on.DISPLAY, "Warehouse", "Great Library").put(on.TECHNOLOGY_DECK, "Saboteurs")
    assert scene.give("Insight", "Engineers", "Mirage").offered("draft") == ["draft-warehouse"]
    assert scene.do("draft-warehouse").prompt.args["missing"] == [0, 1, 0, 1]
    assert scene.do("insight-r", "engineers-m").names(on.DISPLAY) == ["Great Library", "Saboteurs"]
    assert scene.do("draft-saboteurs", "pay").names(on.DISPLAY) == ["Great Library"]
    assert {"Warehouse", "Saboteurs"} < set(scene.cards("discard"))


@pytest.mark.rule("HAND-74", "HAND-75")
def test_wormhole_technology_sells_each_player_one_marker():
    scene = Scene().put(on.DISPLAY, "Saboteurs").put(on.TECHNOLOGY_DECK, "Great Library", "Wormhole Technology")
    scene.give("Mirage", "Laboratory", "Nimbus").give("Academy", seat=1).do("draft-saboteurs", "mirage-r")
    assert (scene.names(on.DISPLAY), scene.offered("draft")) == (["Great Library"], ["draft-wormhole-technology"])
    assert scene.do("draft-wormhole-technology").prompt.args["missing"] == [0, 0, 0, 2]
    scene.do("pay", "end", "draft-wormhole-technology", "pay").pass_turns()
    assert [scene.get(on.WORMHOLE_MARKER[seat]) for seat in (0, 1)] == [True, True]
    assert "draft-wormhole-technology" not in scene.options
    assert "Wormhole Technology" not in scene.get(on.OWNED[0])


@pytest.mark.rule("HAND-76", "HAND-77", "HAND-78", "HAND-79")
def test_the_reserves_hold_two_each_and_the_second_only_reserve_cards():
    scene = Scene().give("Levy", "Foundry", "Academy", "Ramparts", "Ledgers", "Ion Drives", "Mass Armies").do("reserve")
    assert ("first-levy" in scene.options, "second-levy" in scene.options) == (True, False)
    scene.do("first-levy", "first-ion-drives", "second-ramparts", "second-ledgers")
    assert scene.options == ["done", "second-mass-armies", "first-mass-armies"]
    scene.do("first-mass-armies", "done", "reserve")
    assert scene.options == ["second-mass-armies", "exchange-ion-drives-ramparts", "exchange-ion-drives-ledgers"]
    scene.do("exchange-ion-drives-ledgers", "done")
    assert (scene.cards("first"), scene.cards("second")) == (
        ["Ledgers", "Levy", "Mass Armies"],
        ["Ion Drives", "Ramparts"],
    )
    larger = Scene().counters("RES").give("Levy", "Levy", to="first").having("Ramparts", "Ledgers")
    assert larger.give("Levy", "Ion Drives", "Foundry").do("reserve", "first-levy", "second-ion-drives").options[
        :1
    ] == ["done"]
    assert "first-foundry" not in larger.options


@pytest.mark.rule("HAND-80")
def test_a_warehouse_counts_in_the_action_that_places_it():
    scene = Scene().give("Levy", "Levy", to="first").give("Warehouse", "Foundry", "Academy")
    assert scene.do("reserve", "first-warehouse", "first-foundry").options == ["done"]


@pytest.mark.rule("HAND-81")
def test_cards_stay_in_a_reserve_that_has_shrunk_but_none_joins_them():
    scene = Scene().give("Levy", "Levy", "Levy", "Ramparts", to="first").having("Warehouse").give("Foundry", "Ledgers")
    scene.do("discard", "warehouse", "reserve")
    assert (len(scene.cards("first")), scene.options) == (4, ["second-ledgers", "second-ramparts"])
    assert scene.do("second-ramparts").options == ["done", "second-ledgers"]


@pytest.mark.rule("HAND-42", "HAND-43")
def test_a_reserve_card_works_in_either_reserve_and_only_once():
    def limit(*places):
        scene = Scene().give(*["Foundry"] * 9, to="draw")
        for place in places:
            scene.give("Central Archive", to=place)
        return len(scene.pass_turns().cards())

    assert [limit("hand"), limit("first"), limit("second"), limit("first", "second")] == [6, 7, 7, 7]


@pytest.mark.rule("HAND-44", "HAND-82", "HAND-38")
def test_a_one_off_leaves_the_game_only_when_played_for_its_text():
    scene = Scene().hold("Basalt", fleets=1).give("Civil Service").give("Civil Service", to="first")
    assert scene.do("play-civil-service.2").left == 1
    assert (scene.names(on.REMOVED), scene.get(on.READY[0]), scene.cards("first")) == (["Civil Service"], ["RES"], [])
    assert scene.do("outpost-basalt", "pay").cards("discard") == ["Basalt", "Civil Service"]


@pytest.mark.rule("HAND-83")
def test_a_text_needs_something_to_do_and_does_what_it_can():
    texts = [card.name for card in HOUSE.card.values() if card.type in ("action", "one-off", "free")]
    playable = [name for name in texts if Scene().give(name).offered("play-")]
    assert playable == ["Investment", "Overdrive", "Industrial Programme", "Civil Service"]
    scene = Scene().hold("Alder", "colony", 13).give("Levy").do("play-levy")
    assert (scene.units(), scene.left) == ({"Alder": (14, 0)}, 1)


@pytest.mark.rule("HAND-84")
def test_any_cards_are_discarded_and_none_is_drawn_yet():
    scene = Scene().give("Levy", "Foundry", "Academy").having("Ramparts").give("Settlers", to="draw")
    scene.do("discard", "levy academy ramparts")
    assert (scene.cards(), scene.cards("discard")) == (["Foundry"], ["Academy", "Levy", "Ramparts"])


@pytest.mark.rule("HAND-85", "HAND-86", "HAND-87")
def test_a_removed_system_card_returns_to_the_stack_and_another_leaves_the_game():
    scene = Scene().hold("Alder", "colony").give("Alder", "Foundry").having("Ramparts").do("remove")
    assert (scene.prompt.min, scene.prompt.max) == (1, 1)
    scene.do("alder", "remove", "ramparts")
    assert ("Alder" in scene.names(on.SYSTEM_STACK), scene.points()) == (True, 5)
    assert (scene.names(on.REMOVED), scene.get(on.OWNED[0])) == (["Ramparts"], ["Foundry"])
