"""Khalante: a gas giant, settled from orbit, and the pilgrims who come to its colours."""

from starledger.domain.games.sternenkinder.campaign.cards.planets import restrictions, rewards
from starledger.domain.games.sternenkinder.campaign.cards.planets import terms as t
from starledger.domain.games.sternenkinder.campaign.cards.planets.chains import Event, chain
from starledger.domain.games.sternenkinder.campaign.cards.planets.options import Option, is_still_owned
from starledger.domain.games.sternenkinder.campaign.cards.planets.progress import bumps, done, get, put, sets, until
from starledger.domain.games.sternenkinder.campaign.cards.planets.restrictions import CLOSED, NO_GROWTH
from starledger.domain.games.sternenkinder.campaign.core import bills
from starledger.domain.games.sternenkinder.campaign.core.actions import ACTIONS, Action
from starledger.domain.games.sternenkinder.campaign.core.asks import One
from starledger.domain.games.sternenkinder.campaign.core.cards import Use
from starledger.domain.games.sternenkinder.campaign.core.galaxy import NEUTRAL
from starledger.domain.games.sternenkinder.campaign.core.goods import C, F, Goods, M, R
from starledger.domain.games.sternenkinder.campaign.points import (
    BAN,
    COST,
    GAINED,
    INCOME,
    PHASE_END,
    UNIT_DESTROYED,
    UNLOCKS,
    UPKEEP,
)
from starledger.domain.games.sternenkinder.campaign.rules.building import ANY_RESOURCE, BUILD, RAISE_LEVEL, UPGRADE
from starledger.domain.games.sternenkinder.campaign.rules.settling import FOUNDING_LEVEL, KEEPS_COLONY_SHIP
from starledger.domain.games.sternenkinder.campaign.rules.shipyards import BUY_UNIT, DISBANDED
from starledger.domain.games.sternenkinder.campaign.state import designs, fights, planets, systems, units
from starledger.domain.games.sternenkinder.campaign.state.heaven import raise_heaven
from starledger.domain.games.sternenkinder.campaign.state.holdings import holds
from starledger.domain.games.sternenkinder.campaign.state.lineups import BATTLE_SETUP
from starledger.domain.games.sternenkinder.campaign.state.shares import GAIN_SHARES

FULL = 6
_GROW = (rewards.rise, bumps("slots"), bumps("hull"))


def _is_settled_from_orbit(use: Use) -> bool:
    return bool(systems.tile(use.g, use["system"]) == "khalante" and use.g.option("planet_events"))


def _lacks_a_permit(use: Use) -> bool:
    """For a building that only Terraforming would allow."""
    good = next((good for good, kind in planets.BUILDING_FOR.items() if kind == use["kind"]), "")
    permits = sum(ANY_RESOURCE in given for given in UNLOCKS.all(use.g, use.seat))
    return not planets.printed_yield(use.g, use.at).get(good) and permits <= holds(use.g, use.seat, "terraforming")


def _build_the_station(use: Use) -> None:
    """A system holds only one starbase, so one that the seat has there serves."""
    for ship in t.units_of_kind(use, "colony-ship")[: not t.level(use)]:
        units.remove_unit(use.g, ship["id"])
    standing = t.units_of_kind(use, "starbase") or [units.place_unit(use.g, use.seat, use.at, "starbase")]
    put(use, "station", standing[0]["id"])
    planets.change_level(use.g, use.at, int(not t.level(use)))


def _is_the_station(use: Use) -> bool:
    return bool(use["unit"]["id"] == get(use, "station"))


def _reinforce(use: Use) -> None:
    for member in use["side"].members:
        if member.id == get(use, "station"):
            member.refit(hull=member.design.hull + get(use, "hull"))


def _abandon(use: Use) -> None:
    planets.destroy_colony(use.g, use.at)


def _is_adrift(use: Use) -> bool:
    if station := get(use, "station"):
        return not units.among(use.g, use.at, [station])
    return not t.level(use) and not t.count(use, "colony-ship")


def dice(use: Use) -> list[int]:
    return list(get(use, "dice", ()))


def pilgrims(use: Use) -> int:
    return sum(dice(use))


def _spare_pilgrims(use: Use) -> int:
    """Each die keeps its last point."""
    return pilgrims(use) - len(dice(use))


def _spend_pilgrims(use: Use, count: int) -> None:
    left = dice(use)
    for _ in range(count):
        left[left.index(max(left))] -= 1
    put(use, "dice", left)


