"""The Corporatocracy and its policies."""

from collections.abc import Callable, Iterator

from starledger.domain.games.sternenkinder.campaign.cards.governments.branches import (
    BRANCH,
    BRANCHES_TEXT,
    OPEN_BRANCH,
    has_branch,
)
from starledger.domain.games.sternenkinder.campaign.cards.governments.common import lasting_treaties, members, regular
from starledger.domain.games.sternenkinder.campaign.cards.governments.loans import BORROW, LOANS_TEXT
from starledger.domain.games.sternenkinder.campaign.cards.governments.partnerships import hire_freely, may_hire_freely
from starledger.domain.games.sternenkinder.campaign.cards.governments.rentals import RENTALS, RENTALS_TEXT
from starledger.domain.games.sternenkinder.campaign.cards.special import hiring as seele
from starledger.domain.games.sternenkinder.campaign.core.actions import ANSWERS, ORDERS, POLITICS, Action, choice
from starledger.domain.games.sternenkinder.campaign.core.asks import Many, One, Some
from starledger.domain.games.sternenkinder.campaign.core.cards import CARDS, Use
from starledger.domain.games.sternenkinder.campaign.core.galaxy import Line
from starledger.domain.games.sternenkinder.campaign.core.goods import Goods, M
from starledger.domain.games.sternenkinder.campaign.points import INCOME, UPKEEP
from starledger.domain.games.sternenkinder.campaign.rules import shipyards
from starledger.domain.games.sternenkinder.campaign.rules.building import building_price
from starledger.domain.games.sternenkinder.campaign.rules.government import policy
from starledger.domain.games.sternenkinder.campaign.rules.hiring import FOR_HIRE, HIRE
from starledger.domain.games.sternenkinder.campaign.rules.treaties import contacts
from starledger.domain.games.sternenkinder.campaign.rules.voting import EXTRA_YES
from starledger.domain.games.sternenkinder.campaign.state import accounts, designs, planets, systems, units
from starledger.domain.games.sternenkinder.campaign.state.holdings import holds, unlocked
from starledger.domain.games.sternenkinder.campaign.state.relations import COUNCIL

_SWING, _WIDEST, _TOLERATED = 3, 12, 6
_DIRECTIONS = {"up": _SWING, "down": -_SWING}

_MARKET = Line("market", "The market of {seat} now stands at {value}.")
_SOLD = Line("building-sold", "{seat} buys {building} at {system} from {other}.")


def _fleets_afield(use: Use) -> list[str]:
    yards = shipyards.shipyard_systems(use.g, use.seat)
    places = dict.fromkeys(system for system, unit in units.units_of(use.g, use.seat) if units.is_ship(unit))
    return [system for system in places if yards and system not in yards]


def _delivered(usual: Goods | Callable[[Use], Goods], count: Callable[[Use], int]) -> Callable[[Use], Goods]:
    def price(use: Use) -> Goods:
        assert callable(usual)
        distance = min(systems.distance(use["system"], it) for it in shipyards.shipyard_systems(use.g, use.seat))
        return {M: usual(use)[M] + distance * count(use)}

    return price


def _mobile_warships(use: Use) -> Iterator[str]:
    return (
        it for it in shipyards.buildable(use.g, use.seat) if designs.is_warship(it) and not shipyards.is_starbase(it)
    )


_TO_A_FLEET = One("system", "To which fleet?", _fleets_afield)
_MOST_HIRED: int = COUNCIL["mercenaries"]["most"]
_SHIPS_FOR_HIRE = [design for design in FOR_HIRE if designs.is_ship(design) for _ in range(_MOST_HIRED)]
_FLASH_HIRE = HIRE.variant(
    "flash-hire",
    "Hire mercenary ships to a fleet",
    asks=[_TO_A_FLEET, Some("designs", "Which ships?", _SHIPS_FOR_HIRE, most=_MOST_HIRED)],
    price=_delivered(HIRE.price, lambda use: len(use["designs"])),
)


def _move_market(use: Use) -> None:
    use.set_counter(use.counter() + _DIRECTIONS[use["direction"]])
    _MARKET(use.g, seat=use.seat, value=use.counter())


def _for_sale(use: Use) -> dict[str, planets.Building]:
    buildings = use.g.get(planets.BUILDINGS[use["system"]])
    return {
        it["id"]: it for it in buildings if it["kind"] in planets.RESOURCE_BUILDINGS and it["owner"] == use["other"]
    }


def _offer_price(use: Use) -> Goods:
    building = _for_sale(use)[use["building"]]
    return {M: sum(building_price(building["kind"], building["level"]).values()) + use["premium"]}


def _make_offer(use: Use) -> None:
    """The money is held back until the owner has answered."""
    held_back, details = use["paid"].get(M, 0), {name: use[name] for name in ("system", "building", "premium")}
    _KEEP.offer(use.by(use["other"]), other=use.seat, held_back=held_back, **details)


def _still_owns(use: Use) -> bool:
    found = planets.find_building(use.g, use["building"])
    return found is not None and found[1]["owner"] == use.seat and use["other"] in use.g.players


