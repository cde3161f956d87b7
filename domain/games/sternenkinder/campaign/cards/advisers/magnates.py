"""The UHA board, the Countess of the Swan and the Form pioneer."""

from starledger.domain.games.sternenkinder.campaign.cards.advisers.common import ability, adviser, priced
from starledger.domain.games.sternenkinder.campaign.core.actions import ORDERS, Action
from starledger.domain.games.sternenkinder.campaign.core.asks import One
from starledger.domain.games.sternenkinder.campaign.core.cards import Use
from starledger.domain.games.sternenkinder.campaign.core.goods import C, F, M, R
from starledger.domain.games.sternenkinder.campaign.points import (
    BUILDING_YIELD,
    GAINED,
    LIMIT,
    PLANET_YIELD,
    ROUTE_YIELD,
    TRADE_RATE,
    UNIT_UPKEEP,
)
from starledger.domain.games.sternenkinder.campaign.rules.building import (
    BUILD,
    DEMOLISHED,
    GRADED,
    HUB_FACTOR,
    building_price,
    own_buildings,
)
from starledger.domain.games.sternenkinder.campaign.rules.income import LAST_INCOME
from starledger.domain.games.sternenkinder.campaign.rules.shipyards import (
    BUY_UNIT,
    DISBANDED,
    disband,
    own_units,
    unit_price,
)
from starledger.domain.games.sternenkinder.campaign.state import accounts, designs, ledger, planets, units
from starledger.domain.games.sternenkinder.campaign.state.accounts import gains, scores
from starledger.domain.games.sternenkinder.campaign.state.planets import BUILDING_FOR


def _is_property(unit: units.Unit) -> bool:
    """Not hired, rented or called from the Kosme. A Corporatocracy's own units are mercenaries only in name."""
    return unit.get("mercenary") in (None, "corporatocracy") and "lease" not in unit and "leaves" not in unit


def _saleable(use: Use) -> list[str]:
    return [it for it in own_units(use) if (found := units.find(use.g, it)) and _is_property(found[1])]


def _sell_unit(use: Use) -> None:
    if found := units.find(use.g, use["unit"]):
        disband(use.g, use["unit"])
        accounts.gain(use, {C: designs.printed_price(use.g, use.seat, found[1]["design"])})


def _price_of(building: planets.Building) -> dict[str, int]:
    return building_price(building["kind"], building["level"])


def _sell_building(use: Use) -> None:
    if found := planets.find_building(use.g, use["building"]):
        planets.remove_building(use.g, use["building"])
        accounts.gain(use, {C: sum(_price_of(found[1]).values())})


DEFINITIONS = [
    *adviser(
        "uha-board",
        "UHA board",
        "UHA-Vorstand",
        "Your trade rates between money, food and research are never worse than 3 for 1.",
        TRADE_RATE.at_most(3, give=(M, F, R), take=(M, F, R)),
        prices=priced(M, 7, 8, 10),
        levels=[
            ability(
                "efficiency",
                "Your money and food buildings yield 2 more.",
                *(BUILDING_YIELD.add(2, kind=BUILDING_FOR[good], resource=good) for good in (M, F)),
            ),
            ability(
                "food freight",
                "Your trade routes yield as much food as money.",
                ROUTE_YIELD.at_least(lambda use: ledger.route_yield(use.g, use.seat, use["system"], M), resource=F),
            ),
            ability("second hub", "You may own one more hub.", LIMIT.add(1, what="hubs")),
            ability("second adviser", "You have one more adviser slot.", LIMIT.add(1, what="advisers")),
        ],
    ),
    *adviser(
        "swan-countess",
        "Countess of the Swan",
        "Gräfin des Schwans",
        "Once in each economy phase, 30 culture buys 1 victory point.",
        Action("patronage", "Buy a victory point", scores(), price={C: 30}, once="round"),
        prices=[{C: 15}, {M: 15}, {M: 15}],
        points=(0, 1),
        levels=[
            ability(
                "ornament",
                "Your resource and capacity buildings, except culture buildings, also yield 1 culture.",
                BUILDING_YIELD.add(1, kind=tuple(kind for kind in GRADED if kind != BUILDING_FOR[C]), resource=C),
            ),
            ability("dowry", "Gain 45 culture.", GAINED.then(gains(culture=45))),
            ability(
                "auction",
                "In the economy phase you may sell your units and buildings for their price in culture, but none that "
                "is hired, rented or called.",
                Action("sell-unit", "Sell a unit for culture", _sell_unit, [One("unit", "Which unit?", _saleable)]),
                Action(
                    "sell-building",
                    "Sell a building for culture",
                    _sell_building,
                    [One("building", "Which building?", own_buildings)],
                ),
            ),
            ability(
                "gala",
                "Once in the match, gain this round's culture income a second time.",
                Action(
                    "gala",
                    "Double this round's culture income",
                    gains(culture=lambda use: use.g.get(LAST_INCOME[use.seat]).get(C, 0)),
                    once="match",
                ),
            ),
        ],
    ),
    *adviser(
        "form-pioneer",
        "Form pioneer",
        "Pionier von Form",
        "Each of your planets yields 1 more food.",
        PLANET_YIELD.add(1, resource=F),
        prices=priced(F, 3, 7, 15),
        levels=[
            ability(
                "granaries",
                "Your hubs triple the yield of food buildings, and no longer work on any other.",
                HUB_FACTOR.set(lambda use: 3 if use["kind"] == BUILDING_FOR[F] else 1),
            ),
            ability(
                "volunteers",
                "In each economy phase you may take one civilian ship for free. Civilian ships have no upkeep.",
                BUY_UNIT.free(
                    "pioneer-ship",
                    "Take a civilian ship for free",
                    only={"design": tuple(filter(designs.is_civil, designs.BLUEPRINT_DESIGNS))},
                    steps=ORDERS,
                    once="round",
                ),
                UNIT_UPKEEP.at_most(0, when=lambda use: designs.is_civil(use["design"])),
            ),
            ability(
                "builders",
                "In each economy phase you may build one building for free.",
                BUILD.free("pioneer-building", "Build for free", steps=ORDERS, once="round"),
            ),
            ability(
                "recycling",
                "When you demolish a building or disband a ground unit that is not hired, you get its price back.",
                DEMOLISHED.then(lambda use: accounts.gain(use, _price_of(use["building"]))),
                DISBANDED.then(
                    lambda use: accounts.gain(use, unit_price(use.g, use.seat, use["design"])),
                    when=lambda use: not designs.is_ship(use["design"]) and _is_property(use["unit"]),
                ),
            ),
        ],
    ),
]
