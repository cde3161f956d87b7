"""The Rust core against docs/chance.md, implemented again on another library's ChaCha20."""

import hashlib
import struct

import pytest
from cryptography.hazmat.primitives.ciphers import Cipher, algorithms
from hypothesis import given, settings
from hypothesis import strategies as st

from starledger._core import Chance


def h(*parts):
    return hashlib.sha256(b"".join(struct.pack("<Q", len(part)) + part for part in parts)).digest()


def draw_key(purpose, seed, entropy, stream, draw):
    key = h(b"starledger key 1", seed, *(text.encode() for text in entropy))
    return h(purpose, key, stream.encode(), struct.pack("<Q", draw))


def key_stream(key, nonce):
    return Cipher(algorithms.ChaCha20(key, bytes(4) + nonce), None).encryptor()


def roll(faces, count, *draw):
    words, dice = key_stream(draw_key(b"starledger roll 1", *draw), bytes(12)), []
    while len(dice) < count:
        (word,) = struct.unpack("<I", words.update(bytes(4)))
        if word < 2**32 // faces * faces:
            dice.append(word % faces)
    return dice


def shuffle(pieces, *draw):
    key = draw_key(b"starledger shuffle 1", *draw)
    return sorted(pieces, key=lambda p: key_stream(key, hashlib.sha256(p.encode()).digest()[:12]).update(bytes(16)))


draws = st.tuples(st.binary(max_size=40), st.lists(st.text(), max_size=4), st.text(), st.integers(0, 2**64 - 1))


@settings(derandomize=True, max_examples=200, deadline=None)
@given(draws, st.integers(1, 2**32 - 1), st.integers(0, 40), st.lists(st.text(), unique=True))
def test_dice_and_shuffles_follow_the_specification(draw, faces, count, pieces):
    seed, entropy, stream, number = draw
    assert Chance(seed, entropy).stream(stream, number).roll(faces, count) == roll(faces, count, *draw)
    assert Chance(seed, entropy).shuffle(stream, number, pieces) == shuffle(pieces, *draw)


def test_an_impossible_draw_reaches_python_as_an_error():
    with pytest.raises(ValueError, match="nothing to draw"):
        Chance(b"").stream("dice", 0).roll(0, 1)
    with pytest.raises(ValueError, match="twice"):
        Chance(b"").shuffle("deck", 0, ["a", "a"])
