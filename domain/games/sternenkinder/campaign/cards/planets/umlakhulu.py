"""Umla!Khulu: three great herds, and the lions that follow them."""

from collections.abc import Iterator, Sequence

from starledger.domain.games.sternenkinder.campaign.cards.planets import rewards
from starledger.domain.games.sternenkinder.campaign.cards.planets import terms as t
from starledger.domain.games.sternenkinder.campaign.cards.planets.chains import Event, chain
from starledger.domain.games.sternenkinder.campaign.cards.planets.options import Option
from starledger.domain.games.sternenkinder.campaign.cards.planets.progress import bump, done, get, put, revealed, sets
from starledger.domain.games.sternenkinder.campaign.core.actions import Action
from starledger.domain.games.sternenkinder.campaign.core.asks import Many, One, Some
from starledger.domain.games.sternenkinder.campaign.core.cards import Use
from starledger.domain.games.sternenkinder.campaign.core.galaxy import Line
from starledger.domain.games.sternenkinder.campaign.core.goods import C, F, M, R
from starledger.domain.games.sternenkinder.campaign.points import (
    BUILT,
    GAINED,
    INCOME,
    LIMIT,
    PHASE_START,
)
from starledger.domain.games.sternenkinder.campaign.state import (
    accounts,
    planets,
)

HERDS, PRIDES = ("herd-1", "herd-2", "herd-3"), ("lions-1", "lions-2", "lions-3")
MOST, MOST_CLONED, REPOPULATION = 6, 3, 3
_INDUSTRY = (*planets.RESOURCE_BUILDINGS, *t.CAPACITY)

_SLAUGHTERED = Line("umlakhulu-hunt", "{seat} hunts {animals} at {system}.")
_CALLED_OFF = Line("umlakhulu-no-hunt", "The hunt at {system} is called off, for lack of hunters or game.")


def _living(use: Use, dice: Sequence[str] = HERDS) -> list[str]:
    return [die for die in dice if get(use, die)]


def _points(use: Use, dice: Sequence[str] = (*HERDS, *PRIDES)) -> list[str]:
    return [die for die in dice for _ in range(get(use, die))]


def _hunters(use: Use) -> int:
    return len(t.army(use)) + t.count(use, "infantry") * done(use, "2a")


def _game(use: Use) -> Iterator[str]:
    return (die for die in _living(use, (*HERDS, *PRIDES)) if get(use, die) <= _hunters(use))


def _can_repopulate(use: Use) -> bool:
    return done(use, "2b2") and bool(t.buildings(use, t.RESEARCH))


def _has_a_zoo(use: Use) -> bool:
    return done(use, "3c") and bool(t.buildings(use, t.CULTURE))


def _bag(use: Use) -> list[str]:
    """One entry for each point."""
    return _points(use, [use["animal"]]) if use.get("animal") else list(use["animals"])


