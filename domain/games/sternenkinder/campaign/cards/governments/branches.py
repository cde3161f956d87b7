"""A Corporatocracy's branches on other players' planets. They outlast the government."""

from collections.abc import Iterator

from starledger.domain.games.sternenkinder.campaign.cards.governments.common import members
from starledger.domain.games.sternenkinder.campaign.core.actions import POLITICS, Action
from starledger.domain.games.sternenkinder.campaign.core.asks import One
from starledger.domain.games.sternenkinder.campaign.core.cards import Use
from starledger.domain.games.sternenkinder.campaign.core.galaxy import Galaxy
from starledger.domain.games.sternenkinder.campaign.core.goods import M
from starledger.domain.games.sternenkinder.campaign.points import BUILDING_YIELD, INCOME_ENTRIES
from starledger.domain.games.sternenkinder.campaign.rules.building import building_price
from starledger.domain.games.sternenkinder.campaign.rules.exchange import EXCHANGE
from starledger.domain.games.sternenkinder.campaign.rules.treaties import answer, contacts, send
from starledger.domain.games.sternenkinder.campaign.state import accounts, planets
from starledger.domain.games.sternenkinder.campaign.state.ledger import Entry

BRANCH = "branch"

BRANCHES_TEXT = (
    "As a treaty action you may ask a player outside your federation to allow a branch on one of their planets, one "
    "to a planet. It costs 5 money, takes no slot and has no upkeep. Each branch yields 1 money for every branch in "
    "play, and gives its host +2 money income."
)


def has_branch(g: Galaxy, system: str) -> bool:
    return any(building["kind"] == BRANCH for building in g.get(planets.BUILDINGS[system]))


def outsiders(use: Use) -> Iterator[int]:
    return (other for other in contacts(use) if other not in members(use))


def _can_open(g: Galaxy, seat: int, host: int, system: str, gift: int) -> bool:
    """`gift` is the money that the seat has offered for the permission."""
    has_room = planets.owner(g, system) == host and not has_branch(g, system)
    return has_room and accounts.has(g, seat, {M: building_price(BRANCH)[M] + gift})


def _open(use: Use) -> None:
    accounts.lose(use.by(use["other"]), building_price(BRANCH))
    planets.add_building(use.g, use["other"], use["system"], BRANCH)


def _hosted(use: Use) -> Iterator[Entry]:
    for system in planets.planets(use.g, use.seat):
        if has_branch(use.g, system) and not planets.is_blockaded(use.g, use.seat, system):
            yield from (Entry(M, 2, "foreign-branch", it["id"], system) for it in planets.active(use.g, system, BRANCH))


_ALLOW = answer(
    "allow-branch",
    "Let {other} open a branch at {system}",
    _open,
    lambda use: _can_open(use.g, use["other"], use.seat, use["system"], use["exchange"]["given"]["goods"].get(M, 0)),
)
OPEN_BRANCH = Action(
    "open-branch",
    "Ask to open a branch",
    lambda use: send(_ALLOW, use, system=use["system"]),
    [
        One("other", "With whom?", outsiders),
        One(
            "system",
            "Where?",
            lambda use: (
                it for it in planets.planets(use.g, use["other"]) if _can_open(use.g, use.seat, use["other"], it, 0)
            ),
        ),
        *EXCHANGE,
    ],
    steps=POLITICS,
    provided=lambda use: _can_open(use.g, use.seat, use["other"], use["system"], use.get("given_money", 0)),
    takes="treaty",
)

RULES = [
    BUILDING_YIELD.add(
        lambda use: sum(has_branch(use.g, it) for it in planets.built_up(use.g)),
        kind=BRANCH,
        resource=M,
        label="branches",
    ),
    INCOME_ENTRIES.give(_hosted),
]
