"""Otso: bare rock, rich in helium."""

from starledger.domain.games.sternenkinder.campaign.cards.planets import restrictions, rewards
from starledger.domain.games.sternenkinder.campaign.cards.planets import terms as t
from starledger.domain.games.sternenkinder.campaign.cards.planets.chains import Event, chain
from starledger.domain.games.sternenkinder.campaign.cards.planets.options import Option
from starledger.domain.games.sternenkinder.campaign.cards.planets.progress import done, get, sets, until
from starledger.domain.games.sternenkinder.campaign.cards.planets.restrictions import NO_GROWTH
from starledger.domain.games.sternenkinder.campaign.core.actions import POLITICS, Action
from starledger.domain.games.sternenkinder.campaign.core.asks import One
from starledger.domain.games.sternenkinder.campaign.core.cards import Use
from starledger.domain.games.sternenkinder.campaign.core.goods import GCAP, SCAP, F, M
from starledger.domain.games.sternenkinder.campaign.points import (
    BAN,
    BUILDING_UPKEEP,
    BUILDING_YIELD,
    COST,
    LIMIT,
    MOVEMENT,
    ROUTE_YIELD,
    SPARE_WORTH,
)
from starledger.domain.games.sternenkinder.campaign.rules.building import may_build
from starledger.domain.games.sternenkinder.campaign.rules.shipyards import BUY_UNIT, unit_price
from starledger.domain.games.sternenkinder.campaign.rules.trade import trade_rate
from starledger.domain.games.sternenkinder.campaign.state import planets, routes, systems, units
from starledger.domain.games.sternenkinder.campaign.state.accounts import gains

DRONES = "war-drones"


def _import_rate(use: Use) -> int:
    return trade_rate(use.g, use.seat, M, F)


def _upkeep_in_food(use: Use) -> int:
    printed: int = planets.KINDS[use["kind"]].get("upkeep", {}).get(F, 0) * use["level"]
    return printed


def _is_refuelled(use: Use) -> bool:
    reached = routes.reached(use.g, use.seat)
    served = use["system"] == use.at or (use.at in reached and use["system"] in t.linked(use))
    return bool(use["base"]) and served


def _to_the_best_known(use: Use) -> None:
    for kind in t.CAPACITY:
        rewards.upgrade(use, (kind,), max(it for it in (1, 2, 3) if may_build(use.g, use.seat, kind, it)))


def _fleets(use: Use) -> list[str]:
    return [system for system in systems.revealed(use.g) if units.fleet(use.g, system, use["other"])]


BUY_DRONES = BUY_UNIT.variant(
    "buy-drones",
    "Buy war drones for money",
    only={"design": DRONES},
    price=lambda use: {M: sum(unit_price(use.g, use.seat, DRONES).values())},
)
REFUEL = Action(
    "otso-refuel",
    "Give a fleet 1 more movement in this round",
    lambda use: use.set_counter([use.g.round, use["other"], use["system"]]),
    [One("other", "Whose?", lambda use: use.g.players), One("system", "Which fleet?", _fleets)],
    # So that its owner knows before ordering the move.
    steps=POLITICS,
    once="round",
)

DEFINITIONS = chain(
    "otso",
    Event(
        "Bare rock",
        "Kahler Fels",
        f"{NO_GROWTH} It has 3 slots from the start. Upkeep in food for buildings is doubled, and food buildings "
        "yield half.",
        restrictions.no_growth(),
        rewards.waiting_buildings(),
        LIMIT.at_least(3, what="slots", here=True),
        until("1a 1b1", BUILDING_UPKEEP.times(2, resource=F, here=True)),
        until("2a", BUILDING_YIELD.times(1, 2, kind=t.FOOD, resource=F, here=True)),
        until(
            "2c2", BAN.give(item="building", here=True, when=t.both(t.takes_a_slot, lambda use: get(use, "1c1-stage")))
        ),
        Option(
            "a",
            "Sign a food import treaty",
            "Pay twice your rate for buying food with money. The upkeep is normal again. Gain a food building.",
            needs=_import_rate,
            price=lambda use: {M: 2 * _import_rate(use)},
            does=rewards.builds(t.FOOD),
        ),
        Option(
            "b1",
            "Push automation",
            "Yield 3 ground capacity here. Buildings here have their normal upkeep, in money. Gain Automated "
            "factories.",
            needs=t.produces(GCAP, 3),
            gets=rewards.teaches("automated-factories"),
            lasts=[
                BUILDING_UPKEEP.at_most(0, resource=F, here=True),
                BUILDING_UPKEEP.add(_upkeep_in_food, resource=M, here=True),
            ],
        ),
        Option(
            "c1",
            "Send prospectors",
            "Once begun, a research ship must stay here for 2 movement phases. From the first on, nothing can be built "
            "here until C2. Gain 6 research.",
            stages=2,
            gets=gains(research=6),
        ),
    ),
    Event(
        "The transformation",
        "Die Verwandlung",
        "",
        Option(
            "a",
            "Develop an ecosystem",
            "Have Terraforming, and yield 3 food here. Food buildings here yield in full.",
            needs=t.both(t.knows("terraforming"), t.produces(F, 3)),
        ),
        Option(
            "b2",
            "Build a drone workforce",
            "Have 3 war drones here. Capacity buildings here yield 1 more. War drones cost you 1 less, and you can buy "
            "them for money.",
            needs=lambda use: t.count(use, DRONES) >= 3,
            lasts=[rewards.yields_more("factory", GCAP, 1), rewards.yields_more("shipyard", SCAP, 1)],
            keeps=[BUY_DRONES, COST.add(-1, item="unit", design=DRONES)],
        ),
        Option(
            "c2",
            "Construct fuel refineries",
            "Have Advanced exploitation. You can build here again. Your ships that start here, or at a planet that "
            "routes join to Otso, have 1 more movement. Each connected colony yields 1 more money.",
            needs=t.knows("advanced-exploitation"),
            lasts=[MOVEMENT.add(1, when=_is_refuelled)],
            keeps=[ROUTE_YIELD.add(1, resource=M)],
        ),
    ),
    Event(
        "Industrial world",
        "Industriewelt",
        "",
        Option(
            "a",
            "Build habitat domes",
            "Pay 9 food. Gain a level. The colony can rise.",
            price={F: 9},
            does=[rewards.rise, sets("grows")],
        ),
        Option(
            "b3",
            "Set up a machine matrix",
            "Have a hub here. Capacity buildings here rise to the best level that you know. Each point of spare "
            "capacity lowers a price by 2.",
            needs=t.has("hub"),
            does=_to_the_best_known,
            keeps=[SPARE_WORTH.at_least(2)],
        ),
        Option(
            "c3",
            "Claim the helium monopoly",
            "Have a hub here. All your ships that can move, but fighters and bombers, have 1 more movement. In each "
            "politics step, you can give any fleet 1 more; what its owner pays for that is a deal.",
            needs=t.has("hub"),
            keeps=[
                MOVEMENT.add(1, when=lambda use: use["base"] and use["hull"] not in ("fighter", "bomber")),
                REFUEL,
                MOVEMENT.add(
                    1,
                    reach="anyone",
                    when=lambda use: use["base"] and use.counter() == [use.g.round, use["seat"], use["system"]],
                ),
            ],
        ),
    ),
    shown=lambda use: (
        {"stages of prospecting": get(use, "1c1-stage")} if get(use, "1c1-begun") and not done(use, "1c1") else {}
    ),
)
