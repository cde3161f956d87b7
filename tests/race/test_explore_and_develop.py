import pytest

from starledger.domain.refusal import Refusal
from tests.race.position import Player, alone, price, start


@pytest.mark.rule("RACE-33", "RACE-34", "RACE-35", "RACE-36", "RACE-132")
@pytest.mark.parametrize(
    ("tableau", "chose", "drawn", "kept"),
    [
        ("old-earth", "develop", 2, 1),
        ("old-earth", "explore-5", 7, 1),
        ("old-earth", "explore-1-1", 3, 2),
        ("galactic-renaissance", "develop", 4, 2),
        ("expedition-force galactic-survey-seti", "explore-5", 10, 1),
        ("galactic-renaissance research-labs", "explore-1-1", 5, 4),
    ],
)
def test_an_explorer_keeps_some_of_the_cards_drawn_and_discards_the_rest(tableau, chose, drawn, kept):
    ann = alone("explore", tableau, chose=chose)
    cards = ann.match.cards("drawn:0")
    assert (len(ann.options), ann.bounds) == (drawn, (kept, kept))
    ann.take_first("keep")
    ann.match.seats[1].take_first("keep")
    assert ann.hand == cards[:kept]
    assert set(cards[kept:]) <= set(ann.match.discard)


@pytest.mark.rule("RACE-37")
def test_all_explorers_draw_before_anyone_discards():
    match = start(
        "explore", Player("old-earth", chose="explore-5"), Player("new-sparta"), Player("epsilon-eridani"), deck_size=8
    )
    assert [len(seat.options) for seat in match.seats] == [7, 2, 2]
    assert (match.asked, match.discard) == (dict.fromkeys(range(3), "keep"), [])


@pytest.mark.rule("RACE-38")
def test_earlier_hand_cards_are_no_part_of_the_explore_choice():
    ann = alone("explore", "old-earth", "rebel-base", deck="gem-world comet-zone")
    assert ann.options == ["gem-world", "comet-zone"]
    ann.answer("keep", "comet-zone")
    assert ann.hand == ["rebel-base", "comet-zone"]


@pytest.mark.rule("RACE-39")
def test_an_explorer_cannot_keep_fewer_cards_than_allowed():
    with pytest.raises(Refusal, match="exactly 2"):
        alone("explore", "old-earth", chose="explore-1-1", deck="gem-world").answer("keep", "gem-world")


@pytest.mark.rule("RACE-39")
def test_all_cards_are_kept_unasked_when_no_more_were_drawn():
    labs = alone("explore", "research-labs")
    assert (labs.asked, len(labs.hand)) == (None, 2)
    short = alone("explore", "old-earth", chose="explore-1-1", deck="gem-world", deck_size=1, discard_size=0)
    assert (short.asked, short.hand) == (None, ["gem-world"])


@pytest.mark.rule("RACE-40")
def test_interstellar_bank_draws_even_for_a_player_who_passes():
    ann = alone("develop", "interstellar-bank", deck="gem-world")
    ann.passes()
    assert ann.hand == ["gem-world"]


@pytest.mark.rule("RACE-40")
@pytest.mark.parametrize(("held", "drawn"), [("gem-world", "public-works"), ("public-works", "gem-world")])
def test_the_card_drawn_first_may_be_placed_or_paid_with(held, drawn):
    ann = alone("develop", "interstellar-bank", held, deck=drawn)
    ann.places("public-works")
    assert ann.match.discard == ["gem-world"]


@pytest.mark.rule("RACE-41")
def test_a_player_chooses_one_development_or_passes_even_after_selecting_develop():
    ann = alone("develop", "old-earth", "public-works artist-colony space-marines", chose="develop")
    assert (ann.options, ann.bounds) == (["public-works", "space-marines", "pass"], (1, 1))
    ann.passes()
    assert (ann.tableau, len(ann.hand), ann.match.stage) == (["old-earth"], 3, "actions")


