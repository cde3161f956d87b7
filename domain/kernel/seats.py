"""The order of the seats, and a seat as an option."""

from collections.abc import Sequence

from starledger.domain.kernel.layout import Die
from starledger.domain.kernel.prompts import Option
from starledger.domain.kernel.table import Table
from starledger.domain.kernel.words import mention


def clockwise(seats: Sequence[int], first: int) -> list[int]:
    """The same order, begun at that seat."""
    at = seats.index(first)
    return [*seats[at:], *seats[:at]]


def roll_for_order(table: Table) -> list[int]:
    """All seats, clockwise from one that a die picks."""
    (first,) = table.roll(Die(f"start-of-{len(table.seats)}", tuple(table.seats)))
    return clockwise(table.seats, first)


def seat_option(seat: int, text: str) -> Option[int]:
    return Option(f"p{seat + 1}", mention(seat), seat, {"seat": seat, "text": text})
