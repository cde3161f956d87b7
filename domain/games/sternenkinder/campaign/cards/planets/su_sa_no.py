"""Su-Sa-No: a storm that covers the planet, and keeps growing."""

from starledger.domain.games.sternenkinder.campaign.cards.events.storms import ENERGY
from starledger.domain.games.sternenkinder.campaign.cards.planets import restrictions, rewards
from starledger.domain.games.sternenkinder.campaign.cards.planets import terms as t
from starledger.domain.games.sternenkinder.campaign.cards.planets.chains import Event, chain
from starledger.domain.games.sternenkinder.campaign.cards.planets.evacuation import evacuation
from starledger.domain.games.sternenkinder.campaign.cards.planets.options import Option
from starledger.domain.games.sternenkinder.campaign.cards.planets.progress import bump, done, get, revealed, until
from starledger.domain.games.sternenkinder.campaign.cards.planets.restrictions import NO_GROWTH
from starledger.domain.games.sternenkinder.campaign.core.cards import Use
from starledger.domain.games.sternenkinder.campaign.core.galaxy import Line
from starledger.domain.games.sternenkinder.campaign.core.goods import F, M, R
from starledger.domain.games.sternenkinder.campaign.points import INCOME, LIMIT
from starledger.domain.games.sternenkinder.campaign.rules import events, sensors
from starledger.domain.games.sternenkinder.campaign.rules.hazards import hazard_damage
from starledger.domain.games.sternenkinder.campaign.state import accounts, holdings
from starledger.domain.games.sternenkinder.campaign.state.shares import offer_resources

# By card, then by a roll of 1 or 2, 3 or 4, 5 or 6: the faces of the die for the damage.
_DAMAGE_DICE = {1: (0, 1, 3), 2: (1, 3, 6)}

_STORM = Line("su-sa-no-storm", "The storm at {system} has a force of {force}, against a shelter of {shelter}.")


def _force(use: Use) -> int:
    g = use.g
    if revealed(use) == 3:
        force: int = g.roll(3) + g.roll(3) + get(use, "fury")
        bump(use, "fury", 2)
        return force
    faces = _DAMAGE_DICE[revealed(use)][(g.roll() - 1) // 2]
    return g.roll(faces) if faces > 1 else faces


def _evasion(use: Use) -> int:
    if not done(use, "1c1"):
        return 0
    guides = t.researchers(use) if done(use, "2c2") else []
    return use.g.roll() + sum(2 + (sensors.sensors_of(use.g, use.at, it) >= sensors.ADVANCED) for it in guides)


def _rage(use: Use) -> None:
    force, evasion, ships = _force(use), _evasion(use), len(t.researchers(use))
    walls = (done(use, "1a") and not done(use, "1c1")) + 3 * done(use, "2a")
    shelter = ships * (1 + done(use, "1b1")) + walls + evasion
    _STORM(use.g, system=use.at, force=force, shelter=shelter)
    if done(use, "1b1"):
        accounts.gain(use, {R: force + ships})
    if (spare := min(evasion, shelter - force)) > 0:
        offer_resources(use, spare * (1 + done(use, "2c2")))
    hazard_damage(use, use.at, max(0, force - shelter))


def _bottle_the_storm(use: Use) -> None:
    holdings.give_card(use.g, use.seat, ENERGY)
    events.EVENT_DECKS[events.STORM].fetch(use.g, ENERGY)


DEFINITIONS = chain(
    "su-sa-no",
    Event(
        "Planetary storm",
        "Planetarer Sturm",
        f"{NO_GROWTH} Roll a die in each end phase: the storm deals 1 damage on 3 or 4, and 1 to 3 damage on 5 or 6. "
        "Each of your research ships here takes 1 off.",
        restrictions.no_growth(),
        until("3b3 3c3", t.each_end(_rage)),
        Option(
            "a",
            "Fortify the colony",
            "Have a fortress here. The storm deals 1 less, and the colony can rise.",
            needs=t.has("fortress"),
            excludes="1c1",
            does=restrictions.regular,
        ),
        Option(
            "b1",
            "Chase the storm",
            "Have a research building here. With each storm, gain research equal to the damage rolled, plus 1 for "
            "each of your research ships here. Each of them now takes 2 off. The colony can rise.",
            needs=t.has(t.RESEARCH),
            does=restrictions.regular,
        ),
        Option(
            "c1",
            "Make the colony mobile",
            "Pay 3 money. A die of your own is taken off each storm's damage, and each point of it that is not needed "
            "gives a resource of your choice. The colony has only 1 slot, and A no longer shelters it.",
            price={M: 3},
            lasts=until("3b3 3c3", LIMIT.at_most(1, what="slots", here=True)),
        ),
        then="b1 c1",
    ),
    Event(
        "Doom approaches",
        "Aufkommender Untergang",
        "The storm now deals 1 damage on 1 or 2, 1 to 3 damage on 3 or 4, and 1 to 6 damage on 5 or 6.",
        Option(
            "a",
            "Raise a storm shield",
            "Have a planetary shield here. The storm deals 3 less.",
            needs=t.has("planetary-shield"),
        ),
        Option(
            "b2",
            "Find the storm's source",
            "Once begun, a research ship must stay here for two movement phases. Gain 10 research.",
            stages=2,
            gets=accounts.gains(research=10),
        ),
        Option(
            "c2",
            "Find sheltered places",
            "Have a research ship with advanced sensors here. Each of your research ships here adds 2 to your die, or "
            "3 with advanced sensors. Each point that is not needed gives 2 resources.",
            needs=t.scans(sensors.ADVANCED),
        ),
        then="b2 c2",
    ),
    Event(
        "The storm god wakes",
        "Der Sturmgott erwacht",
        "The storm now deals two rolls of 1 to 3, plus its fury. The fury starts at 0, and rises by 2 after each "
        "storm.",
        evacuation(),
        Option(
            "b3",
            "Tame the storm",
            "Pay 5 research and 5 money. The storm ends, and the colony works as any other. Storm events no longer "
            "damage your units. Gain Living energy, as a copy if need be.",
            price={R: 5, M: 5},
            does=restrictions.regular,
            gets=_bottle_the_storm,
            keeps=[events.EVENT_DAMAGE.at_most(0, deck=events.STORM)],
        ),
        Option(
            "c3",
            "Build travelling cities",
            "Pay 6 money and 6 food. The storm is no longer rolled for, its fury stays, and the colony works as any "
            "other. Gain a level. +1 money and +1 research for each point of fury.",
            price={M: 6, F: 6},
            does=[restrictions.regular, rewards.rise],
            lasts=[INCOME.add(lambda use: get(use, "fury"), resource=(M, R))],
        ),
    ),
    shown=lambda use: {"fury": get(use, "fury")} if revealed(use) == 3 else {},
)
