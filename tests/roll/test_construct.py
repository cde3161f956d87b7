"""Develop and Settle."""

import pytest

from starledger.domain.games.roll.tiles import BAG_TILES, SIDE, WORLD, phase_of
from tests.roll.position import alone, plain_worlds


def building(side, tableau="", dice=None, **player):
    """Ann works on one tile, by default with as many white dice as it costs."""
    phase = phase_of(SIDE[side])
    stack = "developments" if phase == "develop" else "worlds"
    return alone(phase, tableau, **{stack: side, phase: dice or "white " * SIDE[side].cost}, **player)


@pytest.mark.rule("ROLL-24", "ROLL-110", "ROLL-111")
def test_workers_go_on_the_top_tile_and_stay_there_across_rounds():
    ann = alone("develop manage", developments="galactic-investors public-works", develop="red blue", cup="white")
    ann.does("")
    assert (ann.match.stage, ann.developers, ann.credits) == ("assign", "blue red", 1)
    assert (ann.developments, ann.tableau) == ("galactic-investors public-works", ["doomed-world"])


@pytest.mark.rule("ROLL-112", "ROLL-113")
def test_tiles_are_completed_one_after_another():
    ann = alone("settle", worlds="trading-world outlaw-world jungle-world", settlers="red", settle="white " * 5)
    assert ann.tableau == ["doomed-world", "trading-world", "outlaw-world"]
    assert (ann.citizenry, ann.settlers) == ("purple red white white white white", "white")


@pytest.mark.rule("ROLL-68")
def test_the_owner_chooses_which_workers_finish_the_tile():
    ann = alone("develop", developments="space-docks nanotechnology", developers="blue", develop="red white white")
    assert (ann.options, ann.bounds) == (["red", "white"], (1, 1))
    assert (ann.does("white").citizenry, ann.developers) == ("blue white", "red white")


@pytest.mark.parametrize(
    ("developments", "dice"),
    [
        ("", "red white"),
        ("nanotechnology", "red white"),
        ("space-docks", "red red red"),
        ("space-docks", "red white"),
        ("space-docks public-works", "red white blue"),
    ],
)
def test_nobody_is_asked_about_dice_when_all_orders_end_alike(developments, dice):
    assert alone("develop", developments=developments, develop=dice).match.stage == "manage"


@pytest.mark.rule("ROLL-114")
def test_a_tile_with_enough_dice_is_completed_before_any_new_worker():
    assert "space-docks" in alone("develop", developments="space-docks", developers="red red").tableau
    ann = alone("develop", developments="space-docks nanotechnology", developers="red red", develop="blue")
    assert (ann.citizenry, ann.developers) == ("red red", "blue")


@pytest.mark.rule("ROLL-115", "ROLL-116")
def test_surplus_dice_are_chosen_and_carried_on():
    stack = "space-docks diversification nanotechnology"
    ann = alone("develop", developments=stack, developers="red white blue green", develop="brown").does("red white")
    assert ann.options == ["blue", "green"]
    assert (ann.does("green").citizenry, ann.developers) == ("green red white", "blue brown")


@pytest.mark.rule("ROLL-73", "ROLL-116", "ROLL-121")
def test_a_new_discount_counts_for_the_very_next_tile():
    ann = alone("develop", developments="investment-credits space-docks", developers="red " * 5)
    assert (ann.developments, ann.citizenry) == ("", "red red red red red")


@pytest.mark.rule("ROLL-70", "ROLL-117")
def test_with_an_empty_stack_the_dice_go_to_the_cup():
    ann = alone("settle", settlers="red", settle="blue", developers="green")
    assert (ann.cup, ann.citizenry, ann.developers) == ("blue red", "", "green")
    assert building("space-docks", dice="white white white").cup == "white"


@pytest.mark.rule("ROLL-118", "ROLL-119", "ROLL-120", "ROLL-175", "ROLL-209")
@pytest.mark.parametrize(
    ("tableau", "side", "need"),
    [
        ("investment-credits", "merchant-guild", 2),
        ("investment-credits", "diversification", 1),
        ("investment-credits", "trading-world", 3),
        ("biological-adaptation", "nanotechnology", 4),
        ("biological-adaptation", "galactic-mandate", 2),
        ("biological-adaptation", "merchant-guild", 3),
        ("biological-adaptation investment-credits", "nanotechnology", 3),
        ("biological-adaptation investment-credits", "colonial-affinity", 1),
        ("free-trade-zone", "galactic-trendsetters", 4),
        ("free-trade-zone", "trading-world", 2),
        ("free-trade-zone", "tourist-world", 2),
        ("free-trade-zone", "fifth-column", 1),
        ("free-trade-zone", "jungle-world", 4),
        ("replicant-robots free-trade-zone", "trading-world", 1),
        ("replicant-robots free-trade-zone", "tourist-world", 1),
        ("alien-uplift-blueprints", "jungle-world", 3),
        ("alien-uplift-blueprints", "alien-sentinels", 5),
        ("alien-uplift-blueprints", "comet-zone", 3),
        ("alien-uplift-blueprints replicant-robots", "plague-world", 1),
        ("replicant-robots", "comet-zone", 2),
        ("replicant-robots", "fifth-column", 1),
        ("replicant-robots", "merchant-guild", 3),
    ],
)
def test_discounts(tableau, side, need):
    ann = building(side, tableau, "white " * 6)
    assert (side in ann.tableau, ann.citizenry.count("white")) == (True, need)


