"""Levels, buildings and trade routes (SKC-39 to SKC-49)."""

from collections.abc import Iterator

from starledger.domain.games.sternenkinder.campaign.core import bills
from starledger.domain.games.sternenkinder.campaign.core.actions import Action
from starledger.domain.games.sternenkinder.campaign.core.asks import One
from starledger.domain.games.sternenkinder.campaign.core.cards import Use, bearing_on
from starledger.domain.games.sternenkinder.campaign.core.galaxy import Galaxy, momentary
from starledger.domain.games.sternenkinder.campaign.core.goods import GCAP, RESOURCES, C, F, Goods
from starledger.domain.games.sternenkinder.campaign.core.hooks import Figure, Moment, Reason
from starledger.domain.games.sternenkinder.campaign.house import HOUSE
from starledger.domain.games.sternenkinder.campaign.points import (
    BUILDING_YIELD,
    COLONISED,
    CONNECTED,
    CONQUERED,
    LIMIT,
    PLANET_YIELD,
    VOTES,
)
from starledger.domain.games.sternenkinder.campaign.state import bargains, planets, relations, routes, systems, units
from starledger.domain.games.sternenkinder.campaign.state.holdings import unlocked
from starledger.domain.games.sternenkinder.campaign.state.planets import CAPACITY_BUILDINGS, KINDS, RESOURCE_BUILDINGS

GRADED = (*RESOURCE_BUILDINGS, *CAPACITY_BUILDINGS)
# The permit to build a resource building on a planet that does not yield that resource (SKC-43).
ANY_RESOURCE = "any-resource-building"

# Before a building or unit that was paid for appears. `saved` maps each card to what it took off the bill.
WORK_STARTS = Moment("work-starts", "system saved")
HUB_FACTOR = Figure("hub-factor", "kind")
DEMOLISHED = Moment("demolished", "system building")


def may_build(g: Galaxy, seat: int, kind: str, level: int = 1) -> bool:
    """Level 1 of the graded kinds needs no technology. Their other levels are unlocked as `factory-2` and so on."""
    return (kind in GRADED and level == 1) or (f"{kind}-{level}" if level > 1 else kind) in unlocked(g, seat)


def _fits(g: Galaxy, seat: int, kind: str, system: str) -> bool:
    if kind in RESOURCE_BUILDINGS:
        (resource,) = KINDS[kind]["yields"]
        printed = planets.printed_yield(g, system).get(resource)
        return bool(
            printed or ANY_RESOURCE in unlocked(g, seat) or PLANET_YIELD.of(g, seat, resource=resource, system=system)
        )
    return kind in GRADED or all(building["kind"] != kind for building in g.get(planets.BUILDINGS[system]))


def _lacks_own(g: Galaxy, seat: int, kind: str, system: str) -> bool:
    return not any(it["kind"] == kind and it["owner"] == seat for it in g.get(planets.BUILDINGS[system]))


def _route_sites(g: Galaxy, seat: int) -> Iterator[str]:
    own = routes.routes(g, seat)
    for system in dict.fromkeys(other for built in own for other in systems.NEIGHBOURS[built]):
        if system not in own and systems.is_safe(g, system) and not units.is_threatened(g, system, seat):
            yield system


def _hubs_left(g: Galaxy, seat: int) -> int:
    built = sum(it["kind"] == "hub" for system in planets.planets(g, seat) for it in planets.in_slots(g, system))
    return LIMIT.of(g, seat, 1, what="hubs") - built


def _sites(g: Galaxy, seat: int, kind: str) -> Iterator[str]:
    own = planets.planets(g, seat)
    if kind == "route":
        yield from _route_sites(g, seat)
    elif kind == "lifeline":
        yield from (system for system, grade in routes.routes(g, seat).items() if grade == routes.ROUTE)
    elif kind == "gate":
        places = dict.fromkeys([*own, *(system for system, _ in units.research_ships(g, seat))])
        yield from (system for system in places if _lacks_own(g, seat, kind, system))
    elif kind == "embassy":
        hosts = (other for other in relations.contacts(g, seat) if not relations.at_war(g, seat, other))
        yield from (it for host in hosts for it in planets.planets(g, host) if _lacks_own(g, seat, kind, it))
    elif kind != "hub" or _hubs_left(g, seat) > 0:
        yield from (system for system in own if planets.has_free_slot(g, system) and _fits(g, seat, kind, system))


def sites(use: Use) -> Iterator[str]:
    """Where the kind in `use` can be built."""
    return iter(_open_sites(use.g, use.seat, use["kind"]))


@momentary
def _open_sites(g: Galaxy, seat: int, kind: str) -> list[str]:
    return [system for system in _sites(g, seat, kind) if not planets.is_blockaded(g, seat, system)]


def lay_route(g: Galaxy, seat: int, system: str, grade: int = routes.ROUTE) -> None:
    before = routes.connected(g, seat)
    g.put(routes.ROUTES[seat], system, grade)
    for colony in routes.connected(g, seat):
        if colony not in before:
            CONNECTED.fire(g, seat, system=colony)


def _join_routes(use: Use) -> None:
    """A new colony may lie on a route that is there already."""
    if use["system"] in routes.connected(use.g, use.seat):
        CONNECTED.fire(use.g, use.seat, system=use["system"])


