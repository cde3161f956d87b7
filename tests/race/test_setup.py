from collections import Counter

import pytest

from starledger.domain.games.race.cards import CARD
from starledger.domain.refusal import Refusal
from tests.race.position import Match

START_WORLDS = ["old-earth", "epsilon-eridani", "alpha-centauri", "new-sparta", "earths-lost-colony"]
PRESETS = {
    "epsilon-eridani": ["colony-ship", "gem-world", "public-works", "rebel-fuel-cache"],
    "alpha-centauri": ["comet-zone", "expedition-force", "mining-robots", "rebel-miners"],
    "new-sparta": ["export-duties", "former-penal-colony", "malevolent-lifeforms", "new-military-tactics"],
    "earths-lost-colony": ["avian-uplift-race", "contact-specialist", "space-marines", "spice-world"],
}


def dealt(seats, **options):
    return [Match(seats, seed=seed, **options) for seed in range(40)]


def start_worlds(match):
    return [world for seat in match.seats for world in seat.tableau]


@pytest.mark.rule("RACE-01")
def test_a_match_is_played_with_114_cards():
    zones = Match(2).run.table.position.zones
    cards = [CARD[piece] for zone in zones.values() for piece in zone]
    sorts = Counter("start" if card.start is not None else card.type.replace("military", "world") for card in cards)
    assert sorts == {"start": 5, "world": 59, "development": 50}
    assert [CARD[world].start for world in START_WORLDS] == [0, 1, 2, 3, 4]


@pytest.mark.rule("RACE-02")
@pytest.mark.parametrize("seats", [1, 5])
def test_one_player_is_too_few_and_five_too_many(seats):
    with pytest.raises(Refusal, match="2 to 4 seats"):
        Match(seats)


@pytest.mark.rule("RACE-02", "RACE-04")
@pytest.mark.parametrize(("seats", "pool"), [(2, 24), (3, 36), (4, 48)])
def test_the_pool_has_twelve_chips_a_player_and_the_players_none(seats, pool):
    match = Match(seats)
    assert match.value("pool") == pool
    assert [seat.chips for seat in match.seats] == [0] * seats


@pytest.mark.rule("RACE-05")
def test_each_player_starts_with_a_different_random_start_world_for_free():
    matches = dealt(4)
    for match in matches:
        assert [(len(seat.tableau), len(seat.hand)) for seat in match.seats] == [(1, 6)] * 4
        assert len(set(start_worlds(match))) == 4
    assert {start_worlds(match)[0] for match in matches} == set(START_WORLDS)


@pytest.mark.rule("RACE-06")
def test_start_worlds_not_dealt_are_shuffled_among_the_other_cards():
    depths = set()
    for match in dealt(2):
        unseen = match.deck + match.cards("good@alpha-centauri") + match.seats[0].hand + match.seats[1].hand
        depths |= {unseen.index(world) for world in START_WORLDS if world not in start_worlds(match)}
    assert len(depths) > 25


@pytest.mark.rule("RACE-07")
def test_all_discard_two_of_six_cards_at_once_with_the_start_worlds_in_sight():
    match = Match(3)
    ann, bob, cy = match.seats
    assert match.asked == dict.fromkeys(range(3), "opening_discard")
    assert match.view(0)["zones"]["tableau:1"]["pieces"] == bob.tableau
    assert (len(ann.options), ann.bounds) == (6, (2, 2))
    six = ann.hand
    for seat in (cy, ann, bob):
        seat.take_first("opening_discard")
    assert ann.hand == six[2:]
    assert set(six[:2]) <= set(match.discard)


@pytest.mark.rule("RACE-08")
def test_only_alpha_centauri_starts_with_a_good():
    goods = {seat.tableau[0]: len(seat.goods) for match in dealt(4) for seat in match.seats}
    assert goods == dict.fromkeys(START_WORLDS, 0) | {"alpha-centauri": 1}


@pytest.mark.rule("RACE-09")
@pytest.mark.parametrize("seats", [2, 3, 4])
def test_a_first_game_deals_the_start_worlds_from_one_up_to_random_seats(seats):
    deals = [start_worlds(match) for match in dealt(seats, first_game=True)]
    expected = set(START_WORLDS[1 : seats + 1])
    assert all(set(deal) == expected for deal in deals)
    assert {deal[0] for deal in deals} == expected


@pytest.mark.rule("RACE-10")
def test_a_first_game_starts_with_the_preset_hands_and_no_discard():
    match = Match(4, first_game=True)
    assert {seat.tableau[0]: sorted(seat.hand) for seat in match.seats} == PRESETS
    assert set(match.asked.values()) == {"action"}


@pytest.mark.rule("RACE-10")
def test_unused_presets_and_start_worlds_are_shuffled_into_the_deck():
    match, other = dealt(2, first_game=True)[:2]
    unused = {"old-earth", "new-sparta", "earths-lost-colony", *PRESETS["new-sparta"], *PRESETS["earths-lost-colony"]}
    assert unused <= set(match.deck + match.cards("good@alpha-centauri"))
    assert match.deck[:20] != other.deck[:20]


@pytest.mark.rule("RACE-11")
@pytest.mark.parametrize(("seats", "deck", "discard"), [(2, 100, 4), (3, 93, 6), (4, 86, 8)])
def test_the_piles_after_setup(seats, deck, discard):
    sizes = set()
    for match in dealt(seats):
        match.idle_until("actions")
        sizes.add(("alpha-centauri" in start_worlds(match), len(match.deck), len(match.discard)))
    assert sizes == {(False, deck, discard), (True, deck - 1, discard)}


@pytest.mark.rule("RACE-11")
@pytest.mark.parametrize(("seats", "deck"), [(2, 103), (3, 98), (4, 93)])
def test_the_piles_after_the_setup_of_a_first_game(seats, deck):
    match = Match(seats, first_game=True)
    assert (len(match.deck), match.discard) == (deck, [])


@pytest.mark.rule("RACE-108")
def test_the_lowest_start_world_is_first_in_player_order():
    for match in dealt(3):
        numbers = [START_WORLDS.index(world) for world in start_worlds(match)]
        assert match.value("first_seat") == numbers.index(min(numbers))
