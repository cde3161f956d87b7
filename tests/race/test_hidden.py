import json

import pytest

from tests.race.position import Match, Player, alone, start

VIEWERS = [0, 1, None]


def knowing(match, card):
    """The viewers whose table or facts name the card; None is a spectator."""
    return [seat for seat in VIEWERS if f'"{card}"' in json.dumps([match.view(seat), match.told(seat)])]


@pytest.mark.rule("RACE-114", "RACE-115", "RACE-116")
@pytest.mark.parametrize("viewer", VIEWERS)
def test_tableaux_counts_and_chips_are_public_but_a_hand_is_its_owners_and_the_piles_nobodys(viewer):
    ann, bob = Player("old-earth gem-world*", "rebel-base", chips=5), Player("new-sparta", "drop-ships comet-zone")
    view = start("actions", ann, bob, deck_size=100, pool=19).view(viewer)
    expected = {
        "tableau:0": {"count": 2, "pieces": ["old-earth", "gem-world"]},
        "tableau:1": {"count": 1, "pieces": ["new-sparta"]},
        "good@gem-world": {"count": 1},
        "hand:0": {"count": 1, "pieces": ["rebel-base"]} if viewer == 0 else {"count": 1},
        "hand:1": {"count": 2, "pieces": ["drop-ships", "comet-zone"]} if viewer == 1 else {"count": 2},
        "deck": {"count": 100},
        "discard": {"count": 7},
    }
    assert view["zones"] == expected
    assert (view["values"]["chips:0"], view["values"]["pool"]) == (5, 19)


@pytest.mark.rule("RACE-114", "RACE-116")
@pytest.mark.parametrize("viewer", VIEWERS)
def test_a_reshuffle_is_announced_without_its_cards(viewer):
    told = alone("produce", "artist-colony", deck_size=1).match.told(viewer)
    assert {"fact": "shuffled", "zone": "deck", "count": 111} in told
    assert not [fact for fact in told if "pieces" in fact]


@pytest.mark.rule("RACE-115")
def test_a_card_drawn_is_told_to_its_owner_only():
    assert knowing(alone("consume", "new-economy", deck="rebel-base").match, "rebel-base") == [0]


@pytest.mark.rule("RACE-115", "RACE-116")
def test_the_setup_tells_a_spectator_the_start_worlds_only():
    match = Match(2)
    assert [fact["pieces"] for fact in match.told() if "pieces" in fact] == [seat.tableau for seat in match.seats]


@pytest.mark.rule("RACE-115")
def test_preset_hands_are_known_to_all():
    match = Match(2, first_game=True)
    assert [knowing(match, card) for seat in match.seats for card in seat.hand] == [VIEWERS] * 8


@pytest.mark.rule("RACE-117")
@pytest.mark.parametrize(
    ("stage", "tableau", "hand", "answers", "source"),
    [
        (
            "develop",
            "old-earth",
            "public-works rebel-base +1",
            {"develop": "public-works", "pay": "rebel-base"},
            "hand",
        ),
        ("consume", "deficit-spending", "rebel-base", {"hand_for_vp": "rebel-base"}, "hand"),
        ("round_end", "old-earth", "rebel-base +10", {"hand_limit": "rebel-base"}, "discarding"),
    ],
)
def test_others_learn_only_how_many_hand_cards_were_discarded(stage, tableau, hand, answers, source):
    ann = alone(stage, tableau, hand)
    for kind, answer in answers.items():
        ann.answer(kind, answer)
    assert knowing(ann.match, "rebel-base") == [0]
    assert {"fact": "moved", "source": f"{source}:0", "zone": "discard", "count": 1} in ann.match.told(1)


@pytest.mark.rule("RACE-117")
def test_explored_cards_stay_with_the_explorer_whether_kept_or_not():
    match = alone("explore", "old-earth", deck="gem-world rebel-base").match
    match.idle_until("develop")
    assert knowing(match, "gem-world") == knowing(match, "rebel-base") == [0]
    assert {"fact": "moved", "source": "drawn:0", "zone": "discard", "count": 1} in match.told(1)


@pytest.mark.rule("RACE-118")
@pytest.mark.parametrize("action", ["consume-trade", "consume-2x"])
def test_nobody_sees_a_good_when_it_is_made_sold_or_consumed(action):
    match = alone("produce", "earths-lost-colony", deck="rebel-base").match
    assert (match.cards("good@earths-lost-colony"), knowing(match, "rebel-base")) == (["rebel-base"], [])
    match.choose_actions(action, action)
    assert (match.discard, knowing(match, "rebel-base")) == (["rebel-base"], [])


@pytest.mark.rule("RACE-13", "RACE-119", "RACE-121")
def test_action_cards_are_secret_until_all_have_chosen():
    match = start("actions", Player("old-earth"), Player("new-sparta"))
    ann, bob = match.seats
    ann.answer("action", "consume-trade")
    assert knowing(match, "consume-trade") == [0]
    bob.answer("action", "develop")
    assert knowing(match, "consume-trade") == VIEWERS
    assert match.view()["values"]["actions:1"] == ["develop"]


@pytest.mark.rule("RACE-41", "RACE-46", "RACE-119")
@pytest.mark.parametrize(("stage", "card"), [("develop", "drop-ships"), ("settle", "gem-world")])
def test_a_chosen_card_is_secret_until_all_have_chosen(stage, card):
    match = start(stage, Player("old-earth", f"{card} +5", chose=stage), Player("new-sparta"))
    ann, bob = match.seats
    ann.chooses(card)
    assert (knowing(match, card), ann.asked) == ([0], None)
    bob.passes()
    assert knowing(match, card) == VIEWERS


@pytest.mark.rule("RACE-120")
@pytest.mark.parametrize("viewer", [1, None])
def test_passing_looks_like_placing_until_the_reveal(viewer):
    seen = []
    for answer in ("gem-world", "pass"):
        match = start("settle", Player("old-earth", "gem-world +2", chose="settle"), Player("new-sparta"))
        match.seats[0].answer("settle", answer)
        seen.append((match.view(viewer), match.told(viewer), match.asked))
    assert seen[0] == seen[1]
    assert seen[0][0]["zones"]["hand:0"] == {"count": 3}


@pytest.mark.rule("RACE-121")
def test_the_method_of_a_placement_and_a_scrapped_card_are_public():
    ann = alone("settle", "new-military-tactics", "pirate-world")
    ann.places("pirate-world")
    told = ann.match.told()
    assert [fact["pieces"] for fact in told if fact.get("source") == "tableau:0"] == [["new-military-tactics"]]
    assert [fact["args"]["method"] for fact in told if fact.get("key") == "placed"] == ["conquer"]


@pytest.mark.rule("RACE-80", "RACE-121")
def test_a_power_used_the_goods_it_took_and_a_gamble_are_public():
    ann = alone("consume", "gambling-world gem-world*", deck="rebel-base")
    ann.answer("gamble", 6)
    assert [fact["args"] for fact in ann.match.told() if fact["fact"] == "noted"] == [
        {"seat": 0, "card": "gambling-world", "worlds": ["gem-world"], "vp": 1, "cards": 0},
        {"seat": 0, "number": 6, "card": "rebel-base", "won": True},
    ]


@pytest.mark.rule("RACE-122")
def test_the_end_shows_no_further_card():
    match = alone("produce", "artist-colony", "rebel-base", deck="drop-ships comet-zone", pool=0).match
    assert match.outcome.ranking == [[0], [1]]
    assert [knowing(match, card) for card in ("rebel-base", "drop-ships", "comet-zone")] == [[0], [], []]
