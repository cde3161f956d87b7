from collections.abc import Sequence
from typing import final

@final
class Chance:
    """The key of one match, from which every draw follows (docs/chance.md)."""

    def __new__(cls, seed: bytes, entropy: Sequence[str] = ()) -> Chance: ...
    def stream(self, name: str, draw: int) -> Stream:
        """The numbers of one draw of a named stream."""

    def shuffle(self, name: str, draw: int, pieces: Sequence[str]) -> list[str]:
        """The pieces in their new order; ValueError if one is listed twice."""

@final
class Stream:
    def below(self, bound: int) -> int:
        """A number from 0 to bound - 1, each as likely as any other."""

    def roll(self, faces: int, count: int) -> list[int]:
        """The index of the face that each of `count` dice shows."""

    def sample(self, population: int, count: int) -> list[int]:
        """`count` different numbers below `population`, in random order."""