@pytest.mark.rule("RACE-42")
def test_a_development_cannot_be_placed_twice_in_one_tableau():
    match = start(
        "develop",
        Player("old-earth public-works", "public-works export-duties", chose="develop"),
        Player("new-sparta export-duties"),
    )
    assert match.seats[0].options == ["export-duties", "pass"]


@pytest.mark.rule("RACE-26", "RACE-43")
@pytest.mark.parametrize(
    ("tableau", "chose", "cost"),
    [
        ("old-earth", "", 5),
        ("old-earth", "develop", 4),
        ("investment-credits galactic-federation", "", 2),
        ("investment-credits galactic-federation", "develop", 1),
        ("replicant-robots", "", 5),
    ],
)
def test_develop_discounts_and_the_bonus_add_up(tableau, chose, cost):
    assert price(tableau, "consumer-markets", chose=chose) == cost


@pytest.mark.rule("RACE-26")
def test_hand_cards_and_goods_have_no_powers():
    ann = alone("produce", "artist-colony", "investment-credits drop-ships +4", deck="galactic-federation")
    ann.match.choose_actions("produce", "develop")
    ann.chooses("drop-ships")
    assert ann.bounds == (4, 4)


@pytest.mark.rule("RACE-30", "RACE-43")
def test_a_cost_below_zero_refunds_nothing():
    ann = alone("develop", "galactic-federation", "export-duties gem-world", chose="develop")
    ann.places("export-duties")
    assert ann.hand == ["gem-world"]


@pytest.mark.rule("RACE-31")
def test_the_payer_picks_exactly_the_cost_from_the_other_hand_cards():
    ann = alone("develop", "old-earth", "space-marines gem-world comet-zone rebel-base")
    ann.chooses("space-marines")
    assert ann.options == ["gem-world", "comet-zone", "rebel-base"]
    for cards in ("gem-world", "gem-world comet-zone rebel-base"):
        with pytest.raises(Refusal, match="exactly 2"):
            ann.answer("pay", cards)
    ann.answer("pay", "gem-world rebel-base")
    assert (ann.hand, ann.match.discard) == (["comet-zone"], ["gem-world", "rebel-base"])


@pytest.mark.rule("RACE-44")
@pytest.mark.parametrize(
    ("stage", "cheap", "dear"),
    [("develop", "space-marines", "mining-conglomerate"), ("settle", "gem-world", "comet-zone")],
)
def test_only_a_card_that_can_be_paid_for_may_be_chosen_and_then_it_must_be(stage, cheap, dear):
    ann = alone(stage, "old-earth", f"{cheap} {dear} rebel-base")
    assert ann.options == [cheap, "pass"]
    ann.chooses(cheap)
    assert (ann.tableau, ann.hand) == (["old-earth", cheap], [])


@pytest.mark.rule("RACE-32", "RACE-45")
def test_public_works_draws_after_the_payment_without_asking():
    ann = alone("develop", "public-works", "export-duties gem-world comet-zone", deck="rebel-base")
    ann.chooses("export-duties")
    assert ann.options == ["gem-world", "comet-zone"]
    ann.answer("pay", "gem-world")
    assert (ann.hand, ann.asked) == (["comet-zone", "rebel-base"], "action")


@pytest.mark.rule("RACE-45")
def test_public_works_draws_nothing_for_a_pass():
    ann = alone("develop", "public-works")
    ann.passes()
    assert ann.hand == []


@pytest.mark.rule("RACE-28", "RACE-133")
def test_public_works_draws_nothing_for_its_own_placement_but_consumes_in_the_same_round():
    ann = alone("develop", "gem-world*", "public-works +1", chose="consume-2x")
    ann.places("public-works")
    assert (ann.hand, ann.chips) == ([], 2)


@pytest.mark.rule("RACE-28")
def test_a_card_neither_discounts_nor_conquers_itself():
    assert price("old-earth", "galactic-federation") == 6
    assert price("old-earth", "alpha-centauri") == 2
    assert price("epsilon-eridani", "former-penal-colony") is None
