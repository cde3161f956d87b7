"""Neu-Sylvar: a forest that covers the world."""

from itertools import combinations

from starledger.domain.games.sternenkinder.campaign.cards.planets import restrictions, rewards
from starledger.domain.games.sternenkinder.campaign.cards.planets import terms as t
from starledger.domain.games.sternenkinder.campaign.cards.planets.chains import Event, chain
from starledger.domain.games.sternenkinder.campaign.cards.planets.options import Option, complete, is_still_owned
from starledger.domain.games.sternenkinder.campaign.cards.planets.progress import bumps, done, get, only_if, put, sets
from starledger.domain.games.sternenkinder.campaign.cards.planets.restrictions import CLOSED, NO_GROWTH
from starledger.domain.games.sternenkinder.campaign.core import bills
from starledger.domain.games.sternenkinder.campaign.core.actions import ORDERS, POLITICS, Action, choice
from starledger.domain.games.sternenkinder.campaign.core.asks import One, Some
from starledger.domain.games.sternenkinder.campaign.core.cards import Part, Use
from starledger.domain.games.sternenkinder.campaign.core.galaxy import Line
from starledger.domain.games.sternenkinder.campaign.core.goods import C, F, Goods, M
from starledger.domain.games.sternenkinder.campaign.points import COST, LIMIT, PHASE_END, UNLOCKS
from starledger.domain.games.sternenkinder.campaign.rules.building import BUILD, may_build
from starledger.domain.games.sternenkinder.campaign.state import accounts, fights, planets, units
from starledger.domain.games.sternenkinder.campaign.state.holdings import holds

TEAM = 5
_ELITE = {"defence-forces": "elite-infantry", "combined-arms": "elite-heavy-infantry"}

_BOUT = Line("sea-games-bout", "At the Games of the Sea, {seat} beats {other}.")


def _is_burning(use: Use) -> bool:
    return bool(get(use, "2a-begun")) and not done(use, "2a")


def _is_full(use: Use) -> bool:
    return bool(t.buildings(use)) and not planets.has_free_slot(use.g, use.at)


def _set_fire(use: Use) -> None:
    put(use, "fire", use.g.round)
    planets.remove_building(use.g, use.get("building", ""))


def _provocation() -> list[Part]:
    return only_if(lambda use: not get(use, "appeased"), t.each_end(rewards.provokes))


def _build_the_hub(use: Use) -> None:
    if not t.buildings(use, "hub"):
        planets.add_building(use.g, use.seat, use.at, "hub")


def _may_have_a_hub(use: Use) -> bool:
    g, seat = use.g, use.seat
    hubs = sum(it["kind"] == "hub" for system in planets.planets(g, seat) for it in planets.in_slots(g, system))
    spare = may_build(g, seat, "hub") and hubs < LIMIT.of(g, seat, 1, what="hubs")
    return bool(t.buildings(use, "hub") or (spare and not planets.is_blockaded(g, seat, use.at)))


def _hub_price(use: Use) -> Goods:
    order = Use(use.g, use.seat, args={"kind": "hub", "level": 1, "system": use.at})
    return {} if t.buildings(use, "hub") else bills.price_of(BUILD, order)


def _troops(use: Use) -> list[str]:
    return [unit["id"] for _, unit in units.units_of(use.g, use.seat) if not units.is_ship(unit)]


ENTER = choice(
    "sea-games",
    "Send a team to the Games of the Sea",
    lambda use: put(use, "teams", get(use, "teams", {}) | {str(use.seat): use["units"]}),
    Some("units", "Which ground units? None comes to harm.", _troops, most=TEAM),
    steps=ORDERS,
)


def _call_the_games(use: Use) -> None:
    for seat in use.g.players:
        ENTER.offer(use.by(seat))


def _hold_the_games(use: Use) -> None:
    g, entered = use.g, get(use, "teams", {})
    put(use, "teams", {})
    wins = {seat: 0 for seat in g.players if str(seat) in entered}
    for pair in combinations(wins, 2):
        side = fights.mock_battle(g, "ground", *(entered[str(seat)] for seat in pair))
        if side is not None:
            wins[pair[side]] += 1
            _BOUT(g, seat=pair[side], other=pair[1 - side])
    for seat in wins if len(wins) > 1 else ():
        if wins[seat] == max(wins.values()):
            accounts.score(use.by(seat))


