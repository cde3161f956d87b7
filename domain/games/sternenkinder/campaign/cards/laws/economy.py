"""Laws about income, upkeep and prices."""

from collections.abc import Callable

from starledger.domain.games.sternenkinder.campaign.core.actions import ORDERS
from starledger.domain.games.sternenkinder.campaign.core.bills import STOCK
from starledger.domain.games.sternenkinder.campaign.core.cards import Part, Test, Use
from starledger.domain.games.sternenkinder.campaign.core.goods import SCAP, C, F, M, R
from starledger.domain.games.sternenkinder.campaign.points import (
    COST,
    INCOME,
    INCOME_PAID,
    ORDERED,
    PAY_WITH,
    PHASE_END,
    POLITICAL_ACTIONS,
    ROUTE_YIELD,
    UNIT_UPKEEP,
    UPKEEP,
)
from starledger.domain.games.sternenkinder.campaign.rules.blueprints import INSTALL
from starledger.domain.games.sternenkinder.campaign.rules.movement_phase import ROUTE_USED, TOLL
from starledger.domain.games.sternenkinder.campaign.rules.research import LATE_BONUS
from starledger.domain.games.sternenkinder.campaign.state import accounts, designs, planets, relations
from starledger.domain.games.sternenkinder.campaign.state.holdings import holders, holds
from starledger.domain.games.sternenkinder.campaign.state.laws import law
from starledger.domain.games.sternenkinder.campaign.state.operatives import ACTING_LEVEL


def _earmarked(name: str, good: str, amount: Callable[[Use], int], fits: Test) -> list[Part]:
    """An account for one economy phase, which pays for what `fits` before the seat's own `good` does."""

    def spend_first(use: Use) -> None:
        moved = min(use["paid"].get(good, 0), accounts.amount(use.g, use.seat, name))
        if moved:
            accounts.change(use.g, use.seat, {good: moved, name: -moved})

    return [
        INCOME_PAID.then(lambda use: use.g.put(STOCK[use.seat], name, amount(use))),
        PAY_WITH.give(name, resource=good, when=fits),
        ORDERED.then(spend_first, when=fits),
        PHASE_END.then(lambda use: use.g.put(STOCK[use.seat], name, 0), phase="economy", each=True),
    ]


def _buys_warship(use: Use) -> bool:
    return use["item"] == "unit" and designs.is_warship(use.get("design", "colony-ship"))


def _helps_settlers(use: Use) -> bool:
    return use["item"] == "level" or (use["item"] == "unit" and designs.is_civil(use.get("design", "")))


def _on_a_colony(use: Use) -> bool:
    host = planets.owner(use.g, use["system"])
    return host is not None and not planets.is_own_home(use.g, host, use["system"])


def _bonds(use: Use) -> int:
    return 2 if relations.at_war(use.g, use.seat) else 1


_BOND_PART = INSTALL.free("bond-part", "Install a part for free, from war bonds", steps=ORDERS)


def _offer_parts(use: Use) -> None:
    for _ in range(_bonds(use)):
        _BOND_PART.offer(use)


def _has_welle(use: Use) -> bool:
    return holds(use.g, use.seat, "welle")


def _pass_on_toll(use: Use) -> None:
    for holder in holders(use.g, "tor")[:1]:
        accounts.gain(use.by(holder), {M: use["toll"]})


DEFINITIONS = [
    law(
        "force-disarmament",
        "Abrüstung erzwingen",
        "Each warship costs 1 more money in upkeep, even one that had none. Stacks. Excludes War bonds.",
        UNIT_UPKEEP.add(1, resource=M, warship=True),
        stacks=True,
        excludes="war-bonds",
    ),
    law(
        "war-bonds",
        "Kriegsanleihen",
        "In each economy phase, each player has 1 more space capacity for warships and installs 1 part for free. "
        "Both are doubled at war. Excludes Force disarmament.",
        *_earmarked("bond-capacity", SCAP, _bonds, _buys_warship),
        INCOME_PAID.then(_offer_parts),
        excludes="force-disarmament",
    ),
    law(
        "migration",
        "Migrationsförderung",
        "In each economy phase, each player has 5 food to spend on civilian ships and levels before their own. "
        "Institution actions on colonies count as having a network of at least level 1. Excludes Close borders.",
        *_earmarked("migration-food", F, lambda use: 5, _helps_settlers),
        ACTING_LEVEL.at_least(1, when=_on_a_colony),
        name="Migration aid",
        excludes="close-borders",
    ),
    law(
        "high-seminars",
        "Einrichtung der Hochseminare",
        "Each player has +3 research income and 1 money upkeep. "
        "The holder of Welle pays none, and receives what the others pay.",
        INCOME.add(3, resource=R),
        UPKEEP.add(1, resource=M, when=lambda use: not _has_welle(use)),
        INCOME.add(lambda use: len(use.g.others(use.seat)), resource=M, when=_has_welle),
    ),
    law(
        "summits",
        "Regelmäßige Gipfeltreffen",
        "Each player has 1 more free political action and 1 culture upkeep.",
        POLITICAL_ACTIONS.add(1, kind="free"),
        UPKEEP.add(1, resource=C),
        name="Regular summits",
    ),
    law(
        "tech-competition",
        "Förderung des technologischen Wettbewerbs",
        "A player who researches a technology whose bonus is gone may pay 3 more research to gain it anyway.",
        LATE_BONUS.set(3),
        name="Technological competition",
    ),
    law(
        "reinmetall-priority",
        "Vorrang für Reinmetall",
        "Warships and parts cost 1 money less, or 2 less for the holder of the leverage against Reinmetall, "
        "to no less than 1.",
        COST.add(
            lambda use: -1 - holds(use.g, use.seat, "reinmetall-leverage"), least=1, item=("unit", "part"), resource=M
        ),
        name="Priority for Reinmetall",
    ),
    law(
        "gate-monopoly",
        "Tor-Monopol gestatten",
        "Trade routes yield twice the money. A move that uses the extra movement of routes costs 2 money for each "
        "hull point moved, paid to the holder of Tor, who is exempt, or else to the bank.",
        ROUTE_YIELD.times(2, resource=M),
        TOLL.add(lambda use: 2 * use["hull"], when=lambda use: not holds(use.g, use.seat, "tor")),
        ROUTE_USED.then(_pass_on_toll),
        name="Tor monopoly",
    ),
]
