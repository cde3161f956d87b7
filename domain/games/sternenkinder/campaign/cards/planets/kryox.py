"""Kryox: something under the ice is about to sterilise the planet."""

from collections.abc import Iterator

from starledger.domain.games.sternenkinder.campaign.cards.planets import restrictions, rewards
from starledger.domain.games.sternenkinder.campaign.cards.planets import terms as t
from starledger.domain.games.sternenkinder.campaign.cards.planets.chains import Event, chain
from starledger.domain.games.sternenkinder.campaign.cards.planets.evacuation import evacuation
from starledger.domain.games.sternenkinder.campaign.cards.planets.options import Option, is_still_owned
from starledger.domain.games.sternenkinder.campaign.cards.planets.progress import (
    bump,
    bumps,
    done,
    get,
    put,
    revealed,
    sets,
    until,
)
from starledger.domain.games.sternenkinder.campaign.cards.planets.restrictions import NO_GROWTH
from starledger.domain.games.sternenkinder.campaign.cards.singularity import charge
from starledger.domain.games.sternenkinder.campaign.core.actions import Action, choice
from starledger.domain.games.sternenkinder.campaign.core.asks import One
from starledger.domain.games.sternenkinder.campaign.core.cards import Use
from starledger.domain.games.sternenkinder.campaign.core.goods import GCAP, F, M, R
from starledger.domain.games.sternenkinder.campaign.core.layout import Value
from starledger.domain.games.sternenkinder.campaign.points import BUILDING_UPKEEP, COLONISED, GAINED, PHASE_START
from starledger.domain.games.sternenkinder.campaign.state import accounts, designs, planets, relations, systems, units

# The buildings that outlast a sterilisation, until the planet is settled again.
RUINS = Value[list[planets.Building]]("kryox-ruins", [])
SHRINK, BLAST, HARVEST = "level", "ships", "research"


def _victims(use: Use) -> list[units.Unit]:
    """The cheapest ground units that are worth 2 food, if there are enough."""
    chosen: list[units.Unit] = []
    for unit in sorted(units.army(use.g, use.at, use.seat), key=lambda it: units.design(use.g, it).cost):
        chosen.append(unit)
        if sum(designs.printed_price(use.g, use.seat, it["design"]) for it in chosen) >= 2:
            return chosen
    return []


def _losses(use: Use) -> Iterator[str]:
    if _victims(use):
        yield "ground-units"
    if accounts.has(use.g, use.seat, {F: 5}):
        yield F
    yield "colony-level"


def _suffer(use: Use) -> None:
    if use["loss"] == F:
        accounts.lose(use, {F: 5})
    elif use["loss"] == "colony-level":
        planets.change_level(use.g, use.at, -1)
    else:
        for unit in _victims(use):
            units.destroy_unit(use.g, unit["id"])


RADIATION = choice(
    "kryox-radiation",
    "Suffer the radiation",
    _suffer,
    One("loss", "What do you lose: ground units worth 2 food, 5 food, or a level?", _losses),
    when=is_still_owned,
    required=True,
)


def _tick(use: Use) -> None:
    g = use.g
    if bump(use, "countdown", -1):
        if revealed(use) >= 2 and not done(use, "2b2"):
            RADIATION.offer(use)
        return
    for unit in units.units_at(g, use.at):
        units.destroy_unit(g, unit["id"])
    g.set(RUINS, planets.in_slots(g, use.at))
    planets.destroy_colony(g, use.at)


def _reopen(use: Use) -> None:
    for ruin in use.g.get(RUINS):
        planets.add_building(use.g, use.seat, use["system"], ruin["kind"], ruin["level"])
    use.g.set(RUINS, [])


def _targets(use: Use) -> Iterator[str]:
    g = use.g
    for system in systems.revealed(g):
        # The range is one more than the charges that are then left.
        if systems.distance(use.at, system) <= get(use, "countdown"):
            yield from [system] * (use["effect"] == BLAST or _is_colony(use, system))


def _is_colony(use: Use, system: str) -> bool:
    owner = planets.owner(use.g, system)
    return owner is not None and system in planets.colonies(use.g, owner)


def _aim(use: Use) -> None:
    bump(use, "countdown", -1)
    put(use, "shots", [*get(use, "shots", ()), [use["effect"], use.get("system", "")]])


def _fire(use: Use) -> None:
    g, shots = use.g, get(use, "shots", ())
    put(use, "shots", [])
    for effect, system in shots:
        if effect == HARVEST:
            accounts.gain(use, {R: 7})
        elif effect == BLAST:
            for ship in filter(units.is_ship, units.units_at(g, system)):
                relations.give_cause(g, ship["owner"], use.seat, 3)
                units.destroy_unit(g, ship["id"], None if ship["owner"] == use.seat else use.seat)
        elif (owner := planets.owner(g, system)) is not None:
            relations.give_cause(g, owner, use.seat, 3)
            planets.change_level(g, system, -1)


