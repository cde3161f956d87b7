"""Sealed bids for the mercenaries in a battle between players (SKC-72)."""

from typing import Any

from starledger.domain.games.sternenkinder.campaign.core.actions import ENCOUNTERS, Action, choice
from starledger.domain.games.sternenkinder.campaign.core.asks import Many
from starledger.domain.games.sternenkinder.campaign.core.cards import Use
from starledger.domain.games.sternenkinder.campaign.core.galaxy import NEUTRAL, Galaxy, Line
from starledger.domain.games.sternenkinder.campaign.core.goods import M
from starledger.domain.games.sternenkinder.campaign.core.layout import Value
from starledger.domain.games.sternenkinder.campaign.rules import cargo
from starledger.domain.games.sternenkinder.campaign.state import accounts, ledger, planets, units
from starledger.domain.games.sternenkinder.campaign.state.holdings import next_serial
from starledger.domain.games.sternenkinder.campaign.state.tactics import BATTLES_LOOM, ahead
from starledger.domain.games.sternenkinder.campaign.wording.terms import TERMS

# For each seat: `system`, `owner` of the mercenaries, and `bid`.
BIDS = Value[list[dict[str, Any]]]("bids", [], secret=True)

_BOUGHT = Line("mercenaries-bought", "{seat} buys the mercenaries of {other} at {system}: {units}.")
_KEPT = Line("mercenaries-kept", "The mercenaries of {other} at {system} refuse the bid of {seat}.")

TERMS["bid"] = lambda amount, names: f"{amount} money"


def _for_sale(g: Galaxy, system: str, seat: int) -> list[units.Unit]:
    return [unit for unit in units.units_at(g, system, seat) if unit.get("mercenary") and not unit.get("seele")]


def _bid(id: str, label: str) -> Action:
    def note(use: Use) -> None:
        use.g.append(BIDS[use.seat], {"system": use["system"], "owner": use["other"], "bid": use["bid"]})

    def left(use: Use) -> int:
        return accounts.amount(use.g, use.seat, M) - sum(bid["bid"] for bid in use.g.get(BIDS[use.seat]))

    question = "How much money? Only a bid that wins is paid."
    return choice(id, label, note, Many("bid", question, 1, left), steps=ENCOUNTERS, secret=True)


BUY = _bid("bribe-mercenaries", "Bid for the mercenaries of {other} at {system}")
KEEP = _bid("keep-mercenaries", "Bid to keep your mercenaries at {system}")


def _invite(use: Use) -> None:
    g, seat = use.g, use.seat
    own = [fight for fight in ahead(g) if seat in fight.players and [NEUTRAL] not in fight.seats]
    enemies = [(fight.system, other) for fight in own for other in fight.seats[1 - fight.side_of(seat)]]
    for system, other in dict.fromkeys([*enemies, *((fight.system, seat) for fight in own)]):
        if _for_sale(g, system, other):
            (KEEP if other == seat else BUY).offer(use, system=system, other=other)


def _standing(g: Galaxy, seat: int, system: str, owner: int) -> int:
    bids = (it["bid"] for it in g.get(BIDS[seat]) if (it["system"], it["owner"]) == (system, owner))
    return min(max(bids, default=0), max(0, accounts.amount(g, seat, M)))


def _change_sides(g: Galaxy, system: str, bought: list[str], seat: int) -> None:
    """Bought troops leave their old owner's ships, and bought ships leave its troops behind."""
    for unit in units.units_at(g, system):
        if "aboard" in unit and (unit["id"] in bought) != (unit["aboard"] in bought):
            units.change_unit(g, unit["id"], aboard=None)
    for unit_id in bought:
        units.change_unit(g, unit_id, owner=seat, serial=next_serial(g, seat)[0])
    if planets.owner(g, system) != seat:
        cargo.stow(g, seat, system, cargo.TRANSPORT)


def _auction(g: Galaxy, system: str, owner: int) -> None:
    ids = [unit["id"] for unit in _for_sale(g, system, owner)]
    seat = max(g.others(owner), key=lambda it: _standing(g, it, system, owner))
    bid, kept = _standing(g, seat, system, owner), _standing(g, owner, system, owner)
    if not ids or not bid:
        return
    if bid > kept + sum(entry.amount for entry in ledger.upkeep_entries(g, owner) if entry.item in ids):
        _BOUGHT(g, seat=seat, other=owner, system=system, units=ids)
        accounts.lose(Use(g, seat), {M: bid})
        _change_sides(g, system, ids, seat)
    else:
        _KEPT(g, seat=seat, other=owner, system=system)
        accounts.lose(Use(g, owner), {M: kept})


def settle_bids(g: Galaxy) -> None:
    for system, owner in dict.fromkeys((it["system"], it["owner"]) for seat in g.players for it in g.get(BIDS[seat])):
        _auction(g, system, owner)
    for seat in g.seats:
        g.set(BIDS[seat], [])


RULES = [BATTLES_LOOM.then(_invite)]