@pytest.mark.rule("ROLL-71", "ROLL-72", "ROLL-73", "ROLL-206")
def test_public_works_pays_for_each_later_development():
    ann = alone("develop", developments="public-works diversification backup-planning", develop="red red red")
    assert ann.credits == 1 + 2


@pytest.mark.parametrize(
    ("tableau", "side", "credits"),
    [
        ("public-works", "gem-world", 0),
        ("terraforming-robots", "gem-world", 1),
        ("terraforming-robots", "comet-zone", 2),
        ("terraforming-robots", "space-docks", 0),
        ("galactic-recycling", "gem-world", 1),
        ("galactic-recycling", "space-docks", 1),
        ("", "galactic-recycling", 0),
    ],
)
def test_credits_for_completing(tableau, side, credits):
    assert building(side, tableau).credits == 1 + credits


@pytest.mark.rule("ROLL-122", "ROLL-130")
def test_a_completion_is_resolved_in_order_before_the_next_die_is_placed():
    ann = alone("develop", "public-works", developments="space-marines nanotechnology", develop="white " * 4)
    assert ("space-marines" in ann.tableau, ann.citizenry, ann.credits) == (True, "white white white", 2)
    assert (ann.options, ann.developers) == (["white-citizenry", "white-develop"], "")
    ann.does("white-citizenry")
    assert (ann.credits, ann.cup, ann.citizenry, ann.developers) == (3, "red", "white white", "white")


@pytest.mark.rule("ROLL-123")
@pytest.mark.parametrize(
    ("power", "side"), [("galactic-federation", "merchant-guild"), ("galactic-exchange", "comet-zone")]
)
def test_one_or_two_spent_dice_must_go_to_the_cup(power, side):
    assert building(side, power, "red blue white").bounds == (1, 2)
    ann = building(side, power, "red blue white").does("red blue")
    assert (ann.cup, ann.citizenry) == ("blue red", "white")
    assert building(side, power, "red blue white").does("white").cup == "white"


@pytest.mark.rule("ROLL-73", "ROLL-123")
def test_galactic_federation_takes_a_single_die_unasked_and_none_of_its_own():
    assert building("diversification", "galactic-federation").cup == "white"
    assert building("galactic-federation").cup == ""
    assert building("comet-zone", "galactic-federation").cup == ""


@pytest.mark.rule("ROLL-77", "ROLL-124")
def test_new_galactic_order_keeps_red_settlers_and_the_exchange_up_to_two_more():
    assert building("jungle-world", "new-galactic-order", "red red red purple").cup == "red red red"
    assert building("space-docks", "new-galactic-order", "red red").cup == ""
    ann = building("alien-sentinels", "new-galactic-order galactic-exchange", "red red red white blue green")
    assert (ann.options, ann.bounds) == (["blue", "green", "white"], (0, 2))
    assert ann.does("blue green").citizenry == "white"


@pytest.mark.rule("ROLL-125", "ROLL-126")
@pytest.mark.parametrize(
    "side", [*(WORLD[tile].id for tile in BAG_TILES), "space-marines", "conscription", "information-tech"]
)
def test_every_immediate_effect_happens(side):
    effect, ann = SIDE[side].effect, building(side, cup="white")
    if effect.remove:
        ann.does("white-cup")
    assert effect.cup + effect.citizenry + effect.good
    assert ann.cup.split() == sorted([*effect.cup, *["white"] * (not effect.remove)])
    assert ann.citizenry.split() == sorted([*effect.citizenry, *["white"] * SIDE[side].cost])
    assert (ann.goods(side).split(), ann.credits) == (list(effect.good), 1 + effect.credits)


@pytest.mark.rule("ROLL-125")
def test_an_effect_does_not_happen_again():
    ann = alone("settle", "galactic-trendsetters")
    assert (ann.credits, ann.citizenry) == (1, "")


@pytest.mark.rule("ROLL-127")
def test_a_new_worlds_good_can_be_shipped_in_the_same_round():
    ann = alone("settle ship", worlds="comet-zone", settle="red red red", ship="white")
    assert ann.does("trade-brown-from-brown-by-white").credits == 5


@pytest.mark.rule("ROLL-76", "ROLL-128", "ROLL-129")
def test_any_own_die_can_be_removed_and_nothing_else_changes():
    def removing():
        dice = {"cup": "green", "settle": "white", "ship": "purple", "developers": "brown"}
        return alone("settle", "gem-world:blue space-docks", worlds="former-penal-colony", **dice)

    places = ["green-cup", "white-citizenry", "purple-ship", "brown-develop-stack", "blue-blue-world"]
    assert removing().options == places
    ann = removing().does("blue-blue-world")
    assert (ann.goods("gem-world"), ann.match.value("supply@blue")) == ("", 20)
    assert (ann.cup, ann.citizenry, ann.developers, ann.credits) == ("green red", "white", "brown", 1)


@pytest.mark.rule("ROLL-132")
def test_a_tableau_grows_past_twelve():
    ann = alone("settle", plain_worlds(11), worlds="fifth-column artist-colony secluded-world", settle="red red red")
    assert len(ann.tableau) == 14
