"""Patria: crystals that grow over all that stands there."""

from collections.abc import Iterator

from starledger.domain.games.sternenkinder.campaign.cards.planets import restrictions
from starledger.domain.games.sternenkinder.campaign.cards.planets import terms as t
from starledger.domain.games.sternenkinder.campaign.cards.planets.chains import Event, chain
from starledger.domain.games.sternenkinder.campaign.cards.planets.options import Option
from starledger.domain.games.sternenkinder.campaign.cards.planets.progress import bump, bumps, done, get, sets
from starledger.domain.games.sternenkinder.campaign.cards.planets.restrictions import NO_GROWTH
from starledger.domain.games.sternenkinder.campaign.core.actions import Action
from starledger.domain.games.sternenkinder.campaign.core.asks import Ask, One, Some
from starledger.domain.games.sternenkinder.campaign.core.cards import Effect, Test, Use
from starledger.domain.games.sternenkinder.campaign.core.galaxy import Line
from starledger.domain.games.sternenkinder.campaign.core.goods import M, R
from starledger.domain.games.sternenkinder.campaign.points import BAN, GAINED, PHASE_END, UNIT_PLACED
from starledger.domain.games.sternenkinder.campaign.rules import events
from starledger.domain.games.sternenkinder.campaign.rules.blueprints import blueprints
from starledger.domain.games.sternenkinder.campaign.rules.hazards import hazard_damage
from starledger.domain.games.sternenkinder.campaign.state import accounts, fights, outfitting, planets, units
from starledger.domain.games.sternenkinder.units.ground import GROUND_UNITS

ARMY, CRYSTAL, BEING = "army", "crystal", "crystal-being"
WEAPONS = ("crystal-infector", "resonance-generator")
# The points at which a building stops working, and the most that a die shows.
ENCRUSTED, MOST = 3, 6

_GROWN = Line("patria-crystals", "The crystals at {system} grow on {crystals}.")


def _points(use: Use) -> dict[str, int]:
    """By the building that bears them, and for the army, which shares one die."""
    points = {it["id"]: it.get(CRYSTAL, 0) for it in planets.in_slots(use.g, use.at)}
    return points | ({ARMY: max(unit.get(CRYSTAL, 0) for unit in army)} if (army := t.army(use)) else {})


def _crystals(use: Use) -> list[str]:
    return [bearer for bearer, points in _points(use).items() for _ in range(points)]


def _room(use: Use) -> list[str]:
    return [bearer for bearer, points in _points(use).items() if bearer != ARMY for _ in range(MOST - points)]


def _change(use: Use, bearer: str, by: int) -> None:
    points = min(MOST, _points(use)[bearer] + by)
    if bearer == ARMY:
        for unit in t.army(use):
            if points > 1:
                units.destroy_unit(use.g, unit["id"])
            else:
                units.change_unit(use.g, unit["id"], crystal=points or None)
    elif found := planets.find_building(use.g, bearer):
        off = found[1].get("off")
        off = CRYSTAL if points >= ENCRUSTED else None if off == CRYSTAL else off
        planets.change_building(use.g, bearer, crystal=points or None, off=off)


def _remove(use: Use) -> None:
    for bearer in use["crystals"]:
        _change(use, bearer, -1)
    accounts.gain(use, {M: 2 * len(use["crystals"]) * done(use, "2c2")})


def _irradiate(use: Use) -> None:
    for bearer in use["crystals"]:
        _change(use, bearer, 1)


def _restrained(use: Use) -> list[str]:
    """By default the army, then the buildings that are nearest to being encrusted."""
    points = {bearer: count for bearer, count in _points(use).items() if count < MOST}
    urgent = sorted(points, key=lambda it: (it != ARMY, points[it] >= ENCRUSTED, -points[it]))
    return [it for it in get(use, "bearers", urgent) if it in points][:2] if done(use, "1c1") else []


