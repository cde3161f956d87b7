"""What is printed on a tile, and on the key to the dice."""

from dataclasses import dataclass
from functools import cache

from starledger.domain.games.roll.dice import KINDS
from starledger.domain.games.roll.powers import TRADE_PRICE
from starledger.domain.games.roll.tiles import BAG_TILES, Side, World, phase_of, side_of
from starledger.domain.games.roll.wording.tiles import side_kind, side_text


@dataclass(frozen=True)
class Face:
    side: Side
    # A world's colour, and nothing for a development.
    colour: str
    price: int
    text: str
    explanation: str


def _described(side: Side) -> str:
    return f"{side.name}, {side_kind(side)}\n{side_text(side)}"


@cache
def face_of(side: Side) -> Face:
    colour = side.colour if isinstance(side, World) else ""
    explanation = _described(side)
    if side.tile in BAG_TILES:
        other = side_of(side.tile, "settle" if phase_of(side) == "develop" else "develop")
        explanation += f"\n\nOther side: {_described(other)}"
    return Face(side, colour, TRADE_PRICE.get(colour, 0), side_text(side), explanation)


def dice_key() -> dict[str, tuple[str, ...]]:
    return {colour: kind.faces for colour, kind in KINDS.items()}
