"""The five phases and the seven kinds of dice, read from dice.toml."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache
from typing import Annotated, Literal, get_args

from pydantic import ConfigDict, Field, TypeAdapter

from starledger.domain.kernel import Die, name_of, read_toml

Phase = Literal["explore", "develop", "settle", "produce", "ship"]
Colour = Literal["white", "red", "purple", "blue", "brown", "green", "yellow"]

PHASES: tuple[Phase, ...] = get_args(Phase)
COLOURS: tuple[Colour, ...] = get_args(Colour)
WILD = "wild"
FACES = (*PHASES, WILD)
# A rule of thumb for the bot and for standing orders: the more Wilds and ways to match a world, the better.
BEST_FIRST = ("yellow", "green", "purple", "red", "brown", "blue", "white")


@dataclass(frozen=True, slots=True)
class DiceKind:
    name: str
    count: int
    faces: Annotated[tuple[Phase | Literal["wild"], ...], Field(min_length=6, max_length=6)]


def _load() -> dict[str, DiceKind]:
    entries = read_toml(__package__, "dice.toml")
    kinds = TypeAdapter(dict[Colour, DiceKind], config=ConfigDict(extra="forbid")).validate_python(entries)
    return {colour: kinds[colour] for colour in COLOURS}


KINDS = _load()
DIE = {colour: Die(colour, kind.faces) for colour, kind in KINDS.items()}

# A die is the piece `red#1.2`: its colour, then its seat and its number there.
colour_of = cache(name_of)


def colours_of(dice: Iterable[str]) -> list[str]:
    return [colour_of(die) for die in dice]


def one_of_each_colour(dice: Iterable[str]) -> dict[str, str]:
    """Dice of one colour in one place are interchangeable, so a choice among them is one among colours."""
    return {colour_of(die): die for die in dice}