IXIOX = Action(
    "kryox-ixiox",
    "Spend a charge of Ixiox as the battle phase begins",
    _aim,
    [
        One(
            "effect",
            "Destroy the ships of a system, lower a colony's level, or gain 7 research?",
            (BLAST, SHRINK, HARVEST),
        ),
        One("system", "Where?", _targets, when=lambda use: use["effect"] != HARVEST),
    ],
    when=lambda use: get(use, "countdown"),
)

RULES = [COLONISED.then(_reopen, when=lambda use: systems.tile(use.g, use["system"]) == "kryox")]

DEFINITIONS = chain(
    "kryox",
    Event(
        "A rare energy signature",
        "Seltene Energiesignatur",
        f"{NO_GROWTH} A countdown of 6 falls in each end phase. At 0, the colony and all units in the system are "
        "destroyed. Its buildings remain for whoever settles here next.",
        GAINED.then(sets("countdown", 6)),
        restrictions.no_growth(),
        rewards.waiting_buildings(),
        until("3b3 3c3", t.each_end(_tick)),
        Option(
            "a",
            "Build an insulated habitat",
            "Pay 5 money and 5 food. Gain a level.",
            price={M: 5, F: 5},
            does=rewards.rise,
        ),
        Option(
            "b1",
            "Study the anomaly",
            "Once begun, a research ship must stay here for a movement phase. Gain 10 research.",
            stages=1,
            gets=accounts.gains(research=10),
        ),
        Option(
            "c1",
            "Search the ice desert",
            "Defeat a flood suit on the ground. Gain a level-3 research building with no upkeep, and 1 favour if you "
            "have Welle.",
            fight={"enemies": {"flood-suit": 1}},
            needs=t.has_army,
            does=rewards.builds(t.RESEARCH, 3, welle=True),
            gets=rewards.pleases("welle"),
            lasts=[BUILDING_UPKEEP.at_most(0, here=True, when=lambda use: use["building"].get("welle"))],
        ),
        then="b1 c1",
    ),
    Event(
        "Soaring readings",
        "Rasant ansteigende Werte",
        "The countdown falls at once. Whenever it falls, lose ground units here worth 2 food, or 5 food, or a level.",
        GAINED.then(_tick),
        Option(
            "a", "Build a heated dome", "Pay 7 money and 7 food. Gain a level.", price={M: 7, F: 7}, does=rewards.rise
        ),
        Option(
            "b2",
            "Press ice into chambers",
            "Have Terraforming and pay 6 money. This card's losses end. You may buy one level.",
            needs=t.knows("terraforming"),
            price={M: 6},
            does=bumps("rises"),
        ),
        Option(
            "c2",
            "Finish Welle's research",
            "Pay 15 research. Research buildings here yield 2 more. Gain 1 favour if you have Welle.",
            price={R: 15},
            gets=rewards.pleases("welle"),
            lasts=[rewards.yields_more(t.RESEARCH, R, 2)],
        ),
        then="b2 c2",
    ),
    Event(
        "Sterilisation",
        "Sterilisation",
        "",
        evacuation(),
        Option(
            "b3",
            "Extract the anomaly's core",
            "Have Exotic mining and a research ship here. The first card's rules end. The ship carries a singularity, "
            "as from the Singularity extraction, which scores 1 victory point when it is set off.",
            needs=t.knows("exotic-mining"),
            asks=[One("unit", "Which ship takes it?", lambda use: (ship["id"] for ship in t.researchers(use)))],
            excludes="3c3",
            does=[sets("grows"), sets("countdown", 0)],
            gets=lambda use: charge(use.g, use.seat, use["unit"], 1),
        ),
        Option(
            "c3",
            "Complete Ixiox",
            "Pay 10 research and 6 ground capacity. The rules of all three cards end. Score 1 victory point. What is "
            "left of the countdown are charges. As the battle phase begins, one destroys all ships in a system, takes "
            "a level from a colony, or gives 7 research. Its range is one more than the charges then left. A victim "
            "gains a casus belli.",
            price={R: 10, GCAP: 6},
            excludes="3b3",
            does=sets("grows"),
            gets=accounts.scores(),
            lasts=[IXIOX, PHASE_START.then(_fire, phase="battles", when=is_still_owned)],
        ),
    ),
    shown=lambda use: {"charges" if done(use, "3c3") else "countdown": get(use, "countdown")},
)
