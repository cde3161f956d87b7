import pytest

from starledger.domain.refusal import Refusal
from tests.race.position import Player, alone, start

NOVELTIES = "gem-world* artist-colony* refugee-world*"


def result(seat):
    """Chips, hand size and the goods left, once the phase is over."""
    assert seat.match.stage != "consume"
    return seat.chips, len(seat.hand), seat.goods


@pytest.mark.rule("RACE-66")
def test_a_trader_must_sell_one_good_of_choice_before_consuming():
    ann = alone("consume", "old-earth gem-world* comet-zone*", chose="consume-trade")
    assert (ann.options, ann.bounds, ann.chips) == (["gem-world", "comet-zone"], (1, 1), 0)
    ann.answer("trade", "comet-zone")
    assert result(ann) == (1, 3 + 1, [])
    assert ann.match.stages == ["round_end", "actions"]


@pytest.mark.rule("RACE-66")
def test_a_trader_without_goods_gets_nothing():
    assert result(alone("consume", "old-earth gem-world", chose="consume-trade")) == (0, 0, [])


@pytest.mark.rule("RACE-67")
@pytest.mark.parametrize(
    ("world", "cards"), [("gem-world", 2), ("comet-zone", 3), ("empath-world", 4), ("alien-robot-sentry", 5)]
)
def test_a_good_sells_for_cards_by_its_kind(world, cards):
    assert result(alone("consume", f"{world}*", chose="consume-trade")) == (0, cards, [])


@pytest.mark.rule("RACE-68", "RACE-145")
@pytest.mark.parametrize(("world", "cards"), [("pirate-world", 8), ("spice-world", 5), ("comet-zone", 4)])
def test_every_matching_trade_power_adds_to_the_sale(world, cards):
    ann = alone("consume", "pirate-world* spice-world* comet-zone* export-duties", chose="consume-trade")
    ann.answer("trade", world)
    assert len(ann.hand) == cards


@pytest.mark.rule("RACE-69")
def test_without_the_trade_bonus_there_is_no_sale_and_trade_powers_rest():
    assert result(alone("consume", "export-duties gem-world*", chose="consume-2x")) == (0, 0, ["gem-world"])
    assert result(alone("consume", "export-duties new-vinland*")) == (0, 2, [])


@pytest.mark.rule("RACE-27", "RACE-70")
def test_every_player_must_use_every_usable_power():
    match = start(
        "consume",
        Player("old-earth gem-world*", chose="consume-2x"),
        Player("epsilon-eridani galactic-trendsetters comet-zone* empath-world* new-economy", chose="develop"),
    )
    assert [result(seat) for seat in match.seats] == [(2, 0, []), (3, 2, [])]


@pytest.mark.rule("RACE-71", "RACE-84")
def test_a_power_works_once_and_the_other_goods_stay():
    ann = alone("consume", "galactic-trendsetters gem-world* comet-zone*")
    ann.answer("goods", "gem-world")
    assert result(ann) == (2, 0, ["comet-zone"])


@pytest.mark.rule("RACE-71")
def test_the_two_powers_of_gambling_world_are_separate():
    ann = alone("consume", "gambling-world gem-world*", deck="comet-zone")
    ann.answer("gamble", 3)
    assert result(ann) == (1, 1, [])


@pytest.mark.rule("RACE-29", "RACE-72", "RACE-84")
def test_the_order_is_free_even_if_it_wastes_a_good_and_a_power():
    ann = alone("consume", "terraformed-world terraforming-robots gem-world* comet-zone*")
    assert ann.options == ["terraformed-world", "terraforming-robots"]
    ann.answer("consume", "terraformed-world")
    ann.answer("goods", "comet-zone")
    assert result(ann) == (1, 0, ["gem-world"])


@pytest.mark.rule("RACE-29", "RACE-72")
def test_the_cards_that_one_power_drew_are_seen_before_the_next_is_picked():
    ann = alone("consume", "new-economy new-vinland* galactic-trendsetters", deck="rebel-base")
    ann.answer("consume", "new-economy")
    assert ann.match.view(0)["zones"]["hand:0"]["pieces"] == ["rebel-base"]
    assert ann.options == ["new-vinland", "galactic-trendsetters"]


