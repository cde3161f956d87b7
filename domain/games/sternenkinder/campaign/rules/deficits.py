"""Negative accounts and bankruptcy (SKC-33, SKC-34)."""

from starledger.domain.games.sternenkinder.campaign.core import bills
from starledger.domain.games.sternenkinder.campaign.core.actions import ORDERS, Action
from starledger.domain.games.sternenkinder.campaign.core.asks import One
from starledger.domain.games.sternenkinder.campaign.core.cards import CARDS, Use
from starledger.domain.games.sternenkinder.campaign.core.galaxy import Galaxy, Line
from starledger.domain.games.sternenkinder.campaign.core.goods import RESOURCES
from starledger.domain.games.sternenkinder.campaign.points import BANKRUPT, STEP_RESOLVED
from starledger.domain.games.sternenkinder.campaign.rules.advisers import replaceable
from starledger.domain.games.sternenkinder.campaign.rules.building import demolish
from starledger.domain.games.sternenkinder.campaign.rules.shipyards import disband
from starledger.domain.games.sternenkinder.campaign.state import accounts, ledger, networks, units
from starledger.domain.games.sternenkinder.campaign.state.holdings import take_card
from starledger.domain.games.sternenkinder.campaign.state.ledger import Entry

_GIVEN_UP = Line("given-up", "To clear a deficit, {seat} gives up {item} and is refunded {goods}.")
_BANKRUPT = Line("bankrupt", "{seat} is bankrupt. A debt of {goods} is written off.")
_LEAVES = Line("mercenary-leaves", "{unit} is not paid, and leaves {seat}.")


def _item(g: Galaxy, seat: int, entry: Entry) -> str:
    """Empty for what cannot be given up."""
    if entry.source == "watch":
        return f"watch-at-{entry.system}"
    if entry.source == "card":
        kind = CARDS[entry.item].kind
        dismissible = kind == "adviser" and entry.item in replaceable(g, seat)
        return entry.item if dismissible or kind in ("policy", "mercenary") else ""
    return entry.item if entry.source in ("unit", "building") else ""


def burdens(g: Galaxy, seat: int) -> list[str]:
    """What could be given up to lessen a deficit, the newest first."""
    entries = (it for it in ledger.upkeep_entries(g, seat) if accounts.amount(g, seat, it.resource) < 0)
    return list(
        dict.fromkeys(item for it in sorted(entries, key=lambda it: -it.serial) if (item := _item(g, seat, it)))
    )


def _give_up(g: Galaxy, seat: int, item: str) -> None:
    entries = [entry for entry in ledger.upkeep_entries(g, seat) if _item(g, seat, entry) == item]
    refund, entry = ledger.totals(entries), entries[0]
    accounts.change(g, seat, refund)
    _GIVEN_UP(g, seat=seat, item=item, goods=refund)
    if entry.source == "watch":
        networks.remove_watch(g, seat, entry.system)
    elif entry.source == "card":
        take_card(g, seat, item)
    elif entry.source == "unit":
        disband(g, item)
    else:
        demolish(g, item)


def _settle(use: Use) -> None:
    g, seat = use.g, use.seat
    while bills.in_debt(g, seat) and (items := burdens(g, seat)):
        _give_up(g, seat, items[0])
    if debt := {good: -amount for good in RESOURCES if (amount := accounts.amount(g, seat, good)) < 0}:
        accounts.change(g, seat, debt)
        _BANKRUPT(g, seat=seat, goods=debt)
        for _, unit in units.units_of(g, seat):
            if unit.get("mercenary"):
                _LEAVES(g, seat=seat, unit=unit["id"])
                disband(g, unit["id"])
        BANKRUPT.fire(g, seat)


GIVE_UP = Action(
    "give-up",
    "Give something up to clear a deficit",
    lambda use: _give_up(use.g, use.seat, use["burden"]),
    [One("burden", "What do you give up?", lambda use: burdens(use.g, use.seat))],
    when=lambda use: bills.in_debt(use.g, use.seat),
)

RULES = [GIVE_UP, STEP_RESOLVED.then(_settle, step=ORDERS, each=True, rank=-10)]