def start_work(action: Action, use: Use) -> None:
    if not use.get("free") and bearing_on(use.g, WORK_STARTS.name, use.seat):
        why: list[Reason] = []
        bills.price_of(action, use, why)
        WORK_STARTS.fire(use.g, use.seat, system=use["system"], saved={card: -change for card, change in why})


def building_price(kind: str, level: int = 1) -> dict[str, int]:
    return {good: amount * level for good, amount in KINDS[kind]["price"].items()}


def demolish(g: Galaxy, building_id: str) -> None:
    if found := planets.find_building(g, building_id):
        planets.remove_building(g, building_id)
        DEMOLISHED.fire(g, found[1]["owner"], system=found[0], building=found[1])


def _upgrade(use: Use) -> None:
    start_work(UPGRADE, use)
    planets.change_building(use.g, use["building"], level=use["level"])


def _build(use: Use) -> None:
    start_work(BUILD, use)
    if use["kind"] in ("route", "lifeline"):
        lay_route(use.g, use.seat, use["system"], routes.ROUTE if use["kind"] == "route" else routes.LIFELINE)
    else:
        planets.add_building(use.g, use.seat, use["system"], use["kind"], use["level"])


def _half_the_price(use: Use, price: Goods) -> Goods:
    """SKC-25."""
    return {GCAP: (sum(amount for good, amount in price.items() if good in RESOURCES) + 1) // 2}


def _upgradable(use: Use) -> Iterator[str]:
    for building in planets.active(use.g, use["system"], *GRADED):
        if building["owner"] == use.seat and may_build(use.g, use.seat, building["kind"], building["level"] + 1):
            yield building["id"]


def _open_planets(use: Use) -> list[str]:
    return [system for system in planets.planets(use.g, use.seat) if not planets.is_blockaded(use.g, use.seat, system)]


def _upgraded(use: Use) -> planets.Building:
    return next(it for it in use.g.get(planets.BUILDINGS[use["system"]]) if it["id"] == use["building"])


def _can_rise(use: Use) -> list[str]:
    return [it for it in _open_planets(use) if planets.level(use.g, it) < planets.top_level(use.g, use.seat, it)]


def own_buildings(use: Use) -> Iterator[str]:
    built = (it for system in planets.built_up(use.g) for it in use.g.get(planets.BUILDINGS[system]))
    return (building["id"] for building in built if building["owner"] == use.seat)


def _kinds(use: Use) -> Iterator[str]:
    lacking = bargains.lacking(use, "build", "building")
    return (
        kind for kind in KINDS if lacking.isdisjoint((*KINDS[kind]["price"], GCAP)) and may_build(use.g, use.seat, kind)
    )


BUILD = Action(
    "build",
    "Build",
    _build,
    [
        One("kind", "What do you build?", _kinds),
        One(
            "level",
            "At which level?",
            lambda use: (it for it in (1, 2, 3) if may_build(use.g, use.seat, use["kind"], it)),
        ),
        One("system", "Where?", sites),
    ],
    price=lambda use: building_price(use["kind"], use["level"]),
    item="building",
    capacity=_half_the_price,
    spare=GCAP,
)
UPGRADE = Action(
    "upgrade",
    "Upgrade a building",
    _upgrade,
    [
        One("system", "Where?", _open_planets),
        One("building", "Which building?", _upgradable),
        # These two leave no choice. They let cards treat an upgrade like a new building.
        One("kind", "Of which kind?", lambda use: [_upgraded(use)["kind"]]),
        One("level", "To which level?", lambda use: [_upgraded(use)["level"] + 1]),
    ],
    price=lambda use: KINDS[use["kind"]]["price"],
    item="building",
    capacity=_half_the_price,
    spare=GCAP,
)
RAISE_LEVEL = Action(
    "raise-level",
    "Raise a planet's level",
    lambda use: planets.change_level(use.g, use["system"], 1),
    [One("system", "Which planet?", _can_rise)],
    price=lambda use: {F: HOUSE["colonies"]["food_per_level"] * (planets.level(use.g, use["system"]) + 1)},
    item="level",
    once="round",
    per="system",
)
DEMOLISH = Action(
    "demolish",
    "Demolish a building",
    lambda use: demolish(use.g, use["building"]),
    [One("building", "Which building?", own_buildings)],
    when=lambda use: not bills.in_debt(use.g, use.seat),
)


def _at_peace(g: Galaxy, seat: int, system: str) -> bool:
    host = planets.owner(g, system)
    return host is not None and not relations.at_war(g, seat, host)


def embassies(g: Galaxy, seat: int) -> list[str]:
    """The systems of those that work (SKC-49)."""
    return [system for system, _ in planets.buildings_of(g, seat, "embassy") if _at_peace(g, seat, system)]


RULES = [
    BUILD,
    UPGRADE,
    RAISE_LEVEL,
    DEMOLISH,
    COLONISED.then(_join_routes),
    CONQUERED.then(_join_routes),
    BUILDING_YIELD.add(
        2, kind="embassy", resource=C, when=lambda use: _at_peace(use.g, use.seat, use["system"]), label="embassy"
    ),
    VOTES.add(lambda use: len(embassies(use.g, use.seat)), label="embassies"),
    BUILDING_YIELD.times(
        lambda use: HUB_FACTOR.of(use.g, use.seat, 2, kind=use["kind"]),
        kind=GRADED,
        when=lambda use: planets.active(use.g, use["system"], "hub"),
        label="hub",
    ),
]
