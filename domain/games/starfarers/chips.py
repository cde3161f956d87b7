"""What a chip tells by its face and by its back."""

from starledger.domain.games.starfarers.content import SPARE_CHIPS
from starledger.domain.games.starfarers.content.space import Planet
from starledger.domain.games.starfarers.layout import REPLACED
from starledger.domain.kernel import Readable


def is_hazard(chip: str) -> bool:
    return "-" in chip


def odds(chip: str) -> int:
    """In how many of 36 rolls a number comes up."""
    return 6 - abs(7 - int(chip))


def chip_back(table: Readable, planet: Planet) -> str:
    return SPARE_CHIPS if planet.id in table.get(REPLACED) else planet.chips
