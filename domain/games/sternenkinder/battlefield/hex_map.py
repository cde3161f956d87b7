"""Where things are drawn on the tactical map."""

from collections.abc import Sequence

from starledger.domain.games.sternenkinder.battlefield.sight import Piece, Sight
from starledger.domain.games.sternenkinder.field import hex_name
from starledger.domain.games.sternenkinder.units.notation import Json
from starledger.domain.games.sternenkinder.units.parts import WEAPONS

# The distance between the centres of two neighbours, and between two rows.
STEP, ROW = 52, 45
RECENT_SHOTS = 6


def _centre(place: Sequence[int]) -> tuple[int, int]:
    q, r = place
    return (2 * q + r) * STEP // 2, r * ROW


def hex_map(sight: Sight, pieces: list[Piece]) -> Json:
    features = sight.features
    places = [(q, r) for r in range(-5, 6) for q in range(-5, 6) if abs(q + r) <= 5]
    hexes = [
        {
            "name": hex_name(place),
            "at": _centre(place),
            "zone": 0 if 2 * place[0] + place[1] <= -6 else 1 if 2 * place[0] + place[1] >= 6 else None,
            "feature": features.get(hex_name(place)),
            "mine": list(place) in sight.battle["mines"],
            "objective": list(place) in sight.objectives,
        }
        for place in places
    ]
    centres = {piece.number: _centre(piece["hex"]) for piece in pieces if piece["place"] in ("map", "destroyed")}
    shots = [shot for shots in list(sight.shots().values())[-1:] for shot in shots if "target" in shot]
    ends = [(shot, centres.get(shot["unit"]["number"]), centres.get(shot["target"]["number"])) for shot in shots]
    return {
        "step": STEP,
        "hexes": hexes,
        "ships": [
            (piece, centres[piece.number], _reach(piece))
            for piece in pieces
            if piece.is_ship and piece["place"] == "map"
        ],
        "tracers": [(shot, start, end) for shot, start, end in ends[-RECENT_SHOTS:] if start and end],
    }


def _reach(piece: Piece) -> float:
    """The printed range of its longest weapon."""
    return STEP * (0.5 + max((WEAPONS[weapon].range for weapon in getattr(piece.design, "weapons", ())), default=0))