def _more_pilgrims(use: Use) -> None:
    now, step = dice(use), 1 + done(use, "3b2")
    put(use, "dice", [*now, 1] if min(now) == FULL else [min(FULL, die + step) for die in now])
    raise_heaven(use.g, 0 if done(use, "3b2") else len(dice(use)) // 2, use.seat)


def _food_due(use: Use, action: Action) -> int:
    """Before any pilgrims pay."""
    args = {ask.name: use[ask.name] for ask in action.asks}
    return bills.price_of(action, Use(use.g, use.seat, args=args)).get(F, 0)


def _with_pilgrims(action: Action) -> Action:
    """The same order here, with some of its food paid by pilgrims. It needs the same capacity."""

    def offerings(use: Use) -> range:
        fits = use["system"] == use.at and not (action is BUY_UNIT and designs.is_ship(use["design"]))
        again = action.once and bills.times_used(use.g, use.seat, f"{action.id}/{use.at}")
        return range(1, min(_spare_pilgrims(use), _food_due(use, action)) + 1 if fits and not again else 0)

    def capacity(use: Use, price: Goods) -> Goods:
        return action.capacity(use, {**price, F: price[F] + use["pilgrims"]}) if action.capacity else {}

    def pay(use: Use) -> None:
        _spend_pilgrims(use, use["pilgrims"])
        bills.mark_used(use.g, use.seat, f"{action.id}/{use.at}", bool(action.once))
        action.effect(use)

    return action.variant(
        f"{action.id}-with-pilgrims",
        f"{action.label}, with pilgrims in place of food",
        asks=[*action.asks, One("pilgrims", "How many pilgrims?", offerings)],
        when=_spare_pilgrims,
        capacity=capacity,
        effect=pay,
        once="",
    )


def _food_left(use: Use) -> int:
    left: int = _food_due(use, ACTIONS[use["action"]]) - use["pilgrims"]
    return left


def _expel(use: Use) -> None:
    GAIN_SHARES.offer(use, count=2 * pilgrims(use))


def _lose_the_uprising(use: Use) -> None:
    units.change_unit(use.g, get(use, "station", ""), owner=NEUTRAL, passive=True)
    _abandon(use)


def _ordain(use: Use) -> None:
    put(use, "dice", [1] * len(dice(use)))
    for effect in _GROW:
        effect(use)


def _freighters(use: Use) -> int:
    return min(t.count(use, "transport"), sum(building["level"] for building in t.buildings(use, t.CULTURE)))


ORDAIN = Action(
    "khalante-ordain",
    "Send the pilgrims home, for a level and a slot",
    _ordain,
    when=lambda use: pilgrims(use) >= 8 and t.level(use) < planets.TOP_LEVEL - (not t.buildings(use, "hub")),
)

RULES = [
    FOUNDING_LEVEL.at_most(0, when=_is_settled_from_orbit, label="khalante-1"),
    KEEPS_COLONY_SHIP.give(when=_is_settled_from_orbit),
]

DEFINITIONS = chain(
    "khalante",
    Event(
        "Realm of colours",
        "Reich der Farben",
        f"The planet is yours at level 0, yields nothing, and is lost if your colony ship leaves. {NO_GROWTH} "
        f"{CLOSED} Terraforming does not work here.",
        restrictions.no_growth(),
        restrictions.closed_slots(),
        restrictions.no_yield(),
        rewards.waiting_buildings(),
        BAN.give(action="build", kind=planets.RESOURCE_BUILDINGS, here=True, when=_lacks_a_permit),
        PHASE_END.then(_abandon, phase=("movement", "battles"), when=_is_adrift),
        UNIT_DESTROYED.then(_abandon, here=True, reach="anyone", when=_is_the_station),
        DISBANDED.then(_abandon, here=True, reach="anyone", when=_is_the_station),
        BATTLE_SETUP.then(_reinforce, here=True, theatre="space"),
        Option(
            "a1",
            "Make the colony ship a station",
            "Give up your colony ship here and pay 3 money. Gain Defence forces, level 1, a slot, the planet's yield, "
            "and a starbase with +1 hull. If that is ever destroyed, so is the colony.",
            needs=lambda use: t.count(use, "colony-ship") or t.level(use),
            price={M: 3},
            gets=rewards.teaches("defence-forces"),
            does=[_build_the_station, bumps("slots"), bumps("hull"), sets("yields")],
        ),
        Option(
            "a2",
            "Construct a habitat ring",
            "Pay 3 money and 3 food. Gain a level, a slot and +1 hull for the station.",
            price={M: 3, F: 3},
            does=_GROW,
        ),
        Option(
            "b",
            "Mount an observation deck",
            "Pay 1 money and 2 food. Gain a culture building, once there is a slot, and +1 hull for the station. "
            "Culture buildings here add half their yield in research.",
            price={M: 1, F: 2},
            does=[rewards.builds(t.CULTURE), bumps("hull")],
            lasts=[rewards.yields_more(t.CULTURE, R, lambda use: rewards.yield_of(use, C) // 2)],
        ),
        then="a2",
    ),
    Event(
        "Oracle of colours",
        "Farborakel",
        "Pilgrims come: one die with 1 point. Each point is +1 culture income and +1 food upkeep. In each end phase "
        "every die rises by 1, or if all show 6, another is added. Every 2 dice then add 1 to the challenge to Heaven.",
        GAINED.then(sets("dice", [1])),
        INCOME.add(pilgrims, resource=C),
        UPKEEP.add(pilgrims, resource=F),
        until("2c1", t.each_end(_more_pilgrims)),
        fights.FOUGHT.then(_lose_the_uprising, tag="2c1", lost=True, when=is_still_owned),
        Option(
            "a",
            "Launch living spheres",
            "Pay 5 money and 5 food, or 5 pilgrims. Gain a level, a slot and +1 hull for the station.",
            asks=[
                One(
                    "payment", "Paid with what?", lambda use: ["resources", *["pilgrims"] * (_spare_pilgrims(use) >= 5)]
                )
            ],
            price=lambda use: {M: 5, F: 5} if use["payment"] == "resources" else {},
            does=[lambda use: _spend_pilgrims(use, 5 * (use["payment"] == "pilgrims")), *_GROW],
        ),
        Option(
            "b1",
            "Welcome the colour faith",
            "Have a die of pilgrims at 6. You can spend pilgrims in place of food on buildings, ground units and "
            "levels here.",
            needs=lambda use: FULL in dice(use),
            excludes="2c1",
            lasts=[
                *map(_with_pilgrims, (BUILD, UPGRADE, BUY_UNIT, RAISE_LEVEL)),
                COST.at_most(_food_left, resource=F, here=True, when=lambda use: use.get("pilgrims")),
            ],
        ),
        Option(
            "c1",
            "Drive the pilgrims out",
            "Win Quell the uprising against one militia for each pilgrim and level. Gain its reward, and 2 resources "
            "of your choice for each pilgrim; no more come. If you lose, the colony is destroyed and the station is "
            "neutral.",
            fight=lambda use: {"scenario": "quell-the-uprising", "enemies": {"militia": pilgrims(use) + t.level(use)}},
            needs=t.has_army,
            gets=_expel,
            does=sets("dice", []),
        ),
    ),
    Event(
        "United in colour",
        "Vereint in Farbe",
        "",
        Option(
            "a",
            "Create mist dishes",
            "Pay 8 research. All your culture buildings, and the pilgrims, add half their culture in food.",
            price={R: 8},
            keeps=[rewards.yields_more(t.CULTURE, F, lambda use: rewards.yield_of(use, C) // 2, here=False)],
            lasts=[INCOME.add(lambda use: pilgrims(use) // 2, resource=F)],
        ),
        Option(
            "b2",
            "Build a sanctuary",
            "Have a hub here. The pilgrims rise by 2 and no longer challenge Heaven. Whenever there are 8, you may "
            "turn all their dice to 1, for a level, a slot and +1 hull for the station.",
            needs=t.has("hub"),
            lasts=[ORDAIN],
        ),
        Option(
            "c2",
            "Commercialise Khalante",
            "Have buildings here that yield 6 culture, and a transport for each culture building. Each transport here "
            "yields 2 money and 1 culture, up to one for each level of culture buildings. The colony rises and gains "
            "slots as usual. +1 hull for the station.",
            needs=t.both(
                t.produces(C, 6, by_buildings=True),
                lambda use: t.count(use, "transport") >= len(t.buildings(use, t.CULTURE)),
            ),
            does=[restrictions.regular, bumps("hull")],
            lasts=[INCOME.add(lambda use: 2 * _freighters(use), resource=M), INCOME.add(_freighters, resource=C)],
        ),
    ),
    shown=lambda use: {"pilgrims": pilgrims(use), "extra hull": get(use, "hull")},
)
