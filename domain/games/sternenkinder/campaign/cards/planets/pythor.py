"""Pythor: a world of molten metal."""

from collections.abc import Iterator

from starledger.domain.games.sternenkinder.campaign.cards.planets import restrictions, rewards
from starledger.domain.games.sternenkinder.campaign.cards.planets import terms as t
from starledger.domain.games.sternenkinder.campaign.cards.planets.chains import Event, chain
from starledger.domain.games.sternenkinder.campaign.cards.planets.options import Option, is_still_owned
from starledger.domain.games.sternenkinder.campaign.cards.planets.progress import (
    bump,
    bumps,
    done,
    get,
    put,
    revealed,
    sets,
)
from starledger.domain.games.sternenkinder.campaign.cards.planets.restrictions import CLOSED, NO_GROWTH
from starledger.domain.games.sternenkinder.campaign.core.actions import ANY_STEP, ORDERS, choice
from starledger.domain.games.sternenkinder.campaign.core.asks import One
from starledger.domain.games.sternenkinder.campaign.core.cards import Use
from starledger.domain.games.sternenkinder.campaign.core.goods import GCAP, F, Goods, M, R
from starledger.domain.games.sternenkinder.campaign.points import (
    BAN,
    BUILDING_YIELD,
    BUILT,
    COST,
    GAINED,
    ORDERED,
    PHASE_END,
)
from starledger.domain.games.sternenkinder.campaign.rules.hazards import hazard_damage
from starledger.domain.games.sternenkinder.campaign.rules.shipyards import buildable, is_starbase
from starledger.domain.games.sternenkinder.campaign.state import designs, ledger, planets, units
from starledger.domain.games.sternenkinder.campaign.state.holdings import holders

HOTTEST = 6
_FORGED = (t.MONEY, *t.CAPACITY)


def _erupt(use: Use) -> None:
    if revealed(use) > 1:
        roll = use.g.roll() - len(get(use, "coolers", ()))
        bump(use, "heat", -(roll <= 3) if done(use, "3a") else roll - 2, HOTTEST)


def _scorch(use: Use) -> None:
    excess = max(0, get(use, "heat") - get(use, "shield"))
    absorbed = min(excess, get(use, "shield") - 1)
    bump(use, "shield", -absorbed)
    hazard_damage(use, use.at, excess - absorbed)


def _coolers(use: Use) -> Iterator[str]:
    return (it for it in t.linked(use) if it not in get(use, "coolers", ()) and ledger.produced(use.g, it, F) >= 4)


def _is_open(use: Use) -> bool:
    return is_still_owned(use) and not planets.is_blockaded(use.g, use.seat, use.at)


def _small_warships(use: Use) -> Iterator[str]:
    known = buildable(use.g, use.seat)
    return (design for design in known if designs.is_warship(design) and designs.size_class(design) == designs.KS)


