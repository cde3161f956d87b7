"""The greedy bot: how it fares in whole matches, and choices that have one right answer."""

from copy import deepcopy
from dataclasses import replace

import pytest

from starledger._core import Chance
from starledger.domain.games.race import GAME
from starledger.domain.games.race.cards import CARD, PIECES
from starledger.domain.games.race.greedy import greedy
from starledger.domain.games.race.layout import ACTIONS, DECK, GOOD, HAND, POOL, TABLEAU
from starledger.domain.kernel.position import Position
from starledger.domain.kernel.run import Rules, Run
from starledger.domain.kernel.simulation import bot_answer, play_out

FILLER = ["rebel-base", "rebel-homeworld", "rebel-outpost", "lost-alien-battle-fleet"]


def outcomes(bots, matches, game=GAME, **options):
    for index in range(matches):
        run = Run(Rules(game, game.options(**options), len(bots), Chance(f"greedy {bots} {index}".encode())))
        play_out(run, bots)
        yield run.outcome


def start(stage, tableau, hand=(), goods=(), actions=(), pool=24, **options):
    """A stage in which seat 0 has these cards, and its rival a bare start world."""
    zones = {TABLEAU[0].key: tableau, TABLEAU[1].key: ["epsilon-eridani"], HAND[0].key: hand}
    deck = [piece for piece in PIECES if not any(CARD[piece].id in cards for cards in zones.values())]
    zones = {key: [CARD[card].pieces[0] for card in cards] for key, cards in zones.items() if cards}
    zones |= {GOOD[world].key: [deck.pop()] for world in goods} | {DECK.key: deck}
    position = Position(stage, zones, {POOL.key: pool, ACTIONS[0].key: list(actions)})
    return Run(Rules(GAME, GAME.options(**options), 2, Chance(b"greedy")), position)


def answer(run, kind):
    """Plays on until seat 0 has answered a prompt of this kind, and returns that answer."""
    while True:
        prompt = next(iter(run.prompts.values()))
        given = bot_answer(run, prompt, "greedy", None)
        run.answer(prompt.key, given)
        if prompt.seat == 0 and prompt.kind == kind:
            return given


def test_it_is_the_default_bot():
    assert GAME.bot_names[0] == "greedy"


@pytest.mark.parametrize(("seats", "seat", "share"), [(2, 0, 0.8), (2, 1, 0.8), (3, 0, 0.6), (3, 1, 0.6), (3, 2, 0.6)])
def test_it_beats_random_bots_from_every_seat(seats, seat, share):
    bots = ["greedy" if other == seat else "random" for other in range(seats)]
    assert sum(outcome.ranking[0] == [seat] for outcome in outcomes(bots, 10)) >= share * 10


@pytest.mark.parametrize(
    ("seats", "options"), [(2, {}), (3, {}), (4, {}), (2, {"advanced": True}), (3, {"first_game": True})]
)
def test_matches_among_its_own_kind_reach_the_end(seats, options):
    assert {outcome.reason for outcome in outcomes(["greedy"] * seats, 10, **options)} <= {"tableau", "pool"}


def test_it_answers_the_same_again_and_leaves_its_arguments_alone():
    asked = []

    def recorded(view, prompt):
        before = deepcopy((view, prompt))
        asked.append((*before, greedy(view, prompt)))
        assert (view, prompt) == before
        return asked[-1][-1]

    list(outcomes(["greedy"] * 3, 2, replace(GAME, bots={"greedy": recorded})))
    assert all(greedy(view, prompt) == given for view, prompt, given in reversed(asked))


def test_it_explores_with_nothing_else_to_do():
    assert answer(start("actions", ["old-earth"]), "action")[0].startswith("explore")


def test_it_trades_an_alien_good_when_its_hand_is_empty():
    run = start("actions", ["new-sparta", "alien-robot-sentry"], goods=["alien-robot-sentry"])
    assert answer(run, "action") == ["consume-trade"]


def test_it_doubles_a_large_consumption():
    worlds = ["gem-world", "spice-world", "artist-colony"]
    assert answer(start("actions", [*worlds, "consumer-markets"], goods=worlds), "action") == ["consume-2x"]


def test_it_settles_twice_with_two_conquests_in_hand():
    run = start("actions", ["new-sparta", "drop-ships", "space-marines"], FILLER[:2], advanced=True)
    assert answer(run, "action") == ["settle", "settle.2"]


def test_it_places_the_most_points_in_the_last_round():
    run = start("settle", ["old-earth"], ["comet-zone", "terraformed-world", *FILLER], pool=0)
    assert answer(run, "settle") == ["terraformed-world"]


def test_it_conquers_without_scrapping_what_it_does_not_need():
    run = start("settle", ["new-sparta", "new-military-tactics"], ["alien-robot-sentry"])
    assert answer(run, "method") == ["conquer"]


def test_it_pays_with_cards_that_it_cannot_place():
    run = start("settle", ["old-earth"], ["gem-world", "spice-world", *FILLER[:2]])
    assert sorted(answer(run, "pay")) == FILLER[:2]


def test_it_sells_its_dearest_good():
    worlds = ["gem-world", "alien-robot-sentry", "comet-zone"]
    assert answer(start("consume", worlds, goods=worlds, actions=["consume-trade"]), "trade") == ["alien-robot-sentry"]


def test_it_uses_its_best_consume_power_on_its_cheapest_good():
    worlds = ["alien-robot-sentry", "gem-world"]
    run = start("consume", ["old-earth", "galactic-trendsetters", *worlds], goods=worlds)
    assert answer(run, "consume") == ["galactic-trendsetters"]
    assert answer(run, "goods") == ["gem-world"]


def test_it_keeps_the_dearest_of_four_kinds():
    worlds = ["alien-robot-sentry", "gem-world", "comet-zone", "empath-world"]
    (picked,) = answer(start("consume", ["diversified-economy", *worlds], goods=worlds), "three_goods")
    assert "alien-robot-sentry" not in picked


def test_it_gambles_on_the_commonest_cost():
    assert answer(start("consume", ["gambling-world"]), "gamble") == 2


@pytest.mark.parametrize(("pool", "spent"), [(24, 0), (1, 2)])
def test_it_turns_cards_into_points_only_near_the_end(pool, spent):
    run = start("consume", ["deficit-spending"], ["gem-world", "comet-zone", "spice-world"], pool=pool)
    assert len(answer(run, "hand_for_vp")) == spent


def test_it_refills_its_dearest_windfall_world():
    run = start("produce", ["refugee-world", "alien-robot-sentry"], actions=["produce"])
    assert answer(run, "refill") == ["alien-robot-sentry"]


def test_it_discards_what_it_cannot_place_at_the_hand_limit():
    worlds = ["gem-world", "spice-world", "comet-zone", "mining-world", "new-vinland", "space-port", "artist-colony"]
    (discarded,) = answer(start("round_end", ["old-earth"], [*worlds, *FILLER]), "hand_limit")
    assert discarded in FILLER
