"""Quests: they lie face up, and any player may finish them."""

from collections.abc import Iterator

from starledger.domain.games.sternenkinder.campaign.core.actions import ENCOUNTERS, Action
from starledger.domain.games.sternenkinder.campaign.core.asks import One
from starledger.domain.games.sternenkinder.campaign.core.cards import Card, Part, Use
from starledger.domain.games.sternenkinder.campaign.core.galaxy import Galaxy, Line
from starledger.domain.games.sternenkinder.campaign.core.goods import C, F, M, R
from starledger.domain.games.sternenkinder.campaign.core.hooks import Gathered
from starledger.domain.games.sternenkinder.campaign.core.layout import Value
from starledger.domain.games.sternenkinder.campaign.points import ENTERED, LOST, PHASE_END, UNIT_DESTROYED
from starledger.domain.games.sternenkinder.campaign.rules import events
from starledger.domain.games.sternenkinder.campaign.rules.anomalies import RESTED
from starledger.domain.games.sternenkinder.campaign.rules.events import ASTEROIDS, NEBULA, STORM, event
from starledger.domain.games.sternenkinder.campaign.rules.paths import WORTH_PASSING
from starledger.domain.games.sternenkinder.campaign.state import accounts, holdings, planets, systems, units

MAP, RESONATOR, GAS, GAV = "treasure-map", "anomalous-patterns", "terraforming-gas", "gav-hirelings"
_CUBES_NEEDED = 3

# For each seat, by quest: the systems that hold its cubes.
CUBES = Value[dict[str, list[str]]]("quest-cubes", {})
# The seat's treasure map can only be sold.
FALSE_EYE = Gathered("false-storm-eye")

_CUBE = Line("quest-cube", "{seat} has {count} of 3 cubes for {card}.")
_LOADED = Line("gas-loaded", "{unit} of {seat} takes the terraforming gas aboard.")
_ADRIFT = Line("gas-adrift", "The terraforming gas is adrift at {system}.")


def has_storm_eye(g: Galaxy, seat: int) -> bool:
    return holdings.holds(g, seat, MAP) and not FALSE_EYE.holds(g, seat)


def _survey(id: str, german: str, deck: str, prize: str, good: str, *parts: Part, copies: int = 1) -> Card:
    def counts(use: Use) -> bool:
        """A cube is for the oldest copy only."""
        g, system = use.g, use["system"]
        if not use.at or system == use.at or systems.tile(g, system) != deck:
            return False
        new = system not in g.get(CUBES[use["seat"]]).get(id, ()) and units.has_researcher(g, use["units"])
        return new and holdings.where_lies(g, id)[:1] == [use.at]

    def mark(use: Use) -> None:
        g, seat = use.g, use["seat"]
        g.put(CUBES[seat], id, cubes := [*g.get(CUBES[seat]).get(id, ()), use["system"]])
        _CUBE(g, seat=seat, count=len(cubes), card=id)

    def finish(use: Use) -> None:
        if len(use.g.get(CUBES[use["seat"]]).get(id, ())) >= _CUBES_NEEDED:
            use.g.put(CUBES[use["seat"]], id, [])
            events.keep(use.by(use["seat"]))

    def clear(use: Use) -> None:
        for seat in use.g.seats:
            use.g.put(CUBES[seat], id, [])

    def sell(use: Use) -> None:
        events.spend(use.g, use.seat, id)
        accounts.gain(use, {good: 12})

    name = id.replace("-", " ").capitalize()
    parts += (
        ENTERED.then(mark, reach="anyone", when=counts),
        ENTERED.then(finish, reach="anyone", when=lambda use: use.at, rank=1),
        WORTH_PASSING.give(reach="anyone", when=counts),
        LOST.then(clear, when=lambda use: use.at and not holdings.where_lies(use.g, id)),
        Action(f"sell-{id}", f"Sell {name} for 12 {good}", sell, when=lambda use: not use.at, in_debt=True),
    )
    text = (
        f"Quest: each other {deck.removesuffix('s')} system that one of your research ships enters gets one cube of "
        f"yours. The first player with 3 cubes takes this card. {prize} It can be sold for 12 {good}."
    )
    return event(id, german, deck, text, events.leave, *parts, copies=copies, remote=True)


def _hand_in(use: Use) -> None:
    events.spend(use.g, use.seat, GAV)
    accounts.gain(use, {M: 5, C: 5})
    if use.raise_counter(name=str(use.seat)) >= 2:
        accounts.score(use)
        events.keep(use)


def _carries(use: Use, unit: units.Unit) -> bool:
    """The mark is where the card lies, since U!Kufa makes gas of its own."""
    return bool(unit.get("gas") == use.at)


def _carriers(use: Use, seat: int) -> list[tuple[str, units.Unit]]:
    return [(system, unit) for system, unit in units.units_of(use.g, seat) if _carries(use, unit)]


