"""The black-market cards that bring resources or units."""

from collections.abc import Iterator

from starledger.domain.games.sternenkinder.campaign.core.actions import POLITICS, Action
from starledger.domain.games.sternenkinder.campaign.core.asks import Many, One
from starledger.domain.games.sternenkinder.campaign.core.cards import Use
from starledger.domain.games.sternenkinder.campaign.core.galaxy import NEUTRAL, Galaxy
from starledger.domain.games.sternenkinder.campaign.core.goods import GCAP, RESOURCES, C, M
from starledger.domain.games.sternenkinder.campaign.points import INCOME, INCOME_ENTRIES, UPKEEP_ENTRIES
from starledger.domain.games.sternenkinder.campaign.rules.black_market import black_market_card
from starledger.domain.games.sternenkinder.campaign.state import (
    accounts,
    ledger,
    planets,
    routes,
    systems,
    units,
)
from starledger.domain.games.sternenkinder.campaign.state.holdings import holds
from starledger.domain.games.sternenkinder.campaign.state.ledger import Entry
from starledger.domain.games.sternenkinder.campaign.state.lineups import MILITIA_DEFECT
from starledger.domain.games.sternenkinder.campaign.state.networks import NETWORKS
from starledger.domain.games.sternenkinder.campaign.state.passing import note_for_round, noted
from starledger.domain.games.sternenkinder.campaign.state.pirates import is_pirate


def _colonies(use: Use) -> list[str]:
    return planets.colonies(use.g, use.seat)


def _naming(id: str, label: str) -> Action:
    def name(use: Use) -> None:
        note_for_round(use, "colony", use["system"])

    return Action(id, label, name, [One("system", "Which colony?", _colonies)], POLITICS, once="round")


def _output(use: Use) -> list[Entry]:
    """The resources that the colony named yields in this round, with its buildings."""
    g, seat, system = use.g, use.seat, noted(use, "colony")
    if not system or system not in planets.producing(g, seat) or planets.is_blockaded(g, seat, system):
        return []
    entries = list(ledger.planet_entries(g, seat, system))
    entries += (
        it for b in planets.active(g, system) if b["owner"] == seat for it in ledger.building_entries(g, system, b)
    )
    totals = ledger.totals(entries)
    return [Entry(good, totals[good], "card", use.card, system) for good in RESOURCES if totals[good]]


def _in_culture(use: Use) -> list[Entry]:
    return [entry._replace(resource=C) for entry in _output(use)]


def _carnival(use: Use) -> list[Entry]:
    return [entry._replace(amount=-entry.amount) for entry in _output(use)] + _in_culture(use)


def _tapped_levels(use: Use) -> int:
    g, untapped, total = use.g, dict(use.g.get(NETWORKS[use.seat])), 0
    for other in g.others(use.seat):
        tapped = sorted((it for it in routes.reached(g, other) if it in untapped), key=lambda it: -untapped[it])
        total += sum(untapped.pop(system) for system in tapped[: len(routes.connected(g, other))])
    return total


def _is_deserted(g: Galaxy, system: str) -> bool:
    settled = planets.owner(g, system) is not None or g.get(planets.BUILDINGS[system])
    return not settled and all(is_pirate(unit["design"]) for unit in units.units_at(g, system))


def _lairs(use: Use) -> Iterator[str]:
    return (it for it in systems.revealed(use.g) if systems.is_safe(use.g, it) and _is_deserted(use.g, it))


def _slaves_per_money(use: Use) -> int:
    return 1 if holds(use.g, use.seat, "empire") else 2


DEFINITIONS = [
    black_market_card(
        "layer-d",
        "Schicht D",
        "In politics, you may name a colony. It yields double resources in that round, and you pay 1 culture for each "
        "extra one.",
        _naming("layer-d", "Double a colony's yield, at 1 culture for each extra resource"),
        INCOME_ENTRIES.give(_output),
        UPKEEP_ENTRIES.give(_in_culture),
        name="Layer D",
    ),
    black_market_card(
        "grim-carnival",
        "Grimmiger Karneval",
        "In politics, you may name a colony. All its resources come as culture in that round.",
        _naming("grim-carnival", "Turn a colony's yield into culture"),
        INCOME_ENTRIES.give(_carnival),
    ),
    black_market_card(
        "syndicate-support",
        "Syndikat-Unterstützung",
        "+1 money for each level of your networks on another player's routes that are joined to their home world. At "
        "most one network counts for each of their connected colonies.",
        INCOME.add(_tapped_levels, resource=M),
    ),
    black_market_card(
        "mask-edict",
        "Maskenedikt",
        "Once in each economy phase, 4 money places a pirate corvette in a revealed, safe system with no colony, "
        "building or unit other than pirates. It is neutral, unless a player has the Broken Mask.",
        Action(
            "mask-edict",
            "Place a pirate corvette",
            lambda use: units.place_unit(use.g, NEUTRAL, use["system"], "pirate-corvette"),
            [One("system", "Where?", _lairs)],
            price={M: 4},
            once="round",
            # Neutral units are numbered for all players together.
            late=True,
        ),
    ),
    black_market_card(
        "reinmetall-leverage",
        "Druckmittel gegen Reinmetall",
        "In each economy phase, gain a tank on one of your colonies, without capacity. 1 money upkeep.",
        Action(
            "reinmetall-tank",
            "Take Reinmetall's free tank",
            lambda use: units.place_unit(use.g, use.seat, use["system"], "tank"),
            [One("system", "On which colony?", _colonies)],
            once="round",
        ),
        upkeep={M: 1},
        name="Leverage over Reinmetall",
    ),
    black_market_card(
        "slave-trade",
        "Sklavenhandel",
        "Once in each economy phase, turn ground capacity into money at 2:1, or 1:1 as the Empire. Your militia fight "
        "for the attacker.",
        Action(
            "slave-trade",
            "Turn ground capacity into money",
            lambda use: accounts.gain(use, {M: use["money"]}),
            [Many("money", "For how much money?", 1, lambda use: accounts.amount(use.g, use.seat, GCAP))],
            price=lambda use: {GCAP: use["money"] * _slaves_per_money(use)},
            once="round",
            in_debt=True,
        ),
        MILITIA_DEFECT,
    ),
    black_market_card(
        "asteroid-liquor",
        "Asteroidenschnaps",
        "+1 culture for each asteroid field that you control.",
        INCOME.add(
            lambda use: sum(units.controller(use.g, it) == use.seat for it in systems.with_tile(use.g, "asteroids")),
            resource=C,
        ),
    ),
]
