"""U!Kufa: platforms adrift in a poisonous sky."""

from collections.abc import Iterator

from starledger.domain.games.sternenkinder.campaign.cards.events.quests import GAS, load_gas
from starledger.domain.games.sternenkinder.campaign.cards.planets import restrictions, rewards
from starledger.domain.games.sternenkinder.campaign.cards.planets import terms as t
from starledger.domain.games.sternenkinder.campaign.cards.planets.chains import Event, chain
from starledger.domain.games.sternenkinder.campaign.cards.planets.options import Option
from starledger.domain.games.sternenkinder.campaign.cards.planets.progress import (
    bump,
    bumps,
    done,
    get,
    only_if,
    revealed,
    sets,
    until,
)
from starledger.domain.games.sternenkinder.campaign.cards.planets.restrictions import CLOSED, NO_GROWTH
from starledger.domain.games.sternenkinder.campaign.core.actions import POLITICS, Action
from starledger.domain.games.sternenkinder.campaign.core.asks import One
from starledger.domain.games.sternenkinder.campaign.core.cards import Use
from starledger.domain.games.sternenkinder.campaign.core.galaxy import Line
from starledger.domain.games.sternenkinder.campaign.core.goods import GCAP, C, F, M, R
from starledger.domain.games.sternenkinder.campaign.points import GAINED, TRADE_RATE
from starledger.domain.games.sternenkinder.campaign.state import accounts, holdings, planets, units
from starledger.domain.games.sternenkinder.campaign.wording.terms import TERMS

WORST = 6
FRESH_AIR, FINDINGS, POISON = "fresh-air", "research", "poison"

_DRIFTS = Line("ukufa-drift", "The platforms at {system} drift towards {course}.")

TERMS["course"] = lambda course, names: course.replace("-", " ")


def _poison(use: Use) -> None:
    planets.change_level(use.g, use.at, -min(3, t.level(use), max(0, bump(use, "toxicity", 1, WORST) - 2)))


def _filter(use: Use) -> None:
    bump(use, "toxicity", -done(use, "1a3"))


def _within_reach(use: Use) -> list[str]:
    if done(use, "3a"):
        return [FRESH_AIR, FINDINGS]
    roll = use.g.roll() + t.level(use) - 1
    rolls = range(roll - 2 * done(use, "2a"), roll + 1)
    return [FRESH_AIR if it <= 1 else FINDINGS if it <= 3 else POISON for it in rolls]


def _drift(use: Use) -> None:
    if revealed(use) < 2:
        return
    courses, wanted = _within_reach(use), get(use, "course", FRESH_AIR)
    course = wanted if wanted in courses else courses[0]
    _DRIFTS(use.g, system=use.at, course=course)
    if course == POISON:
        _poison(use)
    elif course == FRESH_AIR:
        bump(use, "toxicity", -1)
    else:
        accounts.gain(use, {R: 2 * len(t.buildings(use, t.RESEARCH))})


def _tankers(use: Use) -> Iterator[str]:
    return (it["id"] for it in units.units_at(use.g, use.at) if units.can_research(use.g, it) and "gas" not in it)


def _bottle_gas(use: Use) -> None:
    holdings.lay_card(use.g, use.at, GAS)
    load_gas(use.of(GAS), units.among(use.g, use.at, [use["unit"]]))


DEFINITIONS = chain(
    "ukufa",
    Event(
        "Poisonous gas world",
        "Giftige Gaswelt",
        f"{NO_GROWTH} {CLOSED} The planet yields nothing, and ground units are destroyed. The toxicity starts at 1 "
        "and rises by 1 in each end phase, up to 6. The colony loses a level whenever it rises to 3, two at 4, and "
        "three at 5 or more.",
        GAINED.then(sets("toxicity", 1)),
        restrictions.no_growth(),
        restrictions.closed_slots(),
        restrictions.no_yield(),
        until("1a3", *restrictions.deadly_ground(lambda use, design: True)),
        t.each_end(_filter, _drift, _poison),
        Option(
            "a1",
            "Import floating platforms",
            "In the politics step, pay 3 money and 3 culture. Gain a slot.",
            price={M: 3, C: 3},
            step=POLITICS,
            does=bumps("slots"),
        ),
        Option(
            "a2",
            "Analyse the poison",
            "Have a research building here. Gain the planet's yield and 8 research.",
            needs=t.has(t.RESEARCH),
            gets=accounts.gains(research=8),
            does=sets("yields"),
        ),
        Option(
            "a3",
            "Construct filtered domes",
            "Pay 3 money and 3 food. Gain a level. Ground units are safe here. Each end phase begins with the "
            "toxicity falling by 1, and 10 money lowers it by 1 as often as you like.",
            price={M: 3, F: 3},
            does=rewards.rise,
            lasts=[
                Action(
                    "ukufa-filters",
                    "Change the filters, for 1 less toxicity",
                    bumps("toxicity", -1),
                    when=lambda use: get(use, "toxicity"),
                    price={M: 10},
                )
            ],
        ),
        then="a3",
    ),
    Event(
        "Deadly winds",
        "Tödliche Winde",
        "Before the toxicity rises in the end phase, roll a die and add 1 for each level above the first. On 1, fresh "
        "air lowers the toxicity by 1. On 2 or 3, gain 2 research for each research building here. On 4 or more, the "
        "toxicity rises by 1.",
        only_if(
            lambda use: done(use, "2a", "3a"),
            t.setting(
                "ukufa-steer",
                "Set the platforms' course",
                One("course", "What do they seek first?", (FRESH_AIR, FINDINGS)),
            ),
        ),
        Option(
            "a",
            "Build turbines",
            "Pay 6 money. Up to 2 is taken off the roll, to reach the course that you have set: fresh air, unless you "
            "change it.",
            price={M: 6},
        ),
        Option(
            "b1",
            "Experiment with the gases",
            "Yield 8 research from buildings here. You can trade 2 food for 1 research.",
            needs=t.produces(R, 8, by_buildings=True),
            keeps=[TRADE_RATE.set(2, give=F, take=R)],
        ),
        Option(
            "c",
            "Construct more platforms",
            "Pay 3 ground capacity and 6 money. Gain a slot and a level.",
            price={GCAP: 3, M: 6},
            does=[bumps("slots"), rewards.rise],
        ),
    ),
    Event(
        "Cloud city",
        "Wolkenstadt",
        "",
        Option(
            "a",
            "Control the weather",
            "Have a hub here. The platforms always reach the course that you have set: fresh air or research.",
            needs=t.has("hub"),
        ),
        Option(
            "b2",
            "Turn poison into terraforming gas",
            "Once a round, while no gas from here is under way, raise the toxicity by 1. Any player's research ship "
            "here takes on gas, with all the rules of the event Terraforming gas.",
            needs=lambda use: GAS not in holdings.lying(use.g, use.at),
            asks=[One("unit", "Which ship takes it?", _tankers)],
            repeats="round",
            does=[_bottle_gas, _poison],
        ),
        Option(
            "c",
            "Join the platforms into a city",
            "Pay 9 money and 9 food. Gain a level. The colony has a slot for each level.",
            price={M: 9, F: 9},
            does=[sets("builds"), rewards.rise],
        ),
    ),
    shown=lambda use: {"toxicity": get(use, "toxicity")},
)
