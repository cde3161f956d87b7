"""What callers may send."""

import unicodedata
from typing import Annotated, Any, Self

from pydantic import (
    AfterValidator,
    BaseModel,
    EmailStr,
    Field,
    ValidationError,
    ValidatorFunctionWrapHandler,
    WrapValidator,
    field_validator,
    model_validator,
)
from pydantic_core import from_json, to_json

from starledger.domain.kernel import Answer

MAX_BODY_BYTES = 64 * 1024
MAX_NAME = 40
MAX_ANSWERS = 200

# These would turn round the text that follows a name.
_DIRECTION_CONTROLS = {"LRE", "RLE", "LRO", "RLO", "PDF", "LRI", "RLI", "FSI", "PDI"}

# Letters that show nothing.
_FILLERS = "\u115f\u1160\u3164\uffa0"


def _no_controls(text: str) -> str:
    if not text.isprintable():
        raise ValueError("it cannot hold control characters or line breaks")
    return text


def _either(description: str) -> WrapValidator:
    """One message, in place of one for each member of a union."""

    def validate(value: Any, handler: ValidatorFunctionWrapHandler) -> Any:
        try:
            return handler(value)
        except ValidationError:
            raise ValueError(f"it must be {description}") from None

    return WrapValidator(validate)


Label = Annotated[str, Field(min_length=1, max_length=128), AfterValidator(_no_controls)]
Bots = Annotated[
    int | list[int] | None,
    _either("a number of bots, or a list of seats"),
    Field(description="How many of the last seats bots take, or which seats."),
]


def _clean_name(name: str) -> str:
    name = unicodedata.normalize("NFC", name).strip()
    for character in name:
        category, direction = unicodedata.category(character), unicodedata.bidirectional(character)
        if category in ("Cc", "Cs", "Zl", "Zp") or direction in _DIRECTION_CONTROLS:
            raise ValueError(f"a name cannot hold the control character U+{ord(character):04X}")
    if len(name) > MAX_NAME or all(unicodedata.category(c) in ("Cf", "Zs", "Mn") or c in _FILLERS for c in name):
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
    bots: Bots = None
    bot: Label | None = Field(None, description="Which of the game's bots; by default its strongest.")
    options: dict[Label, Any] | None = None
    private: bool | None = None
    turn_seconds: int | None = Field(None, description="Must be null: matches have no clock.")

    @field_validator("options")
    @classmethod
    def _fit_a_message(cls, options: dict[str, Any] | None) -> dict[str, Any] | None:
        """Only the game can judge them, so they must first get to it over the bus."""
        try:
            from_json(to_json({"message": {"order": {"options": options}}}))
        except ValueError:
            raise ValueError("they are nested too deeply, or hold a text that is not valid Unicode") from None
        return options

    @field_validator("turn_seconds")
    @classmethod
    def _no_clock(cls, seconds: int | None) -> int | None:
        if seconds is not None:
            raise ValueError("this server has no clocks, so it cannot enforce a time per turn")
        return seconds


class ForkOrder(Body, frozen=True):
    """What is left out is as it was in the parent."""

    at: int
    bots: Bots = None
    bot: Label | None = None
    private: bool | None = None


class UndoRequest(Body, frozen=True):
    to: Annotated[int, Field(ge=0, lt=2**31)] | None = Field(None, description="The last version to keep.")


class Ballot(Body, frozen=True):
    request: int
    agree: bool


class Seating(Body, frozen=True):
    seat: int | None = Field(None, description="By default the first free one.")
    commitment: Label | None = Field(None, description="Refuses the seat unless the match has this commitment.")
    entropy: Annotated[str, Field(max_length=256)] | None = Field(None, description="Any text; it changes every draw.")
    invitation: Label | None = Field(None, description="Needed for a private match, except by its creator.")
    skip_forced: bool | None = Field(None, description="Skips prompts with one answer even where the others can tell.")


class Step(Body, frozen=True):
    picks: list[Label] | None = None
    value: Annotated[
        int | Annotated[str, Field(max_length=MAX_BODY_BYTES)] | None, _either("a whole number or a text")
    ] = None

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
    then: list[Step] | None = Field(None, max_length=MAX_ANSWERS, description="Answers to your prompts that follow.")

    @property
    def answers(self) -> list[Answer]:
        return [step.answer for step in (self, *(self.then or ()))]


class Command(Trial, frozen=True):
    id: Label = Field(description="Chosen by you. Sending it again returns the first result and changes nothing.")
