"""What callers may send."""

import unicodedata
from typing import Annotated, Any, Self

from pydantic import AfterValidator, BaseModel, EmailStr, Field, field_validator, model_validator

from starledger.domain.kernel import Answer

MAX_BODY_BYTES = 64 * 1024
MAX_NAME = 40
MAX_ANSWERS = 200

# These would turn round the text that follows a name.
_DIRECTION_CONTROLS = {"LRE", "RLE", "LRO", "RLO", "PDF", "LRI", "RLI", "FSI", "PDI"}

Label = Annotated[str, Field(min_length=1, max_length=128, pattern=r"^\P{Cc}*$")]


def _clean_name(name: str) -> str:
    name = unicodedata.normalize("NFC", name).strip()
    for character in name:
        category, direction = unicodedata.category(character), unicodedata.bidirectional(character)
        if category in ("Cc", "Cs", "Zl", "Zp") or direction in _DIRECTION_CONTROLS:
            raise ValueError(f"a name cannot hold the control character U+{ord(character):04X}")
    if len(name) > MAX_NAME or all(unicodedata.category(character) in ("Cf", "Zs", "Mn") for character in name):
        raise ValueError(f"a name has 1 to {MAX_NAME} characters, and at least one of them is visible")
    return name


class Body(BaseModel, frozen=True, extra="forbid", strict=True):
    pass


class NewPlayer(Body, frozen=True):
    name: Annotated[str, AfterValidator(_clean_name)]
    email: EmailStr | None = None


class MatchOrder(Body, frozen=True):
    game: Label
    seats: int
    bots: int = Field(0, description="How many of the seats bots take. They take the last ones.")
    bot: Label | None = Field(None, description="Which of the game's bots; by default its strongest.")
    options: dict[Label, Any] | None = None
    private: bool = False
    turn_seconds: int | None = Field(None, description="Must be null: matches have no clock.")

    @field_validator("turn_seconds")
    @classmethod
    def _no_clock(cls, seconds: int | None) -> int | None:
        if seconds is not None:
            raise ValueError("this server has no clocks, so it cannot enforce a time per turn")
        return seconds


class Seating(Body, frozen=True):
    commitment: Label | None = Field(None, description="Refuses the seat unless the match has this commitment.")
    entropy: Annotated[str, Field(max_length=256)] | None = Field(None, description="Any text; it changes every draw.")
    invitation: Label | None = Field(None, description="Needed for a private match, except by its creator.")
    skip_forced: bool = Field(False, description="Skips prompts with one answer even where the others can tell.")


class Step(Body, frozen=True):
    picks: list[Label] | None = None
    value: int | Annotated[str, Field(max_length=MAX_BODY_BYTES)] | None = None

    @model_validator(mode="after")
    def _one_answer(self) -> Self:
        if (self.picks is None) == (self.value is None):
            raise ValueError("give either picks or a value")
        return self

    @property
    def answer(self) -> Answer:
        return (self.picks or []) if self.value is None else self.value


class Trial(Step, frozen=True):
    id: Label | None = None
    prompt: Label
    then: list[Step] = Field([], max_length=MAX_ANSWERS, description="Answers to your prompts that follow.")

    @property
    def answers(self) -> list[Answer]:
        return [step.answer for step in (self, *self.then)]


class Command(Trial, frozen=True):
    id: Label = Field(description="Chosen by you. Sending it again returns the first result and changes nothing.")
