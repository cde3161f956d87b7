"""Encounters."""

import pytest

from starledger.domain.games.starfarers import layout as on
from starledger.domain.games.starfarers.content import CONTENT
from starledger.domain.games.starfarers.content.encounters import Contest, ForAll, Gift
from starledger.domain.games.starfarers.content.terms import RESOURCES
from tests.starfarers.position import BESIDE, OPEN_SPACE, SITE, Scene

WIN, LOSE = ("yellow+red", "black+blue"), ("black+blue", "yellow+red")
CARDS = CONTENT.load({}).encounters.cards


def fame(scene):
    return [scene.get(on.FAME[seat]) for seat in scene.table.seats]


def ways_through(box, answers=(), shakes=()):
    if isinstance(box, list | ForAll):
        yield answers, shakes, box
    elif isinstance(box, Contest):
        yield from ways_through(box.win, answers, shakes + WIN)
        yield from ways_through(box.lose, answers, shakes + LOSE)
    elif isinstance(box, Gift):
        for count, branch in enumerate(box.given):
            yield from ways_through(branch, (*answers, " ".join(RESOURCES[:count])), shakes)
    else:
        yield from ways_through(box.yes, (*answers, "yes", *["ore fuel"] * (box.box == "demand")), shakes)
        yield from ways_through(box.no, (*answers, "no"), shakes)


@pytest.mark.rule("FARE-129", "FARE-144", "FARE-153")
@pytest.mark.parametrize("card", [name for name, box in CARDS.items() if not isinstance(box, ForAll)])
def test_every_way_through_a_card_has_its_outcome(card):
    for answers, shakes, effects in ways_through(CARDS[card]):
        scene = (
            Scene().give(0, ore=1, fuel=1, carbon=1).fit(cannon=1).set(on.FAME[0], 4).meet(card, *shakes).do(*answers)
        )
        paid, asked = sum(word in RESOURCES for word in " ".join(answers).split()), []
        while (prompt := scene.prompt()).kind != "ship":
            asked.append(prompt.kind)
            scene.do(" ".join(scene.options()[: prompt.min]))
        total = {
            kind: sum(e.amount or 1 for e in effects if e.kind == kind)
            for kind in ("fame", "take", "upgrade", "lose upgrade", "trade ship", "ground", "jump")
        }
        assert (fame(scene)[0], len(scene.hand())) == (4 + total["fame"], 3 - paid + total["take"])
        assert sum(scene.get(kind[0]) for kind in on.UPGRADES.values()) == 1 + total["upgrade"] - total["lose upgrade"]
        assert len(scene.get(on.SHIPS[0])) == 1 + total["trade ship"]
        assert ("ship-1" not in scene.options(), "jump" in asked) == (total["ground"], total["jump"])
        assert scene.view(None)["zones"]["discard"]["pieces"] == [card]


@pytest.mark.rule("FARE-131", "FARE-165")
def test_cards_that_begin_alike_look_alike_until_they_differ():
    def sent(card, *answers):
        scene = Scene().give(0, ore=2).meet(card).do(*answers)
        return [scene.sent(seat) for seat in (0, 1, None)]

    assert sent("E01") == sent("E07") != sent("E09")
    assert sent("E07", "ore") == sent("E08", "ore") != sent("E01", "ore")
    assert "Encounter: A merchant hails you." in Scene().give(0, ore=1).meet("E01").log(1)


@pytest.mark.rule("FARE-134", "FARE-135", "FARE-169")
def test_gifts_and_demands_are_paid_from_the_hand():
    scene = Scene().give(0, ore=5).meet("E04")
    assert (scene.prompt().min, scene.prompt().max) == (0, 3)
    ore = scene.bank("ore")
    assert scene.do("ore").bank("ore") == ore + 1
    assert "Ada gives nothing." in Scene().meet("E04").log()
    assert "Ada says no." in Scene().give(0, ore=1).meet("E12", *WIN).log()


@pytest.mark.rule("FARE-69", "FARE-70")
def test_speed_after_an_encounter_is_three_with_the_boosters_then_aboard():
    assert Scene().fit(booster=1).meet("E23", *WIN).do("yes", "booster").speed == 5
    assert Scene().fit(booster=1).meet("E24", *LOSE).do("yes").speed == 3


@pytest.mark.rule("FARE-136", "FARE-137", "FARE-138", "FARE-139")
@pytest.mark.parametrize(
    ("card", "seats", "rival", "upgrade"),
    [("E20", 4, 3, "cannon"), ("E21", 3, 2, "cannon"), ("E25", 4, 1, "booster"), ("E27", 3, 1, "booster")],
)
def test_a_contest_is_against_the_named_neighbour_and_a_tie_wins(card, seats, rival, upgrade):
    for fitted, verdict in ((2, "wins"), (3, "loses")):
        scene = Scene(seats).fit(rival, **{upgrade: fitted}).ship(None, seat=rival)
        scene.meet(card, "black+red", "black+blue").do("yes")
        assert f"Ada {verdict} the" in scene.log()
        assert f"with 3 (black and red) against {1 + fitted} (black and blue)" in scene.log()
        assert (len(scene.table[on.DISCARD]), scene.get(on.BASE_SPEED), fame(scene)[rival]) == (1, 3, 0)
        assert [seat for seat, _ in scene.asked] == [0]


@pytest.mark.rule("FARE-130", "FARE-140", "FARE-141")
def test_the_lowest_ship_is_grounded_for_this_turn_even_on_a_colony_point():
    scene = Scene().ship(None).ship(SITE, number="2").ship(OPEN_SPACE, number="3").meet("E06")
    assert (scene.options(), scene.get(on.EXPLORED[0])) == (["ship-3", "end"], [])
    assert scene.load(2).do("end").get(on.MOVED) == []


