"""Income and upkeep are paid at the start of the economy phase (SKC-24, SKC-27)."""

from starledger.domain.games.sternenkinder.campaign.core.actions import POLITICS, Action
from starledger.domain.games.sternenkinder.campaign.core.asks import Some
from starledger.domain.games.sternenkinder.campaign.core.bills import STOCK
from starledger.domain.games.sternenkinder.campaign.core.cards import Use
from starledger.domain.games.sternenkinder.campaign.core.galaxy import Line
from starledger.domain.games.sternenkinder.campaign.core.goods import CAPACITIES, RESOURCES
from starledger.domain.games.sternenkinder.campaign.core.layout import Value
from starledger.domain.games.sternenkinder.campaign.points import INCOME_PAID, PHASE_START
from starledger.domain.games.sternenkinder.campaign.state import accounts, ledger, planets

# For each seat: this round's income before upkeep.
LAST_INCOME = Value[dict[str, int]]("last-income", {})

_INCOME = Line("income", "Income of {seat}, after upkeep: {changes}.")


def _pay(use: Use) -> None:
    g = use.g
    # All are worked out first, since some cards read the accounts.
    statements = {seat: (ledger.income(g, seat), ledger.upkeep(g, seat)) for seat in g.players}
    for seat, (income, upkeep) in statements.items():
        net = {good: income[good] - upkeep[good] for good in RESOURCES}
        accounts.change(g, seat, net)
        g.set(STOCK[seat], g.get(STOCK[seat]) | {good: max(0, income[good] - upkeep[good]) for good in CAPACITIES})
        g.set(LAST_INCOME[seat], income)
        _INCOME(g, seat=seat, changes=net)
    for seat in g.players:
        INCOME_PAID.fire(g, seat)


NAME_PRODUCERS = Action(
    "name-producers",
    "Name the planets that produce",
    lambda use: use.g.set(planets.PREFERRED[use.seat], use["systems"]),
    [
        Some(
            "systems",
            "Which planets produce?",
            lambda use: planets.planets(use.g, use.seat),
            most=lambda use: planets.state_size(use.g, use.seat),
        )
    ],
    steps=POLITICS,
    when=lambda use: len(planets.planets(use.g, use.seat)) > planets.state_size(use.g, use.seat),
    once="round",
)

RULES = [PHASE_START.then(_pay, phase="economy", rank=10), NAME_PRODUCERS]