def _crystallise(use: Use) -> None:
    g, restrained = use.g, _restrained(use)
    # Those that have left carry their die with them.
    for _, unit in units.units_of(g, use.seat):
        if CRYSTAL in unit and unit not in t.army(use):
            units.destroy_unit(g, unit["id"])
    if growing := [it for it, points in _points(use).items() if it not in restrained and points < MOST]:
        _GROWN(g, system=use.at, crystals=growing)
    for bearer in growing:
        _change(use, bearer, 1)
    accounts.gain(use, {M: len(restrained) * (1 + 2 * done(use, "2c2"))})


def _splinter(use: Use) -> None:
    if storm := get(use, "storm"):
        hazard_damage(use, use.at, storm, only=("units", "buildings"))
        bump(use, "storm", int(not done(use, "2c2")), 3 if done(use, "2a") else MOST)


def _harden(use: Use) -> None:
    for member in use["side"].members:
        if member.owner == use["seat"] and member.unit and CRYSTAL in member.unit:
            member.refit(armour=member.design.armour + 1)


def _is_encrusted(use: Use) -> bool:
    found = planets.find_building(use.g, use["building"])
    return found is not None and found[1].get("off") == CRYSTAL


def _for_points(id: str, label: str, points: int, effect: Effect, *asks: Ask, when: Test = lambda use: True) -> Action:
    def pay_and_act(use: Use) -> None:
        _remove(use)
        effect(use)

    pick = Some("crystals", "Which crystals do you use? Pick one for each point.", _crystals, points, points)
    return Action(id, label, pay_and_act, [*asks, pick], when=lambda use: len(_crystals(use)) >= points and when(use))


def _create(use: Use) -> None:
    units.place_unit(use.g, use.seat, use.at, BEING, movement=1)


def _beings(use: Use, system: str) -> list[str]:
    return [unit["id"] for unit in units.units_at(use.g, system) if unit["design"] == BEING]


def _resonate(use: Use) -> None:
    for beings in [_beings(use, system) for system in use.g.get(units.OCCUPIED)]:
        for being in beings if len(beings) > 1 else ():
            units.destroy_unit(use.g, being)


def _call_a_being(use: Use) -> None:
    if events.EVENT_DECKS[events.NEBULA].fetch(use.g, "crystal-creature"):
        _create(use)
    else:
        accounts.gain(use, {R: 20})


def _plain_troops(use: Use) -> Iterator[str]:
    troops = (unit for _, unit in units.units_of(use.g, use.seat) if not units.is_ship(unit))
    return (unit["id"] for unit in troops if f"{CRYSTAL}-{unit['design']}" in GROUND_UNITS)


def _clad(use: Use) -> None:
    if found := units.find(use.g, use["unit"]):
        units.change_unit(use.g, use["unit"], design=f"{CRYSTAL}-{found[1]['design']}")