@pytest.mark.rule("FARE-64", "FARE-118", "FARE-142", "FARE-146")
def test_upgrades_are_chosen_among_those_that_can_be_lost_or_added():
    def lose(**fitted):
        return Scene().fit(**fitted).befriend("better-cannons").set(on.FAME[0], 2).meet("E24", *LOSE).do("yes")

    assert lose(cannon=1, ring=2).options() == ["cannon", "ring"]
    assert (lose().asked, fame(lose())[0]) == ([(0, "ship")], 2)
    assert Scene().fit(booster=6, cannon=5).befriend("better-cannons").meet("E23", *WIN).do("yes").options() == [
        "cannon",
        "ring",
    ]
    assert Scene().fit(booster=6, cannon=6, ring=5).meet("E23", *WIN).do("yes").speed == 9


@pytest.mark.rule("FARE-65", "FARE-143", "FARE-144", "FARE-155")
def test_fame_stays_between_none_and_eleven_and_within_the_supply():
    def after(card, rings, others=0):
        return fame(
            Scene().set(on.FAME[0], rings).set(on.FAME[1], others).give(0, ore=1).meet(card).do("ore" * (card == "E04"))
        )[0]

    assert [after("E30", 3), after("E30", 1)] == [1, 0]
    assert [after("E04", 10), after("E04", 11), after("E04", 7, others=33)] == [11, 11, 7]


@pytest.mark.rule("FARE-145")
def test_taking_is_limited_by_the_bank():
    assert Scene().give(0, fuel=1).stock(ore=1).meet("E05").do("fuel").hand() == ["ore"]
    scene = Scene().give(0, ore=2).stock(**dict.fromkeys(RESOURCES, 0))
    assert scene.meet("E04").do("ore ore.2").hand() == ["ore", "ore"]


@pytest.mark.rule("FARE-64", "FARE-118", "FARE-132", "FARE-133", "FARE-168")
def test_wear_and_tear_strikes_all_big_motherships_together():
    def worn(card):
        scene = Scene().fit(0, booster=6).befriend("better-ship").set(on.FAME[0], 2)
        return scene.fit(1, booster=4, ring=3).fit(2, cannon=6, ring=3).fit(3, ring=2).meet(card)

    assert worn("E31").asked == [(2, "lose_upgrade")]
    scene = worn("E32").do("ring", seat=2)
    assert (scene.asked, scene.get(on.UPGRADES["ring"][2])) == ([(1, "lose_upgrade")], 3)
    assert fame(scene.do("ring")) == [2, 1, 1, 1]
    assert fame(Scene().meet("E32")) == [0] * 4


@pytest.mark.rule("FARE-147", "FARE-148")
def test_a_jump_is_the_ships_whole_move_to_any_point_where_it_could_stop():
    def rift():
        return Scene().lay(gemma_food=3, gemma_goods=4).meet("E25", *WIN).do("yes")

    assert not {"x2y4", "x9y5", "x7y5", "x1y13"} & set(rift().options())
    scene = rift().do("x14y40")
    assert (scene.options(), sorted(scene.get(on.EXPLORED[0]))) == (["found", "stop"], ["gemma-food", "gemma-goods"])
    assert scene.do("stop").options() == ["end"]
    assert rift().do("decline").options() == ["ship-1", "end"]


@pytest.mark.rule("FARE-149", "FARE-150", "FARE-151")
def test_an_owed_ship_comes_as_soon_as_there_is_room_and_flies():
    scene = Scene().ship("x1y5", number="2").meet("E24", *WIN).do("yes")
    assert (scene.get(on.OWED[0]), scene.asked) == (1, [(0, "ship")])
    scene.do("ship-1", "x3y7", "stop")
    assert (scene.at("3"), scene.get(on.OWED[0]), scene.options()) == ("x3y5", 0, ["ship-2", "ship-3", "end"])
    scene = Scene().lay(altair_ore=5, altair_goods=6).ship(BESIDE).ship("x1y5", number="2").ship(OPEN_SPACE, number="3")
    assert "ship-1" in scene.set(on.OWED[0], 1).fly().do(SITE, "found").options()


@pytest.mark.rule("FARE-20", "FARE-150")
def test_owed_ships_are_placed_before_trading_and_after_a_new_spaceport():
    scene = Scene().set(on.OWED[0], 2).give(0, carbon=3, food=2).start("trade")
    assert [prompt.kind for prompt in scene.run.prompts.values()] == ["transporter"]
    scene.do("t2", "spaceport", "x13y1")
    assert [prompt.kind for prompt in scene.run.prompts.values()] == ["berth"]
    assert scene.do("x12y2").get(on.OWED[0]) == 0


@pytest.mark.rule("FARE-152")
def test_an_owed_ship_lapses_without_a_station():
    scene = Scene().set(on.STATIONS["merchants"], [0] * 5).set(on.STATIONS["diplomats"], [0] * 2)
    scene.meet("E24", *WIN).do("yes")
    assert (scene.get(on.OWED[0]), list(scene.get(on.SHIPS[0]))) == (0, ["1"])


@pytest.mark.rule("FARE-153")
def test_an_empty_deck_is_reshuffled():
    scene = Scene()
    scene.table.move(sorted(scene.table[on.ENCOUNTERS]), on.ENCOUNTERS, on.DISCARD)
    deck = scene.start("shake", "black+red").table[on.ENCOUNTERS]
    assert len(deck) == 31
    assert sorted(deck) != deck