def _half(use: Use) -> Goods:
    return {good: amount // 2 for good, amount in use["bill"].items()}


def _place(use: Use) -> None:
    units.place_unit(use.g, use.seat, use.at, use["design"])


def _offer_a_twin(use: Use) -> None:
    if designs.is_ship(use["design"]) and not is_starbase(use["design"]) and use["paid"]:
        TWIN.offer(use, design=use["design"], bill=use["paid"])


def _enrich(use: Use) -> None:
    rewards.upgrade(use, (t.MONEY,))


FORGE = choice(
    "pythor-forge",
    "Take a free small warship",
    _place,
    One("design", "Which?", _small_warships),
    when=_is_open,
    steps=ANY_STEP,
)
TWIN = choice(
    "pythor-twin", "Build a second {design} at half the cost", _place, when=_is_open, price=_half, steps=ORDERS
)

DEFINITIONS = chain(
    "pythor",
    Event(
        "Melting pot",
        "Schmelztiegel",
        f"{NO_GROWTH} {CLOSED} The planet yields nothing, and ground units but war drones are destroyed. The heat "
        "starts at 2 and the heat shield at 1. In each end phase, heat above the shield wears it down, to 1; the rest "
        "is damage to the colony.",
        GAINED.then(sets("heat", 2), sets("shield", 1)),
        restrictions.no_growth(),
        restrictions.closed_slots(),
        restrictions.no_yield(),
        restrictions.deadly_ground(lambda use, design: t.kind_of(design) != "war-drones"),
        t.each_end(_erupt, _scorch),
        Option(
            "a",
            "Freeze islands with nitrogen bombs",
            "Have a ship here that can bombard, or pay 2 money. Gain a slot.",
            price=lambda use: {} if t.can_bombard(use) else {M: 2},
            does=bumps("slots"),
        ),
        Option(
            "b",
            "Materials from the sun sea",
            "Get the permission of the player who has Welle, or pay 2 research more than the heat shield is high, as "
            "often as you like. The heat shield rises by 1.",
            price=lambda use: {R: 2 + get(use, "shield")},
            permit=lambda use: holders(use.g, "welle"),
            repeats=True,
            does=bumps("shield"),
        ),
        Option(
            "c",
            "Build working machines",
            "Have a capacity building here. Gain a level and the planet's yield.",
            needs=t.has(*t.CAPACITY),
            does=[rewards.rise, sets("yields")],
        ),
        then="c",
    ),
    Event(
        "Eruptions",
        "Eruptionen",
        "In each end phase, the heat first changes by a die less 2, within 0 to 6.",
        Option(
            "a",
            "Import cooling water",
            "Join Pythor by routes to a planet that yields 4 food, once for each such planet. The die for the heat is "
            "1 lower.",
            asks=[One("system", "From where?", _coolers)],
            repeats=True,
            does=lambda use: put(use, "coolers", [*get(use, "coolers", ()), use["system"]]),
        ),
        Option(
            "b",
            "Turn lava to obsidian",
            "Have Terraforming and pay 3 ground capacity. Gain 2 slots.",
            needs=t.knows("terraforming"),
            price={GCAP: 3},
            does=bumps("slots", 2),
        ),
        Option(
            "c",
            "Build a metal industry",
            "Have a money building and a level-2 capacity building here. Money and capacity buildings here yield "
            "double, and no hub can be built. Gain a level.",
            needs=t.both(t.has(t.MONEY), t.has(*t.CAPACITY, level=2)),
            does=rewards.rise,
            lasts=[
                BUILDING_YIELD.times(
                    rewards.hub_factor, kind=_FORGED, here=True, when=lambda use: not t.buildings(use, "hub")
                ),
                BAN.give(action="build", kind="hub", here=True),
            ],
        ),
    ),
    Event(
        "Taming the fire",
        "Bändigung des Feuers",
        "",
        Option(
            "a",
            "Control the magma",
            "Have Advanced exploitation and pay 8 research. The heat now falls by 1 on a roll up to 3, and never "
            "rises.",
            needs=t.knows("advanced-exploitation"),
            price={R: 8},
        ),
        Option(
            "b",
            "Construct high forges",
            "Have the Military-industrial complex, and yield 6 money here. After each end phase without a blockade, "
            "gain a small warship here. Parts cost you 1 money less. With each ship that you buy, you may buy another "
            "here for half its price and capacity.",
            needs=t.both(t.knows("military-industrial-complex"), t.produces(M, 6)),
            keeps=[COST.add(-1, item="part", resource=M)],
            lasts=[
                PHASE_END.then(FORGE.offer, phase="end", when=_is_open),
                ORDERED.then(_offer_a_twin, item="unit", action="buy-unit"),
            ],
        ),
        Option(
            "c",
            "Open up the riches",
            "Have Exotic mining. Money buildings here are always at level 3, and all your money buildings yield 2 "
            "more.",
            needs=t.knows("exotic-mining"),
            does=_enrich,
            lasts=[BUILT.then(_enrich, here=True)],
            keeps=[rewards.yields_more(t.MONEY, M, 2, here=False)],
        ),
    ),
    shown=lambda use: {"heat": get(use, "heat"), "heat shield": get(use, "shield")},
)
