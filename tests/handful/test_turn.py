"""Turns, drawing, the shuffle clock and the end."""

import pytest

from starledger.domain.games.handful import GAME
from starledger.domain.games.handful import layout as on
from starledger.domain.games.handful.stages.turn import FREE_ACTIONS_A_TURN
from tests.handful.position import Scene, attack, siege

SIX = ["Foundry"] * 6


@pytest.mark.rule("HAND-11", "HAND-13", "HAND-88")
def test_a_turn_is_two_actions_with_free_ones_around_them_and_then_drawing():
    scene = Scene().give(*["Maintenance Drones"] * 4).set(on.USED[0], ["EM"] * 4).give(*SIX, to="draw")
    for left in (2, 1):
        assert (scene.do("play-maintenance-drones").left, "end" in scene.options) == (left, False)
        scene.do("pass")
    assert (scene.do("play-maintenance-drones").options, len(scene.cards())) == (["end", "play-maintenance-drones"], 1)
    assert (scene.do("end").asked, len(scene.cards())) == ((1, "action"), 6)


@pytest.mark.rule("HAND-12", "HAND-50")
def test_there_are_nine_actions_and_no_trade_and_one_may_be_repeated():
    scene = Scene().hold("Alder", "colony", 1).hold("Basalt", fleets=1).put(on.DISPLAY, "Saboteurs")
    scene.give("Replicator", "Foundry", "Levy", "Settlers")
    kinds = {option["action"] for option in scene.prompt_view()["options"]}
    assert kinds == {"build", "move", "colonise", "draft", "reserve", "play", "discard", "remove", "pass"}
    assert scene.do("remove", "levy", "remove", "foundry").cards() == ["Replicator", "Settlers"]


@pytest.mark.rule("HAND-14", "HAND-127")
def test_every_action_but_pass_changes_something_and_a_player_with_nothing_takes_turns():
    scene = Scene().hold("Alder", "colony", 1).give("Replicator", "Levy").give("Foundry", seat=1, to="draw")
    assert "pay" not in scene.do("build").options
    assert "done" not in Scene().give("Levy").do("reserve").options
    assert Scene().give("Levy", "Foundry").do("discard").prompt.min == 1
    scene.do("fleet-alder", "pay").pass_turns()
    assert (scene.asked, scene.options) == ((1, "action"), ["pass"])
    assert scene.pass_turns().cards(seat=1) == ["Foundry"]


@pytest.mark.rule("HAND-15", "HAND-16", "HAND-17")
def test_the_hand_is_filled_to_six_and_the_last_card_causes_no_shuffle():
    scene = Scene().give("Levy", "Levy").give("Levy", to="first").give(*SIX[:4], to="draw").give("Levy", to="discard")
    scene.give(*SIX, "Levy", seat=1).give("Levy", seat=1, to="draw").pass_turns(2)
    assert (len(scene.cards()), scene.cards("draw"), scene.cards("discard")) == (6, [], ["Levy"])
    assert (len(scene.cards(seat=1)), scene.cards("draw", 1), scene.get(on.SHUFFLES)) == (7, ["Levy"], 0)


@pytest.mark.rule("HAND-18", "HAND-21", "HAND-22", "HAND-36")
def test_a_shuffle_renews_the_draw_pile_moves_the_marker_and_readies_own_counters():
    scene = Scene().hold("Basalt", fleets=1).counters("MP").set(on.USED[1], ["EM"])
    scene.give("Levy", to="draw").give(*SIX, to="discard").do("outpost-basalt", "pay")
    assert (scene.get(on.READY[0]), scene.get(on.USED[0])) == ([], ["MP"])
    scene.pass_turns()
    assert ("Levy" in scene.cards(), len(scene.cards("draw")), scene.cards("discard")) == (True, 2, [])
    assert (scene.get(on.SHUFFLES), scene.get(on.READY[0]), scene.get(on.USED[1])) == (1, ["MP"], ["EM"])


@pytest.mark.rule("HAND-19", "HAND-20", "HAND-23", "HAND-142")
def test_a_short_draw_takes_from_the_reserves_and_shuffles_once():
    scene = Scene().give(*SIX[:4]).give("Levy", "Academy", to="first").having("Ramparts").pass_turns()
    assert (scene.asked, scene.prompt.min, scene.prompt.max) == ((0, "short_draw"), 2, 2)
    scene.do("levy ramparts")
    assert (scene.cards("first"), len(scene.cards()), scene.get(on.SHUFFLES)) == (["Academy"], 6, 1)
    short = Scene().give("Academy", to="first").give("Levy", to="discard").pass_turns()
    assert (short.cards(), short.get(on.SHUFFLES)) == (["Academy", "Levy"], 1)


