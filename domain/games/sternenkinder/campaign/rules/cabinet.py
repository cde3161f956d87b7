"""The cabinet's delegations, investments and calls on the Kosme (SKC-105)."""

from collections.abc import Iterator

from starledger.domain.games.sternenkinder.campaign.core.actions import POLITICS, Action
from starledger.domain.games.sternenkinder.campaign.core.asks import One
from starledger.domain.games.sternenkinder.campaign.core.cards import Use
from starledger.domain.games.sternenkinder.campaign.core.galaxy import Galaxy, Line
from starledger.domain.games.sternenkinder.campaign.core.goods import C, F, M, R
from starledger.domain.games.sternenkinder.campaign.core.hooks import Gathered
from starledger.domain.games.sternenkinder.campaign.core.layout import Value
from starledger.domain.games.sternenkinder.campaign.points import INCOME, PHASE_START
from starledger.domain.games.sternenkinder.campaign.rules.shipyards import disband
from starledger.domain.games.sternenkinder.campaign.rules.victory import SUSPENDED
from starledger.domain.games.sternenkinder.campaign.state import accounts, planets, relations, units
from starledger.domain.games.sternenkinder.campaign.state.relations import COUNCIL
from starledger.domain.games.sternenkinder.units.ships import FLEETS, SHIPS

_HOUSE = COUNCIL["cabinet"]
KOSME_SHIPS = tuple(FLEETS["kosme-fleet"])

INVESTMENTS = Value("trade-investments", 0)
# The Kosme ships that the seat has called do not leave.
KOSME_STAYS = Gathered("kosme-stays")

_LEAVES = Line("kosme-leaves", "{unit} leaves the service of {seat}.")


def strangers(use: Use) -> list[int]:
    return [other for other in use.g.others(use.seat) if other not in relations.contacts(use.g, use.seat)]


def _delegate(use: Use) -> None:
    if use["errand"] == "contact":
        relations.make_contact(use.g, use.seat, use["other"])
    else:
        accounts.gain(use, {use["errand"]: _HOUSE["delegation_gain"]})


DELEGATION = Action(
    "delegation",
    "Send a delegation",
    _delegate,
    [
        One("errand", f"For {_HOUSE['delegation_gain']} of a resource, or for contact?", (M, F, R, "contact")),
        One("other", "With whom?", strangers, when=lambda use: use["errand"] == "contact"),
    ],
    steps=POLITICS,
    price={C: _HOUSE["delegation"]},
    item="cabinet",
    takes="cabinet",
)
INVESTMENT = Action(
    "trade-investment",
    f"Invest in trade, for +{_HOUSE['investment_income']} money income",
    lambda use: use.g.add(INVESTMENTS[use.seat], 1),
    steps=POLITICS,
    when=lambda use: use.g.get(INVESTMENTS[use.seat]) < _HOUSE["most_investments"],
    price={M: _HOUSE["investment_money"]},
    item="cabinet",
    takes="cabinet",
)


def place_kosme_ship(g: Galaxy, seat: int, system: str, design: str) -> None:
    units.place_unit(g, seat, system, design, leaves=g.round + 1, spares_planets=True)


CALL_KOSME = Action(
    "call-kosme",
    "Call a Kosme ship until the end of next round",
    lambda use: place_kosme_ship(use.g, use.seat, use["system"], use["design"]),
    [
        One("system", "To which planet?", lambda use: planets.planets(use.g, use.seat)),
        One("design", "Which ship?", KOSME_SHIPS),
    ],
    steps=POLITICS,
    when=lambda use: not SUSPENDED.holds(use.g, use.seat),
    price=lambda use: {C: _HOUSE["kosme_per_hull"] * SHIPS[use["design"]].hull},
    item="cabinet",
    takes="cabinet",
)


def _due(use: Use) -> Iterator[units.Unit]:
    g = use.g
    return (unit for _, unit in units.units_of(g, use.seat) if unit.get("leaves", g.round + 1) <= g.round)


def _send_home(use: Use) -> None:
    if not KOSME_STAYS.holds(use.g, use.seat):
        for unit in list(_due(use)):
            disband(use.g, unit["id"])
            _LEAVES(use.g, seat=use.seat, unit=unit["id"])


RULES = [
    DELEGATION,
    INVESTMENT,
    CALL_KOSME,
    INCOME.add(
        lambda use: _HOUSE["investment_income"] * use.g.get(INVESTMENTS[use.seat]), resource=M, label="trade-investment"
    ),
    PHASE_START.then(_send_home, phase="end", each=True),
]