def _sell(use: Use) -> None:
    buyer, system = use.by(use["other"]), use["system"]
    if not _still_owns(use):
        accounts.gain(buyer, {M: use["held_back"]})
        return
    accounts.gain(use, {M: use["held_back"]})
    planets.change_building(use.g, use["building"], owner=buyer.seat)
    _SOLD(use.g, seat=buyer.seat, other=use.seat, building=use["building"], system=system)
    if use.seat not in members(buyer):
        _CONVERT.offer(buyer, building=use["building"], system=system)


def _convert(use: Use) -> None:
    planets.remove_building(use.g, use["building"])
    planets.add_building(use.g, use.seat, use["system"], BRANCH)


_KEEP = choice(
    "keep-building",
    "Keep {building} at {system} from being sold to {other}",
    lambda use: accounts.gain(use.by(use["other"]), {M: use["held_back"] - use["premium"]}),
    steps=ANSWERS,
    when=_still_owns,
    price=lambda use: {M: use["premium"] + 1},
    otherwise=_sell,
)
_CONVERT = choice(
    "convert-to-branch",
    "Turn {building} at {system} into a branch",
    _convert,
    when=lambda use: planets.find_building(use.g, use["building"]) and not has_branch(use.g, use["system"]),
)

DEFINITIONS = [
    regular(
        "corporatocracy",
        "Korporatokratie",
        f"+2 money income for each of your treaties. {LOANS_TEXT} {RENTALS_TEXT} {BRANCHES_TEXT}",
        INCOME.add(lambda use: 2 * lasting_treaties(use), resource=M),
        BORROW,
        *RENTALS,
        OPEN_BRANCH,
        actions={"free": 1, "treaty": 2},
        state_size=3,
        trade=(3, 2, 3, 2),
        partner="plutocracy",
    ),
    policy(
        "flash-contracts",
        "Blitzverträge",
        "Ships that you hire, Seele's mercenaries, and under the Corporatocracy warships that you buy, may appear "
        "with any of your fleets. Each costs 1 more money for each system between there and the nearest in which you "
        "produce space capacity.",
        _FLASH_HIRE,
        Action(
            "flash-seele",
            "Hire a Seele mercenary to a fleet",
            seele.hire,
            asks=[
                _TO_A_FLEET,
                One(
                    "card", "Which one?", lambda use: (it for it in seele.available(use) if CARDS[it].facts["designs"])
                ),
            ],
            when=lambda use: seele.PERMIT in unlocked(use.g, use.seat),
            price=_delivered(seele.fee, lambda use: 1),
            item=seele.KIND,
        ),
        _FLASH_HIRE.variant(
            "flash-hire-freely", _FLASH_HIRE.label, effect=hire_freely, steps=ORDERS, takes="", when=may_hire_freely
        ),
        shipyards.BUY_UNIT.variant(
            "flash-buy",
            "Buy a warship for a fleet",
            asks=[_TO_A_FLEET, One("design", "Which ship?", _mobile_warships)],
            price=_delivered(shipyards.BUY_UNIT.price, lambda use: 1),
            when=lambda use: holds(use.g, use.seat, "corporatocracy"),
        ),
        of="corporatocracy",
        price=3,
    ),
    policy(
        "market-manipulation",
        "Börsenmanipulation",
        "Once a round, after income, you may move your market by 3, between -12 and 12. Above 0, every player has "
        "that much more money income; below 0, that much more money upkeep. Each point beyond 6 either way is a vote "
        "for sanctions on you.",
        Action(
            "move-market",
            "Move the market by 3",
            _move_market,
            [
                One(
                    "direction",
                    "Which way?",
                    lambda use: (way for way, by in _DIRECTIONS.items() if abs(use.counter() + by) <= _WIDEST),
                )
            ],
            once="round",
        ),
        INCOME.add(lambda use: max(0, use.counter()), resource=M, reach="anyone"),
        UPKEEP.add(lambda use: max(0, -use.counter()), resource=M, reach="anyone"),
        EXTRA_YES.add(
            lambda use: max(0, abs(use.counter()) - _TOLERATED),
            law=("sanctions-1", "sanctions-2", "sanctions-3"),
            reach="anyone",
            when=lambda use: use["other"] == use.seat,
        ),
        of="corporatocracy",
        price=10,
        bound=True,
    ),
    policy(
        "property-speculation",
        "Immobilienspekulation",
        "Once a round, in politics, offer a player in contact the price of one of their resource buildings in money, "
        "plus a premium. They may pay 1 more than the premium to keep it, and you then lose the premium. Otherwise "
        "they get your money and you the building, with its yield and upkeep. You may turn it into a branch for free.",
        Action(
            "speculate",
            "Bid for a building",
            _make_offer,
            [
                One("other", "Whose?", contacts),
                One("system", "Where?", lambda use: planets.planets(use.g, use["other"])),
                One("building", "Which building?", _for_sale),
                Many(
                    "premium", "How much do you add to its price?", 0, lambda use: accounts.amount(use.g, use.seat, M)
                ),
            ],
            steps=POLITICS,
            price=_offer_price,
            once="round",
        ),
        of="corporatocracy",
        price=8,
    ),
    policy(
        "monetary-rule",
        "Monetäre Herrschaft",
        "Once a round, in the economy phase, 30 money buys 1 victory point.",
        Action("buy-point", "Buy a victory point", accounts.scores(), price={M: 30}, once="round"),
        of="corporatocracy",
        price=10,
        bound=True,
    ),
]
