"""The board, chips and encounters that a match is played with. The files here are house designs."""

from collections import Counter
from typing import Annotated, Self

from pydantic import AfterValidator, model_validator

from starledger.domain.games.starfarers.content.chart import ChartEntry
from starledger.domain.games.starfarers.content.encounters import Encounters
from starledger.domain.games.starfarers.content.space import Space
from starledger.domain.games.starfarers.content.terms import Key
from starledger.domain.kernel import Entry, Replaceable

SPARE_CHIPS = "white"
_NUMBERS = {str(number) for number in range(2, 13) if number != 7}
_HAZARDS = {f"{kind}-{strength}" for kind in ("pirate", "ice") for strength in range(1, 10)}


def _chip(face: str) -> str:
    if face not in _NUMBERS | _HAZARDS:
        raise ValueError(f"{face!r} is not a chip. Give 2 to 12 but not 7, or pirate-N or ice-N with N from 1 to 9")
    return face


class Content(Entry, frozen=True):
    chart: Annotated[ChartEntry, AfterValidator(lambda chart: Space(chart).chart)]
    chips: dict[Key, list[Annotated[str, AfterValidator(_chip)]]]
    encounters: Encounters

    @model_validator(mode="after")
    def _chips_fit_the_planets(self) -> Self:
        planets = [planet for system in self.chart.systems for planet in system.planets]
        wanted = Counter(planet.chips for planet in planets)
        if SPARE_CHIPS in wanted:
            raise ValueError(f"chart.systems: the {SPARE_CHIPS} chips replace hazards, so no planet starts with one")
        for group in sorted({*wanted, *self.chips} - {SPARE_CHIPS}):
            faces = self.chips.get(group, [])
            if len(faces) != wanted[group]:
                raise ValueError(f"chips.{group}: there are {len(faces)} chips for {wanted[group]} planets")
            numbers = [str(planet.number) for planet in planets if planet.chips == group and planet.number is not None]
            if numbers and sorted(numbers) != sorted(faces):
                raise ValueError(f"chips.{group}: their home planets have the numbers {', '.join(numbers)}")
        spares = self.chips.get(SPARE_CHIPS, [])
        hazards = sum(face in _HAZARDS for faces in self.chips.values() for face in faces)
        if len(spares) < hazards or _HAZARDS.intersection(spares):
            raise ValueError(f"chips.{SPARE_CHIPS}: give only numbers, and one for each of the {hazards} hazards")
        return self


CONTENT = Replaceable(Content, __name__)
