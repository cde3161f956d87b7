"""The small parts that games take from the kernel."""

import pytest

from starledger.domain.kernel import LogLines, Questions, clockwise, first_offered, slug

NAMES = ["Ada", "Bo", "{Cy}"]
word_fact = LogLines(
    deeds={"attacked": lambda rival, allies: f"attacks {rival or 'the aliens'} with {' and '.join(allies)}"},
    news={"storm": lambda force: f"A storm of force {force} rises."},
    players=("rival", "allies"),
    endings={"pool": "The pool is empty."},
    otherwise=lambda fact, names: f"Something is {fact['fact']}.",
)


def note(key, **args):
    return {"fact": "noted", "key": key, "args": args}


@pytest.mark.parametrize(
    ("fact", "line"),
    [
        (note("attacked", seat=1, rival=0, allies=[2]), "Bo attacks Ada with {Cy}."),
        (note("attacked", seat=0, rival=None, allies=[1, 2]), "Ada attacks the aliens with Bo and {Cy}."),
        (note("storm", force=2), "A storm of force 2 rises."),
        ({"fact": "set", "key": "round", "value": 3}, "Round 3."),
        ({"fact": "set", "key": "pool", "value": 3}, "Something is set."),
        ({"fact": "ended", "reason": "pool"}, "The pool is empty."),
        ({"fact": "ended", "reason": "aborted"}, None),
    ],
)
def test_a_fact_is_worded_from_the_tables_and_stays_as_it_was(fact, line):
    assert [word_fact(fact, NAMES), word_fact(fact, NAMES)] == [line, line]


def test_a_question_is_a_format_string_or_a_function():
    word_prompt = Questions({"pay": "Pay {cost}.", "keep": lambda count: f"Keep {count + 1}."})
    assert (word_prompt("pay", {"cost": 2}), word_prompt("keep", {"count": 1})) == ("Pay 2.", "Keep 2.")


def test_an_order_begins_at_the_seat_named_and_not_at_that_place():
    assert clockwise([2, 0, 3, 1], 3) == [3, 1, 2, 0]


def test_a_bot_takes_its_first_wish_that_is_offered_or_else_the_first_option():
    prompt = {"options": [{"id": "pass"}, {"id": "build"}, {"id": "trade"}]}
    assert (first_offered(prompt, "fly", "trade", "build"), first_offered(prompt, "fly")) == (["trade"], ["pass"])


def test_a_slug_keeps_only_letters_and_digits():
    assert slug("Größe: Mk. 2") == "grösse-mk-2"
