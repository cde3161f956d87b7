import pytest

from starledger.domain.refusal import Refusal
from tests.race.position import Player, alone, start

ACTION_CARDS = ["explore-5", "explore-1-1", "develop", "settle", "consume-trade", "consume-2x", "produce"]


def new_round(seats):
    worlds = ["old-earth", "epsilon-eridani", "new-sparta", "earths-lost-colony"][:seats]
    return start("actions", *(Player(world, "+2") for world in worlds))


@pytest.mark.rule("RACE-03")
def test_the_seven_action_cards_are_apart_from_the_hand():
    match = new_round(2)
    ann, bob = match.seats
    hand = ann.hand
    assert ann.options == bob.options == ACTION_CARDS
    match.choose_actions("develop", "develop")
    assert ann.hand == hand


@pytest.mark.rule("RACE-13")
@pytest.mark.parametrize("cards", ["", "develop settle"])
def test_exactly_one_action_card_is_chosen(cards):
    with pytest.raises(Refusal, match="exactly 1"):
        new_round(2).seats[0].answer("action", cards)


@pytest.mark.rule("RACE-14")
@pytest.mark.parametrize(
    ("actions", "phases"),
    [
        ("produce consume-2x settle develop", "develop settle consume produce"),
        ("produce develop explore-5", "explore develop produce"),
    ],
)
def test_the_chosen_phases_are_played_in_their_fixed_order(actions, phases):
    match = new_round(len(actions.split()))
    match.choose_actions(*actions.split())
    match.idle_until("actions")
    assert match.stages == [*phases.split(), "round_end", "actions"]


@pytest.mark.rule("RACE-14")
def test_powers_for_a_phase_nobody_chose_do_nothing():
    ann = alone("settle", "interstellar-bank new-economy merchant-guild gem-world")
    ann.passes()
    assert (ann.match.stage, ann.hand, ann.goods) == ("actions", [], [])


@pytest.mark.rule("RACE-15")
def test_a_phase_is_played_once_whichever_of_its_cards_were_chosen():
    match = new_round(4)
    match.choose_actions("explore-5", "explore-1-1", "consume-trade", "consume-2x")
    match.idle_until("actions")
    assert match.stages == ["explore", "consume", "round_end", "actions"]


@pytest.mark.rule("RACE-16")
def test_all_take_part_in_a_phase_but_only_its_choosers_get_the_bonus():
    match = start(
        "develop",
        Player("old-earth", "space-marines +2", chose="develop"),
        Player("new-sparta", "space-marines +2", chose="settle"),
    )
    ann, bob = match.seats
    ann.chooses("space-marines")
    bob.chooses("space-marines")
    ann.take_first("pay")
    assert (ann.tableau[-1], len(ann.hand)) == ("space-marines", 1)
    assert (bob.tableau[-1], len(bob.hand)) == ("space-marines", 0)


@pytest.mark.rule("RACE-17")
def test_an_action_card_returns_and_may_be_chosen_again_for_no_gain():
    match = new_round(2)
    for _ in range(2):
        match.choose_actions("consume-trade", "produce")
        assert match.seats[0].options == ACTION_CARDS
    assert match.stages == ["consume", "produce", "round_end", "actions"] * 2


@pytest.mark.rule("RACE-18")
def test_hands_over_ten_are_cut_to_ten_after_the_last_phase():
    match = start("round_end", Player("old-earth", "+10 gem-world comet-zone"), Player("new-sparta", "+10"))
    ann, bob = match.seats
    assert (match.asked, ann.bounds) == ({0: "hand_limit"}, (2, 2))
    ann.answer("hand_limit", "gem-world comet-zone")
    assert (len(ann.hand), len(bob.hand), match.discard) == (10, 10, ["comet-zone", "gem-world"])


@pytest.mark.rule("RACE-19")
def test_a_hand_may_exceed_ten_within_the_round():
    ann = alone("develop", "interstellar-bank", "+12", chose="settle")
    ann.passes()
    assert (ann.asked, len(ann.hand), ann.match.discard) == ("settle", 13, [])


