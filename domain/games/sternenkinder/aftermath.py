"""What follows a space battle in the campaign: where a retreat leads, and how loot is spent."""

from collections.abc import Sequence
from dataclasses import dataclass

LOOT_LEVELS = (1, 2, 3)


@dataclass(frozen=True)
class Neighbour:
    """A system next to the battle, as the retreating fleet sees it."""

    system: str
    distance_home: int
    came_from: bool = False
    hostile: bool = False
    # Revealed, not dangerous and no supernova.
    safe: bool = True


def retreat_systems(neighbours: Sequence[Neighbour]) -> list[str]:
    """The owner's choices, with the doctrine's first (SKB-20). With none, the fleet is cut off."""
    unheld = [neighbour for neighbour in neighbours if not neighbour.hostile]
    back = [neighbour for neighbour in unheld if neighbour.came_from]
    choices = back or [neighbour for neighbour in unheld if neighbour.safe]
    return [neighbour.system for neighbour in sorted(choices, key=lambda neighbour: neighbour.distance_home)]


def loot_decks(points: int) -> list[int]:
    """The levels of which the next card can be bought, for that many points, with the doctrine's first (SKB-73)."""
    return [level for level in LOOT_LEVELS if level <= points]