APPEASE = Action(
    "neu-sylvar-appease",
    "Persuade the High Council to leave the Sylves be",
    sets("appeased"),
    when=lambda use: not get(use, "appeased"),
    price={C: 6},
)

DEFINITIONS = chain(
    "neu-sylvar",
    Event(
        "Impenetrable thicket",
        "Undurchdringliches Dickicht",
        f"{NO_GROWTH} {CLOSED}",
        restrictions.no_growth(),
        restrictions.closed_slots(),
        Option(
            "a",
            "Blast a clearing",
            "Have a ship here that can bombard, or 3 heavy infantry. Gain a slot.",
            needs=lambda use: t.can_bombard(use) or t.count(use, "heavy-infantry") >= 3,
            does=bumps("slots"),
        ),
        Option(
            "b",
            "Start a timber trade",
            "Have a food building here. Food buildings here also yield 1 money for each of their levels.",
            needs=t.has(t.FOOD),
            lasts=[rewards.yields_more(t.FOOD, M, lambda use: use["level"])],
        ),
        Option(
            "c1",
            "Build in the treetops",
            "Have Urban planning. Gain a slot. You may buy one level.",
            needs=t.knows("urban-planning"),
            does=[bumps("slots"), bumps("rises")],
        ),
        then="b c1",
    ),
    Event(
        "Taming nature",
        "Zähmung der Natur",
        "",
        only_if(
            _is_burning,
            LIMIT.add(-1, what="slots", here=True),
            PHASE_END.then(
                lambda use: complete(use, "2a"),
                phase="economy",
                when=lambda use: is_still_owned(use) and get(use, "fire") < use.g.round,
            ),
        ),
        Option(
            "a",
            "Slash and burn",
            "A fire blocks a slot until the end of the next round's economy phase; if none is free, it takes a "
            "building. Then gain a slot, and food buildings here yield 2 more.",
            asks=[
                One(
                    "building",
                    "Which building burns?",
                    lambda use: (it["id"] for it in t.buildings(use)),
                    when=_is_full,
                )
            ],
            begins=_set_fire,
            does=bumps("slots"),
            lasts=[rewards.yields_more(t.FOOD, F, 2)],
        ),
        Option(
            "b1",
            "Let the Sylves come home",
            "The challenge to Heaven rises by 1 in each end phase. Gain a level and Terraforming. The colony can rise.",
            does=[rewards.rise, sets("grows")],
            gets=rewards.teaches("terraforming"),
            lasts=_provocation(),
        ),
        Option(
            "c2",
            "Build Kosme training grounds",
            "Yield 4 culture here, and spend a free political action and 3 culture. You can buy elite infantry of both "
            "kinds, for 1 more food.",
            needs=t.produces(C, 4),
            price={C: 3},
            takes="free",
            keeps=[
                UNLOCKS.give(lambda use: [it for needed, it in _ELITE.items() if holds(use.g, use.seat, needed)]),
                COST.add(1, item="unit", design=tuple(_ELITE.values())),
            ],
        ),
    ),
    Event(
        "World forest",
        "Weltenwald",
        "",
        PHASE_END.then(_hold_the_games, phase="economy", when=lambda use: get(use, "teams")),
        Option(
            "b2",
            "Build the Sylves a home",
            "Have a hub here, or buy it with this option. The challenge to Heaven rises by 1 more in each end phase. "
            "Gain a slot and a level.",
            needs=_may_have_a_hub,
            price=_hub_price,
            does=[bumps("slots"), _build_the_hub, rewards.rise],
            lasts=_provocation(),
        ),
        Option(
            "b3",
            "Let Sylvan culture bloom",
            "Have level 4 and a level-2 culture building here. The challenge to Heaven rises by 1 more in each end "
            "phase. All your culture buildings yield 2 more. For 6 culture, you can end all three challenges.",
            needs=t.both(lambda use: t.level(use) >= planets.TOP_LEVEL, t.has(t.CULTURE, level=2)),
            keeps=[rewards.yields_more(t.CULTURE, C, 2, here=False)],
            lasts=[*_provocation(), APPEASE],
        ),
        Option(
            "c3",
            "Call the Games of the Sea",
            "In the politics step, once a round. Each player may send up to 5 ground units. After the economy phase "
            "each team fights each other, with no losses. If two or more came, those with the most wins score 1 "
            "victory point.",
            step=POLITICS,
            repeats="round",
            does=_call_the_games,
        ),
    ),
)
