"""Trade between players. Each seat has at most one open offer, and no prompt of an opponent holds anybody up.

A prompt stays open until what it is about has changed, so that one seat's move does not spoil another's.
"""

from collections.abc import Callable
from typing import Any, TypeVar

from starledger.domain.games.starfarers.content.terms import RESOURCES
from starledger.domain.games.starfarers.layout import ACTIVE, HAND, OFFER, PROPOSERS, REPLY, TRADES, Offer
from starledger.domain.games.starfarers.resources import CARDS_OF_EACH, card_options, covers, hand_of, hand_over
from starledger.domain.games.starfarers.wording.names import seat_options
from starledger.domain.kernel import Flow, Option, Table, choose, first_of, pick, until

T = TypeVar("T")

PROPOSE = Option("offer", "Make an offer", True)
STAY_OUT = Option("decline", "No offers from me this turn", False)
ACCEPT = Option("accept", "Trade", True)
AGREE = Option("accept", "Agree", True)
DECLINE = Option("decline", "Decline", False)
WITHDRAW = Option("withdraw", "Withdraw", False)
KEEP = Option("keep", "Commit to it, and do not ask again", True)


async def while_same(reading: Callable[[], object], flow: Callable[[], Flow[T]]) -> T | None:
    """The flow's result, or None if another branch changes the reading first."""
    before = reading()
    return await first_of(flow(), until(lambda: reading() != before))


async def compose(table: Table, seat: int, partners: list[int]) -> None:
    """Posts an offer in place of the seat's last one. Picking nothing at any step calls it off."""
    asking: dict[str, Any] = {"blocking": seat == table.get(ACTIVE), "discreet": True}
    hand = hand_of(table, seat)
    give = await pick(seat, "give", card_options(hand), 0, len(hand), **asking)
    most = min(CARDS_OF_EACH, max(len(table[HAND[partner]]) for partner in partners))
    wishes = [resource for resource in RESOURCES if resource not in give for _ in range(most)]
    get = await pick(seat, "get", card_options(wishes), 0, most, give=give, **asking) if give and wishes else []
    if get and len(partners) > 1:
        everyone = Option("all", "Everyone", -1)
        partner = await choose(seat, "partner", [everyone, *seat_options(table, partners)], give=give, get=get)
        partners = partners if partner == everyone.value else [partner]
    if get:
        withdraw(table, seat)
        table.set(PROPOSERS, [*table.get(PROPOSERS), seat])
        offer: Offer = {"number": len(table.get(PROPOSERS)), "to": partners, "give": give, "get": get}
        table.set(OFFER[seat], offer)
        table.note("offered", seat=seat, **offer)


def withdraw(table: Table, seat: int) -> None:
    if offer := table.get(OFFER[seat]):
        table.note("withdrew", seat=seat, number=offer["number"])
        close(table, seat)


def close(table: Table, seat: int) -> None:
    if table.get(OFFER[seat]):
        table.set(OFFER[seat], None)
    if seat == table.get(ACTIVE):
        for other in table.seats:
            if table.get(REPLY[other]) is not None:
                table.set(REPLY[other], None)


def _execute(table: Table, author: int, partner: int, offer: Offer) -> None:
    close(table, author)
    if covers(hand_of(table, author), offer["give"]) and covers(hand_of(table, partner), offer["get"]):
        hand_over(table, author, partner, offer["give"])
        hand_over(table, partner, author, offer["get"])
        table.note("traded", seat=author, partner=partner, give=offer["give"], get=offer["get"])
    else:
        table.note("fell_through", number=offer["number"])
    table.add(TRADES, 1)


async def _answer(table: Table, seat: int, kind: str, yes: Option[bool], other: int, offer: Offer) -> bool:
    """Whether the seat takes the deal. Yes is an option only while it holds its part."""
    mine, theirs = (offer["give"], offer["get"]) if kind == "confirm" else (offer["get"], offer["give"])

    def able() -> bool:
        return covers(hand_of(table, seat), mine)

    def ask() -> Flow[bool]:
        terms = {"other": other, "number": offer["number"], "give": mine, "get": theirs}
        return choose(seat, kind, [yes, DECLINE] if able() else [DECLINE], blocking=False, **terms)

    while (answer := await while_same(able, ask)) is None:
        pass
    return answer


async def _retracting(seat: int, offer: Offer) -> None:
    """Returns when the seat takes its word back. A seat that leaves it standing is not asked again."""
    if await choose(seat, "withdraw", [WITHDRAW, KEEP], blocking=False, number=offer["number"]):
        await until(lambda: False)


async def proposing(table: Table, seat: int) -> None:
    """An opponent's offers and counter-offers, for as long as the phase lasts."""
    active = table.get(ACTIVE)

    def both_have_cards() -> bool:
        return bool(table[HAND[seat]] and table[HAND[active]])

    def wants_to() -> Flow[bool]:
        return choose(seat, "propose", [PROPOSE, STAY_OUT], blocking=False, other=active)

    while True:
        if offer := table.get(OFFER[seat]):
            accepted = await first_of(_answer(table, active, "offer", ACCEPT, seat, offer), _retracting(seat, offer))
            if accepted:
                _execute(table, seat, active, offer)
            elif accepted is None:
                withdraw(table, seat)
            else:
                close(table, seat)
                table.note("replied", seat=active, number=offer["number"], agreed=False)
        elif not both_have_cards():
            await until(both_have_cards)
        elif wanted := await while_same(both_have_cards, wants_to):
            await while_same(lambda: (*table[HAND[seat]], both_have_cards()), lambda: compose(table, seat, [active]))
        elif wanted is not None:
            # A new offer of the player on turn is a new reason to bargain.
            await while_same(lambda: table.get(PROPOSERS).count(active), lambda: until(lambda: False))


async def replying(table: Table, seat: int) -> None:
    """An opponent's answers to the offers of the player on turn, who confirms one of those who agree."""
    active = table.get(ACTIVE)

    def unsettled() -> Offer | None:
        offer = table.get(OFFER[active])
        return offer if offer and seat in offer["to"] and table.get(REPLY[seat]) is not False else None

    async def settle() -> None:
        offer = unsettled()
        assert offer
        if table.get(REPLY[seat]) is None:
            agreed = await _answer(table, seat, "offer", AGREE, active, offer)
            table.set(REPLY[seat], agreed)
            table.note("replied", seat=seat, number=offer["number"], agreed=agreed)
            return
        confirmed = await first_of(_answer(table, active, "confirm", ACCEPT, seat, offer), _retracting(seat, offer))
        if confirmed:
            _execute(table, active, seat, offer)
        else:
            table.set(REPLY[seat], False)
            table.note("called_off", seat=seat if confirmed is None else active, number=offer["number"])

    while True:
        await until(unsettled)
        await while_same(lambda: table.get(OFFER[active]), settle)
