"""Asking for a payment: the suggested one at a stroke, or one source after another."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any

from starledger.domain.games.handful.deck import use_up
from starledger.domain.games.handful.payment import Bill, Use
from starledger.domain.games.handful.wording.names import source_name, use_text, uses_text
from starledger.domain.kernel import Option, Table, choose, slug

Payment = tuple[Use, ...]


def _suggested(bill: Bill, verb: str = "Pay") -> Option[Payment]:
    uses = bill.suggestion()
    if not uses:
        return Option("pay", "Done: it costs nothing", uses)
    spends = [[use.source.name, use.source.zone] for use in uses]
    return Option("pay", f"{verb} as suggested", uses, {"text": uses_text(uses), "spends": spends})


@lru_cache(4000)
def _single(use: Use) -> Option[Payment]:
    source = use.source
    data = {"piece": source.name, "zone": source.zone, "resource": use.resource, "amount": use.amount}
    name = f"{slug(source.name)}-{'empr'[use.resource]}"
    return Option(name, use_text(source_name(source.name, source.zone), use.amount, use.resource), (use,), data)


def checkout_options(bill: Bill) -> list[Option[Any]]:
    """For a prompt in which the seat may also order more. Hand the answer to `pay`."""
    suggested = _suggested(bill, "Done: pay")
    return [suggested, Option("other", "Done: choose the payment", ())] if suggested.value else [suggested]


def written(uses: Sequence[Use]) -> list[list[Any]]:
    return [[use.source.name, use.source.zone, use.amount, use.resource] for use in uses]


async def pay(table: Table, seat: int, bill: Bill, purpose: str, given: Payment = (), **args: Any) -> int:
    """Returns the number of sources that it took."""
    paid: list[Use] = []
    while True:
        if given:
            use_up(table, seat, [use.source for use in given])
        for use in given:
            bill.take(use)
        paid += given
        if bill.is_settled:
            break
        options = [_suggested(bill), *map(_single, bill.next_uses())]
        given = await choose(seat, "pay", options, purpose=purpose, missing=list(bill.missing), **args)
    if paid:
        table.note("paid", seat=seat, uses=written(paid))
    return len(paid)