@pytest.mark.rule("RACE-20")
def test_drawing_takes_the_top_card_into_the_hand_but_in_explore_into_the_choice():
    assert alone("consume", "new-economy", deck="gem-world comet-zone").hand == ["gem-world"]
    explorer = alone("explore", "old-earth", deck="gem-world comet-zone")
    assert (explorer.hand, explorer.options) == ([], ["gem-world", "comet-zone"])


@pytest.mark.rule("RACE-21")
def test_a_draw_carries_on_from_the_shuffled_discards():
    ann = alone("produce", "merchant-guild", deck="gem-world", deck_size=1)
    assert (ann.hand[0], len(ann.hand)) == ("gem-world", 2)
    assert (len(ann.match.deck), ann.match.discard) == (110, [])
    assert sorted(ann.match.deck) not in (ann.match.deck, ann.match.deck[::-1])


@pytest.mark.rule("RACE-21")
def test_the_discards_are_shuffled_as_soon_as_the_last_card_is_taken():
    ann = alone("develop", "interstellar-bank", deck_size=1)
    assert (len(ann.hand), len(ann.match.deck), ann.match.discard) == (1, 111, [])


@pytest.mark.rule("RACE-22")
def test_a_deck_that_ran_out_beside_no_discards_is_remade_at_the_next_draw():
    ann = alone(
        "develop", "interstellar-bank merchant-guild", "drop-ships +6", chose="produce", deck_size=1, discard_size=0
    )
    assert ann.match.deck == []
    ann.match.seats[1].passes()
    ann.places("drop-ships")
    assert ann.match.moves()[-4:] == [
        ("hand:0", "discard", 4),
        ("placing:0", "tableau:0", 1),
        ("discard", "deck", 4),
        ("deck", "hand:0", 2),
    ]


@pytest.mark.rule("RACE-23")
def test_with_no_cards_left_nothing_is_drawn_produced_or_owed():
    ann = alone("produce", "merchant-guild gem-world", deck_size=0, discard_size=0)
    ann.match.idle_until("actions")
    assert (ann.hand, ann.goods) == ([], [])
    ann.match.choose_actions("consume-2x", "consume-2x")
    assert len(ann.match.discard) > 90
    assert (ann.hand, ann.goods) == ([], [])


@pytest.mark.rule("RACE-23")
def test_with_no_cards_left_goods_are_still_consumed_for_vp():
    ann = alone("consume", "old-earth gem-world*", deck_size=0, discard_size=0)
    assert (ann.chips, ann.goods, len(ann.match.discard)) == (1, [], 1)


@pytest.mark.rule("RACE-24")
def test_a_good_is_the_top_card_and_has_the_kind_of_its_world():
    ann = alone("produce", "artist-colony", deck="deserted-alien-library")
    assert ann.match.cards("good@artist-colony") == ["deserted-alien-library"]
    ann.match.choose_actions("consume-trade", "consume-trade")
    assert len(ann.hand) == 2


@pytest.mark.rule("RACE-25")
def test_a_world_keeps_its_one_good_until_that_is_sold_and_discarded():
    ann = alone("produce", "artist-colony", deck="rebel-base")
    ann.match.choose_actions("produce", "produce")
    assert ann.match.cards("good@artist-colony") == ["rebel-base"]
    ann.match.choose_actions("consume-trade", "consume-trade")
    assert (ann.goods, ann.match.discard) == ([], ["rebel-base"])


@pytest.mark.rule("RACE-12")
def test_cards_held_aside_during_a_choice_are_still_in_exactly_one_place():
    match = start(
        "explore",
        Player("alpha-centauri*", "asteroid-belt +2", chose="explore-5"),
        Player("new-sparta", "+1", chose="settle"),
    )
    ann, bob = match.seats
    assert (len(match.cards("drawn:0")), match.has_every_card_once()) == (7, True)
    match.idle_until("settle")
    ann.chooses("asteroid-belt")
    bob.passes()
    assert (match.cards("placing:0"), match.has_every_card_once()) == (["asteroid-belt"], True)
    ann.take_first("pay")
    places = {key.partition(":")[0].partition("@")[0] for key in match.view()["zones"]}
    assert places == {"deck", "discard", "hand", "tableau", "good"}