@pytest.mark.rule("RACE-73")
def test_a_power_takes_the_matching_goods_that_its_owner_picks_from_any_world():
    ann = alone("consume", "plague-world* empath-world* gem-world*")
    assert ann.options == ["plague-world", "empath-world"]
    ann.answer("goods", "empath-world")
    assert result(ann) == (1, 1, ["plague-world", "gem-world"])


@pytest.mark.rule("RACE-73")
def test_a_good_serves_one_power_only():
    ann = alone("consume", "galactic-trendsetters new-vinland*")
    ann.answer("consume", "galactic-trendsetters")
    assert result(ann) == (2, 0, [])


@pytest.mark.rule("RACE-74", "RACE-143")
@pytest.mark.parametrize(("goods", "vp"), [("", 0), ("gem-world*", 1), ("gem-world* artist-colony*", 2)])
def test_an_up_to_power_takes_all_the_matching_goods_it_can_and_pays_for_each(goods, vp):
    assert result(alone("consume", f"free-trade-association comet-zone* {goods}")) == (vp, vp, ["comet-zone"])


@pytest.mark.rule("RACE-74")
def test_an_up_to_power_takes_its_maximum_from_more_goods():
    ann = alone("consume", f"old-earth {NOVELTIES}")
    assert ann.bounds == (2, 2)
    ann.answer("goods", "gem-world refugee-world")
    assert result(ann) == (2, 0, ["artist-colony"])


@pytest.mark.rule("RACE-75")
def test_a_pair_needs_two_matching_goods():
    assert result(alone("consume", "tourist-world gem-world*")) == (0, 0, ["gem-world"])
    assert result(alone("consume", "mining-league gem-world* comet-zone*")) == (0, 0, ["gem-world", "comet-zone"])
    assert result(alone("consume", "tourist-world gem-world* comet-zone*")) == (3, 0, [])


@pytest.mark.rule("RACE-76")
def test_three_goods_of_two_kinds_are_no_use_to_diversified_economy():
    ann = alone("consume", "diversified-economy gem-world* artist-colony* comet-zone*")
    assert result(ann) == (0, 0, ["gem-world", "artist-colony", "comet-zone"])


@pytest.mark.rule("RACE-76")
def test_diversified_economy_takes_one_good_each_of_three_kinds_that_its_owner_picks():
    ann = alone(
        "consume", "diversified-economy gem-world* artist-colony* comet-zone* empath-world* alien-robot-sentry*"
    )
    assert len(ann.options) == 7
    assert not [option for option in ann.options if "gem-world" in option and "artist-colony" in option]
    ann.answer("three_goods", "gem-world+comet-zone+alien-robot-sentry")
    assert result(ann) == (3, 0, ["artist-colony", "empath-world"])


@pytest.mark.rule("RACE-77", "RACE-82", "RACE-144")
@pytest.mark.parametrize(
    ("goods", "chose", "vp"), [(NOVELTIES, "", 2), (NOVELTIES, "consume-2x", 4), ("gem-world*", "", 0), ("", "", 0)]
)
def test_pilgrimage_world_takes_all_goods_for_one_vp_fewer(goods, chose, vp):
    assert result(alone("consume", f"pilgrimage-world {goods}", chose=chose)) == (vp, 0, [])


@pytest.mark.rule("RACE-77")
def test_pilgrimage_world_counts_only_the_goods_that_are_left():
    ann = alone("consume", f"pilgrimage-world galactic-trendsetters {NOVELTIES}")
    ann.answer("consume", "galactic-trendsetters")
    ann.answer("goods", "gem-world")
    assert result(ann) == (2 + 1, 0, [])


@pytest.mark.rule("RACE-78", "RACE-145")
@pytest.mark.parametrize(
    ("seller", "world", "cards"),
    [
        ("black-market-trading-world", "pirate-world", 2),
        ("black-market-trading-world", "spice-world", 2),
        ("trade-league", "pirate-world", 9),
    ],
)
def test_a_selling_power_must_sell_and_only_trade_league_adds_trade_powers(seller, world, cards):
    ann = alone("consume", f"{seller} pirate-world* spice-world* export-duties")
    assert ann.bounds == (1, 1)
    ann.answer("goods", world)
    assert (ann.chips, len(ann.hand), len(ann.goods)) == (0, cards, 1)


