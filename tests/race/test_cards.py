"""The deck against the counts that the rulebook gives. They are of physical cards."""

from collections import Counter

import pytest

from starledger.domain.games.race.cards import CARD, PIECES

DECK = [CARD[piece] for piece in PIECES]


def sort_of(card):
    return card.type if card.start is None else "start"


def by_cost(costs, wanted):
    return [sum(card.cost == cost for card in DECK if wanted(card)) for cost in costs]


def settle_powers(does):
    return [(card, power) for card in DECK for power in card.settle if power.does == does]


def test_the_types_of_cards():
    worlds = Counter((card.type, card.start is not None) for card in DECK if card.type != "development")
    assert worlds == {("world", True): 4, ("military", True): 1, ("military", False): 22, ("world", False): 37}
    developments = Counter((card.cost == 6, card.copies) for card in DECK if card.type == "development")
    assert developments == {(True, 1): 12, (False, 2): 38}


def test_military_worlds_by_defence():
    defences = range(1, 8)
    assert by_cost(defences, lambda card: card.type == "military") == [6, 7, 3, 2, 2, 2, 1]
    assert by_cost(defences, lambda card: "rebel" in card.flags) == [1, 1, 2, 0, 1, 1, 1]
    assert by_cost(defences, lambda card: card.type == "military" and card.good == "alien") == [0, 1, 0, 1, 1, 1, 0]


def test_cards_by_cost():
    assert by_cost(range(7), lambda card: card.type == "development") == [0, 12, 12, 4, 8, 2, 12]
    assert by_cost(range(7), lambda card: card.type == "world") == [2, 6, 11, 10, 5, 5, 2]


def test_cards_that_change_general_military():
    general = [(card, power.n) for card, power in settle_powers("military") if not power.only]
    assert Counter((sort_of(card), n) for card, n in general if n > 0) == {
        ("development", 1): 2,
        ("development", 2): 3,
        ("development", 3): 2,
        ("military", 1): 4,
        ("military", 2): 1,
        ("military", 3): 1,
        ("world", 1): 2,
        ("start", 1): 1,
        ("start", 2): 1,
    }
    assert [n for _, n in general if n < 0] == [-1] * 5
    assert len(settle_powers("scrap_for_military")) == 2


def test_cards_with_conditional_military_and_their_targets():
    assert sorted((power.only, power.n, card.type) for card, power in settle_powers("military") if power.only) == [
        ("alien", 2, "development"),
        ("alien", 2, "world"),
        ("rare", 1, "world"),
        ("rebel", 4, "development"),
    ]
    assert sum(card.type == "military" and card.good == "rare" for card in DECK) == 3


@pytest.mark.parametrize(
    ("manner", "counts"),
    [
        ("windfall", {"novelty": (2, 3), "rare": (5, 2), "genes": (2, 5), "alien": (3, 3)}),
        ("production", {"novelty": (8, 1), "rare": (5, 1), "genes": (3, 1), "alien": (1, 1)}),
    ],
)
def test_non_military_and_military_worlds_with_goods(manner, counts):
    found = Counter((card.good, card.type) for card in DECK if card.manner == manner)
    assert {kind: (found[kind, "world"], found[kind, "military"]) for kind, _ in found} == counts


def test_cards_that_refill():
    found = Counter((card.type, bool(power.only)) for card in DECK for power in card.produce if power.does == "refill")
    assert found == {("development", True): 6, ("world", True): 2, ("world", False): 1}


def test_cards_that_consume():
    powers = [(sort_of(card), power.does) for card in DECK for power in card.consume]
    goods = Counter(sort for sort, does in powers if does not in ("draw", "gamble", "hand_for_vp"))
    assert goods == {"world": 13, "start": 3, "military": 2, "development": 15}
    assert Counter(sort for sort, does in powers if does == "hand_for_vp") == {"development": 2, "world": 1}
