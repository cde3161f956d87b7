"""The small records that every change to the table is made of. They are stored, so their shape is a format."""

from typing import Annotated, Any, Literal, NotRequired

from pydantic import Field
from typing_extensions import TypedDict

from starledger.domain.kernel.audience import Audience

Part = Literal["zones", "values", "attributes", "peeks", "unseen", "draws"]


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
    """What the open stage is re-run with. The only answer to a prompt that is not discreet is not recorded."""

    fact: Literal["answered"]
    seat: int
    prompt: str
    kind: str
    answer: list[str] | int | str
    # The kernel gave it, for a seat that has opted in.
    forced: NotRequired[Literal[True]]


class Unsealed(BaseFact):
    """The screens are lifted. `facts` repeats what happened behind them, in seat order, for the log."""

    fact: Literal["unsealed"]
    facts: list["Fact"]


class Staged(BaseFact):
    """A checkpoint: all state is on the table, and this stage begins."""

    fact: Literal["staged"]
    stage: str


class Restored(BaseFact):
    """Compensates for all that happened since an earlier checkpoint. Both fields are by part of the position."""

    fact: Literal["restored"]
    stage: str
    changed: dict[Part, dict[str, Any]]
    dropped: dict[Part, list[str]]


class Redealt(BaseFact):
    """A fork's reshuffle. Each group, in sorted order, is replaced piece for piece by the group as listed."""

    fact: Literal["redealt"]
    groups: list[list[str]]
    draw: int


class Ended(BaseFact):
    fact: Literal["ended"]
    scores: list[int]
    scale: Annotated[int, Field(ge=1)]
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
    | Restored
    | Redealt
    | Ended,
    Field(discriminator="fact"),
]