DEFINITIONS = chain(
    "patria",
    Event(
        "Crystal world",
        "Kristallwelt",
        f"{NO_GROWTH} In each end phase, the army and each building here gain a point of crystal, up to 6. With 1 "
        "point the army's units have 1 more armour, and at 2 they are destroyed, even if they have left. A building "
        "withstands 1 more damage for each point. From 3, it is inactive and cannot be demolished.",
        restrictions.no_growth(),
        t.each_end(_crystallise, _splinter),
        fights.BATTLE_SETUP.then(_harden, reach="anyone"),
        BAN.give(action="demolish", when=_is_encrusted),
        Option(
            "a",
            "Remove crystals by hand",
            "Pay 1 money for each point of crystal that you remove here, as often as you like.",
            asks=[Some("crystals", "From where? Pick one for each point.", _crystals)],
            price=lambda use: {M: -(-len(use["crystals"]) // (3 if done(use, "2b2") else 1))},
            repeats=True,
            does=[_remove, bumps("removals")],
        ),
        Option(
            "b1",
            "Study the crystals' resonance",
            "Have 3 points of crystal here. Gain 1 research for each point.",
            needs=lambda use: len(_crystals(use)) >= 3,
            gets=accounts.gains(research=lambda use: len(_crystals(use))),
        ),
        Option(
            "c1",
            "Study the crystals' uses",
            "Have used A twice. In each end phase, stop the crystals' growth in up to two places, for a gain of 1 "
            "money each. Unless you name them, these are the army and then the working buildings with the most "
            "points. You may buy one level.",
            needs=lambda use: get(use, "removals") >= 2,
            does=bumps("rises"),
            lasts=[
                t.setting(
                    "patria-restrain",
                    "Set where crystals are kept from growing",
                    Some("bearers", "Where?", _points, 0, 2),
                )
            ],
        ),
        then="b1 c1",
    ),
    Event(
        "Splinter storm",
        "Splittersturm",
        "The storm starts at 1. In each end phase, after the crystals have grown, it deals that much damage in all to "
        "the army and the buildings. It then rises by 1, up to 6.",
        GAINED.then(sets("storm", 1)),
        Option(
            "a",
            "Fortify the colony",
            "Have a fortress here. The storm is never above 3.",
            needs=t.has("fortress"),
            does=lambda use: bump(use, "storm", 0, 3),
        ),
        Option(
            "b2",
            "Find the resonant frequency",
            "Pay 8 research. The storm ends, each money removes up to 3 points of crystal, and the colony can rise.",
            price={R: 8},
            does=[sets("storm", 0), restrictions.regular],
        ),
        Option(
            "c2",
            "Harvest and refine",
            "Have a level-2 money building here. Gain 3 money and 3 research for each point of the storm, which falls "
            "to 1 and stays there. Gain 2 money for each point of crystal that you remove, use or keep from growing. "
            "You may buy one level.",
            needs=t.has(t.MONEY, level=2),
            gets=lambda use: accounts.gain(use, dict.fromkeys((M, R), 3 * get(use, "storm"))),
            does=[lambda use: bump(use, "storm", 0, 1), bumps("rises")],
        ),
        then="b2 c2",
    ),
    Event(
        "Crystal power",
        "Kristallmacht",
        "",
        Option(
            "a",
            "Irradiate the crystals",
            "Pay 2 research for each point of crystal that you add to buildings here, as often as you like.",
            asks=[Some("crystals", "Where? Pick one for each point.", _room)],
            price=lambda use: {R: 2 * len(use["crystals"])},
            repeats=True,
            does=_irradiate,
        ),
        Option(
            "b3",
            "Speak with the mother crystals",
            "Have Hypercommunication. Score 1 victory point. Gain a crystal being here, or 20 research if the Crystal "
            "creature has been found. 6 points of crystal create another. Beings that meet in a system destroy each "
            "other.",
            needs=t.knows("hypercommunication"),
            gets=[accounts.scores(), _call_a_being],
            lasts=[
                _for_points(
                    "patria-being", "Create a crystal being", MOST, _create, when=lambda use: not _beings(use, use.at)
                )
            ],
            keeps=[
                UNIT_PLACED.then(_resonate, design=BEING, reach="anyone"),
                PHASE_END.then(_resonate, phase=("movement", "battles")),
            ],
        ),
        Option(
            "c3",
            "Develop a crystal arsenal",
            "Yield 6 research here. 2 points of crystal install a crystal infector or a resonance generator on a "
            "blueprint. 1 point gives a ground unit 1 more armour, and lets it regain 1 armour in each round of a "
            "battle.",
            needs=t.produces(R, 6),
            lasts=[
                _for_points(
                    "patria-arm",
                    "Install a crystal weapon",
                    2,
                    lambda use: outfitting.install(use.g, use.seat, use["design"], use["part"]),
                    One("design", "On which blueprint?", lambda use: blueprints(use.g, use.seat)),
                    One(
                        "part",
                        "Which weapon?",
                        lambda use: outfitting.with_room(use.g, use.seat, use["design"], WEAPONS),
                    ),
                ),
                _for_points(
                    "patria-clad", "Clad a ground unit in crystal", 1, _clad, One("unit", "Which unit?", _plain_troops)
                ),
            ],
        ),
    ),
    shown=lambda use: {"crystals": len(_crystals(use))} | ({"storm": get(use, "storm")} if get(use, "storm") else {}),
)
