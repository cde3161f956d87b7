"""What each seat is told."""

import pytest

from tests.starfarers.position import BESIDE, SITE, Scene


@pytest.mark.rule("FARE-159", "FARE-160", "FARE-161", "FARE-167")
def test_a_spectator_sees_all_but_hands_piles_and_chips():
    scene = Scene(dealt=True).fit(booster=1).start("production", 11)
    view = scene.view(None)
    hidden = {key.partition("@")[0].partition(":")[0] for key, zone in view["zones"].items() if "pieces" not in zone}
    assert hidden == {"hand", "reserve", "encounters", "chips", "chip"}
    assert set(scene.table.position.values) - set(view["values"]) == {"card_texts"}
    assert ["pieces" in scene.view(seat)["zones"]["hand:0"] for seat in (0, 1)] == [True, False]
    assert (view["zones"]["hand:0"], "Ada earns 1 fuel." in scene.log()) == ({"count": 4}, True)
    assert all("pieces" in zone for zone in scene.view(None, all_open=True)["zones"].values())


@pytest.mark.rule("FARE-159")
def test_other_hands_change_nothing_that_a_seat_is_sent_in_a_negotiation():
    def sent(**cards):
        scene = Scene().give(0, food=1).give(1, **cards).give(2, **{r: 2 - cards.get(r, 0) for r in ("ore", "goods")})
        return scene.start("trade").do("offer", "food", "goods", "all").do("decline", seat=1, kind="offer").sent(0)

    assert sent(ore=2) == sent(goods=2)


@pytest.mark.rule("FARE-164", "FARE-169")
def test_moves_do_not_depend_on_chips_that_the_viewer_has_not_explored():
    def scene(ore):
        return Scene().lay(altair_ore=ore).fit(ring=3).ship("x8y10").fly(2)

    assert scene(5).sent(0) == scene("ice-3").sent(0)
    arrived = [scene(ore).do(SITE) for ore in (5, "ice-3", "pirate-7")]
    assert arrived[0].sent(1) == arrived[1].sent(1) == arrived[2].sent(1)
    assert [each.asked for each in arrived] == [[(0, "move")]] * 3


@pytest.mark.rule("FARE-170")
def test_what_counts_as_a_reveal_for_undo():
    def reveals(scene, *answers):
        scene.run.take_facts()
        return any(fact.get("learned", 0) & 1 for fact in scene.do(*answers).table.facts)

    assert reveals(Scene().start("trade"), "draw")
    assert reveals(Scene().start("trade"), "end")
    assert reveals(Scene().start("flight"), "end")
    assert reveals(Scene().give(1, ore=1).start("production", 7), "p2")
    assert reveals(Scene().give(0, ore=1).meet("E07"), "ore")
    assert reveals(Scene().ship("x8y10").fly(), BESIDE)
    assert reveals(Scene().lay(altair_ore="ice-3").fit(ring=3).ship(BESIDE).fly(), "clear-altair-ore")
    assert not reveals(Scene().ship(BESIDE).fly(), "x8y10", BESIDE)


@pytest.mark.rule("FARE-170")
def test_a_purchase_reveals_nothing_to_anyone_but_a_tribute_does():
    def learned(scene, *answers):
        scene.run.take_facts()
        return any("learned" in fact for fact in scene.do(*answers).table.facts)

    scene = Scene().give(0, fuel=2, ore=3, goods=1).befriend("fame-for-sale").start("trade")
    assert not learned(scene, "booster", "bank-ore", "food", "fame")
    assert scene.hand() == ["food"]
    assert learned(Scene().give(1, ore=8).start("production", 7), "ore ore.2 ore.3 ore.4")
