"""The company Seele and its policies."""

from starledger.domain.games.sternenkinder.campaign.cards.special import hiring
from starledger.domain.games.sternenkinder.campaign.cards.special.favour import (
    company,
    for_favour,
    gain_favour,
    has_spent_favour,
)
from starledger.domain.games.sternenkinder.campaign.core.actions import ORDERS, POLITICS
from starledger.domain.games.sternenkinder.campaign.core.asks import One
from starledger.domain.games.sternenkinder.campaign.core.cards import Use
from starledger.domain.games.sternenkinder.campaign.core.goods import C
from starledger.domain.games.sternenkinder.campaign.points import CARD_UPKEEP, PHASE_START, UNLOCKS
from starledger.domain.games.sternenkinder.campaign.rules.exploration import shift
from starledger.domain.games.sternenkinder.campaign.rules.government import policy
from starledger.domain.games.sternenkinder.campaign.state import planets, units, voyages
from starledger.domain.games.sternenkinder.campaign.state.holdings import held
from starledger.domain.games.sternenkinder.campaign.state.passing import note_for_round, noted


def _on_the_map(use: Use, seat: int) -> list[str]:
    return [card for card in held(use.g, seat, hiring.KIND) if hiring.troops(use.g, seat, card)]


def _favour_for_mercenaries(use: Use) -> None:
    gain_favour(use, sum(len(_on_the_map(use, seat)) for seat in use.g.players))


def _plus_is_unused(use: Use) -> bool:
    return not noted(use, "used")


def _rehire(use: Use) -> None:
    note_for_round(use, "used", "rehire")
    hiring.hire(use)


def _new_stations(use: Use) -> list[str]:
    """Ground units without their ship can go only to a planet."""
    troops = hiring.troops(use.g, use.seat, use["card"])
    afloat = any(units.is_ship(unit) for _, unit in troops)
    stations = hiring.own_stations(use.g, use.seat) if afloat else planets.planets(use.g, use.seat)
    return [station for station in stations if any(system != station for system, _ in troops)]


def _reposition(use: Use) -> None:
    g, troops = use.g, hiring.troops(use.g, use.seat, use["card"])
    ship = next((unit["id"] for _, unit in troops if units.is_ship(unit)), None)
    for system, unit in (it for it in troops if it[0] != use["system"]):
        if units.is_ship(unit):
            shift(g, use.seat, [unit["id"]], system, use["system"])
        else:
            units.move_units(g, [unit["id"]], system, use["system"])
            units.change_unit(g, unit["id"], aboard=None if planets.owner(g, use["system"]) == use.seat else ship)
    voyages.spend_movement(g, [unit["id"] for _, unit in troops])


DEFINITIONS = [
    company(
        "seele",
        "Seele",
        "You may hire and dismiss Seele's mercenaries in the economy phase. They need no capacity, appear at your home "
        "world and never change sides; each exists once. In the end phase of a round in which you spent no favour with "
        "Seele, gain 1 for each of them on the map.",
        UNLOCKS.give([hiring.PERMIT]),
        PHASE_START.then(_favour_for_mercenaries, phase="end", when=lambda use: not has_spent_favour(use)),
        income=C,
    ),
    policy(
        "seele-plus",
        "Seele-Plus-Programm",
        "Each Seele mercenary costs 1 money less upkeep, but at least 1. Once a round, for 3 favour with Seele: waive "
        "their upkeep in this round, or hire one that was destroyed again, at its price.",
        CARD_UPKEEP.add(-1, least=1, kind=hiring.KIND),
        CARD_UPKEEP.at_most(0, kind=hiring.KIND, when=lambda use: noted(use, "used") == "waive"),
        for_favour(
            "seele",
            3,
            "waive-seele-upkeep",
            "waive this round's upkeep of Seele's mercenaries",
            lambda use: note_for_round(use, "used", "waive"),
            when=lambda use: _plus_is_unused(use) and held(use.g, use.seat, hiring.KIND),
            steps=POLITICS,
        ),
        for_favour(
            "seele",
            3,
            "rehire-seele",
            "hire a destroyed Seele mercenary again",
            _rehire,
            One("card", "Which one?", lambda use: hiring.available(use, fallen=True)),
            hiring.POSTING,
            when=lambda use: _plus_is_unused(use) and planets.planets(use.g, use.seat),
            steps=ORDERS,
            price=hiring.fee,
            item=hiring.KIND,
        ),
        of="seele",
        price=5,
        name="Seele Plus",
    ),
    policy(
        "veterans-council",
        "Veteranenrat",
        "Unlocks the Alpha Collective, Ambassador Silver and the Efrelionids. Seele's mercenaries may also appear at "
        "any of your fleets and colonies. For 1 favour with Seele, one goes to any of your fleets or planets before "
        "movement, and then cannot move in that round.",
        for_favour(
            "seele",
            1,
            "reposition-seele",
            "reposition a Seele mercenary",
            _reposition,
            One("card", "Which one?", lambda use: _on_the_map(use, use.seat)),
            One("system", "Where to?", _new_stations),
            steps=ORDERS,
        ),
        of="seele",
        price=8,
        name="Veterans' council",
    ),
]
