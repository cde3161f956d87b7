"""Heliox: shining rings, and those who come to see them."""

from starledger.domain.games.sternenkinder.campaign.cards.planets import rewards
from starledger.domain.games.sternenkinder.campaign.cards.planets import terms as t
from starledger.domain.games.sternenkinder.campaign.cards.planets.chains import Event, chain
from starledger.domain.games.sternenkinder.campaign.cards.planets.options import Option
from starledger.domain.games.sternenkinder.campaign.core.asks import One
from starledger.domain.games.sternenkinder.campaign.core.cards import Use
from starledger.domain.games.sternenkinder.campaign.core.goods import SCAP, C, F, M, R
from starledger.domain.games.sternenkinder.campaign.points import INCOME, PLANET_YIELD
from starledger.domain.games.sternenkinder.campaign.rules.voting import PLANET_VOTES
from starledger.domain.games.sternenkinder.campaign.state import planets
from starledger.domain.games.sternenkinder.campaign.state.accounts import gains


def _improve(use: Use) -> None:
    chosen = next(it for it in t.buildings(use) if it["id"] == use["building"])
    planets.change_building(use.g, chosen["id"], level=min(3, chosen["level"] + 1))


DEFINITIONS = chain(
    "heliox",
    Event(
        "Shining rings",
        "Leuchtende Ringe",
        "",
        Option(
            "a",
            "Build up tourism",
            "Have a culture building here. It rises one level.",
            asks=[One("building", "Which building?", lambda use: (it["id"] for it in t.buildings(use, t.CULTURE)))],
            does=_improve,
        ),
        Option(
            "b",
            "Habitats with glass roofs",
            "Pay 2 food for each level. The planet yields 2 more culture for each level.",
            price=lambda use: {F: 2 * t.level(use)},
            lasts=[PLANET_YIELD.add(lambda use: 2 * t.level(use), resource=C, here=True)],
        ),
        Option(
            "c",
            "Study the rings",
            "Have a research ship here. Gain 4 research.",
            needs=t.researchers,
            gets=gains(research=4),
        ),
    ),
    Event(
        "A breathtaking sky",
        "Atemberaubender Himmel",
        "",
        Option(
            "a",
            "Build a spaceport",
            "Have a level-2 shipyard here. Gain a level.",
            needs=t.has("shipyard", level=2),
            does=rewards.rise,
        ),
        Option(
            "b",
            "Open public observatories",
            "Have buildings here that yield 4 research. Research buildings here add half their yield, rounded up, in "
            "culture.",
            needs=t.produces(R, 4, by_buildings=True),
            lasts=[rewards.yields_more(t.RESEARCH, C, lambda use: (rewards.yield_of(use, R) + 1) // 2)],
        ),
        Option(
            "c",
            "Harvest water from the rings",
            "Have a transport here for each level. Gain 15 food.",
            needs=lambda use: t.count(use, "transport") >= t.level(use),
            gets=gains(food=15),
        ),
    ),
    Event(
        "World of colours",
        "Welt der Farben",
        "",
        Option(
            "a",
            "Build a cruise fleet",
            "Pay 4 space capacity. +4 money and +4 culture income.",
            price={SCAP: 4},
            keeps=[INCOME.add(4, resource=(M, C))],
        ),
        Option("b", "Advertise across the portals", "Pay 15 money. Gain a level.", price={M: 15}, does=rewards.rise),
        Option(
            "c",
            "Found an intercultural centre",
            "Have a hub here. The planet's votes count double.",
            needs=t.has("hub"),
            lasts=[PLANET_VOTES.times(2, here=True)],
        ),
    ),
)
