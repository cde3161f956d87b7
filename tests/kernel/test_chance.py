"""The Rust core against docs/chance.md, as the second verifier implements it on another library's ChaCha20."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from starledger._core import Chance
from tests.audit.second_verifier import chance_key, roll, shuffle

draws = st.tuples(st.binary(max_size=40), st.lists(st.text(), max_size=4), st.text(), st.integers(0, 2**64 - 1))


@settings(derandomize=True, max_examples=200, deadline=None)
@given(draws, st.integers(1, 2**32 - 1), st.integers(0, 40), st.lists(st.text(), unique=True))
def test_dice_and_shuffles_follow_the_specification(draw, faces, count, pieces):
    seed, entropy, stream, number = draw
    key = chance_key(seed, entropy)
    assert Chance(seed, entropy).stream(stream, number).roll(faces, count) == roll(key, stream, number, faces, count)
    assert Chance(seed, entropy).shuffle(stream, number, pieces) == shuffle(key, stream, number, pieces)


def test_an_impossible_draw_reaches_python_as_an_error():
    with pytest.raises(ValueError, match="nothing to draw"):
        Chance(b"").stream("dice", 0).roll(0, 1)
    with pytest.raises(ValueError, match="twice"):
        Chance(b"").shuffle("deck", 0, ["a", "a"])
