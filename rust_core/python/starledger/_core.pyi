from collections.abc import Callable, Sequence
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

@final
class Battle:
    """A battle in progress. Setups, states and results are JSON (docs/odds.md).

    Bad input raises ValueError, and a fault in the engine RuntimeError.
    """

    def __new__(cls, setup: str, state: str | None = None) -> Battle:
        """Begins, or goes on from a state that was taken between rounds."""

    def play(self, roll: Callable[[int, int, int], Sequence[int]], note: Callable[[str], object]) -> str | None:
        """Plays to the next decision and returns it, or to the end of the round.

        `roll(side, faces, count)` gives the indexes of faces; `note` gets each event with its dice.
        """

    def order(self, index: int) -> None:
        """Answers the open decision."""

    def hand_over(self, for_good: bool) -> None:
        """Leaves the open decision and the rest of the round, or of the battle, to the doctrine."""

    def take_command(self, defender: bool, consulted: bool) -> None: ...
    def state(self) -> str: ...
    def report(self) -> str | None:
        """The evaluation, once the battle is over."""

def exact_odds(setup: str, limit: int) -> str | None:
    """None in space, or with more than `limit` positions. Releases the GIL."""

def sampled_odds(setup: str, samples: int, chance: Chance, threads: int) -> str:
    """The same for any number of threads. Releases the GIL."""

def shakes() -> list[tuple[str, int, bool]]:
    """Each shake of the Starfarers' mothership: its name, its base speed, and whether it brings an encounter."""

def contest(own: str, own_bonus: int, rival: str, rival_bonus: int) -> tuple[int, int, bool]:
    """Both totals of a fight or race between two shakes, and whether the first side has won."""

def force_strength(fleets: int, bases: int, fleet_bonus: int, base_bonus: int, bonus: int) -> int:
    """A side's strength in A Handful of Stars. The first two bonuses count for each unit, the last one once."""

def shortfalls(attacker: int, defender: int) -> tuple[int, int]:
    """What each of these strengths lacks to lead the battle; 0 for the leader."""

def battle_losses(units: int, won: bool, overwhelming: bool, spared: int) -> int:
    """How many of its units in the system a side loses."""
