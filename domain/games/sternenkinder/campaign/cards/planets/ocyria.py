"""Ocyria: an ocean with no land."""

from starledger.domain.games.sternenkinder.campaign.cards.planets import restrictions, rewards
from starledger.domain.games.sternenkinder.campaign.cards.planets import terms as t
from starledger.domain.games.sternenkinder.campaign.cards.planets.chains import Event, chain
from starledger.domain.games.sternenkinder.campaign.cards.planets.options import Option
from starledger.domain.games.sternenkinder.campaign.cards.planets.progress import bumps, done, get, only_if, sets
from starledger.domain.games.sternenkinder.campaign.cards.planets.restrictions import CLOSED, NO_GROWTH
from starledger.domain.games.sternenkinder.campaign.core.cards import Use
from starledger.domain.games.sternenkinder.campaign.core.goods import GCAP, F, M, R
from starledger.domain.games.sternenkinder.campaign.points import CAPACITY_COST, COST, HAZARD, INCOME, PLANET_YIELD
from starledger.domain.games.sternenkinder.campaign.state import ledger, planets
from starledger.domain.games.sternenkinder.campaign.state.accounts import gains
from starledger.domain.games.sternenkinder.campaign.state.lineups import BATTLE_SETUP, LEVEL


def pressure(use: Use) -> int:
    if not done(use, "2a") or done(use, "3c2"):
        return 0
    now: int = max(0, sum(it["level"] for it in planets.in_slots(use.g, use.at)) - get(use, "relief"))
    return now


def _more_capacity(use: Use) -> int:
    """The higher price already needs some of it."""
    ((good, each),) = planets.KINDS[use["kind"]]["price"].items()
    printed = each * (use["level"] if use["action"] == "build" else 1)
    price, more = COST.of(use.g, use.seat, printed, **use.args | {"resource": good}), pressure(use)
    return (price - more + 1) // 2 + more - (price + 1) // 2


def _dive(use: Use) -> None:
    side = use["side"]
    side.members = [
        it for it in side.members if it.id != LEVEL and (not it.building or it.building["kind"] in t.DEFENCES)
    ]


DEFINITIONS = chain(
    "ocyria",
    Event(
        "Endless blue",
        "Endlose, blaue Weite",
        f"{NO_GROWTH} {CLOSED} The planet yields nothing, and ground units here are destroyed.",
        restrictions.no_growth(),
        restrictions.closed_slots(),
        restrictions.no_yield(),
        restrictions.deadly_ground(lambda use, design: not done(use, "1a1")),
        Option(
            "a1",
            "Build a sea platform",
            "Pay 3 money. Gain a slot. Ground units are safe.",
            price={M: 3},
            does=bumps("slots"),
        ),
        Option(
            "a2",
            "Start fisheries",
            "Have a food building here. Gain the planet's yield.",
            needs=t.has(t.FOOD),
            does=sets("yields"),
        ),
        Option("a3", "Add habitats", "Pay 5 food. Gain a level.", price={F: 5}, does=rewards.rise),
        then="a3",
    ),
    Event(
        "Unfathomable depth",
        "Unergründliche Tiefe",
        "Once you build under water, only defensive buildings and ground units can be bombarded. The pressure is then "
        "the sum of the building levels here. Each point adds 1 to the price of a building, and 1 ground capacity.",
        only_if(
            lambda use: done(use, "2a"),
            COST.add(pressure, item="building", here=True, when=t.takes_a_slot),
            CAPACITY_COST.add(_more_capacity, item="building", here=True, when=t.takes_a_slot),
            HAZARD.at_most(0, here=True),
            BATTLE_SETUP.then(_dive, here=True, theatre="space"),
        ),
        Option(
            "a",
            "Construct underwater domes",
            "Pay 5 money and 3 ground capacity. Gain a slot. The colony rises and gains slots as usual, under water.",
            price={M: 5, GCAP: 3},
            does=[bumps("slots"), sets("grows"), sets("builds")],
        ),
        Option(
            "b1",
            "Fish the seas empty",
            "Have buildings here that yield 4 food. All food buildings here rise to level 3.",
            needs=t.produces(F, 4, by_buildings=True),
            does=lambda use: rewards.upgrade(use, (t.FOOD,)),
        ),
        Option(
            "c1",
            "Dive to the deep",
            "Have buildings here that yield 4 research, and no food building. Gain 10 research.",
            needs=t.both(t.produces(R, 4, by_buildings=True), lambda use: not t.buildings(use, t.FOOD)),
            gets=gains(research=10),
        ),
    ),
    Event(
        "Blue pearl",
        "Blaue Perle",
        "",
        Option(
            "a",
            "Develop stronger materials",
            "Pay 3 research, as often as you like. The pressure falls by 1.",
            needs=pressure,
            price={R: 3},
            repeats=True,
            does=bumps("relief"),
        ),
        Option(
            "b2",
            "Open restaurants and hotels",
            "Have a hub here. Gain half the food that is yielded here as money income too.",
            needs=t.has("hub"),
            lasts=[INCOME.add(lambda use: ledger.produced(use.g, use.at, F) // 2, resource=M)],
        ),
        Option(
            "c2",
            "Speak with the White One",
            "Once begun, a research ship must stay here for 3 movement phases. The pressure stays at 0, levels here "
            "cost half, rounded up, and the planet yields 6 more research.",
            stages=3,
            lasts=[*rewards.half_price_rounded_up(item="level", here=True), PLANET_YIELD.add(6, resource=R, here=True)],
        ),
    ),
    shown=lambda use: {"pressure": pressure(use)} if done(use, "2a") else {},
)
