"""How a game draws its table in the browser (docs/boards.md)."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from starledger.domain.kernel.views import TableView


@dataclass(frozen=True)
class Board:
    # The package that holds board.html and board.css, and perhaps board.js.
    package: str
    # What the template needs, given the table, the viewer's seat and the players' names.
    context: Callable[[TableView, int | None, Sequence[str]], Mapping[str, Any]]
    # Packages with templates and styles that several boards use.
    shares: Sequence[str] = ()
