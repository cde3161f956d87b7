"""An empire's sheet, the technology tree and the ship designer."""

from collections.abc import Sequence
from typing import Any

from starledger.domain.games.sternenkinder.campaign.core import bills
from starledger.domain.games.sternenkinder.campaign.core.actions import POLITICAL_KINDS
from starledger.domain.games.sternenkinder.campaign.core.cards import CARDS
from starledger.domain.games.sternenkinder.campaign.core.galaxy import Galaxy
from starledger.domain.games.sternenkinder.campaign.core.goods import GOODS
from starledger.domain.games.sternenkinder.campaign.core.hooks import Reason
from starledger.domain.games.sternenkinder.campaign.rules import blueprints, research
from starledger.domain.games.sternenkinder.campaign.rules.government import INCOMING, government_of
from starledger.domain.games.sternenkinder.campaign.rules.shipyards import unit_price
from starledger.domain.games.sternenkinder.campaign.rules.voting import votes
from starledger.domain.games.sternenkinder.campaign.state import (
    accounts,
    designs,
    holdings,
    ledger,
    outfitting,
    planets,
    relations,
    units,
)
from starledger.domain.games.sternenkinder.campaign.wording import sheets
from starledger.domain.games.sternenkinder.campaign.wording.terms import Names, goods_text, thing
from starledger.domain.games.sternenkinder.units.parts import HULLS
from starledger.domain.games.sternenkinder.wording.units import design_text


def _account(
    g: Galaxy, seat: int, good: str, income: Sequence[ledger.Entry], upkeep: Sequence[ledger.Entry]
) -> dict[str, Any]:
    signed = [
        (sign * it.amount, it) for sign, side in ((1, income), (-1, upkeep)) for it in side if it.resource == good
    ]
    lines = [(amount, sheets.entry_text(g, entry)) for amount, entry in signed]
    net = sum(amount for amount, _ in lines)
    return {"good": good, "name": thing(good), "stock": accounts.amount(g, seat, good), "net": net, "lines": lines}


def standing(g: Galaxy, seat: int, names: Names) -> dict[str, Any]:
    points: list[Reason] = []
    ballots: list[Reason] = []
    income, upkeep = ledger.income_statement(g, seat), ledger.upkeep_statement(g, seat)
    fleets = dict.fromkeys(system for system, _ in units.units_of(g, seat))
    return {
        "seat": seat,
        "points": accounts.victory_points(g, seat, points),
        "why_points": sheets.explained(points),
        "votes": votes(g, seat, None, ballots),
        "why_votes": sheets.explained(ballots),
        "government": sheets.face(government_of(g, seat)),
        "incoming": thing(g.get(INCOMING[seat])),
        "at_war": relations.at_war(g, seat),
        "actions": {
            kind: left for kind in ("free", *POLITICAL_KINDS) if (left := bills.actions_left(g, seat, kind)) > 0
        },
        "accounts": [_account(g, seat, good, income, upkeep) for good in GOODS],
        "state_size": planets.state_size(g, seat),
        "planets": [
            (
                sheets.place(g, it),
                sheets.planet_text(g, it),
                sheets.building_texts(g, it, names),
                sheets.cards_lying(g, it),
            )
            for it in planets.planets(g, seat)
        ],
        "fleets": [(sheets.place(g, it), sheets.force_text(g, units.units_at(g, it, seat))) for it in fleets],
        "blueprints": [
            (thing(it), design_text(designs.design_of(g, seat, it))) for it in g.get(designs.BLUEPRINTS[seat])
        ],
        "cards": sheets.cards_held(g, seat),
    }


def tree(g: Galaxy, seat: int | None) -> dict[str, list[list[dict[str, Any]]]]:
    """By field, then by tier."""
    within_reach = [] if seat is None else research.researchable(g, seat)

    def node(technology: str) -> dict[str, Any]:
        return {
            "id": technology,
            "face": sheets.face(technology),
            "needs": ", ".join(map(thing, CARDS[technology].facts["needs"])),
            "holders": holdings.holders(g, technology),
            "open": technology in within_reach,
            "bonus": research.bonus_is_open(g, technology),
        }

    return {
        thing(field): [[node(it) for it in members if CARDS[it].facts["tier"] == tier] for tier in (1, 2, 3, 4)]
        for field, members in research.fields().items()
    }


def _slots(hull_id: str) -> str:
    hull = HULLS[hull_id]
    weapons = " or ".join(" + ".join(layout) for layout in hull.weapon_slots)
    slots = {
        "weapons": weapons,
        "shield": hull.shield_slots,
        "armour": hull.armour_slots,
        "equipment": hull.equipment_slots,
    }
    return "; ".join(f"{name} {sizes}" for name, sizes in slots.items() if sizes)


def drawing_board(g: Galaxy, seat: int) -> list[dict[str, Any]]:
    return [
        {
            "id": design,
            "ship": designs.design_of(g, seat, design),
            "name": thing(design),
            "price": goods_text(unit_price(g, seat, design)),
            "slots": _slots(designs.hull_id(g, seat, design)),
            "parts": list(map(thing, outfitting.installed(g, seat, design))),
            "text": design_text(designs.design_of(g, seat, design)),
        }
        for design in blueprints.blueprints(g, seat)
    ]
