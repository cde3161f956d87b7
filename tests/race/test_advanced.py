from itertools import combinations

import pytest

from starledger.domain.refusal import Refusal
from tests.race.position import Match, Player, alone, start, worlds


def new_round():
    return start("actions", Player("old-earth"), Player("new-sparta"), advanced=True)


@pytest.mark.rule("RACE-123")
@pytest.mark.parametrize("seats", [3, 4])
def test_the_advanced_game_is_for_two(seats):
    with pytest.raises(Refusal, match="exactly 2 seats"):
        Match(seats, advanced=True)


@pytest.mark.rule("RACE-123")
def test_the_advanced_game_is_set_up_as_usual_with_a_second_develop_and_settle_card():
    match = Match(2, advanced=True)
    assert match.run.table.position == Match(2).run.table.position
    match.idle_until("actions")
    assert " ".join(match.seats[0].options) == (
        "explore-5 explore-1-1 develop develop.2 settle settle.2 consume-trade consume-2x produce"
    )


@pytest.mark.rule("RACE-124")
def test_two_secret_action_cards_make_23_different_choices():
    assert new_round().seats[0].bounds == (2, 2)
    choices = set()
    for cards in combinations(new_round().seats[0].options, 2):
        match = new_round()
        ann, bob = match.seats
        ann.answer("action", list(cards))
        assert "actions:0" not in match.view(1)["values"]
        bob.answer("action", "develop settle")
        choices.add(tuple(match.view(1)["values"]["actions:0"]))
    assert len(choices) == 23
    assert {first for first, second in choices if first == second} == {"develop", "settle"}


@pytest.mark.rule("RACE-125")
@pytest.mark.parametrize(("tableau", "drawn", "kept"), [("old-earth", 8, 2), ("galactic-renaissance", 10, 3)])
def test_both_explore_cards_give_both_bonuses_in_one_phase(tableau, drawn, kept):
    ann = alone("explore", tableau, chose="explore-5 explore-1-1", advanced=True)
    assert len(ann.options) == drawn
    ann.match.idle_until("actions")
    assert (len(ann.hand), ann.match.stages) == (kept, ["round_end", "actions"])


@pytest.mark.rule("RACE-126")
@pytest.mark.parametrize(
    ("ann", "bob", "phases"),
    [
        ("settle settle.2", "develop develop.2", "develop second_develop settle second_settle"),
        ("develop develop.2", "explore-5 produce", "explore develop second_develop produce"),
        ("settle settle.2", "settle settle.2", "settle second_settle"),
        ("develop settle", "develop.2 settle.2", "develop settle"),
    ],
)
def test_a_phase_is_played_twice_only_if_one_player_chose_it_twice(ann, bob, phases):
    match = new_round()
    match.choose_actions(ann, bob)
    match.idle_until("actions")
    assert match.stages == [*phases.split(), "round_end", "actions"]


@pytest.mark.rule("RACE-126", "RACE-127")
def test_one_develop_card_gives_the_bonus_in_the_first_phase_only_even_after_a_pass():
    match = start(
        "develop",
        Player("old-earth", "drop-ships replicant-robots +8", chose="develop develop"),
        Player("new-sparta", "drop-ships +8", chose="develop produce"),
        advanced=True,
    )
    ann, bob = match.seats
    assert bob.prompt["options"][0]["cost"] == 3
    bob.passes()
    ann.chooses("drop-ships")
    assert ann.bounds == (3, 3)
    ann.answer("pay", ann.options[-3:])
    ann.chooses("replicant-robots")
    bob.chooses("drop-ships")
    assert (ann.bounds, bob.bounds) == ((3, 3), (4, 4))


@pytest.mark.rule("RACE-127")
def test_two_settle_cards_draw_in_both_phases_and_one_in_the_first():
    match = start(
        "settle",
        Player("new-sparta", "outlaw-world rebel-miners", chose="settle settle"),
        Player("space-marines", "new-survivalists avian-uplift-race", chose="explore-5 settle"),
        advanced=True,
    )
    sizes = []
    for _ in range(2):
        for seat in match.seats:
            seat.chooses(seat.hand[0])
        sizes.append([len(seat.hand) for seat in match.seats])
    assert sizes == [[2, 2], [2, 1]]


@pytest.mark.rule("RACE-128")
def test_the_second_phase_draws_again_and_uses_the_card_placed_in_the_first():
    hand = "investment-credits space-marines"
    ann = alone("develop", "interstellar-bank public-works", hand, chose="develop develop", advanced=True)
    ann.places("investment-credits")
    ann.places("space-marines")
    assert (len(ann.hand), ann.match.discard) == (4, [])


@pytest.mark.rule("RACE-53", "RACE-129")
def test_new_military_tactics_lasts_for_one_settle_phase():
    ann = alone("settle", "new-military-tactics", "pirate-world outlaw-world", chose="settle settle", advanced=True)
    assert "outlaw-world" in ann.options
    ann.places("pirate-world")
    assert (ann.match.stage, ann.options) == ("second_settle", ["pass"])


@pytest.mark.rule("RACE-130")
def test_both_consume_cards_sell_first_and_then_double():
    ann = alone(
        "consume", "galactic-trendsetters gem-world* comet-zone*", chose="consume-trade consume-2x", advanced=True
    )
    ann.answer("trade", "comet-zone")
    assert (len(ann.hand), ann.chips, ann.match.stages) == (3, 4, ["round_end", "actions"])


@pytest.mark.rule("RACE-131")
def test_a_tableau_can_reach_fifteen_cards():
    cards = "investment-credits export-duties pilgrimage-world refugee-world"
    match = start(
        "develop",
        Player(worlds(11), cards, chose="develop develop"),
        Player("new-sparta", chose="settle settle"),
        advanced=True,
        skip_forced={1},
    )
    for card in cards.split():
        match.seats[0].places(card)
    assert (len(match.seats[0].tableau), match.outcome.reason) == (15, "tableau")