@pytest.mark.rule("RACE-78")
def test_a_selling_power_comes_on_top_of_the_trade_bonus():
    ann = alone("consume", "trade-league gem-world* comet-zone*", chose="consume-trade")
    ann.answer("trade", "gem-world")
    assert result(ann) == (0, 3 + 4, [])


@pytest.mark.rule("RACE-79")
def test_new_economy_draws_without_a_good():
    assert result(alone("consume", "new-economy")) == (0, 1, [])


@pytest.mark.rule("RACE-32", "RACE-80")
@pytest.mark.parametrize(
    ("top", "number", "won"),
    [
        ("comet-zone", 3, True),
        ("comet-zone", 2, False),
        ("rebel-homeworld", 7, True),
        ("drop-ships", 4, True),
        ("refugee-world", 1, False),
    ],
)
def test_a_gamble_wins_the_top_card_by_naming_its_cost_or_defence(top, number, won):
    ann = alone("consume", "gambling-world", deck=top)
    assert ann.bounds == (1, 7)
    ann.answer("gamble", number)
    assert (ann.hand, ann.match.discard) == (([top], []) if won else ([], [top]))
    assert ann.asked == "action"


@pytest.mark.rule("RACE-27", "RACE-81", "RACE-83", "RACE-140")
@pytest.mark.parametrize("chose", ["", "consume-2x"])
@pytest.mark.parametrize(("cards", "vp"), [("", 0), ("gem-world", 1), ("gem-world comet-zone", 2)])
def test_deficit_spending_may_turn_up_to_two_hand_cards_into_vp_never_doubled(chose, cards, vp):
    ann = alone("consume", "deficit-spending", "gem-world comet-zone rebel-base", chose)
    assert ann.bounds == (0, 2)
    ann.answer("hand_for_vp", cards)
    assert result(ann) == (vp, 3 - vp, [])


@pytest.mark.rule("RACE-81")
def test_each_card_spends_the_hand_once_at_any_point_and_may_spend_what_was_just_drawn():
    ann = alone("consume", "deficit-spending merchant-world new-vinland*", "rebel-base", deck="gem-world comet-zone")
    ann.answer("consume", "deficit-spending")
    assert (ann.chips, ann.hand) == (1, ["gem-world", "comet-zone"])
    ann.answer("hand_for_vp", "gem-world")
    assert result(ann) == (2, 1, [])


@pytest.mark.rule("RACE-82", "RACE-139")
@pytest.mark.parametrize(("chose", "vp"), [("", 3), ("consume-2x", 6)])
def test_the_2x_bonus_doubles_the_vp_for_goods(chose, vp):
    assert result(alone("consume", "mining-league comet-zone* asteroid-belt*", chose=chose)) == (vp, 0, [])


@pytest.mark.rule("RACE-82")
def test_the_2x_bonus_does_not_double_cards():
    assert result(alone("consume", "epsilon-eridani gem-world*", chose="consume-2x")) == (2, 1, [])


@pytest.mark.rule("RACE-85")
def test_vp_are_chips_taken_from_the_pool():
    ann = alone("consume", "galactic-trendsetters gem-world*", chips=4, pool=20)
    assert (ann.chips, ann.match.value("pool")) == (6, 18)


@pytest.mark.rule("RACE-137")
def test_free_trade_association_used_first_cannot_spare_a_good_for_new_vinland():
    ann = alone("consume", f"new-vinland free-trade-association {NOVELTIES}")
    ann.answer("consume", "free-trade-association")
    assert result(ann) == (3, 3, [])


@pytest.mark.rule("RACE-138")
def test_new_vinland_used_first_leaves_two_goods_for_free_trade_association():
    ann = alone("consume", f"new-vinland free-trade-association {NOVELTIES}")
    ann.answer("consume", "new-vinland")
    with pytest.raises(Refusal, match="exactly 1"):
        ann.answer("goods", "gem-world artist-colony")
    ann.answer("goods", "gem-world")
    assert result(ann) == (2, 4, [])