def load_gas(use: Use, ships: list[units.Unit]) -> None:
    if ship := next((ship for ship in ships if units.can_research(use.g, ship) and "gas" not in ship), None):
        use.set_counter("", "adrift")
        units.change_unit(use.g, ship["id"], gas=use.at)
        _LOADED(use.g, seat=ship["owner"], unit=ship["id"])


def _find_gas(use: Use) -> None:
    if not units.has_researcher(use.g, events.group(use)):
        events.discard(use)
    elif lying := events.leave(use):
        load_gas(lying, events.group(use))


def _spill_gas(use: Use) -> None:
    use.set_counter(use["system"], "adrift")
    _ADRIFT(use.g, system=use["system"])


def _is_adrift_here(use: Use) -> bool:
    return bool(use.at and use.counter("adrift") == use["system"])


def _colonies_with_gas(use: Use) -> Iterator[str]:
    g, seat = use.g, use.seat
    for system, _ in _carriers(use, seat):
        if system in planets.colonies(g, seat) and planets.level(g, system) < planets.top_level(g, seat, system):
            yield system


def _release_gas(use: Use) -> None:
    events.keep(use)
    planets.change_level(use.g, use["system"], 1)


def _remove_gas(use: Use) -> None:
    for seat in use.g.players:
        for _, unit in _carriers(use, seat):
            units.change_unit(use.g, unit["id"], gas=None)


def _other_holds(use: Use) -> Iterator[str]:
    g = use.g
    for system, _ in _carriers(use, use.seat):
        for ship in units.fleet(g, system, use.seat):
            if "gas" not in ship and (units.can_research(g, ship) or "transport" in units.design(g, ship).keywords):
                yield ship["id"]


def _pass_gas(use: Use) -> None:
    _remove_gas(use)
    units.change_unit(use.g, use["unit"], gas=use.at)


def _is_lost(use: Use) -> bool:
    """Its ship was disbanded, or has left the map."""
    return bool(use.at) and not use.counter("adrift") and not any(_carriers(use, seat) for seat in use.g.players)


_RELEASE = Action(
    "release-gas",
    "Raise a colony with the terraforming gas found",
    _release_gas,
    [One("system", "Which colony?", _colonies_with_gas)],
    when=lambda use: use.at,
    price={F: 3},
    reach="anyone",
)
_RELEASE_ON_ARRIVAL = _RELEASE.variant("release-gas-now", _RELEASE.label, steps=ENCOUNTERS)

DEFINITIONS = [
    _survey(
        MAP,
        "Schatzkarte",
        ASTEROIDS,
        "It is the storm eye: your next storm event is Eye of the storm.",
        M,
        events.NEXT_EVENT.give("eye-of-the-storm", deck=STORM, when=lambda use: has_storm_eye(use.g, use.seat)),
    ),
    _survey(RESONATOR, "Anormale Muster", NEBULA, "It is a resonator, which tames the Crystal creature.", R, copies=2),
    event(
        "mandret-and-sahna",
        "Mandret & Sahna",
        NEBULA,
        "Quest: in the economy phase, discard a GAV hirelings card from your hand to gain 5 money and 5 culture. "
        "The first player to do so twice scores 1 victory point and takes this card.",
        events.leave,
        Action(
            "hand-in-gav",
            "Hand GAV hirelings to Mandret & Sahna",
            _hand_in,
            when=lambda use: use.at and holdings.holds(use.g, use.seat, GAV),
            reach="anyone",
        ),
        name="Mandret & Sahna",
        remote=True,
    ),
    event(
        GAS,
        "Terrainformungs-gas",
        NEBULA,
        "Quest: the research ship that found this takes the gas aboard. At one of your colonies, pay 3 food to raise "
        "its level by 1 and take this card. If the ship is destroyed, any research ship can pick up the gas there. "
        "If no research ship found it, discard this card.",
        _find_gas,
        _RELEASE,
        Action(
            "pass-gas",
            "Hand over the terraforming gas found",
            _pass_gas,
            [One("unit", "To which ship?", _other_holds)],
            when=lambda use: use.at,
            once="round",
            reach="anyone",
        ),
        UNIT_DESTROYED.then(_spill_gas, reach="anyone", when=lambda use: _carries(use, use["unit"])),
        ENTERED.then(lambda use: load_gas(use, use["units"]), reach="anyone", when=_is_adrift_here),
        RESTED.then(lambda use: load_gas(use, [use["unit"]]), reach="anyone", when=_is_adrift_here),
        WORTH_PASSING.give(reach="anyone", when=_is_adrift_here),
        ENTERED.then(
            lambda use: _RELEASE_ON_ARRIVAL.offer(use.by(use["seat"])),
            reach="anyone",
            when=lambda use: (
                use.at
                and planets.owner(use.g, use["system"]) == use["seat"]
                and any(_carries(use, unit) for unit in use["units"])
            ),
        ),
        PHASE_END.then(events.lift, phase="end", when=_is_lost),
        LOST.then(_remove_gas, when=lambda use: use.at),
    ),
]