@pytest.mark.rule("HAND-24")
def test_the_number_to_draw_is_fixed_at_the_start():
    scene = Scene().give(*SIX[:5]).having("Ledgers").give("Levy", to="first").pass_turns()
    assert len(scene.cards()) == 7


@pytest.mark.rule("HAND-25")
def test_a_card_and_a_defender_shuffle_too():
    scene = Scene().give("Think Tank").give("Levy", to="discard").do("play-think-tank")
    assert (scene.cards(), scene.get(on.SHUFFLES)) == (["Levy"], 1)
    scene = attack(siege().give(*SIX, seat=1, to="discard")).do("retreat")
    assert (scene.cards(seat=1), scene.get(on.SHUFFLES)) == (SIX, 1)


@pytest.mark.parametrize(("seats", "end"), [(2, 14), (3, 18), (4, 20)])
@pytest.mark.rule("HAND-26", "HAND-27", "HAND-28")
def test_the_last_shuffle_leaves_this_round_and_one_more(seats, end):
    # With no cards, every turn ends in a shuffle.
    scene = Scene(seats).set(on.SHUFFLES, end - 2).pass_turns()
    assert not scene.get(on.LAST_ROUND)
    scene.pass_turns(2 * seats - 2)
    assert (scene.run.outcome, scene.get(on.SHUFFLES), scene.log().count("shuffles,")) == (None, end, 2 * seats - 1)
    assert scene.pass_turns().run.outcome.reason == "shuffles"


@pytest.mark.rule("HAND-29")
def test_a_round_without_a_draw_moves_the_marker():
    scene = Scene().give(*SIX[:5]).give("Levy", to="draw").give(*SIX, seat=1).pass_turns(3)
    assert scene.get(on.SHUFFLES) == 0
    assert scene.pass_turns().get(on.SHUFFLES) == 1
    assert scene.pass_turns(2 * 14).run.outcome.reason == "shuffles"


@pytest.mark.rule("HAND-30", "HAND-31", "HAND-37", "HAND-145")
def test_points_come_from_settlements_counters_and_victory_cards():
    scene = Scene().hold("Alder", "homeworld").hold("Brine", "colony").hold("Calyx", "colony")
    for system in ("Anvil", "Basalt", "Cinder", "Dross"):
        scene.hold(system, "outpost")
    assert scene.points() == 29
    scene.counters("VP", "RES").give("Great Library").give("Galactic Monument", to="draw")
    assert scene.give("Galactic Monument", to="discard").points() == 29 + 3 + 4 + 3 + 3
    assert scene.do("reserve", "first-great-library", "done").points() == 42
    assert scene.do("remove").points() == 38
    assert (scene.do("end").get(on.READY[0]), scene.points()) == (["RES", "VP"], 38)


@pytest.mark.rule("HAND-32", "HAND-33", "HAND-46")
def test_a_tie_goes_to_the_most_systems_and_is_otherwise_shared():
    scene = Scene(4).hold("Alder", "colony").hold("Lens", fleets=1, seat=2).hold("Jet", bases=1, seat=2)
    for seat, system in ((1, "Anvil"), (2, "Basalt"), (3, "Cinder")):
        scene.hold(system, "outpost", seat=seat)
    outcome = GAME.score(scene.table, "shuffles")
    assert (outcome.scores, outcome.ranking) == ([5, 3, 3, 3], [[0], [2], [1, 3]])


def play_free_actions(scene):
    played = 0
    while (plays := scene.offered("play-")) and played < 1000:
        scene.do(plays[0])
        played += 1
    return played


@pytest.mark.rule("HAND-45")
def test_no_loop_of_free_actions_goes_on_for_ever():
    def looping(**options):
        return Scene(**options).give("Data Uplink").give("Think Tank", to="draw")

    scene = looping()
    assert play_free_actions(scene) == FREE_ACTIONS_A_TURN
    assert play_free_actions(scene.do("pass", "pass")) == 0
    assert play_free_actions(scene.pass_turns(2).do("discard", "think-tank")) == FREE_ACTIONS_A_TURN
    late = looping(late_free_discard=True).give("Levy", "Levy", to="discard")
    assert (play_free_actions(late), late.names(on.ASIDE)) == (2, ["Data Uplink", "Think Tank"])
    assert late.pass_turns().cards() == ["Data Uplink", "Levy", "Levy", "Think Tank"]