def _most_spared(use: Use) -> int:
    return min(len(_bag(use)) - use.get("caged", 0), max(0, accounts.amount(use.g, use.seat, R)) // REPOPULATION)


_FATES = [
    Many("caged", "How many points go to the zoo instead?", 0, lambda use: len(_bag(use)), when=_has_a_zoo),
    Many("spared", "How many points do you breed again, for 3 research each?", 0, _most_spared, when=_can_repopulate),
]


def _slaughter(use: Use) -> None:
    bag = _bag(use)
    if not bag:
        return
    _SLAUGHTERED(use.g, seat=use.seat, system=use.at, animals=bag)
    caged = use.get("caged", 0) * _has_a_zoo(use)
    spared = max(0, min(use.get("spared", 0), _most_spared(use))) * _can_repopulate(use)
    bump(use, "zoo", sum(1 if die in HERDS else 2 for die in bag[:caged]), MOST)
    for die in bag[: len(bag) - spared]:
        bump(use, die, -1)
    grazers, lions = (sum(die in dice for die in bag[caged:]) for dice in (HERDS, PRIDES))
    put(use, "slaughtered", max(get(use, "slaughtered"), *(bag[caged:].count(herd) for herd in HERDS)))
    accounts.lose(use, {R: REPOPULATION * spared})
    accounts.gain(use, {F: 3 * grazers + lions, M: (grazers + 3 * lions) * done(use, "2c")})


def _plan_hunt(use: Use) -> None:
    put(use, "hunt", {name: use.get(name, 0) for name in ("animal", "caged", "spared")})


def _hunt(use: Use) -> None:
    planned = Use(use.g, use.seat, use.card, use.at, get(use, "hunt"))
    put(use, "hunt", None)
    if planned["animal"] in _game(use):
        _slaughter(planned)
    else:
        _CALLED_OFF(use.g, system=use.at)


def _breed(use: Use) -> None:
    herds, named = [herd for herd in _living(use) if get(use, herd) < MOST], get(use, "herd")
    if herds and named != "none":
        bump(use, named if named in herds else min(herds, key=lambda herd: get(use, herd)))


def _arrive(use: Use) -> None:
    for herd, pride in zip(HERDS, PRIDES, strict=True):
        put(use, pride, (get(use, herd) + 1) // 2)


def _prowl(use: Use) -> None:
    under = dict(zip(PRIDES, HERDS, strict=True))
    for pride in _living(use, PRIDES):
        bump(use, under[pride], 0 if done(use, "3a") else -get(use, pride))
        bump(use, pride, 1, MOST)
    fed = [pride for pride in PRIDES if get(use, under[pride])]
    for hungry in (pride for pride in _living(use, PRIDES) if pride not in fed):
        for _ in range(get(use, hungry) if fed else 0):
            bump(use, min(fed, key=lambda pride: get(use, pride)), 1, MOST)
        put(use, hungry, int(not fed))


def _balanced(use: Use) -> int:
    return sum(get(use, herd) for herd, pride in zip(HERDS, PRIDES, strict=True) if get(use, herd) == get(use, pride))


def _clonable(use: Use) -> Iterator[str]:
    """A herd that has died out needs its slot back."""
    dice = (*(HERDS if planets.has_free_slot(use.g, use.at) else _living(use)), *PRIDES)
    return (die for die in dice if get(use, die) < MOST_CLONED)


def _shown(use: Use) -> dict[str, object]:
    shown: dict[str, object] = {"herds": "/".join(str(get(use, herd)) for herd in HERDS)}
    shown |= {"lions": "/".join(str(get(use, pride)) for pride in PRIDES)} if revealed(use) > 1 else {}
    return shown | ({"zoo": get(use, "zoo")} if done(use, "3c") else {})


HUNT = Action(
    "umlakhulu-hunt",
    "Hunt in the battle phase",
    _plan_hunt,
    [One("animal", "What do you hunt?", _game), *_FATES],
    when=t.army,
    once="round",
)

DEFINITIONS = chain(
    "umlakhulu",
    Event(
        "The great herd",
        "Die große Herde",
        "The colony has at least 3 slots. Three herds of 1 point each take one each; a herd can grow to 6. Once in "
        "each battle phase, you may slaughter a herd if you have a ground unit here for each of its points. Gain 3 "
        "food for each point, and its slot.",
        GAINED.then(*(sets(herd, 1) for herd in HERDS)),
        rewards.waiting_buildings(),
        LIMIT.add(lambda use: max(0, len(HERDS) - use["base"]) - len(_living(use)), what="slots", here=True),
        HUNT,
        PHASE_START.then(_hunt, phase="battles", when=lambda use: get(use, "hunt")),
        Option(
            "a",
            "Set up free-range breeding",
            "Pay 2 food for each point of the herds. In each end phase a herd grows by 1: the smallest, unless you "
            "name another or none.",
            price=lambda use: {F: 2 * len(_points(use, HERDS))},
            lasts=[
                t.each_end(_breed),
                t.setting(
                    "umlakhulu-breed",
                    "Set which herd grows",
                    One("herd", "Which?", lambda use: [*_living(use), "none"]),
                ),
            ],
        ),
        Option(
            "b1",
            "Organise ecological hunts",
            "A herd grows by 1. +1 culture for every 2 points of the herds, until a resource or capacity building is "
            "built here.",
            asks=[One("animal", "Which herd grows?", _living)],
            does=lambda use: bump(use, use["animal"], 1, MOST),
            lasts=[
                BUILT.then(sets("spoilt"), kind=_INDUSTRY, here=True),
                INCOME.add(
                    lambda use: len(_points(use, HERDS)) // 2, resource=C, when=lambda use: not get(use, "spoilt")
                ),
            ],
        ),
        Option(
            "c",
            "Build slaughterhouses",
            "Have slaughtered a herd. Gain a food building: of level 2 if the largest such herd had 2 or 3 points, "
            "and of level 3 if it had more.",
            needs=lambda use: get(use, "slaughtered"),
            does=lambda use: rewards.builds(t.FOOD, min(3, 1 + get(use, "slaughtered") // 2))(use),
        ),
    ),
    Event(
        "Kings of the savannah",
        "Könige der Savanne",
        "Each herd gets lions, half its points rounded up. In each end phase it loses their points, and they then "
        "grow by 1, up to 6. Lions without a herd spread over the other herds; if there is none, they starve down to "
        "1 point. Lions can be hunted like a herd, for 1 food a point.",
        GAINED.then(_arrive),
        t.each_end(_prowl, rank=1),
        Option(
            "a",
            "Teach the Wanda's way of hunting",
            "Pay 3 culture. Each infantry counts as two hunters. At once, slaughter up to a point of herds or lions "
            "for each infantry here.",
            price={C: 3},
            asks=[
                Some(
                    "animals",
                    "What do you slaughter? Pick one for each point.",
                    _points,
                    0,
                    lambda use: t.count(use, "infantry"),
                ),
                *_FATES,
            ],
            does=_slaughter,
        ),
        Option(
            "b2",
            "Repopulate",
            "Have a research building here. While one stands, you may pay 3 research for a point that you slaughter, "
            "and it stays.",
            needs=t.has(t.RESEARCH),
        ),
        Option(
            "c",
            "Start a fur trade",
            "Pay 6 money. Each point that you slaughter also gives money: 1 from a herd, and 3 from lions.",
            price={M: 6},
        ),
    ),
    Event(
        "The eternal circle",
        "Der ewige Kreis",
        "",
        Option(
            "a",
            "Restore the balance",
            "Pay 2 research for each point of the herds. Lions no longer shrink herds. As each end phase begins, each "
            "herd with as many points as its lions gives that much culture.",
            price=lambda use: {R: 2 * len(_points(use, HERDS))},
            lasts=[t.each_end(accounts.gains(culture=_balanced), rank=-1)],
        ),
        Option(
            "b3",
            "Clone the stock",
            "Pay 4 research for each point that you add to a herd or to lions, up to 3 points on it, as often as you "
            "like. A herd that has died out needs a free slot.",
            asks=[
                One("animal", "What do you clone?", _clonable),
                Many("amount", "How many points?", 1, lambda use: MOST_CLONED - get(use, use["animal"])),
            ],
            price=lambda use: {R: 4 * use["amount"]},
            repeats=True,
            does=lambda use: bump(use, use["animal"], use["amount"]),
        ),
        Option(
            "c",
            "Open a zoo",
            "Have a culture building here. While one stands, a point that you would slaughter may go to the zoo "
            "instead, where a lion's counts twice. +1 culture for each point in the zoo, up to 6.",
            needs=t.has(t.CULTURE),
            lasts=[INCOME.add(lambda use: get(use, "zoo"), resource=C, when=_has_a_zoo)],
        ),
    ),
    shown=_shown,
)
