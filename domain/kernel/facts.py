"""The small records that every change to the table is made of. They are stored, so their shape is a format."""

from typing import Annotated, Any, Literal, NotRequired

from pydantic import Field
from typing_extensions import TypedDict

from starledger.domain.kernel.audience import Audience


class BaseFact(TypedDict):
    # Who sees the details. For facts about pieces and dice, the others still see how many.
    seen: Audience
    # Who learned something that they did not know. This is what "a reveal" means everywhere.
    learned: NotRequired[Audience]
    # The seat behind whose screen it happened. Nobody else sees any of it until `unsealed`.
    screen: NotRequired[int]


class Created(BaseFact):
    fact: Literal["created"]
    pieces: list[str]
    zone: str


class Destroyed(BaseFact):
    fact: Literal["destroyed"]
    pieces: list[str]
    zone: str


class Moved(BaseFact):
    """The pieces go one after another, on top unless `place` says otherwise."""

    fact: Literal["moved"]
    pieces: list[str]
    source: str
    zone: str
    place: NotRequired[Literal["bottom", "heap"]]


class Shuffled(BaseFact):
    """`pieces` is the new order. The stream is named after the zone."""

    fact: Literal["shuffled"]
    pieces: list[str]
    zone: str
    draw: int


class Shown(BaseFact):
    """`peek` is who goes on seeing the pieces from now on."""

    fact: Literal["shown"]
    pieces: list[str]
    zone: str
    peek: Audience


class Set(BaseFact):
    fact: Literal["set"]
    key: str
    value: Any


class Marked(BaseFact):
    """An attribute of a piece was set. `known` is who may be told which piece."""

    fact: Literal["marked"]
    piece: str
    zone: str
    attribute: str
    value: Any
    known: Audience


class Rolled(BaseFact):
    """`results` are indexes into `faces`."""

    fact: Literal["rolled"]
    seat: int | None
    stream: str
    draw: int
    die: str
    faces: list[int | str]
    results: list[int]


class Noted(BaseFact):
    fact: Literal["noted"]
    key: str
    args: dict[str, Any]


class Answered(BaseFact):
    """What the open stage is re-run with. Answers that the kernel gave itself are not recorded."""

    fact: Literal["answered"]
    seat: int
    prompt: str
    kind: str
    answer: list[str] | int | str


class Unsealed(BaseFact):
    """The screens are lifted. `facts` repeats what happened behind them, in seat order, for the log."""

    fact: Literal["unsealed"]
    facts: list["Fact"]


class Staged(BaseFact):
    """A checkpoint: all state is on the table, and this stage begins."""

    fact: Literal["staged"]
    stage: str


class Ended(BaseFact):
    fact: Literal["ended"]
    scores: list[int]
    scale: int
    ranking: list[list[int]]
    reason: str


Fact = Annotated[
    Created
    | Destroyed
    | Moved
    | Shuffled
    | Shown
    | Set
    | Marked
    | Rolled
    | Noted
    | Answered
    | Unsealed
    | Staged
    | Ended,
    Field(discriminator="fact"),
]
